// A player's rating after each rated match.
import { element, shape } from "./dom.js";
import { counted, signed, when } from "./text.js";

const STEPS = [10, 20, 50, 100, 200, 500, 1000];
const LINES_MAX = 4;

/**
 * Places are percentages, so that the chart takes any size and its text stays as it is.
 * @param {{rating: number, change: number, ended_at: number}[]} matches rated ones, oldest first
 */
export function ratingChart(matches) {
  const ratings = [matches[0].rating - matches[0].change, ...matches.map(({ rating }) => rating)];
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const step = STEPS.find((size) => (most - least) / size <= LINES_MAX) ?? most - least;
  const low = Math.floor(least / step) * step;
  const high = Math.max(low + step, Math.ceil(most / step) * step);
  const x = (/** @type {number} */ index) => (100 * index) / matches.length;
  const y = (/** @type {number} */ rating) => (100 * (high - rating)) / (high - low);

  const grid = [];
  for (let rating = low; rating <= high; rating += step) {
    const at = `${y(rating)}%`;
    grid.push(shape("line", { x2: "100%", y1: at, y2: at }), shape("text", { x: -10, y: at, dy: 4 }, `${rating}`));
  }
  const points = ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ");
  const curve = shape(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    shape("polygon", { points: `0,100 ${points} 100,100` }),
    shape("polyline", { points }),
  );
  const marks = matches.map(({ rating, change, ended_at: endedAt }, index) =>
    shape(
      "circle",
      { cx: `${x(index + 1)}%`, cy: `${y(rating)}%`, r: matches.length > 40 ? 2.5 : 4 },
      shape("title", {}, `${rating} (${signed(change)}), ${when(endedAt)}`),
    ),
  );
  const caption = `Rating over the last ${counted(matches.length, "rated match", "rated matches")}`;
  const label = `${caption}: from ${ratings[0]} to ${ratings.at(-1)}`;
  return element(
    "figure",
    { class: "panel chart" },
    element("figcaption", {}, caption),
    shape("svg", { role: "img", "aria-label": label }, ...grid, curve, ...marks),
  );
}
