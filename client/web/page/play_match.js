// The screen of a running match. The canvas has the whole window, and the buttons and the quiz keep off its board.
import { steer } from "./controls.js";
import { button, element, onKeys, refiller, setText } from "./dom.js";
import { icon } from "./icons.js";
import { emoteMenu } from "./play_emotes.js";
import { quizPanel } from "./play_quiz.js";
import { Pause, Status } from "./state.js";

/** @param {import("./icons.js").IconName} picture @param {string} name */
const label = (picture, name) => [icon(picture), element("span", {}, name)];

/** @type {import("./play_stage.js").ScreenMaker} */
export function matchScreen(stage, signal) {
  const { session, view } = stage;
  const isPaused = () => session.state.room?.pause === Pause.ASKED;
  const togglePause = () => session.state.match?.mayPause && session.pause(!isPaused());
  const turnMinds = () => session.state.match?.mayShowMinds && session.turnMinds();
  const pause = button("", togglePause);
  const refillPause = refiller(pause);
  const minds = button(label("minds", "Minds"), turnMinds);
  const link = element("p", { class: "play-link", role: "status" });
  const quiz = quizPanel(session);
  const tools = element(
    "div",
    { class: "play-tools", role: "group", "aria-label": "Match" },
    link,
    button(label("leave", "Leave"), stage.askToLeave),
    pause,
    minds,
    emoteMenu(stage, signal),
  );
  const node = element(
    "div",
    { class: "whole-screen play-match", tabindex: -1, role: "application", "aria-label": "Match" },
    view.node,
    quiz.node,
    tools,
  );

  steer(session, node, signal);
  /** @param {() => unknown} act */
  const unlessAsking = (act) => () => void (document.querySelector("dialog[open]") || act());
  const answers = Object.fromEntries([0, 1, 2, 3].map((i) => [i + 1, unlessAsking(() => session.answer(i))]));
  onKeys(
    {
      ...answers,
      p: unlessAsking(togglePause),
      g: unlessAsking(turnMinds),
      n: unlessAsking(() => session.toggleNetworkFigures()),
      escape: () =>
        document.querySelector("dialog")?.close ? document.querySelector("dialog")?.close() : stage.askToLeave(),
    },
    signal,
  );

  return {
    node,
    focus: node,
    update(state) {
      const { match, status, isPoor } = state;
      pause.hidden = !match?.mayPause;
      refillPause(isPaused(), () => (isPaused() ? label("resume", "Resume") : label("pause", "Pause")));
      pause.classList.toggle("main", isPaused());
      minds.hidden = !match?.mayShowMinds;
      minds.ariaPressed = `${!!match?.showsMinds}`;
      setText(link, status === Status.RECONNECTING ? "Reconnecting…" : isPoor ? "Poor connection" : "");
      quiz.update(state);
      stage.announce(match?.headline);
    },
  };
}
