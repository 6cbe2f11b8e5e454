/** The worker's side of python.js. It does nothing until `serve` is called. */

import { loadRestOnDemand } from "./library-rest.js";

// Only the progress bar depends on this: the runtime's size once decompressed.
const EXPECTED_BYTES = 11_000_000;
const STALL_MILLISECONDS = 60_000;

// runPython would tokenise the script and walk its tree in Python, which costs more than compiling.
const LOAD_SCRIPT = `
import gc, linecache, marshal, sys, types
sys.path.insert(0, "/packages")
script = sys.modules["page_script"] = types.ModuleType("page_script")
script.report_progress = report_progress
linecache.cache["page_script.py"] = (lambda: source,)
code = bytecode.to_bytes()[16:]  # past the header; empty when the build could not precompile
exec(marshal.loads(code) if code else compile(source, "page_script.py", "exec"), vars(script))
gc.freeze()
gc.set_threshold(50_000)  # serve() collects after every call
gc.enable()
vars(script)`;

/** @type {any} */
let pyodide;
/** @type {any} */
let namespace;

/** @param {unknown} error */
function fail(error) {
  const text = error instanceof Error ? error.message : String(error);
  postMessage({ type: "failed", text: text.trim().split("\n").at(-1) });
}

/**
 * Reports the downloads' progress, and fails on a download that breaks or stalls.
 * Pyodide itself only logs some of those failures, and then waits for ever.
 * @param {boolean} hasServiceWorker
 * @returns {() => string[]} ends the watch, and gives the addresses fetched
 */
function watchDownloads(hasServiceWorker) {
  const plainFetch = fetch;
  /** @type {string[]} */
  const urls = [];
  let received = 0;
  let active = 0;
  let stallTimer = 0;
  let reported = "";
  const progress = () => {
    clearTimeout(stallTimer);
    if (active) stallTimer = setTimeout(fail, STALL_MILLISECONDS, "the download stalled");
    const value = Math.min(18, Math.round((18 * received) / EXPECTED_BYTES)) / 20;
    const text = active ? "Downloading Python" : "Starting Python";
    // Each report repaints the page, which takes time from the boot.
    if (reported !== text + value) postMessage({ type: "booting", value, text });
    reported = text + value;
  };
  /** @param {Response} response */
  const count = async (response) => {
    const reader = /** @type {ReadableStream} */ (response.body).getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      received += chunk.value.length;
      progress();
    }
  };
  const finish = () => {
    active -= 1;
    progress();
  };
  globalThis.fetch = async (...request) => {
    active += 1;
    progress();
    try {
      const kept = hasServiceWorker && caches.match(request[0]).catch(() => {});
      const response = await plainFetch(...request);
      const name = response.url.split("/").at(-1);
      if (!response.ok) throw new Error(`${name} answered with status ${response.status}`);
      urls.push(response.url);
      // A kept file cannot stall, and reading it a second time would slow the boot.
      if (await kept) finish();
      else count(response.clone()).then(finish, fail);
      return response;
    } catch (error) {
      fail(error);
      return new Promise(() => {}); // the page now ends this worker
    }
  };
  return () => {
    clearTimeout(stallTimer);
    globalThis.fetch = plainFetch;
    return urls;
  };
}

/**
 * Starts on the largest file at once. Pyodide's loader would ask for it a round trip later, and
 * would only log a warning if the browser refused it.
 * @param {string} url
 */
function compileEarly(url) {
  const compiled = WebAssembly.compileStreaming(fetch(url));
  const watchedFetch = fetch;
  globalThis.fetch = async (address, options) =>
    String(address) === url ? new Response() : watchedFetch(address, options);
  WebAssembly.instantiateStreaming = async (_source, imports) => {
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  };
  compiled.catch(fail);
}

/** @param {{runtime: string, script: string, archive?: string, hasServiceWorker: boolean}} request */
async function boot({ runtime, script, archive, hasServiceWorker }) {
  const stopWatching = watchDownloads(hasServiceWorker);
  compileEarly(`${runtime}pyodide.asm.wasm`);
  const source = fetch(script).then((response) => response.text());
  const bytecode = fetch(`${script}c`).then((response) => response.arrayBuffer());
  const packages = archive && fetch(archive).then((response) => response.arrayBuffer());
  const loader = import(`${runtime}pyodide.mjs`);
  import(`${runtime}pyodide.asm.mjs`).catch(fail); // the loader would ask a round trip later
  const { loadPyodide } = await loader;
  const ignore = () => {};
  pyodide = await loadPyodide({
    indexURL: runtime,
    packageBaseUrl: runtime,
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
  });
  const rest = `${runtime}python_stdlib_rest.zip`;
  const hasRest = loadRestOnDemand(pyodide, rest);
  if (packages) pyodide.unpackArchive(await packages, "zip", { extractDir: "/packages" });
  /** @param {unknown} value */
  const report_progress = (value) => postMessage({ type: "progress", value });
  const globals = pyodide.toPy({ source: await source, report_progress });
  globals.set("bytecode", await bytecode);
  namespace = pyodide.runPython(LOAD_SCRIPT, { globals });
  globals.destroy();
  const fetched = stopWatching();
  const modules = ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => runtime + name);
  const own = [import.meta.url, new URL("library-rest.js", import.meta.url).href];
  return { needed: [...own, ...modules, ...fetched], optional: hasRest ? [rest] : [] };
}

/** @param {{name: string, args: unknown[], files: File[]}} request */
function call({ name, args, files }) {
  const { FS } = pyodide;
  const folders = files.map((file, index) => {
    FS.mkdirTree(`/input/${index}`);
    FS.mount(FS.filesystems.WORKERFS, { files: [file] }, `/input/${index}`);
    return `/input/${index}`;
  });
  const target = namespace.get(name);
  try {
    return target(...args);
  } finally {
    target.destroy();
    for (const folder of folders) FS.unmount(folder);
  }
}

export function serve() {
  globalThis.onmessage = async ({ data }) => {
    try {
      postMessage({ type: "done", value: pyodide ? call(data) : await boot(data) });
      // WebAssembly memory never shrinks, so one run's garbage must go before the next needs room.
      pyodide.runPython("import gc; gc.collect()");
    } catch (error) {
      fail(error);
    }
  };
}
