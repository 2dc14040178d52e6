// A replay with its controls. A link's t is a moment, in seconds from the start.
import { button, element, onKeys, setText, shape, waiting } from "./dom.js";
import { route, shareButton } from "./links.js";
import { askReplay } from "./lobby.js";
import { clamp } from "./palette.js";
import { Replay } from "./replay.js";
import { ReplayPlayer } from "./replay_player.js";
import { MatchView, everyFrame } from "./match_view.js";
import { FRAMES_PER_SECOND } from "./view.js";
import { clock, dotted, roomFacts, when } from "./text.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8];
const SKIP_FRAMES = 5 * FRAMES_PER_SECOND;

/**
 * A band for each turn, in the colour of its hero if it has only one.
 * @param {Replay} replay
 */
function turnBands({ turns, positions }) {
  const bands = turns.map(({ position, frameState: { view } }, i) => {
    const width = (turns[i + 1]?.position ?? positions) - position;
    const gap = Math.min(width / 4, positions / 400);
    return shape("rect", {
      x: position,
      width: width - gap,
      height: 1,
      "data-seat": view.heroes === 1 ? view.actors[0].seat : "",
    });
  });
  return shape("svg", { viewBox: `0 0 ${positions} 1`, preserveAspectRatio: "none", "aria-hidden": "true" }, ...bands);
}

/** @param {Replay} replay @param {ReplayPlayer} player @param {HTMLSelectElement} speed */
function keys(replay, player, speed) {
  const skip = (/** @type {number} */ frames) => () => player.seek(player.position + frames);
  const step = (/** @type {number} */ frames) => () => {
    player.paused = true;
    player.seek(player.position + frames);
  };
  const shift = (/** @type {number} */ by) => () =>
    (speed.selectedIndex = clamp(speed.selectedIndex + by, 0, SPEEDS.length - 1));
  const starts = replay.turns.map(({ position }) => position);
  return {
    " ": () => player.toggle(),
    arrowleft: skip(-SKIP_FRAMES),
    arrowright: skip(SKIP_FRAMES),
    arrowdown: shift(-1),
    arrowup: shift(1),
    ",": step(-1),
    ".": step(1),
    pageup: () => player.seek(starts.findLast((start) => start < player.position - FRAMES_PER_SECOND) ?? 0),
    pagedown: () => player.seek(starts.find((start) => start > player.position) ?? Infinity),
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
  };
}

/** @param {Uint8Array} bytes @param {string} match @param {AbortSignal} signal */
function downloadLink(bytes, match, signal) {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  return element("a", { class: "button roomy", href, download: `${match}.replay` }, "Download");
}

/**
 * @param {import("./router.js").Visit} visit
 * @param {Uint8Array} bytes
 * @param {string} match empty for a file, to which no link can lead
 */
export async function showReplay({ options, show, signal }, bytes, match) {
  const replay = await Replay.open(bytes);
  const player = new ReplayPlayer(replay);
  player.seek(Math.round(Number(options.get("t")) * FRAMES_PER_SECOND));
  player.paused = options.has("t");

  const matchView = new MatchView(signal);
  const toggle = button("", () => player.toggle(), { class: "main toggle" });
  const slider = element("input", { type: "range", max: replay.positions - 1, "aria-label": "Position" });
  const time = element("span", { class: "elapsed" });
  const speed = element(
    "select",
    { "aria-label": "Speed" },
    ...SPEEDS.map((times) => element("option", {}, `${times}×`)),
  );
  speed.selectedIndex = SPEEDS.indexOf(1);
  let isDragged = false;
  slider.oninput = () => player.seek(slider.valueAsNumber);
  slider.onpointerdown = () => (isDragged = true);
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => (isDragged = false), { signal });
  onKeys(keys(replay, player, speed), signal);

  const moment = () => `${route("replay", match)}?t=${+(player.position / FRAMES_PER_SECOND).toFixed(2)}`;
  show(
    replay.result.standings.map(({ name }) => name).join(", "),
    element(
      "div",
      { class: "theatre" },
      matchView.node,
      element(
        "div",
        { class: "controls" },
        toggle,
        element("div", { class: "timeline" }, turnBands(replay), slider),
        time,
        speed,
      ),
      element(
        "footer",
        {},
        element("span", { class: "facts" }, dotted(roomFacts(replay.room), replay.date && when(replay.date))),
        match && shareButton(() => route("replay", match)),
        match && shareButton(moment, "Copy this moment"),
        match && downloadLink(bytes, match, signal),
        !match && button("Close", () => location.reload()),
      ),
    ),
  );

  everyFrame((nowMs) => {
    player.speed = isDragged ? 0 : SPEEDS[speed.selectedIndex];
    matchView.show(player.scene(nowMs), nowMs);
    slider.valueAsNumber = player.position;
    slider.ariaValueText = clock(player.position);
    setText(time, `${clock(player.position)} / ${clock(replay.positions - 1)}`);
    setText(toggle, player.hasEnded ? "Again" : player.paused ? "Play" : "Pause");
  }, signal);
}

/** @param {import("./router.js").Visit} visit */
export async function replayPage(visit) {
  const match = visit.argument;
  if (!/^\w{1,16}$/.test(match)) throw new Error("this link names no match");
  const onProgress = (/** @type {number} */ share) => visit.show("", waiting(`Loading, ${Math.round(100 * share)}%`));
  await showReplay(visit, await askReplay(match, visit.signal, onProgress), match);
}
