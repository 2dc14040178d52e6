// Points that rise from where they were won.
import { Colour, seatColour } from "./palette.js";
import { EventKind } from "./view.js";

const LIFE_FRAMES = 80;
const POPUPS_MAX = 12;
const { GHOST, FRUIT, EXTRA_LIFE, RIVAL, CATCH, SMALL_GHOSTS, WAVE } = EventKind;
const KINDS_WITH_POPUP = [GHOST, FRUIT, EXTRA_LIFE, RIVAL, CATCH, SMALL_GHOSTS, WAVE];

export class ScorePopups {
  /** @type {{text: string, colour: string, x: number, y: number, turn: number, frame: number}[]} */
  #all = [];

  /** @param {import("./frames.js").FrameState} frameState */
  note({ view, events, throng }) {
    for (const { kind, actor, points } of events.filter((event) => KINDS_WITH_POPUP.includes(event.kind))) {
      const { x, y, seat } = view.actors[actor];
      const label = kind === EXTRA_LIFE ? "EXTRA LIFE" : kind === WAVE ? `WAVE ${throng?.wave ?? ""}` : "";
      const colour = kind === WAVE ? Colour.DANGER : seatColour(seat);
      this.#all.push({
        text: label || `${points}`,
        colour,
        x: x + 1,
        y: y - (label ? 11 : 0),
        turn: view.turn,
        frame: view.frame,
      });
    }
    this.#all = this.#all.slice(-POPUPS_MAX);
  }

  /** @param {import("./pen.js").Pen} pen @param {number} turn @param {number} frame */
  draw({ context }, turn, frame) {
    this.#all = this.#all.filter((it) => it.turn === turn && frame >= it.frame && frame < it.frame + LIFE_FRAMES);
    for (const { text, colour, x, y, frame: born } of this.#all) {
      const age = (frame - born) / LIFE_FRAMES;
      context.save();
      Object.assign(context, {
        globalAlpha: Math.min(1, (1 - age) * 4),
        font: "bold 7.5px system-ui, sans-serif",
        textAlign: "center",
        textBaseline: "middle",
        fillStyle: colour,
        strokeStyle: Colour.NIGHT,
        lineWidth: 2.5,
        lineJoin: "round",
      });
      context.strokeText(text, x, y - 9 * age * age);
      context.fillText(text, x, y - 9 * age * age);
      context.restore();
    }
  }
}
