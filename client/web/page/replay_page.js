// A replay with its controls. A link's t is a moment, in seconds from the start.
import { askApiBytes } from "./api.js";
import { button, element, fill, onKeys, setText, shape } from "./dom.js";
import { loadEngine } from "./engine.js";
import { icon } from "./icons.js";
import { route } from "./links.js";
import { FRAMES_PER_SECOND } from "./replay.js";
import { dotted, when } from "./text.js";
import { Theatre, linkTool, tool } from "./theatre.js";

/** @typedef {import("./replay.js").Replay} Replay */

/** Powers of two. */
const SPEEDS = [-2, -1, 0, 1, 2, 3];
const SKIP_FRAMES = 5 * FRAMES_PER_SECOND;

/** Minutes and seconds. @param {number} position */
function clock(position) {
  const seconds = Math.floor(position / FRAMES_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** A band for each turn, in the colour of its hero if it has only one. @param {Replay} replay */
function turnBands({ facts: { turns, lastPosition } }) {
  const bands = turns.map(({ start, seat }, i) => {
    const width = (turns[i + 1]?.start ?? lastPosition) - start;
    const gap = Math.min(width / 4, lastPosition / 400);
    return shape("rect", { x: start, width: width - gap, height: 1, class: `seat${seat}` });
  });
  const viewBox = `0 0 ${lastPosition} 1`;
  return shape("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, ...bands);
}

/** @param {Replay} replay */
function togglePause(replay) {
  const { isPaused, hasEnded } = replay.status();
  replay.pause(!isPaused && !hasEnded);
}

/** @param {Replay} replay */
function keys(replay) {
  const now = () => replay.status().position;
  const starts = replay.facts.turns.map(({ start }) => start);
  return {
    " ": () => togglePause(replay),
    arrowleft: () => replay.seek(now() - SKIP_FRAMES),
    arrowright: () => replay.seek(now() + SKIP_FRAMES),
    arrowdown: () => replay.setSpeed(replay.status().speed - 1),
    arrowup: () => replay.setSpeed(replay.status().speed + 1),
    ",": () => replay.step(-1),
    ".": () => replay.step(1),
    pageup: () => replay.seek(starts.findLast((start) => start < now() - FRAMES_PER_SECOND) ?? 0),
    pagedown: () => replay.seek(starts.find((start) => start > now()) ?? Infinity),
    home: () => replay.seek(0),
    end: () => replay.seek(Infinity),
  };
}

/** The replay stands still while the knob is held. @param {Replay} replay @param {AbortSignal} signal */
function positionSlider(replay, signal) {
  const slider = element("input", { type: "range", max: replay.facts.lastPosition, "aria-label": "Position" });
  let resumes = false;
  slider.oninput = () => replay.seek(slider.valueAsNumber);
  slider.onpointerdown = () => {
    const { isPaused, hasEnded } = replay.status();
    resumes = !isPaused && !hasEnded;
    replay.pause(true);
  };
  const release = () => {
    if (resumes && !replay.status().hasEnded) replay.pause(false);
    resumes = false;
  };
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, { signal });
  return slider;
}

/** @param {Replay} replay @param {AbortSignal} signal */
function transport(replay, signal) {
  const toggle = button("", () => togglePause(replay), { class: "main toggle" });
  const slider = positionSlider(replay, signal);
  const time = element("span", { class: "elapsed" });
  const speed = element(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((power) => element("option", {}, `${2 ** power}×`)),
  );
  speed.onchange = () => {
    replay.setSpeed(SPEEDS[speed.selectedIndex]);
    speed.blur(); // or it would keep the keys for itself
  };
  const node = element(
    "div",
    { class: "controls" },
    element("div", { class: "timeline" }, turnBands(replay), slider),
    button(icon("stepBack"), () => replay.step(-1), { "aria-label": "One frame back", title: "One frame back" }),
    toggle,
    button(icon("stepOn"), () => replay.step(1), { "aria-label": "One frame on", title: "One frame on" }),
    time,
    speed,
  );
  let shownSpeed = NaN;
  const update = () => {
    const { position, isPaused, hasEnded, speed: power } = replay.status();
    if (slider.valueAsNumber !== position) slider.valueAsNumber = position;
    if (power !== shownSpeed) speed.selectedIndex = SPEEDS.indexOf((shownSpeed = power));
    const hundredths = Math.floor(((position % FRAMES_PER_SECOND) * 100) / FRAMES_PER_SECOND);
    const fraction = isPaused && !hasEnded ? `.${`${hundredths}`.padStart(2, "0")}` : "";
    setText(time, `${clock(position)}${fraction} / ${clock(replay.facts.lastPosition)}`);
    if (slider.ariaValueText !== clock(position)) slider.ariaValueText = clock(position);
    const label = hasEnded ? "Again" : isPaused ? "Play" : "Pause";
    if (toggle.textContent === label) return;
    fill(toggle, icon(hasEnded ? "replay" : isPaused ? "play" : "pause"), element("span", { class: "unseen" }, label));
  };
  return { node, update };
}

/** Hides the bots' marks and notes, or shows them again. @param {Replay} replay @param {AbortSignal} signal */
function marksTool(replay, signal) {
  const toggle = () => {
    const wanted = !replay.status().showsMarks;
    replay.showMarks(wanted);
    made.ariaPressed = `${wanted}`;
  };
  const made = tool("say", "Marks", toggle);
  made.ariaPressed = "true";
  onKeys({ b: toggle }, signal);
  return made;
}

/** @param {Uint8Array} bytes @param {string} match @param {AbortSignal} signal */
function downloadLink(bytes, match, signal) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  const attributes = { class: "button tool", href, download: `${match}.replay` };
  return element("a", attributes, icon("download"), element("span", {}, "Download"));
}

/**
 * @param {import("./router.js").Visit} visit
 * @param {Uint8Array} bytes
 * @param {string} match empty for a file, to which no link can lead
 */
export async function showReplay(visit, bytes, match) {
  const { options, show, signal } = visit;
  const engine = await loadEngine();
  if (signal.aborted) return;
  const replay = engine.openReplay(bytes);
  signal.addEventListener("abort", () => replay.close());
  replay.seek(Math.round(Number(options.get("t")) * FRAMES_PER_SECOND) || 0);
  if (options.has("t")) replay.pause(true);

  const controls = transport(replay, signal);
  const theatre = new Theatre(visit, controls.node);
  onKeys(keys(replay), signal);
  const moment = () => {
    const query = new URLSearchParams(location.hash.split("?")[1]);
    query.set("t", `${+(replay.status().position / FRAMES_PER_SECOND).toFixed(2)}`);
    return `${route("replay", match)}?${query}`;
  };
  fill(
    theatre.tools,
    replay.status().hasMarks && marksTool(replay, signal),
    match && linkTool("Copy link", "link", () => route("replay", match)),
    match && linkTool("Copy this moment", "clock", moment),
    match ? downloadLink(bytes, match, signal) : tool("back", "Close", () => location.reload()),
  );
  const { date, result } = replay.facts;
  setText(theatre.facts, dotted(replay.state.about?.settings ?? "", date ? when(date) : ""));
  theatre.show(replay, controls.update);
  show(result.standings.map(({ name }) => name).join(", "), theatre.node);
}

/** @param {import("./router.js").Visit} visit */
export async function replayPage(visit) {
  const match = visit.argument;
  if (!/^\w{1,16}$/.test(match)) throw new Error("this link names no match");
  const [bytes] = await Promise.all([askApiBytes(`matches/${encodeURIComponent(match)}/replay`), loadEngine()]);
  await showReplay(visit, bytes, match);
}
