// Plays the module's synthesiser. A page on plain HTTP has no audio worklet, so short buffers are scheduled one
// after the other, a little ahead of the clock. Browsers allow sound only after a key or a tap.
import { preferences } from "./preferences.js";

const SAMPLE_RATE = 48000;
const BLOCK_SAMPLES = 1024;
const AHEAD_SECONDS = 0.07;
const FEED_MS = 15;
/** After this long without a sound or a match, the device is given a rest. */
const IDLE_SECONDS = 3;
const EFFECTS = { move: 0, select: 1, back: 2, error: 3, summons: 4 };

/** Fires "change" when sound may have started or stopped. */
export const soundChanges = new EventTarget();

/** @type {import("./wasm.js").Wasm | null} */
let wasm = null;
/** @type {AudioContext | null} */
let context = null;
let listeners = 0;
let timer = 0;
/** On the context's clock: when the next block starts, and when the last sound ended. */
let next = 0;
let lastSound = 0;

const isAudible = () => preferences.sound && context?.state === "running";

/** @param {AudioContext} output @param {import("./wasm.js").Wasm} synth */
function scheduleBlock(output, synth) {
  const address = synth.call("web_sound_render", BLOCK_SAMPLES);
  const samples = new Int16Array(synth.memory.buffer, address, BLOCK_SAMPLES);
  if (samples.some(Boolean)) {
    const buffer = output.createBuffer(1, BLOCK_SAMPLES, SAMPLE_RATE);
    const channel = buffer.getChannelData(0);
    for (let i = 0; i < BLOCK_SAMPLES; i++) channel[i] = samples[i] / 32768;
    const node = new AudioBufferSourceNode(output, { buffer });
    node.connect(output.destination);
    node.start(next);
    lastSound = next;
  }
  next += BLOCK_SAMPLES / SAMPLE_RATE;
}

/** @param {number} aheadSeconds */
function feed(aheadSeconds = AHEAD_SECONDS) {
  clearTimeout(timer);
  if (!wasm || !context || !isAudible()) return;
  const now = context.currentTime;
  // Blocks start on whole samples, or their seams would click.
  if (next < now) next = Math.ceil((now + 0.02) * SAMPLE_RATE) / SAMPLE_RATE;
  while (next < now + aheadSeconds) scheduleBlock(context, wasm);
  if (listeners || now < lastSound + IDLE_SECONDS) timer = window.setTimeout(() => feed(), FEED_MS);
}

function update() {
  wasm?.call("web_sound_choose", isAudible(), preferences.music);
  soundChanges.dispatchEvent(new Event("change"));
  feed();
}

function unlock() {
  if (!preferences.sound || !window.AudioContext) return;
  if (navigator.userActivation?.hasBeenActive === false) return; // Shift or Escape alone is no gesture
  context ??= Object.assign(new AudioContext({ sampleRate: SAMPLE_RATE }), { onstatechange: update });
  if (context.state !== "running") context.resume().catch(() => {});
}

/** @param {import("./wasm.js").Wasm} module */
export function startSound(module) {
  wasm = module;
  for (const type of ["keydown", "pointerup", "touchend", "click"]) addEventListener(type, unlock, { capture: true });
  preferences.addEventListener("change", () => {
    if (navigator.userActivation?.hasBeenActive) unlock();
    update();
  });
  if (navigator.userActivation?.hasBeenActive) unlock();
  update();
}

/** Whether sound is wanted, but the browser waits for a key or a tap. */
export const awaitsGesture = () => preferences.sound && !isAudible();

/** It is heard in a hidden tab too. @param {keyof typeof EFFECTS} name */
export function playSound(name) {
  wasm?.call("web_sound_play", EFFECTS[name]);
  feed(document.hidden ? 2 : AHEAD_SECONDS);
}

/**
 * Sounds a match while it is in sight and the signal lasts. The timers of a hidden tab are too slow for that.
 * @param {import("./source.js").Source} source @param {AbortSignal} signal
 */
export function listen(source, signal) {
  const follow = () => source.act("web_source_listen", !document.hidden && !signal.aborted);
  document.addEventListener("visibilitychange", follow, { signal });
  signal.addEventListener("abort", () => {
    listeners--;
    follow();
  });
  listeners++;
  follow();
  feed();
}
