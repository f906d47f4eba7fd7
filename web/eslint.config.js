import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // These scripts share one scope, in which tsc finds what is undefined.
  {
    files: ["page/*.js", "worker.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
