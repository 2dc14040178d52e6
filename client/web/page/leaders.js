// The best few of each ladder, for the home page and for TV.
import { askApi } from "./api.js";
import { element, table } from "./dom.js";
import { route } from "./links.js";
import { ladderName, ratingText } from "./listed.js";

const LEADERS = 5;

export const LADDERS = [
  { bot: "false", path: "people", title: "People", leaders: "Leaders" },
  { bot: "true", path: "bots", title: "Bots", leaders: "Leading bots" },
];

/** @param {(typeof LADDERS)[0]} ladder */
async function leadersOf({ bot, path, leaders: title }) {
  /** @type {import("./listed.js").Player[]} */
  const players = (await askApi("scores", { bot })).scores;
  const { node, setRows } = table([
    ["#", "rank"],
    [title, "wide"],
    ["Rating", "number"],
  ]);
  setRows(
    players.slice(0, LEADERS).map((player) => [`${player.rank}`, ladderName(player, players), ratingText(player)]),
  );
  const more = players.length > LEADERS && element("a", { class: "more", href: route("scores", path) }, "See all");
  return players.length > 0 && element("div", { class: "panel listing" }, node, more);
}

/** Nothing while nobody has played. */
export async function leaders() {
  const panels = await Promise.all(LADDERS.map(leadersOf));
  return panels.some(Boolean) && element("div", { class: "leaders" }, ...panels);
}
