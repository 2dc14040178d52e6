// The fruits, each a few dabs of a round brush.
import { disc } from "./figures.js";
import { Colour } from "./palette.js";

const [RED, LEAF, BARK, SHINE, SEED] = ["#ff3347", "#3fd65b", "#c98a4b", "#ffffffc0", "#fff0b0"];
const [GRAPE, DEEP_GRAPE, GOLD, STEEL] = ["#a45cff", "#7c3be0", "#ffd23b", "#cfe0f5"];
const DISCS_PER_DAB = 24;

/**
 * A dab is a colour, then x, y and radius, and those again if the brush moves on.
 * @type {[string, ...number[]][][]}
 */
const FRUITS = [
  [], // none
  [
    // cherries
    [BARK, -0.45, 0.2, 0.06, 0.3, -0.85, 0.07],
    [BARK, 0.45, 0.3, 0.06, 0.3, -0.85, 0.07],
    [LEAF, 0.45, -0.8, 0.17, 0.95, -0.62, 0.04],
    [RED, -0.5, 0.38, 0.45],
    ["#e01f3d", 0.48, 0.54, 0.45],
    [SHINE, -0.64, 0.24, 0.11],
    [SHINE, 0.34, 0.4, 0.11],
  ],
  [
    // strawberry
    [RED, -0.28, -0.15, 0.55, 0, 0.74, 0.24],
    [RED, 0.28, -0.15, 0.55, 0, 0.74, 0.24],
    [LEAF, 0, -0.66, 0.18, -0.62, -0.52, 0.05],
    [LEAF, 0, -0.66, 0.18, 0.62, -0.52, 0.05],
    [LEAF, 0, -0.98, 0.07, 0, -0.5, 0.14],
    [SEED, -0.48, -0.1, 0.07],
    [SEED, 0, -0.05, 0.07],
    [SEED, 0.48, -0.1, 0.07],
    [SEED, -0.24, 0.28, 0.07],
    [SEED, 0.24, 0.28, 0.07],
    [SEED, 0, 0.62, 0.07],
  ],
  [
    // peach
    ["#ff8a4d", 0.16, 0.2, 0.74],
    ["#ffb060", -0.16, 0.2, 0.72],
    [BARK, 0, -0.5, 0.07, -0.06, -0.8, 0.06],
    [LEAF, 0.24, -0.7, 0.19, 0.78, -0.86, 0.04],
    [SHINE, -0.56, 0.1, 0.07, -0.4, -0.14, 0.1],
  ],
  [
    // apple
    [RED, -0.32, 0, 0.58, -0.22, 0.52, 0.44],
    [RED, 0.32, 0, 0.58, 0.22, 0.52, 0.44],
    [BARK, 0, -0.45, 0.06, 0.14, -0.95, 0.08],
    [LEAF, -0.2, -0.76, 0.16, -0.66, -0.9, 0.04],
    [SHINE, -0.6, 0.14, 0.06, -0.5, -0.18, 0.11],
  ],
  [
    // grapes
    [BARK, 0, -0.5, 0.07, -0.14, -0.95, 0.07],
    [LEAF, 0.2, -0.76, 0.19, 0.74, -0.84, 0.04],
    [DEEP_GRAPE, 0, 0.7, 0.3],
    [GRAPE, -0.29, 0.23, 0.3],
    [GRAPE, 0.29, 0.23, 0.3],
    [DEEP_GRAPE, -0.56, -0.26, 0.3],
    [DEEP_GRAPE, 0.56, -0.26, 0.3],
    [GRAPE, 0, -0.28, 0.3],
    [SHINE, -0.1, -0.37, 0.07],
    [SHINE, -0.39, 0.14, 0.07],
    [SHINE, 0.19, 0.14, 0.07],
  ],
  [
    // flagship
    [Colour.WARNING, 0, 0.55, 0.22, 0, 1, 0.04],
    [RED, -0.25, 0.15, 0.24, -0.72, 0.72, 0.07],
    [RED, 0.25, 0.15, 0.24, 0.72, 0.72, 0.07],
    [RED, 0, -0.95, 0.05, 0, -0.4, 0.33],
    [STEEL, 0, -0.25, 0.37, 0, 0.25, 0.33],
    [Colour.WALL, 0, -0.16, 0.19],
  ],
  [
    // bell
    [BARK, 0, -0.84, 0.15],
    [STEEL, 0, 0.76, 0.22],
    [GOLD, 0, -0.3, 0.48, -0.4, 0.36, 0.28],
    [GOLD, 0, -0.3, 0.48, 0.4, 0.36, 0.28],
    [GOLD, -0.3, 0.3, 0.3, 0.3, 0.3, 0.3],
    ["#f0a81e", -0.76, 0.56, 0.13, 0.76, 0.56, 0.13],
    [SHINE, -0.36, 0.1, 0.05, -0.2, -0.42, 0.08],
  ],
  [
    // key
    [STEEL, 0, -0.2, 0.12, 0, 0.88, 0.12],
    [STEEL, 0, 0.42, 0.1, 0.34, 0.42, 0.1],
    [STEEL, 0, 0.8, 0.1, 0.44, 0.8, 0.1],
    [Colour.INFO, 0, -0.5, 0.48],
    [Colour.NIGHT, 0, -0.56, 0.19],
  ],
];

/** @param {import("./pen.js").Pen} pen @param {number} kind */
export function fruit(pen, kind) {
  return pen.stamp(
    `fruit ${kind}`,
    (context) => {
      for (const [colour, ...numbers] of FRUITS[kind]) {
        const discs = numbers.length > 3 ? DISCS_PER_DAB : 1;
        for (let i = 0; i < discs; i++) {
          const along = (/** @type {number} */ n) => numbers[n] + (i && ((numbers[n + 3] - numbers[n]) * i) / discs);
          disc(context, colour, along(0), along(1), along(2));
        }
      }
    },
    12.5,
  );
}
