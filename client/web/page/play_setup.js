// Choosing what to play: a card for each mode, the rarer options on a page of their own, and the maze.
import { button, dialog, element, field, fill, refiller, setText } from "./dom.js";
import { modePicture } from "./play_art.js";
import { askForLegend } from "./play_legend.js";
import { RoomState, SeatState, Status } from "./state.js";
import { sentence } from "./text.js";

/**
 * @typedef {import("./engine.js").Engine} Engine
 * @typedef {Partial<import("./state.js").Settings>} Wishes what is left out is the default
 */

/** A file is not read at all beyond this. The game's own limit is far lower, and it words that refusal itself. */
const READ_BYTES_MAX = 1 << 20;
const RANDOM_MAZE = "random";
/** These stand beside the cards. */
const COMMON_OPTIONS = ["seats", "botLevel", "isPrivate"];

/** With one seat, a room that is made for friends would start before they came. @param {import("./engine.js").Mode} mode */
export const usualSeats = ({ seatsMin, seatsMax }) => Math.max(seatsMin, Math.min(2, seatsMax));

/** @param {import("./engine.js").Mode} mode */
function seatsText({ seatsMin, seatsMax }) {
  if (seatsMax === 1) return "1 player";
  return seatsMin === seatsMax ? `${seatsMin} players` : `${seatsMin}–${seatsMax} players`;
}

/**
 * Keeps what the new mode can use, and what is not about the game itself.
 * @param {Engine} engine @param {Wishes} before @param {number} mode @param {number} seated
 * @returns {Wishes}
 */
function withMode({ modes, options }, before, mode, seated) {
  const kept = options.filter(({ key, changesGame, modes: suits }) => {
    if (key === "maze") return modes[mode].terrain === modes[before.mode ?? 0].terrain;
    return !changesGame && suits.includes(mode) && key !== "bots" && key !== "seed";
  });
  const wishes = Object.fromEntries(kept.filter(({ key }) => key in before).map(({ key }) => [key, before[key]]));
  return { ...wishes, mode, seats: Math.max(usualSeats(modes[mode]), seated) };
}

export class SetupForm {
  /** @type {Wishes} */
  wishes;
  node = element("div", { class: "stack play-setup" });
  #engine;
  #seated;
  #common = element("div", { class: "play-options" });
  #blurb = element("p", { class: "quiet play-blurb", "aria-live": "polite" });

  /** @param {Engine} engine @param {Wishes} wishes @param {number} seated how many people need a seat */
  constructor(engine, wishes, seated) {
    this.#engine = engine;
    this.#seated = seated;
    this.wishes = { ...wishes };
    const cards = engine.modes.map((mode, i) => mode.seatsMax >= seated && this.#card(mode, i));
    const modes = element("div", { class: "play-modes", role: "radiogroup", "aria-label": "Mode" }, ...cards);
    fill(this.node, modes, this.#blurb, this.#common);
    this.#showCommon();
  }

  /** The wishes, once the game has accepted them. @param {number} players at this keyboard */
  checked(players) {
    const { value, error } = this.#engine.completeSettings(this.wishes);
    if (!value) throw new Error(error);
    if (value.seats < players) throw new Error("that leaves no seat for the second player");
    return this.wishes;
  }

  /** @param {import("./engine.js").Mode} mode @param {number} index */
  #card(mode, index) {
    const radio = element("input", { type: "radio", name: "mode", value: mode.name });
    radio.checked = index === (this.wishes.mode ?? 0);
    radio.onchange = () => {
      this.wishes = withMode(this.#engine, this.wishes, index, this.#seated);
      this.#showCommon();
    };
    const words = [element("b", {}, mode.title), element("small", {}, seatsText(mode))];
    return element("label", { class: "play-mode" }, radio, modePicture(mode.name), ...words);
  }

  /** @param {boolean} areCommon */
  #fields(areCommon) {
    const mode = this.wishes.mode ?? 0;
    const isAlone = this.#engine.modes[mode].seatsMax === 1;
    return this.#engine.options
      .filter(({ key, label, kind, modes }) => label && key !== "mode" && kind !== "maze" && modes.includes(mode))
      .filter(({ key }) => COMMON_OPTIONS.includes(key) === areCommon && !(isAlone && key === "botLevel"))
      .map((option) => field(option.label, this.#control(option), areCommon ? "" : option.hint));
  }

  #showCommon() {
    setText(this.#blurb, this.#engine.modes[this.wishes.mode ?? 0].blurb);
    fill(
      this.#common,
      ...this.#fields(true),
      button("More options", () => this.#showRare()),
    );
  }

  #showRare() {
    const done = element("button", { class: "main" }, "Done");
    const form = element("form", { class: "stack", method: "dialog" }, ...this.#fields(false), done);
    dialog("More options", form);
  }

  /** @param {import("./engine.js").Option} option */
  #control({ key, low, high, words }) {
    const mode = this.#engine.modes[this.wishes.mode ?? 0];
    const usual = Number(this.#engine.completeSettings({ ...this.wishes, [key]: 0 }).value?.[key] ?? 0);
    const now = Number(this.wishes[key] ?? 0);
    /** @param {string} text */
    const take = (text) => Object.assign(this.wishes, { [key]: Number(text) });
    if (key === "seats") [low, high] = [Math.max(mode.seatsMin, this.#seated), mode.seatsMax];
    if (words || key === "seats") {
      const values =
        key === "botLevel"
          ? this.#engine.ladder.map(({ settings }) => settings.botLevel)
          : Array.from({ length: high - low + 1 }, (_, i) => low + i);
      const select = element(
        "select",
        {},
        ...values.map((value) => new Option(`${words?.[value] ?? value}`, `${value}`)),
      );
      select.value = `${now || usual}`;
      select.onchange = () => take(select.value);
      return select;
    }
    const max = key === "throng" ? mode.throngMax : high;
    const input = element("input", { type: "number", min: low, max, placeholder: usual || "default" });
    input.value = now ? `${now}` : "";
    input.oninput = () => take(input.validity.valid ? input.value : "");
    return input;
  }
}

/** Lets the players of a room change what they play next. @param {import("./play_stage.js").Stage} stage */
export function openSetup({ engine, session }) {
  const { room, localSeats } = session.state;
  if (!room) return;
  const lastPerson = room.seats.findLastIndex((seat, i) => localSeats.includes(i) || seat.state === SeatState.PRESENT);
  const setup = new SetupForm(engine, room.settings, lastPerson + 1);
  const complaint = element("p", { class: "warning", role: "alert" });
  const form = element(
    "form",
    { class: "stack" },
    setup.node,
    complaint,
    element("button", { class: "main" }, "Apply"),
  );
  const box = dialog("Change the game", form);
  box.classList.add("play-wide");
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      session.changeSettings(setup.checked(localSeats.length));
      box.close();
    } catch (error) {
      setText(complaint, sentence(/** @type {Error} */ (error).message));
    }
  };
}

/** A quick match's and a tournament's game is fixed. @param {import("./state.js").State} state */
export const mayChangeGame = ({ room, status }) =>
  status === Status.JOINED &&
  !!room &&
  !room.quick &&
  !room.settings.daily &&
  !room.tournament &&
  room.state !== RoomState.PLAYING;

/**
 * The host's mazes, and a file of the player's own, which may also be dropped anywhere on the page.
 * @param {import("./play_stage.js").Stage} stage @param {AbortSignal} signal
 */
export function mazePicker({ engine, session }, signal) {
  const select = element("select");
  const refillSelect = refiller(select);
  const chooser = element("input", { type: "file", hidden: "" });
  const complaint = element("p", { class: "warning", role: "alert" });
  const node = element(
    "div",
    { class: "play-maze" },
    field("Maze", select),
    button("Your own…", () => chooser.click(), { title: "Choose a maze file, or drop one on this page" }),
    chooser,
    complaint,
  );

  /** @param {import("./engine.js").MazeReading} reading @param {Uint8Array} bytes */
  function use({ value, error, text }, bytes) {
    const mode = session.state.room?.settings.mode ?? 0;
    if (!value) throw new Error(error);
    if (!value.modes.includes(mode)) {
      throw new Error(
        `it is for ${value.modes.map((i) => engine.modes[i].title).join(", ")}, so change the game first`,
      );
    }
    session.chooseMaze(text ? new TextEncoder().encode(text) : bytes);
  }

  /** @param {File} file */
  async function bring(file) {
    const bytes = new Uint8Array(await file.slice(0, READ_BYTES_MAX).arrayBuffer());
    const reading = engine.checkMaze(bytes);
    if (reading.isInDoubt) askForLegend(engine, bytes, reading, (answered) => use(answered, bytes));
    else use(reading, bytes);
  }

  /** @param {File | undefined} file */
  function take(file) {
    setText(complaint, "");
    if (file) bring(file).catch((error) => setText(complaint, sentence(`Cannot play ${file.name}: ${error.message}`)));
  }

  select.onchange = () => {
    setText(complaint, "");
    session.chooseMaze(select.value);
  };
  chooser.onchange = () => {
    take(chooser.files?.[0]);
    chooser.value = "";
  };
  addEventListener("drop", (event) => node.hidden || take(event.dataTransfer?.files[0]), { signal });

  /** @param {import("./state.js").State} state */
  function update(state) {
    const { mode = 0, maze = "" } = state.room?.settings ?? {};
    const { terrain } = engine.modes[mode];
    node.hidden = !mayChangeGame(state) || terrain === "labyrinth";
    const offered = terrain === "open" ? state.server.arenas : [...state.server.mazes, RANDOM_MAZE];
    const names = [...new Set([...offered, maze])];
    refillSelect(names, () => names.map((name) => new Option(name)));
    select.value = maze;
  }

  return { node, update };
}
