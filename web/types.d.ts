// What the page and its workers have in common.

/** The exports of lib.rs, as wasm-bindgen binds them. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  initSync(options: { module: WebAssembly.Module }): unknown;
  openEditor(canvas: unknown): Promise<void>;
  startWorker(): number;
  serve(): void;
  explainTrap(hasOverflowed: boolean): string;
};

/** Those of unpacker/lib.rs. */
declare const unpacker: {
  (options: { module_or_path: string }): Promise<unknown>;
  unpack(packed: Uint8Array): Uint8Array<ArrayBuffer> | undefined;
};

/** The URLs that the next request revokes: the first always, and the second if it is urgent. */
type Bells = { any: string; urgent: string };

type ToWorker = { module: WebAssembly.Module; silentBell: string } | { request: Uint8Array; bells: Bells };

type FromWorker =
  | { reply: Uint8Array }
  | { secondsInBoa: number }
  | { isIdle: true }
  | { name: string; text: string }
  | { lastWords: string; hasOverflowed: boolean };
