// A tournament's matches as cards, and a knockout's as a bracket.
import { element } from "./dom.js";
import { playerLink, replayLink, route } from "./links.js";
import { dotted } from "./text.js";

/**
 * As in docs/reference/tournaments.md.
 * @typedef {{fixture: number, round: number, game: number, status: string, players: (string | null)[],
 *   winner: string | null, match: string | null, scores?: number[], conduct?: string[], room?: string,
 *   live?: boolean, live_scores?: number[], corrected?: boolean}} Fixture
 */

const NUMBERS_PER_TIE = 3; // a knockout keeps that many fixture numbers for each, in the bracket's order
/** @type {Record<string, string | undefined>} */
const REMARKS = { draw: "Draw", forfeit: "Forfeit", "no-show": "No-show", bye: "Bye" };

/** @param {Fixture} fixture @param {number} side */
function sideRow(fixture, side) {
  const { players, winner, conduct, status } = fixture;
  const scores = fixture.live ? fixture.live_scores : fixture.scores;
  const name = players[side];
  const hasScore = scores && status !== "no-show";
  const lapse = conduct && conduct[side] !== "played" && element("small", {}, conduct[side]);
  return element(
    "div",
    { class: name && name === winner ? "spread ahead" : "spread" },
    name ? playerLink(name) : element("span", { class: "quiet" }, "–"),
    lapse || (hasScore && element("span", {}, `${scores[side]}`)),
  );
}

/** @param {Fixture} fixture */
function watchLink({ status, room, live, match, game, players }) {
  if (status !== "open") {
    const label = game > 1 ? `Replay ${game}` : "Replay";
    return match && replayLink(match, players, label);
  }
  return (
    room && element("a", { href: route("room", room), class: live ? "badge live" : "badge" }, live ? "Watch" : "Called")
  );
}

/**
 * @param {Fixture} fixture
 * @param {Fixture[]} [draws] the same tie's earlier games
 */
export function fixtureCard(fixture, draws = []) {
  const remark = dotted(
    fixture.game > 1 && `Game ${fixture.game}`,
    REMARKS[fixture.status],
    fixture.corrected && "Corrected",
  );
  return element(
    "div",
    { class: "panel fixture" },
    sideRow(fixture, 0),
    sideRow(fixture, 1),
    element(
      "small",
      { class: "spread" },
      element("span", {}, remark),
      element("span", { class: "row" }, ...[...draws, fixture].map(watchLink)),
    ),
  );
}

/** @param {number} round @param {number} rounds */
export const roundTitle = (round, rounds) =>
  ["Final", "Semi-finals", "Quarter-finals"][rounds - round] ?? `Round ${round}`;

/** @param {Fixture | undefined} last a tie's latest game */
const goesOn = (last) => (last?.status === "bye" ? last.players[0] : last?.winner) ?? null;

/**
 * The columns of a bracket. A tie that is not yet paired shows whoever has already got there.
 * @param {Fixture[]} fixtures @param {number} rounds
 */
export function bracketColumns(fixtures, rounds) {
  /** @type {Fixture[][]} */
  const ties = Array.from({ length: 2 ** rounds - 1 }, () => []);
  for (const fixture of fixtures) ties[Math.floor(fixture.fixture / NUMBERS_PER_TIE)].push(fixture);

  /** @param {number} tie @param {number} round */
  function tieCard(tie, round) {
    const last = ties[tie].at(-1);
    if (last) return fixtureCard(last, ties[tie].slice(0, -1));
    const players = [0, 1].map((side) => goesOn(ties[2 * tie - 2 ** rounds + side]?.at(-1)));
    return fixtureCard({ fixture: 0, round, game: 1, status: "open", players, winner: null, match: null });
  }

  let tie = 0;
  return Array.from({ length: rounds }, (_, before) =>
    element(
      "div",
      {},
      element("h2", {}, roundTitle(before + 1, rounds)),
      ...Array.from({ length: 2 ** (rounds - before - 1) }, () =>
        element("div", { class: "tie" }, tieCard(tie++, before + 1)),
      ),
    ),
  );
}
