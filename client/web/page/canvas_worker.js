// Paints the frames that canvas.js has noted. The renderer makes its sprites in the size in which they are shown, so
// this only keeps them, copies them, and fills rectangles.
import { COMMAND_SIZE, Command } from "./canvas.js";

/** @typedef {OffscreenCanvasRenderingContext2D} Context */

/** @type {Map<number, Context>} */
const surfaces = new Map();
/** @type {Map<number, Sprite>} */
const sprites = new Map();

/** @param {import("./canvas.js").Reply} word */
const reply = (word) => self.postMessage(word);

/** No sprite is 8,192 pixels across. @param {number} x @param {number} y @param {number} w @param {number} h */
const keyOf = (x, y, w, h) => ((x * 8192 + y) * 8192 + w) * 8192 + h;

/** A whole bitmap is the cheapest thing to copy, so each part of a sprite that is drawn is cut out once. */
class Sprite {
  #image;
  /** @type {Map<number, ImageBitmap>} */
  #parts = new Map();

  /** @param {import("./canvas.js").NewImage} image */
  constructor(image) {
    this.#image = image;
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height */
  part(x, y, width, height) {
    const key = keyOf(x, y, width, height);
    let part = this.#parts.get(key);
    if (!part) {
      const canvas = new OffscreenCanvas(width, height);
      canvas.getContext("2d", { alpha: !this.#image.isOpaque })?.putImageData(this.#image.pixels, -x, -y);
      this.#parts.set(key, (part = canvas.transferToImageBitmap()));
    }
    return part;
  }

  free() {
    for (const part of this.#parts.values()) part.close();
  }
}

/** Paints one frame. Setting a context's colour or alpha is slow even when it stays the same, so both are remembered. */
class Brush {
  #context;
  #alpha = -1;
  #colour = -1;
  #isClipped = false;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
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

  /** @param {Int32Array} list @param {number} at where the command starts */
  obey(list, at) {
    const context = this.#context;
    const [a, b, c, d, e] = [list[at + 1], list[at + 2], list[at + 3], list[at + 4], list[at + 5]];
    switch (list[at]) {
      case Command.IMAGE:
        this.#setAlpha(list[at + 8]);
        context.drawImage(/** @type {Sprite} */ (sprites.get(a)).part(b, c, d, e), list[at + 6], list[at + 7]);
        break;
      case Command.FILL:
        this.#setColour(e);
        context.fillRect(a, b, c, d);
        break;
      case Command.LINE:
        this.#setColour(e);
        context.strokeStyle = context.fillStyle;
        context.lineCap = "square";
        context.beginPath();
        context.moveTo(a + 0.5, b + 0.5);
        context.lineTo(c + 0.5, d + 0.5);
        context.stroke();
        break;
      case Command.CLIP:
        context.save();
        context.beginPath();
        context.rect(a, b, c, d);
        context.clip();
        this.#isClipped = true;
        break;
      case Command.LIFT_CLIP:
        if (this.#isClipped) context.restore();
        this.#isClipped = false;
        this.#alpha = this.#colour = -1;
        break;
      case Command.DESTROY:
        sprites.get(a)?.free();
        sprites.delete(a);
    }
  }
}

/** @param {import("./canvas.js").Frame} frame */
function paint({ surface, width, height, images, commands }) {
  for (const image of images) sprites.set(image.number, new Sprite(image));
  const context = /** @type {Context} */ (surfaces.get(surface));
  const { canvas } = context;
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const brush = new Brush(context);
  for (let at = 0; at < commands.length; at += COMMAND_SIZE) brush.obey(commands, at);
}

self.onmessage = (/** @type {MessageEvent<import("./canvas.js").Request>} */ { data }) => {
  if ("commands" in data) {
    try {
      paint(data);
    } finally {
      reply("painted"); // or one failed frame would be the last
    }
  } else if (data.canvas) {
    data.canvas.addEventListener("contextrestored", () => reply("lost"));
    surfaces.set(data.surface, /** @type {Context} */ (data.canvas.getContext("2d", { alpha: false })));
  } else {
    surfaces.delete(data.surface);
  }
};
reply("ready");
