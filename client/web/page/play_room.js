// The waiting room: who is here, what will be played, and how to bring a friend.
import { button, element, refiller, setText } from "./dom.js";
import { isInDropIn } from "./drop_in.js";
import { isReady, isTaken, others, seatCards } from "./play_people.js";
import { mayChangeGame, mazePicker, openSetup } from "./play_setup.js";
import { invitePanel } from "./qr.js";
import { SeatState } from "./state.js";
import { dotted, timeLeft } from "./text.js";

/** @typedef {import("./state.js").State} State */

/** The call is not repeated for a player who takes the seat back after a reload. @param {State} state */
const callOf = ({ room, tournaments: { call } }) => (call.room === room?.name ? call : null);

/** @param {State} state */
function fixturePrompt(state) {
  const call = callOf(state);
  if (!call) return "It starts when you are both ready, or when the time to come is up.";
  if (call.leftMs === 0) return "The time to come is up. One moment…";
  return isInDropIn(state) || others(state).some((seat) => seat.state === SeatState.PRESENT)
    ? `It starts when you are both ready, or in ${timeLeft(call.leftMs)} at the latest.`
    : `${call.opponent} has ${timeLeft(call.leftMs)} to come. If they do not, you win.`;
}

/** @param {State} state */
function prompt(state) {
  const free = state.room?.seats.filter((seat) => !isTaken(seat)).length ?? 0;
  const late = others(state).filter((seat) => !seat.wantsRematch);
  if (free > 0) return free > 1 ? `Waiting for ${free} more players.` : "Waiting for one more player.";
  if (!isReady(state)) return late.length > 0 ? "It starts when everyone is ready." : "It starts when you are ready.";
  return late.length > 0 ? `Waiting for ${late.map(({ name }) => name).join(" and ")} to be ready.` : "Starting…";
}

/** @type {import("./play_stage.js").ScreenMaker} */
export function roomScreen(stage, signal) {
  const { engine, session, view } = stage;
  const name = session.state.room?.name ?? "";
  const isFixture = !!session.state.room?.tournament;
  const wayOut = isInDropIn(session.state) ? "Take a break" : "Withdraw";
  const heading = element("h1", {}, isFixture ? "Your match is ready" : `Room ${name}`);
  const [terms, blurb, next] = ["quiet", "quiet", "play-prompt"].map((kind) => element("p", { class: kind }));
  const people = element("ul", { class: "play-people" });
  const refillPeople = refiller(people);
  const ready = button("", () => (isReady(session.state) ? session.unready() : session.ready()));
  const bots = button("Start with bots", () => session.startWithBots());
  const change = button("Change the game", () => openSetup(stage));
  const mode = element("h2");
  const picker = mazePicker(stage, signal);
  const invitation = element("div", { class: "panel play-invite" }, !isFixture && invitePanel(name));
  const node = element(
    "div",
    { class: "sheet play-room" },
    element("header", {}, heading, terms),
    people,
    element(
      "div",
      { class: "play-actions" },
      next,
      ready,
      element("div", { class: "play-ways" }, bots, button(isFixture ? wayOut : "Leave", stage.askToLeave)),
    ),
    invitation,
    element(
      "section",
      { class: "panel play-game", "aria-label": "The game" },
      element("div", { class: "play-preview" }, view.node),
      element("div", { class: "stack" }, element("div", {}, mode, blurb), picker.node, change),
    ),
    element("small", { class: "play-small-print" }, session.state.server.motd),
  );

  return {
    node,
    focus: ready,
    update(state) {
      const { room, about } = state;
      const row = engine.modes[room?.settings.mode ?? 0];
      const call = isFixture && callOf(state);
      const watching = room?.watchers && `${room.watchers} watching`;
      setText(
        terms,
        dotted(
          call && call.title,
          call && !isInDropIn(state) && `Round ${call.round}`,
          about?.settings,
          about?.stakes,
          watching,
        ),
      );
      setText(mode, row.title);
      setText(blurb, row.blurb);
      setText(next, isFixture ? fixturePrompt(state) : prompt(state));
      const awaited = call ? call.opponent : undefined;
      refillPeople([room?.seats, state.colours, awaited], () => seatCards(state, awaited));
      setText(ready, isReady(state) ? "Wait, I am not ready" : "Ready");
      ready.className = isReady(state) ? "" : "main big";
      bots.hidden = isFixture || !about?.hasFreeSeat;
      invitation.hidden = bots.hidden;
      change.hidden = !mayChangeGame(state);
      picker.update(state);
      const here = others(state).map((seat) => seat.name);
      stage.announce({
        title: isFixture ? "Your match is ready" : prompt(state),
        detail: here.length > 0 ? `With ${here.join(", ")}` : "",
      });
    },
  };
}
