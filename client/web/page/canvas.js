// The renderer's back end (client/render/gfx.h). It only notes a frame's commands, and sends them to canvas_worker.js,
// which paints them. So keys, touches and the connection never wait for pixels. Colours are 0xAARRGGBB.
// Words in other scripts are set by the browser, which joins their letters and knows their direction.

/** A command is one of these, and then the arguments of the import that noted it. */
export const Command = /** @type {const} */ ({ IMAGE: 0, FILL: 1, LINE: 2, CLIP: 3, LIFT_CLIP: 4, DESTROY: 5 });
export const COMMAND_SIZE = 9;

/**
 * @typedef {{number: number, pixels: ImageData, isOpaque: boolean}} NewImage
 * @typedef {{surface: number, width: number, height: number, images: NewImage[], commands: Int32Array}} Frame
 * @typedef {Frame | {surface: number, canvas: OffscreenCanvas | null}} Request a frame, or a canvas to keep or drop
 * @typedef {"ready" | "painted" | "lost"} Reply
 */

/** A capital's share of a font's size. */
const CAPITAL = 0.72;

/** An ImageData has red where the renderer has blue. @param {Uint32Array} from @param {Uint32Array} to */
function copyPixels(from, to) {
  for (let i = 0; i < from.length; i++) {
    const pixel = from[i];
    to[i] = (pixel & 0xff00ff00) | ((pixel >> 16) & 0xff) | ((pixel & 0xff) << 16);
  }
}

export class Painter {
  /** How many frames the worker has finished. */
  painted = 0;
  #sent = 0;
  #worker = new Worker(new URL("canvas_worker.js", import.meta.url), { type: "module" });
  /** Whether the worker could be loaded. @type {Promise<boolean>} */
  started;
  #typesetter = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  #wasm;
  #lastSurface = 0;
  #lastImage = 0;
  /** @type {NewImage[]} */
  #images = [];
  #commands = new Int32Array(1024 * COMMAND_SIZE);
  #length = 0;

  /** @param {import("./wasm.js").Wasm} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
    this.started = new Promise((resolve) => {
      this.#worker.onerror = () => resolve(false);
      this.#worker.onmessage = (/** @type {MessageEvent<Reply>} */ { data }) => {
        if (data === "ready") resolve(true);
        else if (data === "painted") this.painted++;
        else wasm.call("web_picture_forget");
      };
    });
  }

  close() {
    this.#worker.terminate();
  }

  /** Frames that queued up would be shown late, so none is begun while the worker has one. */
  get isBusy() {
    return this.#sent > this.painted;
  }

  /** @param {Request} request @param {Transferable[]} [given] */
  #post(request, given = []) {
    this.#worker.postMessage(request, given);
  }

  /**
   * Gives a canvas to the worker while the signal lasts, and returns its number.
   * @param {HTMLCanvasElement} element @param {AbortSignal} signal
   */
  attach(element, signal) {
    const surface = ++this.#lastSurface;
    const canvas = element.transferControlToOffscreen();
    this.#post({ surface, canvas }, [canvas]);
    signal.addEventListener("abort", () => this.#post({ surface, canvas: null }));
    return surface;
  }

  /** Shows what the module has drawn. @param {number} surface @param {number} width @param {number} height */
  present(surface, width, height) {
    const images = this.#images.splice(0);
    const commands = this.#commands.slice(0, this.#length);
    const buffers = [commands.buffer, ...images.map(({ pixels }) => pixels.data.buffer)];
    this.#post({ surface, width, height, images, commands }, buffers);
    this.#length = 0;
    this.#sent++;
  }

  /** Makes the import that notes a command. @param {number} command */
  #noting(command) {
    return (a = 0, b = 0, c = 0, d = 0, e = 0, f = 0, g = 0, h = 0) => {
      if (this.#length === this.#commands.length) {
        const larger = new Int32Array(2 * this.#length);
        larger.set(this.#commands);
        this.#commands = larger;
      }
      const list = this.#commands;
      let at = this.#length;
      list[at++] = command;
      list[at++] = a;
      list[at++] = b;
      list[at++] = c;
      list[at++] = d;
      list[at++] = e;
      list[at++] = f;
      list[at++] = g;
      list[at++] = h;
      this.#length = at;
    };
  }

  /**
   * Chooses the font, and gives the text.
   * @param {number} address @param {number} size @param {number} capital @param {number} isBold
   */
  #prepareWords(address, size, capital, isBold) {
    this.#typesetter.font = `${isBold ? 700 : 400} ${capital / CAPITAL}px system-ui, sans-serif`;
    return new TextDecoder().decode(this.#wasm.bytes(address, size));
  }

  /** What the module imports. @type {Record<string, (...numbers: number[]) => number | void>} */
  imports = {
    createImage: (address, width, height, isOpaque) => {
      const from = new Uint32Array(this.#wasm.memory.buffer, address, width * height);
      const pixels = new ImageData(width, height);
      copyPixels(from, new Uint32Array(pixels.data.buffer));
      this.#images.push({ number: ++this.#lastImage, pixels, isOpaque: !!isOpaque });
      return this.#lastImage;
    },

    destroyImage: this.#noting(Command.DESTROY),
    drawImage: this.#noting(Command.IMAGE),
    fillRect: this.#noting(Command.FILL),
    drawLine: this.#noting(Command.LINE),
    setClip: this.#noting(Command.CLIP),
    liftClip: this.#noting(Command.LIFT_CLIP),

    measureWords: (address, size, capital, isBold) =>
      Math.ceil(this.#typesetter.measureText(this.#prepareWords(address, size, capital, isBold)).width),

    paintWords: (address, size, capital, isBold, margin, glow, pixels, width, height) => {
      const context = this.#typesetter;
      Object.assign(context.canvas, { width, height });
      const text = this.#prepareWords(address, size, capital, isBold);
      Object.assign(context, { fillStyle: "white", shadowColor: "white", shadowBlur: glow });
      context.fillText(text, margin, margin + capital);
      const from = new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
      copyPixels(from, new Uint32Array(this.#wasm.memory.buffer, pixels, width * height));
    },
  };
}
