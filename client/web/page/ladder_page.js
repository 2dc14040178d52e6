// `#/ladder`: whom the player has beaten, who is next, and who lies in wait. A newcomer gets the lesson first.
import { button, element, fill, setText } from "./dom.js";
import { loadEngine } from "./engine.js";
import { climbed, currentStep, owesLesson, playStep } from "./ladder.js";
import { route } from "./links.js";
import { nameForm } from "./play_card.js";

const TITLE = "The ladder of bots";
const PORTRAIT_PIXELS = 288;

/** @param {import("./router.js").Visit} visit */
export async function ladderPage({ show, signal }) {
  if (owesLesson()) return location.replace(route("lesson"));
  const engine = await loadEngine();
  if (signal.aborted) return;
  const { ladder, wasm } = engine;
  const behind = climbed(engine);
  let chosen = currentStep(engine);

  /** The module draws it, as it does in the window. @param {number} step */
  function portrait(step) {
    const canvas = element("canvas", { class: "ladder-portrait", "aria-hidden": "true" });
    const surface = wasm.painter.attach(canvas, signal);
    wasm.call("web_picture_draw_opponent", step, PORTRAIT_PIXELS, step <= behind);
    wasm.painter.present(surface, PORTRAIT_PIXELS, PORTRAIT_PIXELS);
    return canvas;
  }

  /** @type {HTMLElement[]} */
  const largePortraits = [];
  const about = element("div", { class: "ladder-about", "aria-live": "polite" });
  const form = nameForm({ action: "Play", take: (names) => playStep(engine, chosen, names) });
  const locked = element("p", { class: "play-prompt" });
  const card = element("section", { class: "panel lit stack ladder-card" }, about, form, locked);
  const tiles = ladder.map(({ name, colour }, step) => {
    const state = step < behind ? "beaten" : step > behind ? "locked" : "next";
    const tile = button([portrait(step), element("span", {}, name)], () => choose(step), {
      class: `ladder-step ${state}`,
      "aria-label": `Step ${step + 1}, ${name}: ${state}`,
    });
    tile.style.setProperty("--own", colour);
    return tile;
  });

  /** @param {number} step */
  function choose(step) {
    chosen = step;
    const { name, boast, hint, colour } = ladder[step];
    const words = [element("h2", {}, name), element("q", {}, boast), element("p", { class: "quiet" }, hint)];
    fill(about, element("div", {}, ...words), (largePortraits[step] ??= portrait(step)));
    card.style.setProperty("--own", colour);
    tiles.forEach((tile, other) => (tile.ariaPressed = `${other === step}`));
    [form.hidden, locked.hidden] = [step > behind, step <= behind];
    setText(locked, step > behind ? `Beat ${ladder[step - 1].name} first.` : "");
    const start = form.querySelector("button.main");
    if (start) setText(start, `Play ${name}`);
  }
  choose(chosen);

  const steps = element(
    "section",
    { class: "stack" },
    element("div", { class: "ladder-steps", role: "group", "aria-label": "Steps" }, ...tiles),
    element(
      "div",
      { class: "spread" },
      element("p", { class: "quiet" }, `${behind} of ${ladder.length} beaten`),
      element("a", { class: "button", href: route("lesson") }, "The lesson"),
    ),
  );
  const columns = element("div", { class: "ladder-columns" }, card, steps);
  show(TITLE, element("div", { class: "sheet" }, element("h1", {}, TITLE), columns));
}
