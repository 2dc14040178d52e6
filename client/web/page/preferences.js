// The visitor's settings. Only what they chose is stored, so the rest goes on following the system.
import { storedItem } from "./storage.js";

/** @typedef {"sound" | "music" | "colourBlind" | "reducedFlashes"} Preference */

const stored = storedItem("preferences", 1);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Fires "change" when a value may have changed, in this tab or in another. */
class Preferences extends EventTarget {
  /** All sound, the music too. */
  sound = true;
  music = true;
  colourBlind = false;
  reducedFlashes = false;

  constructor() {
    super();
    addEventListener("storage", () => this.#read());
    reducedMotion.addEventListener("change", () => this.#read());
    this.#read();
  }

  /** @param {Preference} name @param {boolean} isOn */
  set(name, isOn) {
    stored.set({ ...stored.get(), [name]: isOn });
    this.#read();
  }

  #read() {
    const chosen = stored.get();
    /** @param {Preference} name @param {boolean} otherwise */
    const value = (name, otherwise) => (typeof chosen?.[name] === "boolean" ? chosen[name] : otherwise);
    this.sound = value("sound", true);
    this.music = value("music", true);
    this.colourBlind = value("colourBlind", false);
    this.reducedFlashes = value("reducedFlashes", reducedMotion.matches);
    this.dispatchEvent(new Event("change"));
  }
}

export const preferences = new Preferences();
