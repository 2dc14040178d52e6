// What the page says about rooms, turns and results.
import { countDots } from "./maze.js";
import { Ending, Mode, NO_SEAT, Pause, PlayerKind, RoomState, SeatState } from "./messages.js";
import { FRAMES_PER_SECOND, Phase } from "./view.js";

/**
 * @typedef {import("./messages.js").Room} Room
 * @typedef {import("./view.js").View} View
 * @typedef {{title: string, detail?: string, seat?: number}} Headline
 */

export const MODE_TITLES = ["Battle", "Arcade", "Co-op", "Versus", "Ghosts", "Swarm", "Arena"];
export const MODE_NAMES = ["battle", "arcade", "coop", "versus", "ghosts", "swarm", "arena"];
export const EMOTES = ["", "Good luck!", "Well played!", "Oops!", "Wow!", "Thanks!", "Good game!"];
const ORIGINAL_RULES = 1;

// By the room's unratedReason, in the words of common/match/standard.c.
export const UNRATED_REASONS = [
  "",
  "not the standard settings",
  "a player's own maze",
  "a private room",
  "only battles are rated",
  "by choice",
  "a guest is playing",
  "the server's bot is playing",
  "both play on one computer",
  "a person against a program",
  "a name is on the other ladder",
  "too many results from one address",
  "a name is in another rated match",
];

/** @type {Record<number, string | undefined>} */
const TURN_HINTS = {
  [Mode.COOP]: "Clear the board together",
  [Mode.VERSUS]: "A pellet lets a hero eat the rivals",
  [Mode.GHOSTS]: "The others steer ghosts",
};

/** @param {number} mode */
export const modeTitle = (mode) => MODE_TITLES[mode] ?? "A newer mode";

/** @param {number} mode */
export const showsLives = (mode) => [Mode.ARCADE, Mode.COOP, Mode.SWARM, Mode.ARENA].includes(mode);

/** @param {number} count @param {string} one */
const counted = (count, one) => `${count} ${one}${count === 1 ? "" : "s"}`;

/** @param {(string | false | 0 | null | undefined)[]} parts */
const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} frames */
export function clock(frames) {
  const seconds = Math.floor(frames / FRAMES_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {{kind: number, rating: number, provisional: number, isProgram?: number}} player */
export function standing({ kind, rating, provisional, isProgram }, withRating = true) {
  const isBot = kind === PlayerKind.BOT || !!isProgram;
  if (kind !== PlayerKind.CLAIMED) return isBot ? "bot" : "guest";
  return dotted(isBot && "bot", withRating && `${rating}${provisional ? "?" : ""}`);
}

/**
 * A room that only lacks a player gives no reason, and is rated once a suitable one comes.
 * @param {Room} room
 */
export function stakes({ rated, unratedReason, seats }) {
  if (rated || (!unratedReason && seats.some(({ state }) => state === SeatState.EMPTY))) return "rated";
  return UNRATED_REASONS[unratedReason] ? `unrated: ${UNRATED_REASONS[unratedReason]}` : "unrated";
}

/** @param {Room} room */
export function roomFacts(room) {
  return dotted(modeTitle(room.settings.mode), room.settings.maze, room.name ? stakes(room) : room.rated && "rated");
}

/** @param {Room} room @param {View} view */
export function progress({ settings: { mode, rounds, rules } }, view) {
  if (!showsLives(mode)) return `Round ${view.round} of ${rules === ORIGINAL_RULES ? "up to " : ""}${rounds}`;
  if (mode === Mode.SWARM || mode === Mode.ARENA) return `${counted(countDots(view.dots), "dot")} left`;
  return dotted(modeTitle(mode), rounds && `${view.round} of ${rounds}`);
}

/** @type {(room: Room, view: View) => Headline} */
export function turnHeadline({ settings: { mode }, seats }, view) {
  const { seat } = view.actors[0];
  const name = seats[seat]?.name ?? "";
  const detail = TURN_HINTS[mode];
  if (mode === Mode.BATTLE) return { title: `${name}'s turn`, seat };
  if (mode === Mode.GHOSTS) return { title: `${name} is the hero`, detail, seat };
  return { title: mode === Mode.VERSUS ? modeTitle(mode) : `Level ${view.level}`, detail };
}

/** @type {(room: Room, leftMs: number) => Headline} */
function pauseHeadline({ pause, seats }, leftMs) {
  const seconds = Math.max(0, Math.ceil(leftMs / 1000));
  const seat = seats.findIndex(({ state }) => state === SeatState.AWAY);
  if (pause === Pause.RESUMING) return { title: "Get ready", detail: `Play goes on in ${seconds}` };
  if (pause !== Pause.ABSENCE || seat < 0) return { title: "Paused" };
  return { title: `${seats[seat].name} is away`, detail: `${seconds} s to come back, or forfeit`, seat };
}

/**
 * What is written over the maze just now, short of a result.
 * @param {import("./match_view.js").Scene} scene
 * @returns {(Headline & {count?: number}) | null}
 */
export function banner({ room, frameStates, pauseLeftMs }) {
  const view = frameStates.at(0)?.view;
  if (room.pause !== Pause.NONE) return pauseHeadline(room, pauseLeftMs);
  if (!view) {
    if (room.state !== RoomState.WAITING) return null;
    const free = room.seats.filter(({ state }) => state === SeatState.EMPTY).length;
    return {
      title: free ? `Waiting for ${counted(free, "player")}` : "Waiting until all are ready",
      detail: roomFacts(room),
    };
  }
  if (view.phase === Phase.COUNTDOWN) {
    return { ...turnHeadline(room, view), count: Math.ceil((view.phaseEnd - view.frame) / FRAMES_PER_SECOND) };
  }
  const title = ["Ready", "Time up", "Board cleared", "Game over"][view.phase - Phase.READY];
  return title ? { title } : null;
}

/** @type {(result: import("./messages.js").Result, view: View | undefined, inTournament?: boolean) => Headline} */
export function resultHeadline({ ending, winner, standings, level, abandoned }, view, inTournament = false) {
  if (abandoned && inTournament && winner !== NO_SEAT) {
    return { title: "Abandoned", detail: `It counts only in the tournament, for ${standings[winner].name}` };
  }
  if (abandoned) return { title: "Abandoned", detail: "It ended in its first seconds, so it does not count" };
  if (ending === Ending.TOGETHER) {
    const total = standings.reduce((sum, { score }) => sum + score, 0);
    return {
      title: view?.phase === Phase.CLEARED ? "All clear" : "Game over",
      detail: `${total} points${standings.length > 1 ? " as a team" : ""}, level ${level}`,
    };
  }
  if (winner === NO_SEAT && ending === Ending.FORFEIT) return { title: "No winner", detail: "Everyone forfeited" };
  if (winner === NO_SEAT || !standings[winner]) return { title: "A draw", detail: "Nothing between them" };
  const others = standings.filter(({ forfeited }, seat) => seat !== winner && !forfeited);
  const margin = standings[winner].score - Math.max(0, ...others.map(({ score }) => score));
  const onPoints = ending === Ending.DEATHS ? "level on points, with fewer deaths" : `by ${counted(margin, "point")}`;
  return {
    title: `${standings[winner].name} wins`,
    detail: ending === Ending.FORFEIT ? "by forfeit" : onPoints,
    seat: winner,
  };
}
