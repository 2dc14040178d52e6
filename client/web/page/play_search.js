// The screen of a quick match that still lacks a player. Nobody waits for long: a bot steps in unless told not to.
import { askApi, keepFresh } from "./api.js";
import { button, element, refiller, setText } from "./dom.js";
import { route } from "./links.js";
import { modePicture } from "./play_art.js";
import { seatCards } from "./play_people.js";
import { useTicket } from "./play_ticket.js";
import { Status } from "./state.js";
import { dotted } from "./text.js";

const BOT_WAIT_SECONDS = 8;
const ROOMS_SHOWN = 2;

/** @typedef {{name: string, state: string, mode: string, free_seats: number, players: {name: string}[]}} ListedRoom */

/** @type {import("./play_stage.js").ScreenMaker} */
export function searchScreen(stage, signal) {
  const { engine, session, ticket } = stage;
  const mode = engine.modes[session.state.room?.settings.mode ?? 0];
  const people = element("ul", { class: "play-people" });
  const refillPeople = refiller(people);
  const terms = element("p", { class: "quiet" });
  const clock = element("p", { class: "play-prompt" });
  const bot = button("Play a bot now", () => session.startWithBots(), { class: "main big" });
  const wait = button("Keep waiting", () => {
    clearInterval(timer);
    bot.focus();
    wait.hidden = true;
    setText(clock, "Waiting for a person.");
  });

  let secondsLeft = BOT_WAIT_SECONDS;
  const showClock = () => setText(clock, `A bot steps in if nobody comes in ${secondsLeft} s.`);
  const timer = setInterval(() => {
    if (document.hidden || session.state.status !== Status.JOINED) return;
    if (secondsLeft > 1) secondsLeft--;
    else session.startWithBots();
    showClock();
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
  showClock();

  /** @param {string} address */
  function moveTo(address) {
    session.leave();
    useTicket({ address, names: ticket.names });
  }

  const offers = element("div", { class: "play-offers" });
  const refillOffers = refiller(offers);
  async function offerRooms() {
    const { rooms } = /** @type {{rooms: ListedRoom[]}} */ (await askApi("rooms"));
    const fitting = rooms
      .filter(({ name, state }) => state === "waiting" && name !== session.state.room?.name)
      .filter((room) => room.free_seats >= ticket.names.length && room.players.length > 0)
      .sort((a, b) => Number(b.mode === mode.name) - Number(a.mode === mode.name))
      .slice(0, ROOMS_SHOWN)
      .map(({ name, mode: its, players }) => ({ name, its, host: players[0].name }));
    refillOffers(fitting, () =>
      fitting.map(({ name, its, host }) => {
        const title = engine.modes.find((row) => row.name === its)?.title;
        return button(["Join ", element("bdi", {}, host), ` for ${title}`], () => moveTo(route("play", name)));
      }),
    );
  }
  // The offers are an extra, so a failure to list them is not shown.
  offerRooms().catch(() => {});
  keepFresh(offerRooms, element("p"), { signal });

  const otherModes = engine.modes
    .filter((other) => other !== mode)
    .map(({ name, title, blurb }) =>
      button([modePicture(name), element("b", {}, title)], () => moveTo(`${route("play")}?mode=${name}`), {
        class: "play-mode",
        title: blurb,
      }),
    );
  const node = element(
    "div",
    { class: "sheet play-room play-search" },
    element(
      "header",
      {},
      element("h1", {}, mode.cooperative ? "Looking for a partner" : "Looking for an opponent"),
      terms,
    ),
    people,
    element(
      "div",
      { class: "play-actions" },
      clock,
      bot,
      element("div", { class: "play-ways" }, wait, button("Cancel", stage.askToLeave)),
      offers,
    ),
    element(
      "section",
      {},
      element("h2", {}, "Or play something else"),
      element("div", { class: "play-modes" }, ...otherModes),
    ),
  );
  stage.announce({ title: "Looking for a player", detail: clock.textContent ?? "" });

  return {
    node,
    focus: bot,
    update(state) {
      refillPeople([state.room?.seats, state.colours], () => seatCards(state));
      setText(terms, dotted(state.about?.settings, state.about?.stakes));
    },
  };
}
