// The question for the player who waits. It stands beside the board, and is gone while everyone here steers.
import { button, element, fill, setText } from "./dom.js";

// A choice with more characters than this needs a whole row.
const LONG_CHOICE = 40;

/** @param {import("./session.js").Session} session */
export function quizPanel(session) {
  const caption = element("small");
  const text = element("p", { "aria-live": "polite" });
  const choices = element("div", { class: "play-choices" });
  const outcome = element("p", { class: "play-verdict", role: "status" });
  // On a short phone the question takes the place of the button that opened it.
  const fold = button("Close", () => session.toggleQuiz(), { class: "plain play-fold-quiz" });
  const node = element("section", { class: "quiz", "aria-label": "Quiz" }, caption, text, choices, outcome, fold);
  let shown = "";
  let mayCoverBoard = false;

  /** A choice that is scrolled out of sight would be missed. So the type shrinks, and then the panel grows. */
  function fit() {
    for (const size of ["plain", "tight", ...(mayCoverBoard ? ["tall"] : [])]) {
      node.dataset.fit = size;
      if (node.scrollHeight <= node.clientHeight) return;
    }
  }

  /** @param {import("./state.js").State} state */
  function update({ quiz, match, room, localSeats }) {
    const wasHidden = node.hidden;
    node.hidden = !quiz?.isFresh || !match || match.steers.every(Boolean);
    if (!quiz || (shown === JSON.stringify(quiz) && wasHidden === node.hidden)) return;
    shown = JSON.stringify(quiz);
    const { question, verdict, chosen, isOpen } = quiz;
    fold.hidden = !quiz.isUnfolded;
    const whose = localSeats.length > 1 ? `For ${room?.seats[question.seat].name}` : "While you wait";
    setText(caption, quiz.prize ? `${whose} · ${quiz.prize}` : whose);
    setText(text, question.text);
    choices.classList.toggle(
      "long",
      quiz.choices.some((choice) => choice.length > LONG_CHOICE),
    );
    fill(
      choices,
      ...quiz.choices.map((choice, i) => {
        const kind = i === verdict?.right ? "right" : i !== chosen ? "" : verdict ? "wrong" : "chosen";
        const mark = { right: "✓", wrong: "✗", chosen: `${i + 1}`, "": `${i + 1}` }[kind];
        const made = button([element("kbd", {}, mark), choice], () => session.answer(i), { class: kind });
        made.disabled = !isOpen;
        made.hidden = !!verdict && !kind; // which leaves room for the explanation
        return made;
      }),
    );
    fill(outcome, verdict && element("b", {}, quiz.outcome), verdict && ` ${verdict.explanation}`);
    mayCoverBoard = isOpen && localSeats.length === 1;
    fit();
  }

  return { node, update, fit };
}
