// Fetches the editor, and covers the page while there is none.

/** A sentence for the user. */
class Obstacle extends Error {}

/**
 * @param {string} message
 * @param {boolean} mayReload
 */
function cover(message, mayReload) {
  part("message").textContent = message;
  part("cover").hidden = false;
  part("progress").hidden = true;
  part("reload").hidden = !mayReload;
  part("reload").onclick = () => location.reload();
}

function requireBrowser() {
  const probe = document.createElement("canvas");
  if (!probe.getContext("webgl2") && !probe.getContext("webgl")) {
    throw new Obstacle(
      "Quisim draws with WebGL, which this browser does not offer. Turn on graphics acceleration in its settings, or use another browser.",
    );
  } else if (!("WebAssembly" in window && "TransformStream" in window)) {
    throw new Obstacle("Quisim needs WebAssembly and a browser from 2023 or later. Update this one, or use another.");
  }
}

/** @returns {Promise<Blob>} */
async function fetchModule() {
  const file = String(part("module").dataset.file);
  if (location.protocol === "file:" && !file.startsWith("data:")) {
    throw new Obstacle("This folder needs a web server. For use from a disk, the editor has “Download as one page”.");
  }
  const progress = /** @type {HTMLProgressElement} */ (part("progress"));
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(piece, stream) {
      progress.value += piece.length;
      stream.enqueue(piece);
    },
  });
  part("message").textContent = "Loading the editor…";
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(`the server answers ${response.status} for ${file}`);
  return new Response(response.body.pipeThrough(counter)).blob();
}

const packedModule = fetchModule();

/** @returns {Promise<WebAssembly.Module>} */
async function compileModule() {
  const packed = new Uint8Array(await (await packedModule).arrayBuffer());
  part("message").textContent = "Starting…";
  await unpacker({ module_or_path: `data:application/wasm;base64,${part("unpacker-module").textContent}` });
  const bytes = unpacker.unpack(packed);
  if (!bytes) throw new Error("its download is damaged");
  return WebAssembly.compile(bytes);
}
