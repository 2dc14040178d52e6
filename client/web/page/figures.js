// The stamps of heroes, ghosts and the like.
import { Colour, pulse } from "./palette.js";
import { DX, DY } from "./view.js";

/**
 * @typedef {import("./pen.js").Pen} Pen
 * @typedef {import("./pen.js").Context} Context
 */

export const ACTOR_SIZE = 13;
const TURN = 2 * Math.PI;
const RIPPLE_STEPS = 8;

/** @param {number} cycle @param {number} steps */
const stepOf = (cycle, steps) => Math.floor((cycle - Math.floor(cycle)) * steps);

/** @param {Context} context @param {string} colour @param {number} x @param {number} y @param {number} radius */
export function disc(context, colour, x, y, radius) {
  context.fillStyle = colour;
  context.beginPath();
  context.arc(x, y, radius, 0, TURN);
  context.fill();
}

/** @param {Context} context @param {string} colour */
function fillGlowing(context, colour) {
  context.save();
  context.fillStyle = colour;
  context.shadowColor = `${colour}90`;
  context.shadowBlur = 0.4 * context.getTransform().a;
  context.fill("evenodd");
  context.restore();
}

/** @param {Context} context @param {number} tips @param {number} turn @param {number} inner */
function addStar(context, tips, turn, inner) {
  for (let i = 0; i < 2 * tips; i++) {
    const [angle, reach] = [turn + (Math.PI * i) / tips, i % 2 ? inner : 1];
    context.lineTo(reach * Math.cos(angle), reach * Math.sin(angle));
  }
  context.closePath();
}

/** @param {Context} context @param {number} angle @param {number} gape @param {number} throat */
function addJaws(context, angle, gape, throat) {
  context.moveTo(-throat * Math.cos(angle), -throat * Math.sin(angle));
  context.arc(0, 0, 1, angle + gape, angle + TURN - gape);
}

/** @param {Pen} pen @param {string} colour @param {number} dir @param {number} cycle */
export function hero(pen, colour, dir, cycle) {
  const bite = Math.round(pulse(cycle) * 5);
  return pen.stamp(
    `hero ${colour} ${dir} ${bite}`,
    (context) => {
      const angle = Math.atan2(DY[dir], DX[dir]);
      addJaws(context, angle, 0.18 + 0.16 * bite, 0.22);
      fillGlowing(context, colour);
      const eye = angle + (dir === 1 || dir === 2 ? 1.75 : -1.75);
      disc(context, Colour.NIGHT, 0.58 * Math.cos(eye), 0.58 * Math.sin(eye), 0.14);
    },
    ACTOR_SIZE,
  );
}

/** @param {Pen} pen @param {string} colour @param {number} share from whole to gone */
export function wiltingHero(pen, colour, share) {
  const step = Math.floor(share * 20);
  return pen.stamp(
    `wilting ${colour} ${step}`,
    (context) => {
      addJaws(context, -Math.PI / 2, 0.4 + (step / 21) * (Math.PI - 0.4), 0);
      fillGlowing(context, colour);
    },
    ACTOR_SIZE,
  );
}

/** @param {Pen} pen @param {string} colour @param {number} cycle */
export function aura(pen, colour, cycle) {
  const step = stepOf(cycle, 6);
  return pen.stamp(
    `aura ${colour} ${step}`,
    (context) => {
      addStar(context, 12, (TURN / 72) * step, 0.78);
      context.moveTo(0.7, 0);
      context.arc(0, 0, 0.7, 0, TURN);
      fillGlowing(context, colour);
    },
    ACTOR_SIZE * 1.6,
  );
}

/** @param {Context} context @param {number} dir */
function paintEyes(context, dir) {
  for (const side of [-1, 1]) {
    const [x, y] = [side * 0.38 + DX[dir] * 0.13, -0.18 + DY[dir] * 0.14];
    context.fillStyle = "#fff";
    context.beginPath();
    context.ellipse(x, y, 0.29, 0.36, 0, 0, TURN);
    context.fill();
    disc(context, "#141c78", x + DX[dir] * 0.13, y + DY[dir] * 0.19, 0.17);
  }
}

/** @param {Context} context @param {string} colour */
function paintScaredFace(context, colour) {
  disc(context, colour, -0.33, -0.25, 0.16);
  disc(context, colour, 0.33, -0.25, 0.16);
  context.beginPath();
  for (let i = 0; i <= 6; i++) context.lineTo(-0.57 + 0.19 * i, i % 2 ? 0.17 : 0.34);
  Object.assign(context, { strokeStyle: colour, lineWidth: 0.12 }).stroke();
}

/**
 * With no colour it is only eyes. An outline shows whose it is, when its colour does not.
 * @param {Pen} pen
 * @param {{colour?: string, outline?: string, scared?: boolean, dir: number, cycle: number, size?: number}} pose
 */
export function ghost(pen, { colour, outline, scared, dir, cycle, size = ACTOR_SIZE }) {
  const ripple = stepOf(cycle, RIPPLE_STEPS);
  return pen.stamp(
    `ghost ${colour} ${outline} ${scared || dir} ${ripple}`,
    (context) => {
      context.arc(0, -0.04, 0.94, Math.PI, TURN);
      for (let along = 0; along <= 1; along += 1 / 32) {
        context.lineTo(0.94 * (1 - 2 * along), 0.97 - 0.33 * pulse(along * 3 + ripple / RIPPLE_STEPS));
      }
      context.closePath();
      if (colour) fillGlowing(context, colour);
      if (outline) Object.assign(context, { strokeStyle: outline, lineWidth: 0.15 }).stroke();
      if (scared) paintScaredFace(context, colour === Colour.FRIGHT ? Colour.DOT : Colour.DANGER);
      else paintEyes(context, dir);
    },
    size,
  );
}

const TOKEN_OUTLINES = [
  "M0-1 .27-.37 .95-.31 .44.14 .59.81 0 .46-.59.81-.44.14-.95-.31-.27-.37Z",
  "M0-1 .85 0 0 1-.85 0Z",
  "M0-.85 .9.7-.9.7Z",
  "M-.68-.68H.68V.68H-.68Z",
];
const PELLET_OUTLINE = "M-.8 0A.8.8 0 0 0 .8 0 .8.8 0 0 0-.8 0Z";

/**
 * Each seat has a shape, so that colour is never the only sign. An SVG path.
 * @param {number} seat
 */
export const tokenOutline = (seat) => TOKEN_OUTLINES[seat] ?? PELLET_OUTLINE;

/** @param {Pen} pen @param {string} colour @param {number} seat @param {number} size */
export function token(pen, colour, seat, size) {
  return pen.stamp(
    `token ${colour} ${seat}`,
    (context) => {
      const outline = new Path2D(tokenOutline(seat));
      Object.assign(context, { fillStyle: colour, strokeStyle: colour, lineWidth: 0.16 }).stroke(outline);
      Object.assign(context, { shadowColor: `${colour}90`, shadowBlur: 0.4 * context.getTransform().a }).fill(outline);
    },
    size,
  );
}

/** @param {Pen} pen @param {number} radius */
export function blocker(pen, radius) {
  return pen.stamp(
    "blocker",
    (context) => {
      disc(context, "#1b2140", 0, 0, 1);
      context.lineWidth = 1.2 / radius;
      context.beginPath();
      context.arc(0, 0, 1 - context.lineWidth / 2, 0, TURN);
      Object.assign(context, { strokeStyle: Colour.QUIET }).stroke();
      context.beginPath();
      context.arc(0, 0, 0.6, 0, TURN);
      context.setLineDash([0.314, 0.314]);
      Object.assign(context, { strokeStyle: Colour.WARNING, lineWidth: 0.2, lineCap: "butt" }).stroke();
    },
    2 * radius,
  );
}
