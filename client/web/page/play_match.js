// The screen of a running match. The canvas has the whole window, and the buttons and the quiz keep off its board.
import { steer } from "./controls.js";
import { button, element, refiller, setText } from "./dom.js";
import { icon } from "./icons.js";
import { toggleFullScreen } from "./match_view.js";
import { emoteMenu, isForThePage } from "./play_emotes.js";
import { quizPanel } from "./play_quiz.js";
import { openSettings } from "./settings_page.js";
import { Pause, Status } from "./state.js";

/** @param {import("./icons.js").IconName} picture @param {string} name */
const label = (picture, name) => [icon(picture), element("span", {}, name)];

const COLUMN_WIDTH_MIN = 160;
const ROW_HEIGHT_MIN = 52;

/**
 * Where the buttons cover nothing: left of the board, or in the room that the match leaves free. A swarm or an arena
 * fills the window, so there they fold into a corner.
 * @param {HTMLElement} view
 */
function placeForTools({ style }) {
  const pixels = (/** @type {string} */ name) => parseFloat(style.getPropertyValue(name));
  if (pixels("--board-x") >= COLUMN_WIDTH_MIN) return "left";
  return pixels("--free-h") >= ROW_HEIGHT_MIN ? "free" : "corner";
}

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
  const openQuiz = button("", () => session.toggleQuiz(), { class: "play-open-quiz" });
  const refillOpenQuiz = refiller(openQuiz);
  const isQuizFolded = () => view.node.dataset.quiz === "folded";
  const unfold = button(icon("menu"), () => (unfold.ariaExpanded = `${unfold.ariaExpanded !== "true"}`), {
    class: "play-unfold",
    "aria-label": "Menu",
    "aria-expanded": "false",
  });
  const tools = element(
    "div",
    { class: "play-tools", role: "group", "aria-label": "Match" },
    link,
    button(label("leave", "Leave"), stage.askToLeave),
    pause,
    openQuiz,
    minds,
    emoteMenu(stage, signal),
    button(label("settings", "Settings"), () => stage.pauseFor(openSettings())),
    unfold,
  );
  const node = element(
    "div",
    { class: "whole-screen play-match", tabindex: -1, role: "application", "aria-label": "Match" },
    view.node,
  );
  // Inside the view, which knows where its board is.
  view.node.append(quiz.node, tools);
  function place() {
    view.node.dataset.tools = placeForTools(view.node);
    view.node.dataset.quiz = parseFloat(view.node.style.getPropertyValue("--quiz-w")) > 0 ? "shown" : "folded";
    quiz.fit();
  }
  const layoutChanges = new MutationObserver(place);
  layoutChanges.observe(view.node, { attributeFilter: ["style"] });
  place();
  signal.addEventListener("abort", () => {
    layoutChanges.disconnect();
    quiz.node.remove();
    tools.remove();
  });

  steer(session, node, signal);
  /** Nobody answers a question that they cannot see: its keys open it first. @param {number} choice */
  const answer = (choice) => (isQuizFolded() ? session.toggleQuiz() : session.answer(choice));
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    ...Object.fromEntries([0, 1, 2, 3].map((choice) => [choice + 1, () => answer(choice)])),
    " ": () => session.placeAimedLure(),
    enter: () => session.placeAimedLure(),
    escape: stage.askToLeave,
    f: toggleFullScreen,
    m: turnMinds,
    n: () => session.toggleNetworkFigures(),
    p: togglePause,
  };
  /** @param {KeyboardEvent} event */
  function takeKey(event) {
    const act = keys[event.key.toLowerCase()];
    if (!act || !isForThePage(event)) return;
    // Space and Enter belong to a button that has the focus.
    if ([" ", "Enter"].includes(event.key) && event.target instanceof HTMLButtonElement) return;
    event.preventDefault();
    act();
  }
  addEventListener("keydown", takeKey, { signal });
  // A player who takes a call, or changes tabs, comes back to the game as they left it.
  document.addEventListener("visibilitychange", () => document.hidden && !isPaused() && togglePause(), { signal });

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
      const lost = state.awaitsRestart ? "The server is restarting…" : "Reconnecting…";
      setText(link, status === Status.RECONNECTING ? lost : isPoor ? "Poor connection" : "");
      quiz.update(state);
      const { prize = "", isUnfolded = false, isOpen = false } = state.quiz ?? {};
      openQuiz.hidden = quiz.node.hidden;
      openQuiz.ariaPressed = `${isUnfolded}`;
      const words = isOpen && prize ? `Quiz ${prize}` : "Quiz";
      refillOpenQuiz(words, () => label("quiz", words));
    },
  };
}
