// The screen after a match. It leads with the rematch and the running series.
import { button, element, refiller, setText } from "./dom.js";
import { playStep } from "./ladder.js";
import { route } from "./links.js";
import { emoteMenu } from "./play_emotes.js";
import { isReady, isTaken, others, scoreCards } from "./play_people.js";
import { mayChangeGame, mazePicker, openSetup } from "./play_setup.js";
import { useTicket } from "./play_ticket.js";
import { afterMatchPanel } from "./play_tournament.js";
import { RoomState, Status } from "./state.js";
import { counted, dotted, sentence } from "./text.js";

/** A finger or a key may still be steering, and must not press what appears under it. */
const STILL_STEERING_MS = 800;

/** @param {import("./play_ticket.js").Series | undefined} series */
function seriesLine(series) {
  if (!series || series.names.length < 2) return [];
  const { names, wins, draws } = series;
  const [first, second] = names.map((name) => element("bdi", {}, name));
  const tally =
    names.length === 2
      ? [first, element("b", {}, ` ${wins[0]} – ${wins[1]} `), second]
      : names.flatMap((name, i) => [element("bdi", {}, name), element("b", {}, ` ${wins[i]} `)]);
  return [element("small", {}, "Series "), ...tally, draws > 0 && element("small", {}, ` ${counted(draws, "draw")}`)];
}

/**
 * @param {import("./state.js").State} state @param {import("./state.js").Result} result
 * @param {string[]} rivals the people who were here when it ended
 */
function prompt(state, result, rivals) {
  const { room, status, about } = state;
  if (!room) return "";
  if (status === Status.FAILED) return sentence(state.error);
  if (room.tournament) return "";
  const people = others(state);
  const newcomer = people.find(({ name }) => !result.standings.some((standing) => standing.name === name));
  if (newcomer) return `${newcomer.name} has joined.`;
  if (about?.hasFreeSeat) {
    const gone = result.standings.find(
      ({ name }, seat) => rivals.includes(name) && room.seats[seat] && !isTaken(room.seats[seat]),
    );
    return `${gone ? `${gone.name} has left. ` : ""}A seat is free for a new player.`;
  }
  if (isReady(state)) return "Waiting for the others to agree…";
  const keen = people.find((seat) => seat.wantsRematch);
  return keen ? `${keen.name} wants a rematch!` : "";
}

/** @type {import("./play_stage.js").ScreenMaker} */
export function resultScreen(stage, signal) {
  const { engine, session, ticket } = stage;
  const { result, verdict, bestMoments = [] } = /** @type {NonNullable<typeof ticket.outcome>} */ (ticket.outcome);
  const { tournament = 0, quick = 0 } = session.state.room ?? {};
  const isDaily = !!session.state.room?.settings.daily;
  const isTeam = engine.modes[result.mode].cooperative;
  const rivals = others(session.state).map(({ name }) => name);
  const isOver = () => session.state.status === Status.FAILED;
  const playAnew = () => {
    session.leave();
    useTicket({ ...ticket, match: undefined, outcome: undefined });
  };
  const again = button("", () => {
    if (isOver()) playAnew();
    else if (isReady(session.state)) session.unready();
    else session.ready();
  });
  const { beatenStep } = session.state;
  const rival = beatenStep >= 0 ? engine.ladder.at(beatenStep + 1) : undefined;
  const climb = button(
    `Next opponent: ${rival?.name}`,
    () => {
      session.leave();
      playStep(engine, beatenStep + 1, ticket.names);
    },
    { class: "main big" },
  );
  const taunt = rival ? `${rival.name} says: “${rival.boast}”` : "You have beaten the top of the ladder!";
  const table = button("The table", stage.askToLeave, { class: "main big" });
  const bots = button("Play with bots", () => session.startWithBots());
  const change = button("Change the game", () => openSetup(stage));
  const picker = mazePicker(stage, signal);
  const say = emoteMenu(stage, signal);
  const people = element("ul", { class: "play-people" });
  const refillPeople = refiller(people);
  const [next, terms] = [element("p", { class: "play-prompt" }), element("small")];
  const heading = element("h1", {}, verdict.title);
  heading.style.color = session.state.colours[verdict.seat] ?? "";
  const onward = tournament && session.state.people.length > 0 ? afterMatchPanel(tournament, session, signal) : null;
  const actions = element(
    "div",
    { class: "play-actions", inert: "" },
    next,
    onward?.words,
    rival && climb,
    tournament || isDaily ? table : again,
    bots,
    element(
      "div",
      { class: "play-ways" },
      !!quick && button("New opponent", playAnew),
      !!quick && element("a", { class: "button", href: route("new") }, "Another mode"),
      isDaily && again,
      onward?.toggle,
      change,
      !!result.kept && element("a", { class: "button", href: route("replay", result.match) }, "Replay"),
      say,
      !tournament && !isDaily && button("Leave", stage.askToLeave),
    ),
    picker.node,
    terms,
  );
  const series = element("p", { class: "play-series" }, ...(isTeam || tournament ? [] : seriesLine(ticket.series)));
  const header = element("header", {}, heading, element("p", { class: "quiet" }, verdict.detail), series);
  const node = element("div", { class: "sheet play-room play-result" }, header, people, actions);
  const timer = setTimeout(() => {
    actions.inert = false;
    [climb, table, again, bots].find((first) => first.isConnected && !first.hidden)?.focus({ preventScroll: true });
  }, STILL_STEERING_MS);
  signal.addEventListener("abort", () => clearTimeout(timer));

  return {
    node,
    focus: null,
    update(state) {
      const { room, about } = state;
      const hasAgreed = !isOver() && isReady(state) && room?.state !== RoomState.PLAYING;
      refillPeople([room?.seats, state.colours], () => scoreCards(state, result, bestMoments));
      const anew = isTeam || isOver() ? "Play again" : "Rematch";
      setText(again, isDaily ? "Practise" : hasAgreed ? "Wait, I am not ready" : anew);
      again.className = hasAgreed || isDaily || rival ? "" : "main big";
      // With nobody left to agree, a bot is the way to play on.
      again.hidden = !isOver() && !!about?.hasFreeSeat && others(state).length === 0;
      // A new join may fall on a new day, where it would be the attempt that counts.
      again.hidden ||= isDaily && isOver();
      bots.className = again.hidden ? "main big" : "";
      setText(next, prompt(state, result, rivals) || (beatenStep >= 0 ? taunt : ""));
      setText(terms, mayChangeGame(state) ? `Next: ${dotted(about?.settings, about?.stakes)}` : "");
      bots.hidden = isOver() || !!tournament || !about?.hasFreeSeat;
      say.hidden = isOver() || others(state).length === 0;
      change.hidden = !mayChangeGame(state);
      picker.update(state);
      stage.announce({
        title: verdict.title,
        detail: dotted(verdict.detail, next.textContent || onward?.words.textContent),
      });
    },
  };
}
