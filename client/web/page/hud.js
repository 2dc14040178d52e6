// What stands around the maze: the round, the clock, and a card for each seat.
import { element, refiller, setText, shape } from "./dom.js";
import { tokenOutline } from "./figures.js";
import { Terrain } from "./maze.js";
import { NO_SEAT, SEATS_MAX, SeatState } from "./messages.js";
import { FRAMES_PER_SECOND, Phase, clockFrames, hasActor } from "./view.js";
import { EMOTES, clock, modeTitle, progress, showsLives, standing, turnHeadline } from "./match_words.js";
import { counted, dotted } from "./text.js";

const HURRY_FRAMES = 5 * FRAMES_PER_SECOND;
const EMOTE_MS = 2500;
/** @type {Record<number, string | undefined>} */
const ABSENCES = { [SeatState.AWAY]: "away", [SeatState.LEFT]: "left" };

/** @param {number} seat */
export function seatToken(seat) {
  return shape(
    "svg",
    { class: `token seat${seat}`, viewBox: "-1.1 -1.1 2.2 2.2", "aria-hidden": "true" },
    shape("path", { d: tokenOutline(seat) }),
  );
}

class Card {
  name = element("bdi", { class: "name" });
  score = element("span", { class: "score" });
  detail = element("span", { class: "detail" });
  emote = element("span", { class: "emote" });
  emoteEndMs = 0;

  /** @param {number} seat @param {() => void} follow */
  constructor(seat, follow) {
    this.node = element(
      "button",
      { class: `card seat${seat}`, type: "button" },
      element("span", { class: "who" }, seatToken(seat), this.name),
      this.score,
      this.detail,
      this.emote,
    );
    this.node.onclick = follow;
  }
}

export class Hud {
  #progress = element("span", { class: "progress" });
  #headline = element("strong", { class: "headline" });
  #gauge = element("progress", { "aria-hidden": "true" });
  #clock = element("span", { class: "clock" });
  #lives = element("span", { class: "lives" });
  #refillLives = refiller(this.#lives);
  #cards;

  /** @param {(seat: number) => void} follow */
  constructor(follow) {
    this.#cards = Array.from({ length: SEATS_MAX }, (_, seat) => new Card(seat, () => follow(seat)));
    this.bar = element(
      "div",
      { class: "bar" },
      this.#progress,
      this.#headline,
      element("span", { class: "time" }, this.#lives, this.#gauge, this.#clock),
    );
    this.cards = element("div", { class: "cards" }, ...this.#cards.map(({ node }) => node));
  }

  /** @param {number} seat @param {number} kind */
  emote(seat, kind) {
    const card = this.#cards[seat];
    if (!card) return;
    setText(card.emote, EMOTES[kind] ?? "");
    card.emoteEndMs = performance.now() + EMOTE_MS;
  }

  /** @param {import("./match_view.js").Scene} scene @param {number} followed @param {number} nowMs */
  show(scene, followed, nowMs) {
    const { room, result } = scene;
    const frameState = scene.frameStates.at(0);
    const view = frameState?.view;
    const { title = "", seat = NO_SEAT } = view && !result ? turnHeadline(room, view) : {};
    setText(this.#progress, view ? progress(room, view) : dotted(modeTitle(room.settings.mode), room.settings.maze));
    setText(this.#headline, dotted(title, title && frameState?.throng?.wave && `wave ${frameState.throng.wave}`));
    if (this.#headline.dataset.seat !== `${seat}`) this.#headline.dataset.seat = `${seat}`;

    const timed = !!view?.clockEnd;
    const left = view ? clockFrames(view) : 0;
    setText(this.#clock, timed ? clock(left + FRAMES_PER_SECOND - 1) : "");
    this.#gauge.toggleAttribute("hidden", !timed);
    const share = Math.round((100 * left) / (room.settings.turnSeconds * FRAMES_PER_SECOND || 1)) / 100;
    if (this.#gauge.value !== share) this.#gauge.value = share;
    this.bar.classList.toggle("hurry", timed && left <= HURRY_FRAMES && view.phase === Phase.PLAY);
    const lives = view && showsLives(room.settings.mode) ? view.spareLives : null;
    this.#refillLives(lives, () =>
      lives === null ? [] : [element("img", { src: "icon.svg", alt: "Spare lives" }), `× ${lives}`],
    );
    this.#cards.forEach((card, index) => this.#showCard(card, index, scene, followed, nowMs));
  }

  /**
   * @param {Card} card @param {number} seat @param {import("./match_view.js").Scene} scene
   * @param {number} followed @param {number} nowMs
   */
  #showCard(card, seat, { room, result, frameStates }, followed, nowMs) {
    const player = room.seats[seat];
    card.node.toggleAttribute("hidden", !player);
    if (!player) return;
    const frameState = frameStates.at(0);
    const view = frameState?.view;
    const final = result?.standings[seat];
    const isWorld = !!frameState && frameState.maze.terrain !== Terrain.BOARD;
    const heroes = isWorld ? [followed] : [0, 1, 2, 3];
    const isLit = !!view && !result && heroes.some((hero) => hasActor(view, hero) && view.actors[hero].seat === seat);
    const isEmpty = !final && !player.name;
    const deaths = final?.deaths ?? view?.deaths[seat];
    const state = deaths === undefined ? player.ready && "ready" : counted(deaths, "death");
    setText(card.name, final?.name || player.name || "Empty seat");
    setText(card.score, `${final?.score ?? view?.scores[seat] ?? ""}`);
    setText(
      card.detail,
      isEmpty
        ? ""
        : dotted((!final && ABSENCES[player.state]) || state, room.name && !final && standing(player, !!room.rated)),
    );
    if (nowMs > card.emoteEndMs) setText(card.emote, "");
    card.node.classList.toggle("lit", isLit);
    card.node.classList.toggle("empty", isEmpty);
    card.node.toggleAttribute("disabled", !isWorld);
  }
}
