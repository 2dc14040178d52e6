// The server's latest matches, and a way to watch a replay from a file.
import { askApi } from "./api.js";
import { button, element, note, toast } from "./dom.js";
import { playerLink, replayLink, shareButton } from "./links.js";
import { pagedTable } from "./paged.js";
import { REPLAY_SIZE_MAX } from "./replay_file.js";
import { showReplay } from "./replay_page.js";
import { MODE_NAMES, dotted, modeTitle, sentence, when } from "./text.js";

/**
 * @typedef {{match: string, mode: string, maze: string, players: string[], scores: number[], winner: string | null,
 *   ended_at: number, replay: boolean}} ListedMatch
 */

async function fetchPage(cursor = "") {
  const page = /** @type {{matches: ListedMatch[], next: string | null} | null} */ (
    await askApi("matches", { cursor })
  );
  return { rows: page?.matches ?? [], next: page?.next ?? "", isPrivate: !page };
}

/** @param {ListedMatch} match */
function matchCells({ match, mode, maze, players, scores, winner, ended_at: endedAt, replay }) {
  const names = players.flatMap((name, i) => [
    i > 0 && ", ",
    element(name === winner ? "strong" : "span", {}, playerLink(name)),
  ]);
  const facts = dotted(modeTitle(MODE_NAMES.indexOf(mode)), maze, when(endedAt));
  return [
    element("div", {}, ...names, element("small", { class: "facts" }, facts)),
    scores.join(" : "),
    replay && replayLink(match),
  ];
}

/** @param {import("./router.js").Visit} visit */
export async function replaysPage(visit) {
  const chooser = element("input", { type: "file", accept: ".replay", hidden: "" });
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    try {
      if (file && file.size > REPLAY_SIZE_MAX) throw new Error("the file is over a replay's limit of 8 MiB");
      if (file) await showReplay(visit, new Uint8Array(await file.arrayBuffer()), "");
    } catch (error) {
      toast(sentence(/** @type {Error} */ (error).message));
    }
    chooser.value = "";
  };
  const first = await fetchPage();
  const empty = first.isPrivate
    ? note("This server keeps its list to itself", "Each player's page, under Scores, has their replays.")
    : note("No replays yet", "Each match that is finished here gets one.");
  visit.show(
    "Replays",
    element(
      "div",
      { class: "sheet" },
      element(
        "header",
        { class: "spread" },
        element("h1", {}, "Replays"),
        element(
          "div",
          { class: "row" },
          button("Open a file", () => chooser.click()),
          chooser,
          shareButton(),
        ),
      ),
      first.rows.length > 0
        ? pagedTable(
            [
              ["Latest matches", "wide wraps"],
              ["Scores", "number"],
              ["", "number"],
            ],
            matchCells,
            first,
            fetchPage,
          )
        : element("div", { class: "panel" }, empty),
    ),
  );
}
