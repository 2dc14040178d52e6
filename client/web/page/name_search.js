// Finds players by the start of their name, as it is typed.
import { askApi, pause } from "./api.js";
import { element, setText } from "./dom.js";
import { ladderName, ratingText } from "./listed.js";
import { tableView } from "./paged.js";
import { recall, remember } from "./place.js";
import { dotted, sentence } from "./text.js";

const TYPING_REST_MS = 200;
const RETRY_MS = 3000;
const LETTERS_MAX = 16;

/** @typedef {import("./listed.js").Player} Player */

/**
 * A field, and under it `usual`, which gives way to the results while there is something in the field.
 * @param {HTMLElement} usual @param {AbortSignal} signal
 */
export async function nameSearch(usual, signal) {
  const label = "Find a player";
  const field = element("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    maxlength: LETTERS_MAX,
    autocomplete: "off",
    spellcheck: "false",
  });
  const status = element("p", { class: "quiet", role: "status" });
  const results = tableView(
    [
      ["Player", "wide"],
      ["Rating", "number"],
      ["Matches", "number"],
    ],
    (/** @type {Player} */ player, all) => [
      ladderName(player, all),
      dotted(player.bot && "bot", ratingText(player)),
      `${player.matches}`,
    ],
  );
  let latest = 0;

  /** @param {number} delayMs */
  async function search(delayMs) {
    const own = ++latest;
    const isStale = () => own !== latest || signal.aborted;
    await pause(delayMs);
    if (isStale()) return;
    const prefix = field.value.trim();
    remember("search", prefix);
    try {
      const { players, more } = prefix ? await askApi("players", { prefix }) : { players: [], more: false };
      if (isStale()) return;
      results.show(players);
      [results.node.hidden, usual.hidden] = [players.length === 0, prefix !== ""];
      if (prefix && players.length === 0) setText(status, `No player's name starts with "${prefix}".`);
      else setText(status, more ? "There are more. Type more of the name." : "");
    } catch (error) {
      if (isStale()) return;
      setText(status, sentence(Object(error).message));
      if (Object(error).mayPass) search(RETRY_MS);
    }
  }

  results.node.hidden = true;
  field.value = recall("search", "");
  field.oninput = () => search(TYPING_REST_MS);
  if (field.value) await search(0);
  return element("div", { class: "stack search" }, field, status, results.node, usual);
}
