// The server's name and message, its rooms as they change, and how to join in.
import { button, element, fill, note, refiller } from "./dom.js";
import { seatToken } from "./hud.js";
import { LinkError } from "./link.js";
import { copy, gameAddress, gameLink, invitation, route, shareButton } from "./links.js";
import { askRooms, askWelcome } from "./lobby.js";
import { RoomState, SeatState } from "./messages.js";
import { leaders } from "./scores_page.js";
import { counted, dotted, roomFacts, standing } from "./text.js";

const REFRESH_MS = 2000;

/** @param {import("./messages.js").Room} room */
function roomTile(room) {
  const isLive = room.state === RoomState.PLAYING;
  const free = room.seats.filter(({ state }) => state === SeatState.EMPTY).length;
  const state = isLive ? "Live" : free ? `${counted(free, "seat")} free` : "Between matches";
  return element(
    "a",
    { class: "panel room", href: route("room", room.name) },
    element(
      "div",
      { class: "spread" },
      element("strong", {}, room.name),
      element("span", { class: isLive ? "badge live" : "badge" }, state),
    ),
    ...room.seats.map(
      (seat, index) =>
        seat.name &&
        element(
          "div",
          { class: "spread" },
          element("span", { class: "who" }, seatToken(index), element("bdi", { class: "name" }, seat.name)),
          element("small", {}, standing(seat)),
        ),
    ),
    element("small", { class: "facts" }, dotted(roomFacts(room), room.watchers && `${room.watchers} watching`)),
  );
}

/** @param {string} title @param {import("./messages.js").Room[]} rooms @param {number} total */
function roomGroup(title, rooms, total) {
  return (
    rooms.length > 0 &&
    element(
      "section",
      {},
      element("h2", {}, title),
      element("div", { class: "tiles" }, ...rooms.map(roomTile)),
      total > rooms.length && element("a", { href: route("rooms") }, `See ${total - rooms.length} more`),
    )
  );
}

function howToJoin() {
  const command = `pacbattle ${gameAddress()}`;
  return element(
    "section",
    { class: "panel" },
    element("h2", {}, "Play here"),
    element("p", { class: "quiet" }, "Watching takes only this page. To play, run the Pacbattle game:"),
    element("code", {}, command),
    element(
      "div",
      { class: "row" },
      element("a", { class: "button main", href: gameLink() }, "Open in the game"),
      button("Copy invite", () => copy(invitation())),
    ),
  );
}

/** @param {import("./router.js").Visit} visit */
export async function homePage({ show, fail, signal }) {
  const { serverName, motd } = await askWelcome();
  const title = serverName || "Pacbattle";
  const rooms = element("div");
  const refillRooms = refiller(rooms);
  const best = element("div");

  async function refresh() {
    const list = await askRooms();
    refillRooms(list, () => [
      roomGroup("Live now", list.live, list.liveTotal),
      roomGroup("Open to join", list.open, list.openTotal),
      list.live.length + list.open.length === 0 &&
        element(
          "div",
          { class: "panel" },
          note(
            "Nobody is playing just now",
            "A match appears here as soon as it starts.",
            element("a", { class: "button", href: route("replays") }, "Watch a replay"),
          ),
        ),
    ]);
  }

  await refresh();
  show(
    title,
    element(
      "div",
      { class: "sheet" },
      element(
        "header",
        { class: "spread" },
        element(
          "div",
          {},
          element("h1", {}, title),
          element("p", { class: "motd" }, motd || "Live matches, scores and replays."),
        ),
        shareButton(),
      ),
      element("div", { class: "columns" }, rooms, element("aside", {}, howToJoin(), best)),
    ),
  );
  leaders().then(
    (made) => fill(best, made),
    () => {},
  );

  while (!signal.aborted) {
    await new Promise((resolve) => setTimeout(resolve, REFRESH_MS));
    if (signal.aborted || document.hidden) continue;
    await refresh().catch((error) => {
      if (!(error instanceof LinkError && error.mayPass)) return fail(error);
      refillRooms("lost", () => [
        element("div", { class: "panel" }, note("The server cannot be reached", "Trying again…")),
      ]);
    });
  }
}
