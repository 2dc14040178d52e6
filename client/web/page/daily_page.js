// `#/daily` is today's challenge and its table, and `#/daily/DATE` the table of an earlier day.
import { dailyOptions, nextMaze, playDaily, standing, streakLine } from "./daily.js";
import { element, fill, note, setText } from "./dom.js";
import { playerLink, route } from "./links.js";
import { keptReplay, pageHeading } from "./listed.js";
import { pagedList, tableView } from "./paged.js";
import { nameForm } from "./play_card.js";
import { dotted } from "./text.js";

/** @typedef {import("./daily.js").Day} Day */

/** A class plays at once, and wants to see each score come in. */
const REFRESH_MS = 5000;

const RULES =
  "Everyone here has the same maze. Your first attempt counts from its countdown, even if you leave, and later ones " +
  "are practice. Guests are not listed. The day changes at midnight UTC.";

/** @param {string} date */
const dayTitle = (date) => new Date(date).toLocaleDateString(undefined, { dateStyle: "medium", timeZone: "UTC" });

/** @param {Day} day */
function dayLinks({ date, today, earlier, later }) {
  /** @param {string | null} other @param {string} label */
  const link = (other, label) =>
    other && element("a", { class: "button", href: other === today ? route("daily") : route("daily", other) }, label);
  return [
    element("h2", {}, date === today ? "Today" : dayTitle(date)),
    element("div", { class: "row" }, link(earlier, "Earlier"), link(later, "Later")),
  ];
}

/** @param {import("./daily.js").Attempt} attempt */
const attemptCells = ({ rank, name, score, bot, match, replay }) => [
  `${rank}`,
  element("span", { class: "who" }, playerLink(name), bot && element("small", {}, "bot")),
  `${score}`,
  match && keptReplay({ match, replay }),
];

/** @param {import("./router.js").Visit} visit */
export async function dailyPage(visit) {
  const [streak, days] = [element("div"), element("nav", { class: "spread", "aria-label": "Days" })];
  const [words, facts, sealed] = [element("p"), element("small"), element("p", { class: "quiet" })];
  const form = nameForm({ action: "Play", take: playDaily });
  const toToday = element("a", { class: "button main", href: route("daily") }, "Today's challenge");
  let shownLinks = "";

  /** @param {Day} day */
  function show(day) {
    const { date, today, earlier, later, player } = day;
    fill(streak, streakLine(player.streak));
    setText(words, standing(day));
    setText(facts, dotted(player.best && `Your best day: ${player.best}`, nextMaze(day)));
    setText(sealed, day.replays || !day.entrants ? "" : "Today's replays open once you have played here.");
    const start = form.querySelector("button.main");
    if (start) setText(start, player.played ? "Practise" : "Play");
    [form.hidden, toToday.hidden] = [date !== today, date === today];
    if (shownLinks !== `${[date, earlier, later]}`) fill(days, ...dayLinks(day));
    shownLinks = `${[date, earlier, later]}`;
  }

  const list = await pagedList(visit, {
    path: "daily",
    options: dailyOptions(visit.argument),
    rows: (/** @type {Day} */ day) => day.scores,
    key: ({ name }) => name,
    view: tableView(
      [
        ["#", "rank"],
        ["Player", "wide"],
        ["Score", "number"],
        ["", "number"],
      ],
      attemptCells,
    ),
    empty: note("Nobody has played this maze", visit.argument ? "" : "Set the score to beat."),
    onFirstPage: show,
    refreshMs: REFRESH_MS,
  });
  const card = element("section", { class: "panel lit daily-card" }, streak, words, form, toToday, facts);
  const table = element("section", {}, days, list, sealed, element("p", { class: "quiet" }, RULES));
  visit.show(
    "Daily challenge",
    element(
      "div",
      { class: "sheet" },
      pageHeading("Daily challenge"),
      element("div", { class: "daily-columns" }, card, table),
    ),
  );
}
