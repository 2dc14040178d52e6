// The page that plays: `#/play` for a quick match, `#/play/ROOM`, `#/play?daily` and `#/play?tournament=ID`. It asks
// for a name unless the tab has a ticket for this address, connects, and turns each refusal into the question that
// gets past it.
import { playedMatch } from "./daily.js";
import { button, element, note, toast } from "./dom.js";
import { loadEngine } from "./engine.js";
import { nameCodeLink } from "./identity.js";
import { currentStep, noteWin } from "./ladder.js";
import { route } from "./links.js";
import { passwordForm } from "./password.js";
import { modePicture } from "./play_art.js";
import { answerCalls } from "./play_calls.js";
import { nameForm } from "./play_card.js";
import { others } from "./play_people.js";
import { usualSeats } from "./play_setup.js";
import { Stage } from "./play_stage.js";
import { countResult, heldTicket, keepTicket, useTicket } from "./play_ticket.js";
import { enter, takeOverCalls } from "./play_tournament.js";
import { Purpose, Refusal, RoomState, Status } from "./state.js";
import { sentence } from "./text.js";

/**
 * @typedef {import("./play_ticket.js").Ticket} Ticket
 * @typedef {import("./router.js").Visit} Visit
 * @typedef {import("./state.js").State} State
 */

/** A session tries its first connection only once, which is too few for a phone on a crowded network. */
const TRIES_MAX = 3;

/** @param {Visit} visit */
const tournamentOf = ({ options }) => Number(/^\d{1,9}$/.exec(options.get("tournament") ?? "")?.[0] ?? 0);

/** @param {Visit} visit */
const isDaily = ({ options }) => options.has("daily");

/** @param {Visit} visit */
function titleOf(visit) {
  if (isDaily(visit)) return "Daily challenge";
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
    refused && element("a", { class: "button", href: nameCodeLink(refused.name) }, "I have a code for this name"),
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
  const hasEnded = !!room || refusal === Refusal.VOID;
  const title = isFull ? "That room is full" : hasEnded ? "The game has ended" : "Cannot join";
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
function stamp(ticket, { room, result, verdict, bestMoments, server }) {
  if (result && verdict) {
    // A session that has come back to a result saw none of the match.
    const kept = ticket.outcome?.result.match === result.match ? ticket.outcome.bestMoments : undefined;
    Object.assign(ticket, { match: result.match, outcome: { result, verdict, bestMoments: kept ?? bestMoments } });
    ticket.series = countResult(ticket.series, result);
  } else if (room?.state === RoomState.PLAYING) {
    Object.assign(ticket, { match: room.match, outcome: undefined });
  } else if (room?.state === RoomState.WAITING) {
    Object.assign(ticket, { match: undefined, outcome: undefined });
  }
  if (room?.solo.isFirstAttempt && room.state === RoomState.PLAYING) playedMatch.set(room.match);
  if (room && ticket.settings) {
    const isHosts = [...server.mazes, ...server.arenas].includes(room.settings.maze);
    ticket.settings = { ...room.settings, maze: isHosts ? room.settings.maze : "" };
  }
  keepTicket(ticket);
}

/** @param {import("./engine.js").Engine} engine @param {Visit} visit @param {Ticket} ticket */
function connect(engine, visit, { names, settings, readiesByHand, match }) {
  if (isDaily(visit)) return engine.connect({ purpose: Purpose.DAILY, names, match });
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
  // Players are paired whatever their level of bot, which matters only if one steps in.
  const botLevel = engine.modes[mode].hasRuleSets ? engine.ladder[currentStep(engine)].settings.botLevel : 0;
  return engine.connect({ purpose: Purpose.QUICK, names, settings: { mode, seats, botLevel }, match });
}

/** @param {Visit} visit @param {Ticket} ticket @param {number} tries including this one */
async function play(visit, ticket, tries = 1) {
  const engine = await loadEngine();
  if (visit.signal.aborted) return;
  const tournament = tournamentOf(visit);
  const over = new AbortController();
  visit.signal.addEventListener("abort", () => over.abort());
  const waiting = takeOverCalls(over.signal);
  if (!tournament) waiting?.close();
  const session = (tournament && waiting) || connect(engine, visit, ticket);
  over.signal.addEventListener("abort", () => session.close());

  const origin = isDaily(visit) ? "daily" : ticket.isOnLadder ? "ladder" : "";
  function leave() {
    const id = session.state.room?.tournament || tournament;
    session.leave();
    over.abort();
    keepTicket(undefined);
    location.replace(id ? route("tournament", `${id}`) : route(origin));
  }

  const stage = new Stage(engine, session, ticket, leave, over.signal);
  const hearCalls = answerCalls(session, ticket, over.signal);
  let [hasArrived, wasSeated] = [false, false];

  /** @param {State} state */
  function arrive(state) {
    hasArrived = true;
    if (tournament && !state.room)
      enter(tournament, session).then(() => session.state.room || over.signal.aborted || leave(), visit.fail);
    else if (!state.room) leave(); // a tournament's room, whose players are seated from its page
    if (ticket.mustExist && state.room?.state === RoomState.WAITING && others(state).length === 0) {
      session.leave();
      over.abort();
      return showEmptyRoom(visit);
    }
    ticket.mustExist = false;
  }

  /** @param {State} state */
  function fail(state) {
    over.abort();
    if (!hasArrived && !state.refusal && tries < TRIES_MAX)
      return void play(visit, ticket, tries + 1).catch(visit.fail);
    if (tournament && state.room && state.refusal !== Refusal.BY_HOST) {
      toast(sentence(state.error));
      return leave(); // its page waits for the server
    }
    if (ticket.match && !hasArrived && state.refusal === Refusal.REQUEST) {
      keepTicket(undefined);
      askForName(visit);
      return toast("Your last match here is over.");
    }
    showFailure(visit, state.refusal ? { ...ticket, match: undefined, outcome: undefined } : ticket, state);
  }

  function follow() {
    const { state } = session;
    if (state.status === Status.LEFT) return;
    stamp(ticket, state);
    if (state.beatenStep >= 0) noteWin(engine, state.beatenStep);
    // A result is still worth reading after its room has gone.
    const showsResult = ticket.outcome && !tournament && state.refusal !== Refusal.BY_HOST;
    if (state.status === Status.FAILED && !showsResult) fail(state);
    else if (state.status === Status.JOINED && !hasArrived) arrive(state);
    else if (state.status === Status.JOINED && wasSeated && !state.room) leave();
    wasSeated ||= !!state.room;
    if (over.signal.aborted) return;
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
