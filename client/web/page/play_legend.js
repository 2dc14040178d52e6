// Asks what the symbols of a maze file mean, beside a picture of the maze that follows every change.
import { dialog, element, field, fill, setText } from "./dom.js";
import { sentence } from "./text.js";

/** @typedef {import("./engine.js").MazeReading} MazeReading */

/** The picture's pixels for a tile. */
const TILE = 12;
/** For each symbol of the game's own format, a colour and the share of the tile that it fills. */
const LOOKS = /** @type {const} */ ([
  ["#", "#3550ff", 1],
  ["-", "#ffb8de", 0.7],
  [".!,;", "#ffd9b0", 0.25],
  ["AB", "#ffffff", 0.7],
]);

/** @param {HTMLCanvasElement} canvas @param {string} text in the game's own format */
function drawMaze(canvas, text) {
  const rows = (text.split("\n\n")[1] ?? "").trimEnd().split("\n");
  const tile = rows[0].length > 64 || rows.length > 64 ? 2 : TILE;
  canvas.width = rows[0].length * tile;
  canvas.height = rows.length * tile;
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  rows.forEach((row, y) => {
    [...row].forEach((symbol, x) => {
      const [, colour, share] = LOOKS.find(([symbols]) => symbols.includes(symbol)) ?? ["", "", 0];
      const margin = (1 - share) / 2;
      context.fillStyle = colour;
      context.fillRect((x + margin) * tile, (y + margin) * tile, share * tile, share * tile);
    });
  });
}

/** @param {string[]} labels @param {number} chosen @param {(index: number) => void} take */
function choice(labels, chosen, take) {
  const select = element("select", {}, ...labels.map((label) => new Option(label)));
  select.selectedIndex = chosen;
  select.onchange = () => take(select.selectedIndex);
  return select;
}

/**
 * Opens the dialog. `use` gets the maze once the player agrees, and throws if it cannot be used.
 * @param {import("./engine.js").Engine} engine @param {Uint8Array} bytes
 * @param {MazeReading} first as it was read without a legend
 * @param {(reading: MazeReading) => void} use
 */
export function askForLegend(engine, bytes, first, use) {
  let { symbols, mazeNumber } = first;
  let reading = first;
  const canvas = element("canvas", { role: "img", "aria-label": "The maze with these meanings" });
  const summary = element("p", { class: "quiet", role: "status" });
  const complaint = element("p", { class: "warning", role: "alert" });
  const fields = element("div", { class: "play-symbols" });
  const accept = element("button", { class: "main" }, "Use this maze");

  function read() {
    const entries = symbols.map(({ text, meaning }) => `${text}=${first.meanings[meaning]}`);
    reading = engine.checkMaze(bytes, [...(first.mazeCount > 1 ? [`maze=${mazeNumber}`] : []), ...entries].join());
  }

  function showMaze() {
    read();
    const { value, error } = reading;
    drawMaze(canvas, reading.text ?? "");
    setText(summary, value ? `${value.width} × ${value.height} · dots: ${value.dots} · pellets: ${value.pellets}` : "");
    setText(complaint, error ? sentence(error) : "");
    accept.disabled = !value;
  }

  function showSymbols() {
    const controls = symbols.map((symbol) => {
      const select = choice(first.meanings, symbol.meaning, (meaning) => {
        symbol.meaning = meaning;
        showMaze();
      });
      const name = [element("b", {}, symbol.text), element("small", {}, ` × ${symbol.count}`)];
      return element("label", { class: "field" }, element("span", {}, ...name), select);
    });
    // What is in doubt comes first, since a phone shows only a few at once.
    const doubts = controls.filter((_, i) => !symbols[i].isCertain);
    fill(fields, ...new Set([...doubts, ...controls]));
    showMaze();
  }

  const numbers = Array.from({ length: first.mazeCount }, (_, i) => `${i + 1} of ${first.mazeCount}`);
  const mazeChoice = choice(numbers, mazeNumber - 1, (index) => {
    mazeNumber = index + 1;
    read();
    symbols = reading.symbols;
    showSymbols();
  });
  const controls = element(
    "div",
    { class: "stack" },
    element("p", { class: "quiet" }, "These are guesses. Change them until the picture shows your maze."),
    first.mazeCount > 1 && field("Maze", mazeChoice),
    fields,
    complaint,
    accept,
  );
  const form = element("form", { class: "play-legend" }, element("figure", {}, canvas, summary), controls);
  const box = dialog("What do the symbols mean?", form);
  box.classList.add("play-wide");
  form.onsubmit = (event) => {
    event.preventDefault();
    try {
      use(reading);
      box.close();
    } catch (error) {
      setText(complaint, sentence(/** @type {Error} */ (error).message));
    }
  };
  showSymbols();
}
