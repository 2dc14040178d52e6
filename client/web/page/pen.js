// Draws in a maze's pixels. A figure is painted once for each size, glow and all, and then copied.

const STAMPS_MAX = 2000;
const STAMP_REACH = 1.45; // a figure lies within 1 of its centre, and the rest is for its glow

/** @typedef {CanvasRenderingContext2D} Context */

/** @param {number} width @param {number} height */
export function blankContext(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {Context} */ (canvas.getContext("2d"));
}

export class Pen {
  /** The canvas's pixels to each of the maze's. */
  unit = 1;
  /** Where the maze's corner is on the canvas. */
  left = 0;
  top = 0;
  /** @type {Map<string, HTMLCanvasElement>} */
  #stamps = new Map();

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
  }

  /** @param {number} unit @param {number} left @param {number} top */
  aim(unit, left, top) {
    if (unit !== this.unit || this.#stamps.size > STAMPS_MAX) this.#stamps.clear();
    Object.assign(this, { unit, left, top });
    this.context.setTransform(unit, 0, 0, unit, left, top);
  }

  /** The part of the maze that the canvas shows, in the maze's pixels. */
  get sight() {
    const {
      unit,
      left,
      top,
      context: { canvas },
    } = this;
    return {
      left: -left / unit,
      top: -top / unit,
      right: (canvas.width - left) / unit,
      bottom: (canvas.height - top) / unit,
    };
  }

  /**
   * @param {string} name tells the figure from all others of its size
   * @param {(context: Context) => void} paint draws from -1 to 1
   * @param {number} size
   */
  stamp(name, paint, size) {
    const key = `${name} ${size}`;
    let stamp = this.#stamps.get(key);
    if (!stamp) {
      const radius = (size * this.unit) / 2;
      const half = Math.ceil(radius * STAMP_REACH);
      const context = blankContext(2 * half, 2 * half);
      context.setTransform(radius, 0, 0, radius, half, half);
      context.lineCap = context.lineJoin = "round";
      paint(context);
      this.#stamps.set(key, (stamp = context.canvas));
    }
    return stamp;
  }

  /** @param {HTMLCanvasElement} stamp @param {number} x @param {number} y */
  put(stamp, x, y, opacity = 1) {
    if (opacity <= 0) return;
    const side = stamp.width / this.unit;
    this.context.globalAlpha = Math.min(1, opacity);
    this.context.drawImage(stamp, x - side / 2, y - side / 2, side, side);
    this.context.globalAlpha = 1;
  }
}
