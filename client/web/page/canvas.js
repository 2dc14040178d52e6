// The renderer's back end (client/render/gfx.h) on a 2D canvas. The renderer paints its own sprites in the size in
// which they are shown, so this only keeps them, copies them, and fills rectangles. Colours are 0xAARRGGBB.

export class Painter {
  #wasm;
  /** @type {Map<number, HTMLCanvasElement>} */
  #images = new Map();
  #lastImage = 0;
  /** @type {CanvasRenderingContext2D} */
  #context = /** @type {never} */ (null);
  // Setting these on the context is slow even when they stay the same.
  #alpha = -1;
  #colour = -1;
  #isClipped = false;

  /** @param {import("./wasm.js").Wasm} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  /** Before each frame. @param {CanvasRenderingContext2D} context */
  begin(context) {
    this.#context = context;
    this.#alpha = this.#colour = -1;
    context.imageSmoothingEnabled = false;
  }

  /** @param {number} alpha */
  #setAlpha(alpha) {
    if (alpha !== this.#alpha) this.#context.globalAlpha = (this.#alpha = alpha) / 255;
  }

  /** @param {number} colour */
  #setColour(colour) {
    this.#setAlpha(colour >>> 24);
    const rgb = colour & 0xffffff;
    if (rgb !== this.#colour) this.#context.fillStyle = `#${(this.#colour = rgb).toString(16).padStart(6, "0")}`;
  }

  /** What the module imports. @type {Record<string, (...numbers: number[]) => number | void>} */
  imports = {
    createImage: (address, width, height, isOpaque) => {
      const from = new Uint32Array(this.#wasm.memory.buffer, address, width * height);
      const pixels = new ImageData(width, height);
      const to = new Uint32Array(pixels.data.buffer);
      for (let i = 0; i < from.length; i++) {
        const argb = from[i];
        to[i] = (argb & 0xff00ff00) | ((argb >> 16) & 0xff) | ((argb & 0xff) << 16);
      }
      const image = Object.assign(document.createElement("canvas"), { width, height });
      image.getContext("2d", { alpha: !isOpaque })?.putImageData(pixels, 0, 0);
      this.#images.set(++this.#lastImage, image);
      return this.#lastImage;
    },

    destroyImage: (number) => {
      // Safari limits the memory of all canvases, and frees one at once only when it is emptied.
      /** @type {HTMLCanvasElement} */ (this.#images.get(number)).width = 0;
      this.#images.delete(number);
    },

    drawImage: (number, x, y, width, height, toX, toY, alpha) => {
      this.#setAlpha(alpha);
      const image = /** @type {HTMLCanvasElement} */ (this.#images.get(number));
      this.#context.drawImage(image, x, y, width, height, toX, toY, width, height);
    },

    fillRect: (x, y, width, height, colour) => {
      this.#setColour(colour);
      this.#context.fillRect(x, y, width, height);
    },

    drawLine: (fromX, fromY, toX, toY, colour) => {
      const context = this.#context;
      this.#setColour(colour);
      context.strokeStyle = context.fillStyle;
      context.lineCap = "square";
      context.beginPath();
      context.moveTo(fromX + 0.5, fromY + 0.5);
      context.lineTo(toX + 0.5, toY + 0.5);
      context.stroke();
    },

    setClip: (x, y, width, height) => {
      this.#context.save();
      this.#context.beginPath();
      this.#context.rect(x, y, width, height);
      this.#context.clip();
      this.#isClipped = true;
    },

    liftClip: () => {
      if (this.#isClipped) this.#context.restore();
      this.#isClipped = false;
      this.#alpha = this.#colour = -1;
    },
  };
}
