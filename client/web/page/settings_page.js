// The visitor's settings, as a page and as a dialog over a match.
import { dialog, element } from "./dom.js";
import { preferences } from "./preferences.js";

/** @type {[import("./preferences.js").Preference, string, string][]} */
const SWITCHES = [
  ["sound", "Sound", "It starts after your first tap or key."],
  ["music", "Music", "Turn it off to keep only the effects."],
  ["colourBlind", "Colour-blind play", "Other colours, and a shape for each player and ghost."],
  ["reducedFlashes", "Reduced flashes", "Nothing blinks or pulses."],
];

const CONTROLS = [
  ["Touch", "Swipe anywhere. You need not lift your finger between turns. In an arena, drag to move."],
  ["Keyboard", "The arrows, WASD or the keypad. With two players, the first has WASD."],
  ["Pad", "The d-pad or the left stick. A chooses, B goes back, and LB and RB move between buttons."],
  ["Lures", "While you wait in a duel, tap or click the maze. Or aim as you steer, and press Space or A."],
];

/** @param {AbortSignal} signal */
function switches(signal) {
  const rows = SWITCHES.map(([name, label, hint]) => {
    const box = element("input", { type: "checkbox", role: "switch", name });
    const show = () => (box.checked = preferences[name]);
    box.onchange = () => preferences.set(name, box.checked);
    preferences.addEventListener("change", show, { signal });
    show();
    return element("label", {}, element("span", {}, label, element("small", {}, hint)), box);
  });
  return element("div", { class: "switches" }, ...rows);
}

/** @param {import("./router.js").Visit} visit */
export function settingsPage({ show, signal }) {
  const controls = CONTROLS.map(([name, text]) => element("p", {}, name, element("small", {}, text)));
  show(
    "Settings",
    element(
      "div",
      { class: "sheet narrow settings" },
      element("h1", {}, "Settings"),
      element("section", { class: "panel" }, switches(signal)),
      element("a", { class: "button", href: "#/name" }, "Use your name on another device"),
      element("h2", {}, "Controls"),
      element("section", { class: "panel" }, ...controls),
    ),
  );
}

/** Gives the dialog. A match goes on behind it, unless the caller pauses it. */
export function openSettings() {
  const shown = new AbortController();
  const box = dialog("Settings", switches(shown.signal));
  box.addEventListener("close", () => shown.abort());
  return box;
}
