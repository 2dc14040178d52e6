// The way into a match first, then rooms to join and to watch, the invitation, and the leaders.
import { askApi, keepFresh } from "./api.js";
import { dailyCard, dailyOptions } from "./daily.js";
import { element, keepingFocus, note, update } from "./dom.js";
import { ladderCard } from "./ladder.js";
import { leaders } from "./leaders.js";
import { route } from "./links.js";
import { playCard } from "./play_card.js";
import { invitePanel } from "./qr.js";
import { isLive, isOpen, roomCard } from "./room_card.js";
import { counted } from "./text.js";

const ROOMS_MAX = 6; // of each kind
const LEADERS_REFRESH_MS = 20000;

/** @typedef {import("./room_card.js").Room} Room */

/** @param {string} title */
function roomGroup(title) {
  const tiles = element("div", { class: "tiles" });
  const node = element("section", {}, element("h2", {}, title), tiles);
  /** @param {Room[]} rooms */
  function show(rooms) {
    update(tiles, ...rooms.slice(0, ROOMS_MAX).map(roomCard));
    node.hidden = rooms.length === 0;
    return tiles.childElementCount;
  }
  return { node, show };
}

function roomList() {
  const [open, live] = ["Open to join", "Live now"].map(roomGroup);
  const all = element("a", { class: "button", href: route("rooms") });
  const nobody = element(
    "div",
    { class: "panel" },
    note("No room is open just now", "Press Play and be the first. If nobody comes, a bot takes you on."),
  );
  const node = element("div", { class: "stack" }, open.node, live.node, nobody, all);

  async function refresh() {
    /** @type {{rooms: Room[], total: number, next: unknown}} */
    const { rooms, total, next } = await askApi("rooms");
    // On a busy server the first page has only live rooms.
    const joinable = next ? (await askApi("rooms", { open: "true" })).rooms : rooms.filter(isOpen);
    keepingFocus(node, () => {
      const shown = open.show(joinable) + live.show(rooms.filter(isLive));
      all.textContent = `See all ${counted(total, "room")}`;
      [nobody.hidden, all.hidden] = [shown > 0, total <= shown];
    });
  }
  return { node, refresh };
}

/** @param {import("./router.js").Visit} visit */
export async function homePage(visit) {
  const rooms = roomList();
  const best = element("div");
  const warning = element("p", { class: "warning", role: "status" });
  const daily = element("div");
  // The page is of use without them, and the rooms' warning already tells of a lost server.
  const refreshLeaders = () =>
    Promise.allSettled([
      leaders().then((made) => update(best, made)),
      askApi("daily", dailyOptions()).then((day) => update(daily, dailyCard(day))),
    ]);
  const firstLeaders = refreshLeaders();
  const [{ name, motd }] = await Promise.all([askApi("server"), rooms.refresh()]);
  const title = name || "Pacbattle";
  const welcome = element(
    "header",
    { class: "welcome" },
    element("img", { src: new URL("chase.svg", import.meta.url).href, alt: "", width: 330, height: 56 }),
    element("h1", {}, element("bdi", {}, title)),
    element("p", { class: "motd" }, motd || "Eat the dots, dodge the ghosts, beat your friends."),
  );
  const invite = element("section", { class: "panel" }, element("h2", {}, "Invite your friends"), invitePanel());
  visit.show(
    title,
    element(
      "div",
      { class: "sheet" },
      element("div", { class: "marquee" }, welcome, playCard()),
      warning,
      element(
        "div",
        { class: "columns" },
        element("div", { class: "stack" }, ladderCard(), daily, rooms.node),
        element("aside", {}, invite, best),
      ),
    ),
  );
  keepFresh(rooms.refresh, warning, visit);
  keepFresh(refreshLeaders, element("p"), visit, () => LEADERS_REFRESH_MS);
  await firstLeaders;
}
