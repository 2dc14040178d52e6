// The game's own client, compiled to WebAssembly. Only pages with a match load it.
import { LACKING } from "./build.js";
import { compiledModule } from "./module_file.js";
import { preferences } from "./preferences.js";
import { Replay } from "./replay.js";
import { Session } from "./session.js";
import { signerImports } from "./signer.js";
import { startSound } from "./sound.js";
import { standIns } from "./stand_ins.js";
import { reloadIfUpgraded } from "./upgrade.js";
import { Wasm } from "./wasm.js";

/**
 * @typedef {import("./state.js").Settings} Settings
 *
 * @typedef {object} Mode a row of MODES[]; its place in the list is settings.mode
 * @property {string} name as in a flag or a link
 * @property {string} title
 * @property {string} blurb
 * @property {string} defaultMaze
 * @property {"board" | "labyrinth" | "open"} terrain a labyrinth is generated, and open ground takes the arenas
 * @property {number} seatsMin
 * @property {number} seatsMax
 * @property {number} throngMax
 * @property {boolean} realTime
 * @property {boolean} cooperative
 * @property {boolean} hasRuleSets
 * @property {boolean} quiz
 * @property {boolean} rated
 *
 * @typedef {object} Option a row of OPTIONS[]
 * @property {keyof Settings} key
 * @property {string} flag
 * @property {"switch" | "number" | "word" | "maze" | "seed"} kind
 * @property {string} label empty for one that the form leaves out
 * @property {string} hint
 * @property {number} low the values that a player can choose; 0 is always "the default"
 * @property {number} high
 * @property {string[] | null} words for each value from 0 to `high`
 * @property {number[]} modes those that it applies to
 * @property {boolean} changesGame
 */

/**
 * @template Value
 * @typedef {{value: Value, error?: undefined} | {value?: undefined, error: string}} Checked
 */

/**
 * @typedef {object} MazeReading
 * @property {{name: string, width: number, height: number, dots: number, pellets: number, modes: number[]}} [value]
 *   with the modes that it suits
 * @property {string} [error] why there is no value
 * @property {string} [text] the maze in the game's own format, if a legend was given
 * @property {boolean} isInDoubt whether the player must be asked about the symbols, or which maze they want
 * @property {{text: string, count: number, meaning: number, isCertain: boolean}[]} symbols
 * @property {string[]} meanings
 * @property {number} mazeCount
 * @property {number} mazeNumber from 1
 */

export class Engine {
  /** @type {Mode[]} */
  modes;
  /** @type {Option[]} */
  options;
  /** @type {{kind: number, text: string}[]} */
  emotes;
  /**
   * The bots of the ladder, from the weakest. The settings are those of a duel with one.
   * @type {{level: string, name: string, boast: string, hint: string, colour: string, settings: Settings}[]}
   */
  ladder;
  wasm;

  /** @param {Wasm} wasm */
  constructor(wasm) {
    this.wasm = wasm;
    ({ modes: this.modes, options: this.options, emotes: this.emotes, ladder: this.ladder } = wasm.ask("web_tables"));
  }

  /**
   * Fills in the defaults, and words the outcome.
   * @param {Partial<Settings>} settings
   * @returns {Checked<Settings> & {text?: string}}
   */
  completeSettings(settings) {
    this.wasm.putSettings(settings);
    return this.wasm.ask("web_complete_settings");
  }

  /** @param {string} text @returns {Checked<string>} */
  checkName(text) {
    return this.wasm.ask("web_check_name", text);
  }

  /** @param {string} text @returns {Checked<string>} in capitals */
  checkRoom(text) {
    return this.wasm.ask("web_check_room", text);
  }

  /** A name for a new room, which is easy to read out and hard to guess. @returns {string} */
  newRoomCode() {
    const [random] = crypto.getRandomValues(new BigUint64Array(1));
    return this.wasm.ask("web_room_code", Number(random >> 11n)).value;
  }

  /**
   * Whether a maze file can be brought to a room.
   * @param {Uint8Array} bytes @param {string} [legend] what its symbols mean, as in `1=wall,2=dot`
   * @returns {MazeReading}
   */
  checkMaze(bytes, legend = "") {
    return this.wasm.ask("web_check_maze", bytes, legend);
  }

  /** @param {import("./session.js").SessionOptions} options */
  connect(options) {
    return new Session(this.wasm, options);
  }

  /** Throws what is wrong with the file. @param {Uint8Array} bytes */
  openReplay(bytes) {
    return new Replay(this.wasm, bytes);
  }
}

async function load() {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has no WebAssembly, which a match needs");
  if (LACKING) throw new Error(`this server was built without ${LACKING}, so it cannot show matches in a browser`);
  const wasm = new Wasm();
  const module = await compiledModule().catch((error) => {
    wasm.painter.close();
    throw error;
  });
  if (!module || !(await wasm.painter.started)) {
    wasm.painter.close();
    reloadIfUpgraded();
    throw new Error("the server cannot be reached");
  }
  const imports = { ...standIns(() => wasm.memory), canvas: wasm.painter.imports, signer: signerImports(wasm) };
  wasm.start(await WebAssembly.instantiate(module, imports));
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const choose = () => wasm.call("web_picture_choose", preferences.colourBlind, preferences.reducedFlashes, isTouch);
  preferences.addEventListener("change", choose);
  choose();
  startSound(wasm);
  return new Engine(wasm);
}

/** @type {Promise<Engine> | null} */
let loading = null;

/** Loads it once. It rejects with a plain message, and then the next call tries again. */
export function loadEngine() {
  return (loading ??= load().catch((error) => {
    loading = null;
    throw error;
  }));
}
