// The big screen's lists of names: the crowd that gathers, the standings and the podium. Nobody can scroll there, so
// each list and each name is made to fit its place.
import { element, refiller, setText } from "./dom.js";
import { streakBadge } from "./drop_in.js";
import { icon } from "./icons.js";
import { counted } from "./text.js";

/**
 * @typedef {import("./tournament_page.js").Tournament} Tournament
 * @typedef {import("./tournament_page.js").Placing} Placing
 */

/** A name that would have to shrink further is cut short. */
const NAME_SCALE_MIN = 0.25;
/** From the largest. The last is the least that a room can read. */
const CROWD_EMS = [3, 2.6, 2.2, 1.9, 1.6];
const COLOURS = 4;
const RUNNERS_UP = 4;

/** @param {string} name */
export const fittedName = (name) => element("bdi", { class: "fitted" }, name);

/** Shrinks each name that is wider than its place. @param {Element} parent */
export function fitNames(parent) {
  const names = [.../** @type {NodeListOf<HTMLElement>} */ (parent.querySelectorAll(".fitted"))];
  for (const name of names) name.style.fontSize = "";
  const scales = names.map(({ clientWidth, scrollWidth }) => clientWidth / scrollWidth);
  names.forEach((name, i) => {
    if (scales[i] < 1) name.style.fontSize = `${Math.max(NAME_SCALE_MIN, 0.97 * scales[i])}em`;
  });
}

/** The newest come first, so whoever joins sees their name even if there is no room for all. */
export function crowd() {
  const rest = element("li", { class: "rest" });
  const node = element("ul", { class: "crowd" }, rest);
  /** @type {Map<string, HTMLElement>} */
  const chips = new Map();
  let fittedTo = "";
  const overflows = () => node.scrollHeight > node.clientHeight || node.scrollWidth > node.clientWidth;

  function fit() {
    rest.hidden = true;
    for (const chip of chips.values()) chip.hidden = false;
    for (const size of CROWD_EMS) {
      node.style.fontSize = `${size}em`;
      if (!overflows()) return;
    }
    const all = [...chips.values()];
    const beyond = all.filter((chip) => chip.offsetTop + chip.offsetHeight > node.clientHeight).length;
    all.slice(0, beyond).forEach((chip) => (chip.hidden = true));
    rest.hidden = false;
    for (let left = beyond; left < all.length; all[left++].hidden = true) {
      setText(rest, `and ${left} more`);
      if (!overflows()) return;
    }
  }

  /** @param {string[]} names in the order of entry */
  function update(names) {
    const key = JSON.stringify([names, innerWidth, innerHeight]);
    if (key === fittedTo) return;
    fittedTo = key;
    for (const [name, chip] of chips) if (!names.includes(name) && chips.delete(name)) chip.remove();
    names.forEach((name, place) => {
      if (chips.has(name)) return;
      const chip = element("li", { class: `seat${place % COLOURS} new` }, element("bdi", {}, name));
      chip.onanimationend = () => chip.classList.remove("new");
      chips.set(name, chip);
      node.prepend(chip);
    });
    fit();
  }

  return { node, update };
}

/** @param {Tournament} tournament */
const isKnockout = ({ format }) => format === "knockout";

/** Each player keeps one element, which slides to its new place. */
export function standingsList() {
  const rest = element("p", { class: "quiet" });
  const list = element("div", { role: "list" });
  const node = element("section", { class: "ranking", "aria-label": "Standings" }, list, rest);
  /** @type {Map<string, {row: HTMLElement, refill: ReturnType<typeof refiller>}>} */
  const rows = new Map();

  /** @param {Tournament} tournament @param {number} most */
  function update(tournament, most) {
    const { standings, players, decided } = tournament;
    // A knockout ranks by the round reached, which would put a loser above those who have yet to play.
    const isBeaten = (/** @type {Placing} */ { losses }) => Number(isKnockout(tournament) && losses > 0);
    const shown = [...standings].sort((a, b) => isBeaten(a) - isBeaten(b)).slice(0, most);
    for (const [name, { row }] of rows) if (!shown.some((it) => it.name === name) && rows.delete(name)) row.remove();
    shown.forEach((placing, place) => {
      const { name, points, wins, streak } = placing;
      const rank = isKnockout(tournament) ? place + 1 : placing.rank;
      const row = rows.get(name)?.row ?? list.appendChild(element("div", { role: "listitem" }));
      const refill = rows.get(name)?.refill ?? refiller(row);
      rows.set(name, { row, refill });
      const isOut = isBeaten(placing) || players.some((it) => it.name === name && it.withdrawn);
      const figure = isKnockout(tournament) ? counted(wins, "win") : `${points}`;
      row.className = isOut ? "out" : "";
      row.dataset.medal = decided > 0 && !isKnockout(tournament) ? `${rank}` : "";
      row.style.setProperty("--place", `${place}`);
      refill([rank, figure, streak, isOut], () => [
        element("span", { class: "place" }, `${rank}`),
        fittedName(name),
        streakBadge(placing),
        element(isKnockout(tournament) ? "small" : "strong", {}, isKnockout(tournament) && isOut ? "out" : figure),
      ]);
    });
    setText(rest, standings.length > most ? `and ${standings.length - most} more` : "");
  }

  return { node, update };
}

/** @param {Tournament} tournament one that has a winner */
export function podium(tournament) {
  const { standings } = tournament;
  const figure = (/** @type {Placing} */ { points, wins }) =>
    isKnockout(tournament) ? counted(wins, "win") : counted(points, "point");
  const steps = standings
    .slice(0, 3)
    .map((placing, place) =>
      element(
        "li",
        { "data-medal": place + 1 },
        place === 0 && icon("cup"),
        element("h2", {}, fittedName(placing.name)),
        element("div", {}, element("span", { class: "place" }, `${placing.rank}`), figure(placing)),
      ),
    );
  const others = standings
    .slice(3, 3 + RUNNERS_UP)
    .map(({ rank, name }) => element("li", {}, element("span", { class: "quiet" }, `${rank}`), fittedName(name)));
  return [element("ol", { class: "podium" }, ...steps), element("ol", { class: "runners-up" }, ...others)];
}
