// `#/lesson`: the playable lesson, which the module runs and draws with no server. It leads on to the ladder.
import { steer } from "./controls.js";
import { button, element, setText } from "./dom.js";
import { loadEngine } from "./engine.js";
import { noteLesson } from "./ladder.js";
import { route } from "./links.js";
import { MatchView } from "./match_view.js";
import { Source } from "./source.js";

class Lesson extends Source {
  /** @param {number} _player @param {number} direction @param {boolean} isDown */
  key(_player, direction, isDown) {
    this.act("web_lesson_key", direction, isDown, performance.now());
  }

  /** @returns {{title: string, detail: string, isOver: boolean}} */
  status() {
    return this.wasm.ask("web_lesson_status", this.handle);
  }
}

/** @param {import("./router.js").Visit} visit */
export async function lessonPage({ show, signal }) {
  const { wasm } = await loadEngine();
  if (signal.aborted) return;
  const lesson = new Lesson(wasm, wasm.call("web_lesson_open"));
  signal.addEventListener("abort", () => lesson.close());

  function finish() {
    noteLesson();
    location.replace(route("ladder"));
  }

  const spoken = element("p", { class: "unseen", role: "status" });
  function onFrame() {
    const { title, detail, isOver } = lesson.status();
    setText(spoken, `${title}. ${detail}`);
    if (isOver) finish();
  }

  const view = new MatchView(lesson, signal, { onFrame });
  view.node.querySelector("[aria-live]")?.remove(); // it would speak of a duel
  const attributes = { class: "whole-screen lesson", tabindex: -1, role: "application", "aria-label": "Lesson" };
  const node = element("div", attributes, view.node, button("Skip the lesson", finish), spoken);
  show("Lesson", node);
  node.focus();
  steer(lesson, node, signal);

  /** @param {KeyboardEvent} event */
  function takeKey({ key, target }) {
    if (key === "Escape") finish();
    else if ([" ", "Enter"].includes(key) && !(target instanceof HTMLButtonElement)) {
      lesson.act("web_lesson_place_aimed_lure");
    }
  }
  addEventListener("keydown", takeKey, { signal });
}
