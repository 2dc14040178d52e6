// The page that plays: `#/play` for a quick match, `#/play/ROOM`, and `#/play?tournament=ID`. It asks for a name
// unless the tab has a ticket for this address, connects, and turns each refusal into the question that gets past it.
import { askApi } from "./api.js";
import { button, element, note, toast } from "./dom.js";
import { loadEngine } from "./engine.js";
import { nameCodeLink } from "./identity.js";
import { route } from "./links.js";
import { passwordForm } from "./password.js";
import { modePicture } from "./play_art.js";
import { nameForm } from "./play_card.js";
import { others } from "./play_people.js";
import { usualSeats } from "./play_setup.js";
import { Stage, isInMatch } from "./play_stage.js";
import { countResult, heldTicket, keepTicket, useTicket } from "./play_ticket.js";
import { noteEntry, takeOverCalls, timeLeft, tournamentAddress } from "./play_tournament.js";
import { playSound } from "./sound.js";
import { Purpose, Refusal, RoomState, Status } from "./state.js";
import { sentence } from "./text.js";

/**
 * @typedef {import("./play_ticket.js").Ticket} Ticket
 * @typedef {import("./router.js").Visit} Visit
 * @typedef {import("./state.js").State} State
 */

/** Time to read a result before a tournament's call takes the player away from it. */
const READING_MS = 3000;

/** @param {Visit} visit */
const tournamentOf = ({ options }) => Number(/^\d{1,9}$/.exec(options.get("tournament") ?? "")?.[0] ?? 0);

/** @param {Visit} visit */
function titleOf(visit) {
  if (visit.argument) return `Room ${visit.argument.toUpperCase()}`;
  return tournamentOf(visit) ? "Tournament" : "Quick match";
}

/**
 * @param {Visit} visit
 * @param {{ticket: Ticket, error: string, name: string}} [refused] an earlier try, and the name that was in the way
 */
function askForName(visit, refused) {
  const form = nameForm({
    action: tournamentOf(visit) ? "Enter" : "Play",
    take: (names) => useTicket({ ...refused?.ticket, address: location.hash, names }),
    names: refused?.ticket.names,
    error: refused?.error,
    allowsTwo: !!visit.argument,
  });
  const card = element(
    "section",
    { class: "panel lit" },
    modePicture("battle"),
    element("h1", {}, titleOf(visit)),
    form,
    refused && element("a", { class: "button", href: nameCodeLink(refused.name) }, "It is my name, and I have a code"),
    !isSecureContext && element("small", {}, "This link is not encrypted."),
  );
  visit.show(titleOf(visit), element("div", { class: "sheet narrow play-gate" }, card));
  const field = form.querySelector("input");
  (field?.value && !refused ? form.querySelector("button") : field)?.focus();
}

/** @param {Visit} visit @param {Ticket} ticket @param {State} state */
function showFailure(visit, ticket, { refusal, error, room }) {
  const retry = () => useTicket(ticket);
  if (refusal === Refusal.PASSWORD) return visit.show("Password", passwordForm(retry));
  if (refusal === Refusal.NAME_TAKEN || refusal === Refusal.NAME_RESERVED) {
    const name = ticket.names.findLast((one) => error.includes(`"${one}"`)) ?? ticket.names[0];
    keepTicket(undefined);
    return askForName(visit, { ticket, error: sentence(error), name });
  }
  const isFull = refusal === Refusal.ROOM_FULL && !!visit.argument;
  const title = isFull ? "That room is full" : room ? "The game has ended" : "Cannot join";
  const ways = element(
    "div",
    { class: "row" },
    isFull && element("a", { class: "button main", href: route("room", visit.argument) }, "Watch it"),
    refusal !== Refusal.BY_HOST && button("Try again", retry, { class: isFull ? "" : "main" }),
    element("a", { class: "button", href: route() }, "Home"),
  );
  visit.show(title, Object.assign(note(title, sentence(error), ways), { role: "alert" }));
}

/** @param {Visit} visit */
function showEmptyRoom({ argument, show }) {
  const again = element("a", { class: "button main", href: route("join") }, "Type it again");
  show("No such room", note(`Nobody is in room ${argument}`, "Check the code with whoever made the room.", again));
}

/** Writes down what a reload will need. @param {Ticket} ticket @param {State} state */
function stamp(ticket, { room, result, verdict, server }) {
  if (result && verdict) {
    Object.assign(ticket, { match: result.match, outcome: { result, verdict } });
    ticket.series = countResult(ticket.series, result);
  } else if (room?.state === RoomState.PLAYING) {
    Object.assign(ticket, { match: room.match, outcome: undefined });
  } else if (room?.state === RoomState.WAITING) {
    Object.assign(ticket, { match: undefined, outcome: undefined });
  }
  if (room && ticket.settings) {
    const isHosts = [...server.mazes, ...server.arenas].includes(room.settings.maze);
    ticket.settings = { ...room.settings, maze: isHosts ? room.settings.maze : "" };
  }
  keepTicket(ticket);
}

/** @param {import("./engine.js").Engine} engine @param {Visit} visit @param {Ticket} ticket */
function connect(engine, visit, { names, settings, readiesByHand, match }) {
  if (tournamentOf(visit)) return engine.connect({ purpose: Purpose.BROWSE, names, readiesByHand: true });
  if (visit.argument) {
    const { value: room, error } = engine.checkRoom(visit.argument);
    if (room === undefined) throw new Error(error);
    return engine.connect({ room, names, settings, readiesByHand, match });
  }
  const wanted = visit.options.get("mode");
  const mode = wanted ? engine.modes.findIndex(({ name }) => name === wanted) : 0;
  if (mode < 0) throw new Error(`there is no mode called "${wanted}"`);
  const seats = usualSeats(engine.modes[mode]);
  return engine.connect({ purpose: Purpose.QUICK, names, settings: { mode, seats }, match });
}

/**
 * Enters the player unless they are on the list, and then goes to the tournament's page to wait.
 * @param {Visit} visit @param {import("./session.js").Session} session
 */
async function enter(visit, session) {
  const id = tournamentOf(visit);
  const { name } = session.state.people[0];
  const { players } = /** @type {import("./play_tournament.js").Listed} */ (await askApi(`tournaments/${id}`));
  if (!players.some((player) => player.name === name && !player.withdrawn)) {
    const asked = session.state.tournaments.answerSerial;
    session.enterTournament(id, true);
    while (session.state.tournaments.answerSerial === asked) {
      await new Promise((resolve) => session.addEventListener("change", resolve, { once: true }));
    }
    const { error } = session.state.tournaments.answer;
    if (error) throw new Error(error);
  }
  noteEntry(id, name);
  if (!session.state.room && !visit.signal.aborted) location.replace(route("tournament", `${id}`));
}

/**
 * The server moves nobody out of an ordinary room, and only tells them that their tournament match is ready.
 * @param {import("./session.js").Session} session @param {Ticket} ticket @param {AbortSignal} signal
 */
function answerCalls(session, { names }, signal) {
  let [heard, seated, timer] = [0, "", 0];
  signal.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    const { state } = session;
    const { call, callSerial } = state.tournaments;
    if (state.room?.tournament && state.room.state === RoomState.WAITING && seated !== state.room.name) {
      seated = state.room.name;
      playSound("summons");
    }
    if (!state.room || state.room.tournament || call.leftMs === 0) return;
    if (heard !== callSerial) {
      playSound("summons");
      const advice = isInMatch(state) ? ` Finish or leave this one within ${timeLeft(call.leftMs)} to play it.` : "";
      toast(`Your tournament match against ${call.opponent} is ready.${advice}`);
    }
    heard = callSerial;
    if (isInMatch(state) || timer) return;
    const go = () => {
      session.leave();
      useTicket({ address: tournamentAddress(call.id), names: names.slice(0, 1) });
    };
    timer = window.setTimeout(go, state.result ? READING_MS : 0);
  };
}

/** @param {Visit} visit @param {Ticket} ticket */
async function play(visit, ticket) {
  const engine = await loadEngine();
  if (visit.signal.aborted) return;
  const tournament = tournamentOf(visit);
  const waiting = takeOverCalls(visit.signal);
  if (!tournament) waiting?.close();
  const session = (tournament && waiting) || connect(engine, visit, ticket);
  const over = new AbortController();
  visit.signal.addEventListener("abort", () => over.abort());
  over.signal.addEventListener("abort", () => session.close());

  function leave() {
    const id = session.state.room?.tournament;
    session.leave();
    keepTicket(undefined);
    location.hash = id ? route("tournament", `${id}`) : route();
  }

  const stage = new Stage(engine, session, ticket, leave, over.signal);
  const hearCalls = answerCalls(session, ticket, over.signal);
  let hasArrived = false;

  function follow() {
    const { state } = session;
    if (state.status === Status.LEFT) return;
    stamp(ticket, state);
    if (state.status === Status.FAILED && !(ticket.outcome && state.refusal !== Refusal.BY_HOST)) {
      over.abort();
      const fresh = { ...ticket, match: undefined, outcome: undefined };
      const isLongGone = ticket.match && !hasArrived && state.refusal === Refusal.REQUEST;
      if (!isLongGone) return showFailure(visit, state.refusal ? fresh : ticket, state);
      keepTicket(undefined);
      toast("That match is over.");
      return askForName(visit);
    }
    if (state.status === Status.JOINED && !hasArrived) {
      hasArrived = true;
      if (tournament && !state.room) enter(visit, session).catch(visit.fail);
      if (ticket.mustExist && state.room?.state === RoomState.WAITING && others(state).length === 0) {
        session.leave();
        over.abort();
        return showEmptyRoom(visit);
      }
      ticket.mustExist = false;
    }
    stage.update();
    hearCalls();
  }

  visit.show(titleOf(visit), stage.node);
  session.addEventListener("change", follow, { signal: over.signal });
  follow();
}

/** @param {Visit} visit */
export async function playPage(visit) {
  const ticket = heldTicket();
  if (ticket?.address === location.hash) await play(visit, ticket);
  else askForName(visit);
}
