// What the pages of a live match and of a replay share: the canvas, the row of buttons, and their keys.
import { button, element, fill, onKeys, refiller } from "./dom.js";
import { icon } from "./icons.js";
import { copy, sharedLink, route } from "./links.js";
import { MatchView, toggleFullScreen } from "./match_view.js";
import { preferences } from "./preferences.js";
import { awaitsGesture, soundChanges } from "./sound.js";

const SEATS = [0, 1, 2, 3];

/**
 * A button with an icon and a label.
 * @param {import("./icons.js").IconName} name @param {string} label @param {() => void} act
 */
export const tool = (name, label, act) => button([icon(name), element("span", {}, label)], act, { class: "tool" });

/** @param {string} label @param {import("./icons.js").IconName} name @param {() => string} hash at the click */
export const linkTool = (label, name, hash) => tool(name, label, () => copy(sharedLink(hash())));

/** @param {AbortSignal} signal */
function soundTool(signal) {
  const isHeard = () => preferences.sound && !awaitsGesture();
  let wasHeard = isHeard();
  // The press on this button is itself the gesture that lets the sound start, so its state is taken before that.
  const made = button("", () => preferences.set("sound", !wasHeard), { class: "tool" });
  made.onpointerdown = made.onkeydown = () => void (wasHeard = isHeard());
  const show = () => {
    fill(made, icon(isHeard() ? "sound" : "muted"), element("span", {}, "Sound"));
    made.ariaPressed = `${isHeard()}`;
  };
  soundChanges.addEventListener("change", show, { signal });
  show();
  return made;
}

export class Theatre {
  /** A line about the match, beside the buttons. */
  facts = element("span", { class: "facts" });
  /** For the page's own buttons. */
  tools = element("span", { class: "tools" });
  /** Lies over the canvas, or in its place. */
  overlay = element("div", { class: "interlude" });
  stage = element("div", { class: "stage" }, this.overlay);
  node;
  /** @type {import("./source.js").Source | null} */
  #source = null;
  #showing = new AbortController();
  #minds = tool("ghost", "Minds", () => this.#source?.turnMinds());
  #follow = element("div", { class: "follow", role: "group", "aria-label": "Follow" });
  #refillFollow = refiller(this.#follow);
  /** The seat that the link asks for, until the camera has gone there. */
  #wantedSeat;

  /** @param {import("./router.js").Visit} visit @param {import("./dom.js").Child} [controls] */
  constructor({ options, signal }, controls) {
    this.#wantedSeat = SEATS.find((seat) => options.get("follow") === `${seat + 1}`);
    const fullScreen = document.fullscreenEnabled && tool("expand", "Full screen", toggleFullScreen);
    const home = element("a", { class: "button tool home", href: route() }, icon("back"), element("span", {}, "Home"));
    const shared = element("span", { class: "tools" }, this.#minds, soundTool(signal), fullScreen, home);
    const footer = element("footer", {}, this.#follow, this.facts, element("div", {}, this.tools, shared));
    this.node = element("div", { class: "theatre" }, this.stage, controls, footer);
    this.#minds.hidden = true;
    signal.addEventListener("abort", () => this.show(null));
    onKeys(
      {
        ...Object.fromEntries(SEATS.map((seat) => [seat + 1, () => this.#source?.followSeat(seat)])),
        f: toggleFullScreen,
        m: () => this.#source?.turnMinds(),
        n: () => this.#source?.toggleNetworkFigures(),
        s: () => preferences.set("sound", !preferences.sound),
      },
      signal,
    );
  }

  /** @param {import("./source.js").Source | null} source @param {() => void} [onFrame] */
  show(source, onFrame) {
    if (source === this.#source) return;
    this.#showing.abort();
    this.#source = source;
    const { signal } = (this.#showing = new AbortController());
    this.stage.querySelector(".match-view")?.remove();
    if (source) this.stage.prepend(new MatchView(source, signal, { onFrame }).node);
    source?.addEventListener("change", () => this.#update(), { signal });
    this.#update();
  }

  #update() {
    const source = this.#source;
    const match = source?.state.result ? null : source?.state.match;
    this.#minds.hidden = !match?.mayShowMinds;
    this.#minds.ariaPressed = `${!!match?.showsMinds}`;
    const seats = (match?.mayFollow && source?.state.room?.seats) || [];
    this.#refillFollow(
      seats.map(({ name }) => name),
      () => [
        seats.length > 0 && element("span", { class: "quiet" }, "Follow"),
        ...seats.map(({ name }, seat) =>
          button(element("bdi", {}, name), () => source?.followSeat(seat), { class: `seat${seat}` }),
        ),
      ],
    );
    if (!source || !match?.mayFollow) return;
    this.#follow.querySelectorAll("button").forEach((it, seat) => (it.ariaPressed = `${seat === match.followedSeat}`));
    if (this.#wantedSeat !== undefined) source.followSeat(this.#wantedSeat);
    else rememberFollowed(match.followedSeat);
    this.#wantedSeat = undefined;
  }
}

/** In the address, so that it outlasts a reload or a step back, and goes with a copied link. @param {number} seat */
function rememberFollowed(seat) {
  const [path, query] = location.hash.split("?");
  const options = new URLSearchParams(query);
  if ((options.get("follow") ?? "1") === `${seat + 1}`) return;
  options.set("follow", `${seat + 1}`);
  history.replaceState(history.state, "", `${path}?${options}`);
}
