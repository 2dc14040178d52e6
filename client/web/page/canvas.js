// The renderer's back end (client/render/gfx.h) on a 2D canvas. The renderer paints its own sprites in the size in
// which they are shown, so this only keeps them, copies them, and fills rectangles. Colours are 0xAARRGGBB.
// Words in other scripts are set by the browser, which joins their letters and knows their direction.

/** A capital's share of a font's size. */
const CAPITAL = 0.72;

/** An ImageData has red where the renderer has blue. @param {Uint32Array} from @param {Uint32Array} to */
function copyPixels(from, to) {
  for (let i = 0; i < from.length; i++) {
    const pixel = from[i];
    to[i] = (pixel & 0xff00ff00) | ((pixel >> 16) & 0xff) | ((pixel & 0xff) << 16);
  }
}

/** No sprite is 8,192 pixels across. @param {number} x @param {number} y @param {number} w @param {number} h */
const keyOf = (x, y, w, h) => ((x * 8192 + y) * 8192 + w) * 8192 + h;

/** Copying a whole canvas costs a third less than copying a part of one. So each part that is drawn is cut out once. */
class Sprite {
  #whole;
  /** @type {Map<number, HTMLCanvasElement>} */
  #parts = new Map();

  /** @param {ImageData} pixels @param {boolean} isOpaque */
  constructor(pixels, isOpaque) {
    this.#whole = Object.assign(document.createElement("canvas"), { width: pixels.width, height: pixels.height });
    this.#whole.getContext("2d", { alpha: !isOpaque })?.putImageData(pixels, 0, 0);
    this.#parts.set(keyOf(0, 0, pixels.width, pixels.height), this.#whole);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  part(x, y, width, height) {
    const key = keyOf(x, y, width, height);
    let part = this.#parts.get(key);
    if (!part) {
      part = Object.assign(document.createElement("canvas"), { width, height });
      part.getContext("2d")?.drawImage(this.#whole, -x, -y);
      this.#parts.set(key, part);
    }
    return part;
  }

  /** Safari limits the memory of all canvases, and frees one at once only when it is emptied. */
  free() {
    for (const part of this.#parts.values()) part.width = 0;
  }
}

export class Painter {
  #typesetter = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  #wasm;
  /** @type {Map<number, Sprite>} */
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
      this.#images.set(++this.#lastImage, new Sprite(pixels, !!isOpaque));
      return this.#lastImage;
    },

    destroyImage: (number) => {
      this.#images.get(number)?.free();
      this.#images.delete(number);
    },

    drawImage: (number, x, y, width, height, toX, toY, alpha) => {
      this.#setAlpha(alpha);
      const sprite = /** @type {Sprite} */ (this.#images.get(number));
      this.#context.drawImage(sprite.part(x, y, width, height), toX, toY);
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
