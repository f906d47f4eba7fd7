// Starts the editor, and tells the user if it breaks down.

/** What crates/quisim-browser calls. */
const page = { ...windowFunctions, ...fileFunctions, ...storageFunctions, ...workerFunctions, ...sharingFunctions };

/** @param {unknown} trap */
function breakDown(trap) {
  const isTrap = trap instanceof WebAssembly.RuntimeError || /call stack|recursion/i.test(String(trap));
  if (isTrap && part("cover").hidden) {
    const work = unsaved && !isCopyBehind ? " Your unsaved work is kept, and is offered after a reload." : "";
    cover(`Quisim has stopped.${work}`, true);
    part("message").append(" ", wasm_bindgen.explainTrap(!String(trap).toLowerCase().includes("unreachable")));
  }
}

async function start() {
  requireBrowser();
  // Without storage the editor works all the same, and says so at the first edit.
  const [module] = await Promise.all([compileModule(), openStorage().catch(() => {})]);
  WebWorker.module = module;
  await wasm_bindgen({ module_or_path: module });
  const canvas = /** @type {HTMLCanvasElement} */ (part("editor"));
  canvas.addEventListener("webglcontextlost", () =>
    cover("The browser has taken WebGL away from this page. Any unsaved work is offered after a reload.", true),
  );
  await wasm_bindgen.openEditor(canvas);
  part("cover").hidden = true;
  // A frame must not take the keys from the page around it.
  if (window === window.top) canvas.focus();
}

addEventListener("error", (event) => breakDown(event.error));
addEventListener("unhandledrejection", (event) => breakDown(event.reason));
start().catch((error) =>
  cover(
    error instanceof Obstacle ? error.message : `Quisim cannot be started: ${error?.message ?? error}.`,
    !(error instanceof Obstacle),
  ),
);
