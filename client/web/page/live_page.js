// Watching live: one room, or TV, where the server picks the best match and then the next.
import { button, element, fill, note, refiller, setText, toast, waiting } from "./dom.js";
import { gameAddress, invitation, route, shareButton } from "./links.js";
import { Purpose, RoomState, SeatState } from "./messages.js";
import { leaders } from "./scores_page.js";
import { MatchView, everyFrame, toggleFullScreen } from "./match_view.js";
import { Watch } from "./watch.js";
import { dotted, sentence, stakes } from "./text.js";

const RECONNECTING = { title: "Connection lost", detail: "Trying again…" };

/**
 * @param {import("./router.js").Visit} visit
 * @param {string} title
 * @param {{purpose: number, room?: string}} join
 * @param {(watch: Watch) => Node} interlude what stands in while there is no room
 */
function watchLive({ show, fail, signal }, title, join, interlude) {
  const matchView = new MatchView(signal);
  const watch = new Watch(join, { fail, notice: toast, emote: (seat, kind) => matchView.emote(seat, kind) }, signal);
  const facts = element("span", { class: "facts" });
  const play = element("a", { class: "button main" }, "Take a seat");
  const tournamentLink = element("a", { class: "button" }, "Tournament");
  const idle = element("div", { class: "interlude" });
  const refillIdle = refiller(idle);
  show(
    title,
    element(
      "div",
      { class: "theatre" },
      matchView.node,
      idle,
      element(
        "footer",
        {},
        facts,
        play,
        tournamentLink,
        shareButton(),
        document.fullscreenEnabled && button("Full screen", toggleFullScreen, { class: "roomy" }),
      ),
    ),
  );

  everyFrame((nowMs) => {
    const scene = watch.scene(nowMs);
    const room = scene?.room;
    matchView.node.toggleAttribute("hidden", !scene);
    idle.toggleAttribute("hidden", !!scene);
    if (scene) matchView.show(scene, nowMs, watch.status === "joined" ? null : RECONNECTING);
    refillIdle(!scene && watch.status, () => {
      if (scene || watch.status === "connecting") return [waiting("Connecting")];
      return [
        watch.status === "reconnecting"
          ? note(RECONNECTING.title, `${sentence(watch.trouble)} Trying again…`)
          : interlude(watch),
      ];
    });
    setText(facts, room ? dotted(`Room ${room.name}`, `${room.watchers} watching`, stakes(room)) : "");
    const hasSeat = room?.state === RoomState.WAITING && room.seats.some(({ state }) => state === SeatState.EMPTY);
    play.toggleAttribute("hidden", !hasSeat || !!room.tournament);
    tournamentLink.toggleAttribute("hidden", !room?.tournament);
    const tournamentRoute = route("tournament", `${room?.tournament}`);
    if (tournamentLink.hash !== tournamentRoute) tournamentLink.href = tournamentRoute;
    if (hasSeat && play.href !== invitation(room.name)) play.href = invitation(room.name);
  }, signal);
}

/** @param {import("./router.js").Visit} visit */
export function roomPage(visit) {
  const room = visit.argument.toUpperCase() || "MAIN";
  if (!/^[A-Z0-9]{3,16}$/.test(room)) throw new Error("a room's name is 3 to 16 letters or digits");
  watchLive(visit, `Room ${room}`, { purpose: Purpose.ROOM, room }, () =>
    note(
      `Nobody is in room ${room}`,
      "Stay here, and the match appears as soon as someone opens the room.",
      element(
        "div",
        { class: "row" },
        element("a", { class: "button main", href: invitation(room) }, "Open it in the game"),
        element("a", { class: "button", href: route() }, "See other rooms"),
      ),
    ),
  );
}

/** @param {import("./router.js").Visit} visit */
export function tvPage(visit) {
  watchLive(visit, "TV", { purpose: Purpose.TV }, ({ welcome }) => {
    const best = element("div");
    leaders().then(
      (made) => fill(best, made),
      () => {},
    );
    return element(
      "div",
      { class: "off-air" },
      element("h1", {}, `${welcome?.serverName || "Pacbattle"} TV`),
      element("p", { class: "quiet" }, "Nothing is live. Come and play at"),
      element("p", { class: "address" }, gameAddress()),
      best,
    );
  });
}
