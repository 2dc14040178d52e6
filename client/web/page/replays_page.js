// The server's latest matches, and a way to watch a replay from a file.
import { button, element, note, toast } from "./dom.js";
import { keptReplay, matchFacts, nameOfKind, pageHeading } from "./listed.js";
import { icon } from "./icons.js";
import { pagedList, tableView } from "./paged.js";
import { sentence } from "./text.js";

const FILE_MIB_MAX = 8;

/** @typedef {import("./listed.js").Match} Match */

/** @param {Match} match */
function matchCells(match) {
  const lines = match.players.map((name, seat) => {
    const hasWon = match.outcomes[seat] === "won";
    return element(
      "div",
      { class: hasWon ? "spread ahead" : "spread" },
      element("span", { class: "who" }, nameOfKind(name, match.kinds[seat]), hasWon && icon("cup", "won")),
      element("span", {}, `${match.scores[seat]}`),
    );
  });
  return [element("div", { class: "sides" }, element("div", {}, ...lines), matchFacts(match)), keptReplay(match)];
}

/** @param {import("./router.js").Visit} visit */
export async function replaysPage(visit) {
  const listing = new AbortController(); // the list rests once a file is on show
  visit.signal.addEventListener("abort", () => listing.abort());
  const chooser = element("input", { type: "file", accept: ".replay", hidden: "" });
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      if (file.size > FILE_MIB_MAX << 20) throw new Error(`the file is over a replay's limit of ${FILE_MIB_MAX} MiB`);
      const { showReplay } = await import("./replay_page.js");
      await showReplay(visit, new Uint8Array(await file.arrayBuffer()), "");
      listing.abort();
    } catch (error) {
      toast(sentence(/** @type {Error} */ (error).message));
    }
    chooser.value = "";
  };
  const list = await pagedList(
    { ...visit, signal: listing.signal },
    {
      path: "matches",
      rows: (page) => /** @type {Match[]} */ (page.matches),
      key: ({ match }) => match,
      view: tableView(
        [
          ["Latest matches", "wide"],
          ["", "number"],
        ],
        matchCells,
      ),
      empty: note("No replays yet", "Each match that is finished here gets one."),
    },
  );
  const heading = pageHeading(
    "Replays",
    button("Open a file", () => chooser.click()),
    chooser,
  );
  visit.show("Replays", element("div", { class: "sheet" }, heading, list));
}
