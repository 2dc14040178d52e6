// How far this browser has come with the lesson and the ladder of bots, and the way into a step's duel.
import { element } from "./dom.js";
import { route } from "./links.js";
import { useTicket } from "./play_ticket.js";
import { storedItem } from "./storage.js";
import { sentence } from "./text.js";

/** @typedef {import("./engine.js").Engine} Engine */

/**
 * Whether the lesson was finished or skipped, and the level of the strongest bot that was beaten.
 * @type {import("./storage.js").StoredItem<{hadLesson?: boolean, beaten?: string}>}
 */
const stored = storedItem("ladder", 1);

export const owesLesson = () => !stored.get()?.hadLesson && !stored.get()?.beaten;

export const noteLesson = () => void stored.set({ ...stored.get(), hadLesson: true });

/** How many steps lie behind the player. @param {Engine} engine */
export const climbed = ({ ladder }) => ladder.findIndex(({ level }) => level === stored.get()?.beaten) + 1;

/** At the top it stays the last. @param {Engine} engine */
export const currentStep = (engine) => Math.min(climbed(engine), engine.ladder.length - 1);

/** @param {Engine} engine @param {number} step */
export function noteWin(engine, step) {
  if (step >= climbed(engine)) stored.set({ ...stored.get(), beaten: engine.ladder[step].level });
}

/** @param {Engine} engine @param {number} step @param {string[]} names */
export function playStep(engine, step, names) {
  const { settings } = engine.ladder[step];
  useTicket({ address: route("play", engine.newRoomCode()), names, settings, isOnLadder: true });
}

/** For the home page, which does without the module. */
export function ladderCard() {
  const beaten = stored.get()?.beaten;
  const words = owesLesson()
    ? "New here? Learn to play in a minute, and then take on ten bots, from Sleepy to Hard."
    : beaten
      ? `The strongest that you have beaten: ${sentence(`${beaten}`)}`
      : "Sleepy is waiting for you.";
  return element(
    "section",
    { class: "panel daily-card" },
    element("h2", {}, "The ladder of bots"),
    element("p", {}, words),
    element(
      "a",
      { class: "button", href: route("ladder") },
      owesLesson() ? "Start with the lesson" : "Climb the ladder",
    ),
  );
}
