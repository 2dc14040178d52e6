// A pad works the page's HTML: directions move the focus, A chooses and B goes back. In a match the directions
// steer, so there only the shoulder buttons move the focus, as in the game's window.
import { PadButton, watchPads } from "./pads.js";
import { Direction } from "./state.js";

const openDialog = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));
const isInPlay = () => document.documentElement.classList.contains("in-play") && !openDialog();

function controlsOnShow() {
  const all = (openDialog() ?? document).querySelectorAll(
    ":is(a[href], button, input, select, summary):not(:disabled)",
  );
  return /** @type {HTMLElement[]} */ ([...all]).filter((it) => it.getClientRects().length > 0 && it.tabIndex >= 0);
}

/** @param {number} step */
function moveFocus(step) {
  const controls = controlsOnShow();
  const place = controls.findIndex((it) => it === document.activeElement);
  // The first step leads to what the page offers most: the quiz, or its main button.
  const first = controls.find((it) => it.matches(".quiz *, .main")) ?? controls[0];
  document.documentElement.classList.add("by-pad");
  (place < 0 ? first : controls.at((place + step) % controls.length))?.focus();
}

/** Left and right change a list's choice or a number, and elsewhere move the focus. @param {number} step */
function moveAcross(step) {
  const control = document.activeElement;
  if (control instanceof HTMLSelectElement) {
    control.selectedIndex = (control.selectedIndex + step + control.length) % control.length;
  } else if (control instanceof HTMLInputElement && ["number", "range"].includes(control.type)) {
    control.stepUp(step);
  } else {
    return moveFocus(step);
  }
  for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
}

function accept() {
  const focused = controlsOnShow().find((it) => it === document.activeElement);
  if (focused instanceof HTMLInputElement && focused.type === "text") focused.form?.requestSubmit();
  else if (focused) focused.click();
  else if (isInPlay()) pressKey("Enter");
  else moveFocus(1);
}

/** Whether the page had a use for it. @param {string} key */
function pressKey(key) {
  return !document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));
}

function goBack() {
  const dialog = openDialog();
  if (dialog) dialog.close();
  else if (!pressKey("Escape") && !isInPlay() && location.hash.length > "#/".length) history.back();
}

/** @type {Record<number, () => void>} */
const BY_BUTTON = {
  [PadButton.ACCEPT]: accept,
  [PadButton.BACK]: goBack,
  [PadButton.PREVIOUS]: () => moveFocus(-1),
  [PadButton.NEXT]: () => moveFocus(1),
  [PadButton.PAUSE]: () => pressKey("p"),
};

/** @type {Record<number, () => void>} */
const BY_DIRECTION = {
  [Direction.UP]: () => moveFocus(-1),
  [Direction.DOWN]: () => moveFocus(1),
  [Direction.LEFT]: () => moveAcross(-1),
  [Direction.RIGHT]: () => moveAcross(1),
};

export function focusByPads() {
  watchPads(({ buttons, directions, before }) => {
    for (const button of buttons) if (!before.buttons.includes(button)) BY_BUTTON[button]?.();
    if (!isInPlay() && before.directions.length === 0) BY_DIRECTION[directions[0]]?.();
  });
}
