// Everyone who moves: the actors, between one frame and the next, and the throng.
import { ACTOR_SIZE, aura, blocker, disc, ghost, hero, wiltingHero } from "./figures.js";
import { TILE } from "./maze.js";
import { NO_SEAT } from "./messages.js";
import { Colour, GHOST_COLOURS, blink, calm, clamp, seatColour } from "./palette.js";
import { Figure, Slot } from "./throng.js";
import { ACTORS, FIRST_GHOST, FRAMES_PER_TICK, Look, Phase, hasActor } from "./view.js";

/**
 * @typedef {import("./pen.js").Pen} Pen
 * @typedef {import("./match_view.js").Scene} Scene
 * @typedef {import("./view.js").View} View
 * @typedef {import("./view.js").Actor} Actor
 */

const GLIDE_PIXELS_MAX = 6; // a longer move is a jump
const DEATH_FRAMES = 90;
const RIPPLE_FRAMES = 24;
const SMALL_GHOST_SIZE = 7.5;
const SMALL_GHOST_COLOURS = ["#e0607a", "#d070b8", "#e08060"];

/**
 * The view's actors where they are drawn. The rules' centre of a tile is one pixel left of the true one.
 * @param {Scene} scene
 */
export function placeActors({ frameStates: [{ view }, next], share }) {
  return view.actors.map((actor, index) => {
    const to = next?.view.frame === view.frame + 1 ? next.view.actors[index] : actor;
    const along = Math.hypot(to.x - actor.x, to.y - actor.y) > GLIDE_PIXELS_MAX ? 0 : share;
    return { ...actor, x: actor.x + 1 + (to.x - actor.x) * along, y: actor.y + (to.y - actor.y) * along };
  });
}

/** @param {View} view @param {number} index */
export const isShown = (view, index) => hasActor(view, index) && view.actors[index].look !== Look.HIDDEN;

/** @param {Actor} actor @param {number} index */
export function actorColour({ seat }, index) {
  return index < FIRST_GHOST || seat !== NO_SEAT ? seatColour(seat) : GHOST_COLOURS[index - FIRST_GHOST];
}

/** @param {View} view */
const frightColour = (view) => (view.flash && !calm.matches ? Colour.TEXT : Colour.FRIGHT);

/** @param {Pen} pen @param {Actor} actor @param {number} progress */
function drawDeath(pen, { x, y, seat }, progress) {
  const [wilted, sparks] = [0.68, 10];
  const colour = seatColour(seat);
  if (progress < wilted) return pen.put(wiltingHero(pen, colour, clamp((progress - 0.12) / 0.56, 0, 1)), x, y);
  const burst = Math.min(1, (progress - wilted) / (1 - wilted));
  pen.context.globalAlpha = 1 - burst * burst;
  for (let i = 0; i < sparks; i++) {
    const [angle, reach] = [(2 * Math.PI * i) / sparks, ACTOR_SIZE * Math.sqrt(burst) * (i % 2 ? 0.6 : 0.9)];
    disc(pen.context, colour, x + reach * Math.cos(angle), y + reach * Math.sin(angle), 1);
  }
  pen.context.globalAlpha = 1;
}

/** @param {Pen} pen @param {View} view @param {Actor} actor @param {number} frame @param {number} opacity */
function drawHero(pen, view, actor, frame, opacity) {
  const { x, y, dir, look } = actor;
  const colour = seatColour(actor.seat);
  if (look === Look.DYING) return drawDeath(pen, actor, (frame - actor.diedFrame) / DEATH_FRAMES);
  if (look === Look.POWERED) pen.put(aura(pen, colour, frame / 20), x, y, opacity);
  // The jaws go by distance, so they rest when he does.
  const atStart = view.phase === Phase.COUNTDOWN || view.phase === Phase.READY;
  pen.put(hero(pen, colour, dir, atStart ? 0.3 : (x + y * 0.7) / 11), x, y, opacity);
}

/** @param {Pen} pen @param {import("./frames.js").FrameState} frameState @param {Actor[]} actors @param {number} frame */
export function drawActors(pen, { maze, view }, actors, frame) {
  for (let index = ACTORS - 1; index >= 0; index--) {
    if (!isShown(view, index)) continue;
    const actor = actors[index];
    const { x, y, dir, look } = actor;
    const downTunnel = Math.max(-x, x - maze.width * TILE, -y, y - maze.height * TILE);
    let opacity = clamp(1 - downTunnel / 8, 0, 1) * (look === Look.FADED ? 0.3 + 0.3 * blink(frame / 24) : 1);
    if (index < FIRST_GHOST) {
      drawHero(pen, view, actor, frame, opacity);
      continue;
    }
    if (view.phase === Phase.DYING) opacity *= 1.5 - (frame - view.phaseStart) / 20;
    const own = actorColour(actor, index);
    const scared = look === Look.BLUE;
    const colour = scared ? frightColour(view) : look === Look.EYES ? undefined : own;
    const outline = actor.seat !== NO_SEAT && colour !== own ? own : undefined;
    pen.put(ghost(pen, { colour, outline, scared, dir, cycle: frame / RIPPLE_FRAMES }), x, y, opacity);
  }
}

/**
 * The first sample at or after the frame knows the motion that leads up to it.
 * @param {Scene} scene @param {number} frame
 */
export function throngAt({ frameStates }, frame) {
  let found = frameStates[0].throng;
  for (let i = 1; found && found.frame < frame && frameStates[i]?.view.frame === frameStates[0].view.frame + i; i++) {
    found = frameStates[i].throng;
  }
  return found;
}

/** @param {Pen} pen @param {View} view @param {import("./throng.js").Throng} throng @param {number} frame */
export function drawThrong(pen, view, { figures, frame: sampled }, frame) {
  const { left, top, right, bottom } = pen.sight;
  const ticks = clamp((frame - sampled) / FRAMES_PER_TICK, -1, 1);
  for (let at = 0, index = 0; at < figures.length; at += Slot.COUNT, index++) {
    const kind = figures[at + Slot.KIND];
    const [dx, dy] = [figures[at + Slot.MOTION_X], figures[at + Slot.MOTION_Y]];
    const x = figures[at + Slot.X] + 1 + dx * ticks;
    const y = figures[at + Slot.Y] + dy * ticks;
    const radius = figures[at + Slot.RADIUS];
    const reach = radius + SMALL_GHOST_SIZE;
    if (x < left - reach || x > right + reach || y < top - reach || y > bottom + reach) continue;
    if (kind === Figure.BLOCKER && radius > 0) pen.put(blocker(pen, radius), x, y);
    if (kind === Figure.HIDDEN || kind >= Figure.BLOCKER) continue;
    const scared = kind === Figure.BLUE;
    const own = kind === Figure.EYES ? undefined : SMALL_GHOST_COLOURS[index % SMALL_GHOST_COLOURS.length];
    const dir = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? 1 : 3) : dy < 0 ? 0 : 2;
    const cycle = frame / RIPPLE_FRAMES + index / 7;
    const stamp = ghost(pen, { colour: scared ? frightColour(view) : own, scared, dir, cycle, size: SMALL_GHOST_SIZE });
    pen.put(stamp, x, y, kind === Figure.EMERGING ? 0.35 : 1);
  }
}
