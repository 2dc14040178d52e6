// Small pictures for the pages around a match: a player's hero, and a scene for each mode's card.
import { shape } from "./dom.js";

const [YELLOW, GREEN, VIOLET] = ["#ffdd33", "#52f07a", "#b98aff"];
const [RED, PINK, CYAN, ORANGE, BLUE] = ["#ff4d5e", "#ff9ad5", "#4fe3ff", "#ffab4a", "#3d52ff"];
const HERO = "M-.2 0L.82-.57A1 1 0 1 0 .82.57Z";
const GHOST = "M-1 1V0A1 1 0 0 1 1 0V1L.67.7.33 1 0 .7-.33 1-.67.7Z";

/** A negative size faces left. @param {number} x @param {number} y @param {number} size @param {Element[]} parts */
const placed = (x, y, size, ...parts) =>
  shape("g", { transform: `translate(${x} ${y}) scale(${size} ${Math.abs(size)})` }, ...parts);

/** @param {number} cx @param {number} cy @param {number} r @param {string} fill */
const disc = (cx, cy, r, fill) => shape("circle", { cx, cy, r, fill });

/** @param {number} x @param {number} y @param {number} size @param {string} fill */
const hero = (x, y, size, fill) =>
  placed(x, y, size, shape("path", { d: HERO, fill }), disc(0, -0.55, 0.13, "#05060f"));

/** @param {number} x @param {number} y @param {number} size @param {string} fill */
function ghost(x, y, size, fill) {
  const eyes = [-0.3, 0.45].flatMap((at) => [disc(at, -0.1, 0.28, "#fff"), disc(at + 0.11, -0.1, 0.14, "#10143a")]);
  return placed(x, y, size, shape("path", { d: GHOST, fill }), ...eyes);
}

/** @param {number} x @param {number} y @param {number} count */
const dots = (x, y, count) => Array.from({ length: count }, (_, i) => disc(x + 9 * i, y, 1.6, "#ffd9b8"));

/** @param {string} d @param {string} stroke */
const line = (d, stroke = "#4d63ff") =>
  shape("path", {
    d,
    stroke,
    fill: "none",
    "stroke-width": 2.5,
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });

const corridor = () => line("M6 9h38v-5M60 4v5h54M6 51h62v5M84 56v-5h30");

/** By the mode's name. @type {Record<string, (() => Element[]) | undefined>} */
const SCENES = {
  battle: () => [corridor(), hero(28, 30, 14, YELLOW), line("M64 17l-9 14h10l-9 13", RED), hero(92, 30, -14, GREEN)],
  arcade: () => [corridor(), ghost(20, 30, 11, RED), hero(56, 30, 12, YELLOW), ...dots(74, 30, 5)],
  coop: () => [
    corridor(),
    hero(42, 21, 8, YELLOW),
    hero(24, 39, 8, GREEN),
    ...dots(57, 21, 4),
    ...dots(39, 39, 6),
    ghost(103, 30, 10, BLUE),
  ],
  versus: () => [corridor(), hero(34, 30, 17, VIOLET), hero(70, 30, 9, YELLOW), hero(98, 30, 9, GREEN)],
  ghosts: () => [corridor(), ghost(23, 30, 13, PINK), hero(60, 32, 8, YELLOW), ghost(97, 30, -13, CYAN)],
  swarm: () => [
    ...Array.from({ length: 18 }, (_, i) =>
      ghost(9 + 5.5 * ((i * 7) % 12), 9 + 2.5 * i, 4.2, [RED, PINK, CYAN, ORANGE][i % 4]),
    ),
    hero(92, 30, 10, YELLOW),
    ...dots(106, 30, 2),
  ],
  arena: () => [
    line("M46 5H14q-8 0-8 8v34q0 8 8 8h92q8 0 8-8V13q0-8-8-8H74M76 38h14v9H76z"),
    line("M20 46q18 2 28-12", "#ffdd3355"),
    hero(58, 26, 10, YELLOW),
    ghost(24, 20, 7, ORANGE),
    ghost(98, 20, -7, RED),
  ],
};

/** A mode without a scene of its own has the arcade's. @param {string} name */
export function modePicture(name) {
  const scene = SCENES[name] ?? SCENES.arcade;
  return shape("svg", { class: "play-scene", viewBox: "0 0 120 60", "aria-hidden": "true" }, ...(scene?.() ?? []));
}

/** In the colour of the text around it. */
export function heroPicture() {
  return shape(
    "svg",
    { class: "play-hero", viewBox: "-1 -1 2 2", "aria-hidden": "true" },
    hero(0, 0, 1, "currentColor"),
  );
}
