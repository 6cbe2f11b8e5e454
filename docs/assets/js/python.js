/** Runs Python in a worker that can be stopped at any moment. */

import { assetUrl } from "./dom.js";
import { keepAfter, keepOffline } from "./offline.js";

// Long enough for a run that was waiting on the boot to finish.
const FIRST_RUN_MILLISECONDS = 300;

/** The runtime could not be loaded. Calling again retries. */
export class BootError extends Error {}
/** `stop()` ended the call. */
export class Stopped extends Error {}

/**
 * @typedef {object} Program
 * @property {string} script a Python file under assets/, whose top-level functions can be called
 * @property {string} [archive] a zip of Python packages under assets/, unpacked onto sys.path
 * @property {(fraction: number, text: string) => void} [onBootProgress]
 */

/**
 * @typedef {object} CallOptions
 * @property {File[]} [files] readable during the call as /input/INDEX/NAME, without being copied
 * @property {(value: any) => void} [onProgress] gets what the script passes to `report_progress`
 */

/** Whether to download the runtime before the reader asks for it. */
export function mayBootEarly() {
  return !(/** @type {any} */ (navigator).connection?.saveData);
}

export class Python {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<void> | undefined} */
  #booted;
  /** @type {{resolve: (value: any) => void, reject: (error: Error) => void} | undefined} */
  #waiting;
  /** @type {CallOptions["onProgress"]} */
  #onProgress;
  #program;
  ready = false;
  /** @type {Program["onBootProgress"]} */
  onBootProgress;

  /** @param {Program} program */
  constructor(program) {
    this.#program = program;
    this.onBootProgress = program.onBootProgress;
  }

  boot() {
    this.#booted ??= this.#start();
    keepAfter(
      this.#booted.then(() => new Promise((done) => setTimeout(done, FIRST_RUN_MILLISECONDS))),
    );
    return this.#booted;
  }

  /**
   * Calls one of the script's functions, booting first if need be. One call at a time.
   * @param {string} name
   * @param {(string | number | boolean)[]} args
   * @param {CallOptions} [options]
   * @returns {Promise<string>} what the function returned, usually JSON
   */
  async call(name, args, { files = [], onProgress } = {}) {
    await this.boot();
    this.#onProgress = onProgress;
    return this.#ask({ name, args, files });
  }

  /** Ends the worker, whatever it is doing. The next call starts a new one. */
  stop() {
    this.#discard(new Stopped("Stopped"));
  }

  async #start() {
    const { script, archive } = this.#program;
    // Only a worker that starts from a blob: address inherits the page's security policy.
    const entry = `import { serve } from ${JSON.stringify(assetUrl("js/python-worker.js"))}; serve();`;
    const blob = URL.createObjectURL(new Blob([entry], { type: "text/javascript" }));
    try {
      this.#worker = new Worker(blob, { type: "module" });
      this.#worker.onmessage = ({ data }) => this.#receive(data);
      this.#worker.onerror = (event) => this.#fail(event.message || "the worker did not start");
      const { needed, optional } = await this.#ask({
        runtime: new URL(document.documentElement.dataset.runtime ?? "", location.href).href,
        script: assetUrl(script),
        archive: archive && assetUrl(archive),
        hasServiceWorker: Boolean(navigator.serviceWorker?.controller),
      });
      this.ready = true;
      keepOffline(mayBootEarly() ? [...needed, ...optional] : needed);
    } catch (error) {
      if (error instanceof Stopped || error instanceof BootError) throw error;
      queueMicrotask(() => this.stop()); // once boot() has stored this attempt
      throw new BootError(String(error));
    } finally {
      URL.revokeObjectURL(blob);
    }
  }

  /** @param {object} message */
  #ask(message) {
    return new Promise((resolve, reject) => {
      if (!this.#worker) return reject(new Stopped("Stopped"));
      this.#waiting = { resolve, reject };
      this.#worker.postMessage(message);
    });
  }

  /** @param {{type: string, value: any, text: string}} message */
  #receive({ type, value, text }) {
    if (type === "booting") this.onBootProgress?.(value, text);
    else if (type === "progress") this.#onProgress?.(value);
    else if (type === "done") this.#waiting?.resolve(value);
    else if (type === "failed") this.#fail(text);
  }

  /** An interpreter that has failed once is not trusted again. @param {string} text */
  #fail(text) {
    this.#discard(this.ready ? new Error(text) : new BootError(text));
  }

  /** @param {Error} reason */
  #discard(reason) {
    if (this.#worker) this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker?.terminate();
    this.#waiting?.reject(reason);
    this.#worker = this.#booted = this.#waiting = undefined;
    this.ready = false;
  }
}
