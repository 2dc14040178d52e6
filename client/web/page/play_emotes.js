// The few fixed things that a player can say.
import { button, element } from "./dom.js";
import { icon } from "./icons.js";

/** The server passes on one in two seconds. */
const GAP_MS = 2000;

/** Whether a key is not the browser's, a dialog's or a list's. @param {KeyboardEvent} event */
export function isForThePage({ ctrlKey, metaKey, altKey, repeat, target }) {
  const isTaken = target instanceof HTMLSelectElement || document.querySelector("dialog[open]");
  return !(ctrlKey || metaKey || altKey || repeat || isTaken);
}

/** Of two players at one keyboard, the one who is not steering speaks. @param {import("./state.js").State} state */
const speaker = ({ match, result }) => Number(!result && !!match?.steers[0] && match.steers[1] === false);

/**
 * A button that opens the list. T opens it too, and a number key then chooses.
 * @param {import("./play_stage.js").Stage} stage @param {AbortSignal} signal
 */
export function emoteMenu({ engine, session }, signal) {
  const choices = engine.emotes.map(({ kind, text }) => button(text, () => say(kind)));
  const list = element("div", { class: "play-emotes", role: "group", "aria-label": "Things to say" }, ...choices);
  const opener = button([icon("say"), element("span", {}, "Say")], () => open(list.hidden === true));

  /** @param {boolean} isOpen */
  function open(isOpen) {
    if (!isOpen && list.contains(document.activeElement)) opener.focus();
    list.hidden = !isOpen;
    opener.ariaExpanded = `${isOpen}`;
  }

  /** @param {number} kind */
  function say(kind) {
    session.emote(speaker(session.state), kind);
    open(false);
    for (const choice of choices) choice.disabled = true;
    setTimeout(() => choices.forEach((choice) => (choice.disabled = false)), GAP_MS);
  }

  /** @param {KeyboardEvent} event */
  function takeKey(event) {
    if (!isForThePage(event)) return;
    const choice = choices[Number(event.key) - 1];
    if (event.key.toLowerCase() === "t") open(list.hidden === true);
    else if (!list.hidden && event.key === "Escape") open(false);
    else if (!list.hidden && choice) choice.click();
    else return;
    event.stopPropagation(); // the quiz has the number keys otherwise, and Escape would ask to leave
  }

  const node = element("div", { class: "play-say" }, opener, list);
  addEventListener("keydown", takeKey, { capture: true, signal });
  addEventListener("pointerdown", ({ target }) => node.contains(/** @type {Node} */ (target)) || open(false), {
    signal,
  });
  open(false);
  return node;
}
