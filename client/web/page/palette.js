// Every colour of the canvas that has a meaning. They are the game window's.

export const Colour = {
  NIGHT: "#05060f",
  TEXT: "#eef1ff",
  QUIET: "#9aa3d4",
  INFO: "#5ce1ff",
  WARNING: "#ffb14a",
  DANGER: "#ff5a6a",
  WALL: "#2f5bff",
  EDGE: "#28306a",
  HOUSE_DOOR: "#ffa6dc",
  DOT: "#ffd9b8",
  FRIGHT: "#2e3eff",
};

export const GHOST_COLOURS = ["#ff3b47", "#ff9ad9", "#3de0f5", "#ff9f38"];
export const SWITCH_COLOURS = ["#3df5c4", "#ff6bd6", "#c6f53d", "#8fb4ff", "#ff7a5c", "#f2f4ff", "#c48aff", "#3fc46b"];
const SEAT_COLOURS = ["#ffdd33", "#52f07a", "#b98aff", "#f2f4ff"];

/** @param {number} seat */
export const seatColour = (seat) => SEAT_COLOURS[seat] ?? SEAT_COLOURS[0];

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * From 0 to 1 and back, once in each cycle.
 * @param {number} cycles
 */
export const pulse = (cycles) => (1 - Math.cos(2 * Math.PI * cycles)) / 2;

/**
 * The same for whatever blinks, which stands still for those who ask for less motion.
 * @param {number} cycles
 */
export const blink = (cycles) => (calm.matches ? 0.5 : pulse(cycles));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
