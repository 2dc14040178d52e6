// Small line drawings on a grid of 24 by 24. They take the colour and size of the text around them.
import { shape } from "./dom.js";

const OUTLINES = {
  back: "M14 5l-7 7 7 7",
  cup: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3q0 6 4.5 6M17 6h4q0 6-4.5 6M12 15v5M8 20h8",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  expand: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  ghost: "M5 20v-9a7 7 0 0 1 14 0v9l-3.5-3-3.5 3-3.5-3zM9.5 11h.1M14.5 11h.1",
  muted: "M4 9h4l5-4v14l-5-4H4zM17 9.5l5 5M22 9.5l-5 5",
  clock: "M12 7v5l3 2M12 3a9 9 0 1 0 .1 0z",
  play: "M7 4.5l12 7.5-12 7.5z",
  sound: "M4 9h4l5-4v14l-5-4H4zM16.5 9q2 3 0 6M19.5 6q4 6 0 12",
  stepBack: "M6 6v12M18 6l-8 6 8 6z",
  stepOn: "M18 6v12M6 6l8 6-8 6z",
  hero: "M11 12l8-5a9 9 0 1 0 0 10zM21 12h.1",
  link: "M9 15l6-6M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1",
  leave: "M10 4H4v16h6M9 12h12M17 8l4 4-4 4",
  menu: "M5 12h.1M12 12h.1M19 12h.1",
  minds: "M5 21V11a7 7 0 0 1 14 0v10l-3.5-3-3.5 3-3.5-3zM9.5 10v2M14.5 10v2",
  pause: "M8 5v14M16 5v14",
  podium: "M3 20v-9h6V5h6v9h6v6zM9 11v9M15 14v6",
  quiz: "M8 8.5a4 4 0 1 1 6 3.5q-2 1-2 3.5M12 20h.1",
  replay: "M4.5 8A8.5 8.5 0 1 1 3.7 14M4 3.5V8h4.5M10.5 9l5 3-5 3z",
  resume: "M7 4l13 8-13 8z",
  say: "M4 4h16v12h-8l-5 4v-4H4zM8 10h.1M12 10h.1M16 10h.1",
  settings: "M4 6h16M4 12h16M4 18h16M9 4v4M16 10v4M8 16v4",
  tv: "M3 8h18v12H3zM8 3l4 5 4-5",
};

/** @typedef {keyof typeof OUTLINES} IconName */

/** @param {IconName} name @param {string} [label] for a screen reader, if no text says the same */
export function icon(name, label) {
  return shape(
    "svg",
    {
      class: "icon",
      viewBox: "0 0 24 24",
      ...(label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" }),
    },
    shape("path", { d: OUTLINES[name] }),
  );
}
