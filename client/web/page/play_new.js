// The pages for making a room, and for joining one by its code.
import { element } from "./dom.js";
import { loadEngine } from "./engine.js";
import { route } from "./links.js";
import { nameForm, textField } from "./play_card.js";
import { SetupForm } from "./play_setup.js";
import { useTicket } from "./play_ticket.js";

/** @param {import("./router.js").Visit} visit */
export async function newRoomPage({ show }) {
  const engine = await loadEngine();
  const setup = new SetupForm(engine, {}, 1);
  /** @param {string[]} names */
  function take(names) {
    const settings = setup.checked(names.length);
    const isFull = engine.completeSettings(settings).value?.seats === 1;
    useTicket({ address: route("play", engine.newRoomCode()), names, settings, readiesByHand: !isFull });
  }
  const form = nameForm({ action: "Make the room", take, allowsTwo: true });
  show("Make a room", element("div", { class: "sheet play-new" }, element("h1", {}, "Make a room"), setup.node, form));
}

/** @param {import("./router.js").Visit} visit */
export async function joinPage({ show }) {
  const engine = await loadEngine();
  const code = textField("Room code", "", { autocapitalize: "characters", autocomplete: "off", class: "play-code" });
  /** @param {string[]} names */
  function take(names) {
    const { value, error } = engine.checkRoom(code.input.value.trim());
    if (value === undefined) throw new Error(error);
    useTicket({ address: route("play", value), names, mustExist: true });
  }
  const form = nameForm({ action: "Join", take, allowsTwo: true }, code.node);
  const card = element("section", { class: "panel lit" }, element("h1", {}, "Join a room"), form);
  show("Join a room", element("div", { class: "sheet narrow play-gate" }, card));
}
