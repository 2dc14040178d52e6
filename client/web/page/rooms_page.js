// Every public room, for a server with more than the home page shows.
import { element, note, update } from "./dom.js";
import { route } from "./links.js";
import { pageHeading } from "./listed.js";
import { pagedList } from "./paged.js";
import { roomCard } from "./room_card.js";

const REFRESH_MS = 4000;

/** @typedef {import("./room_card.js").Room} Room */

/** @param {import("./router.js").Visit} visit */
export async function roomsPage(visit) {
  const node = element("div", { class: "tiles" });
  const list = await pagedList(visit, {
    path: "rooms",
    rows: (page) => /** @type {Room[]} */ (page.rooms),
    key: ({ name }) => name,
    view: { node, items: node.children, show: (rooms) => update(node, ...rooms.map(roomCard)) },
    empty: note("Nobody is playing just now", "", element("a", { class: "button main", href: route() }, "Play")),
    refreshMs: REFRESH_MS,
  });
  visit.show("All rooms", element("div", { class: "sheet" }, pageHeading("All rooms"), list));
}
