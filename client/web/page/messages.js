// The messages that a watcher reads and writes, with their fields in the order of docs/reference/protocol.md.

export const SEATS_MAX = 4;
export const NO_SEAT = -1;
export const Mode = { BATTLE: 0, ARCADE: 1, COOP: 2, VERSUS: 3, GHOSTS: 4, SWARM: 5, ARENA: 6 };
export const RoomState = { WAITING: 0, PLAYING: 1, FINISHED: 2 };
export const SeatState = { EMPTY: 0, PRESENT: 1, AWAY: 2, LEFT: 3, BOT: 4 };
export const PlayerKind = { GUEST: 0, CLAIMED: 1, BOT: 2 };
export const Pause = { NONE: 0, ASKED: 1, ABSENCE: 2, RESUMING: 3 };
export const Ending = { POINTS: 0, DEATHS: 1, DRAW: 2, FORFEIT: 3, TOGETHER: 4 };
export const Refusal = { NO_ROOM: 4, ROOM_FULL: 5, LIMIT: 6, SHUTDOWN: 8, PASSWORD: 10 };
export const Purpose = { ROOM: 0, TV: 2, LOBBY: 3 };
export const QueryKind = { LEADERBOARD: 0, HIGH_SCORES: 1, HISTORY: 2, HEAD_TO_HEAD: 3 };
export const Ladder = { PEOPLE: 1, PROGRAMS: 2 };

// What the server shows in place of these players' names.
export const ERASED_NAME = "(erased)";
export const BANNED_NAME = "(banned)";

/** @param {unknown} value */
function number(value = 0) {
  if (!Number.isInteger(value)) throw new Error("a field is no whole number");
  return /** @type {number} */ (value);
}

/** @param {unknown} value */
function text(value = "") {
  if (typeof value !== "string") throw new Error("a field is no text");
  return value;
}

/**
 * @param {unknown} value
 * @returns {Uint8Array}
 */
function bytes(value = new Uint8Array(0)) {
  if (!(value instanceof Uint8Array)) throw new Error("a field is no bytes");
  return value;
}

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
function array(value = []) {
  if (!Array.isArray(value)) throw new Error("a field is no list");
  return value;
}

/** Stands for a field that the page has no use for. */
const unused = () => undefined;

/**
 * @template T
 * @param {(value: unknown) => T} read
 * @returns {(value: unknown) => T[]}
 */
function list(read, countMax = Infinity) {
  return (value) => {
    if (array(value).length > countMax) throw new Error("a list is too long");
    return array(value).map((item) => read(item));
  };
}

/**
 * Fields that are missing at the end read as empty, and those past the last are skipped.
 * @template {Record<string, (value: unknown) => unknown>} Fields
 * @param {Fields} fields
 * @returns {(value: unknown) => {[Name in keyof Fields]: ReturnType<Fields[Name]>}}
 */
function record(fields) {
  const readers = Object.entries(fields);
  return (value) => {
    const items = array(value);
    return /** @type {never} */ (Object.fromEntries(readers.map(([name, read], i) => [name, read(items[i])])));
  };
}

const point = record({ x: number, y: number });

const settings = record({
  mode: number,
  rules: number,
  ghosts: number,
  rounds: number,
  turnSeconds: number,
  level: number,
  noOverflowBug: unused,
  noTunnels: unused,
  seats: number,
  bots: unused,
  botLevel: unused,
  hasSeed: unused,
  seed: unused,
  maze: text,
});

const seat = record({
  name: text,
  state: number,
  ready: number,
  kind: number,
  rating: number,
  provisional: number,
  isProgram: number,
});

const room = record({
  name: text,
  state: number,
  settings,
  seats: list(seat, SEATS_MAX),
  watchers: number,
  match: text,
  pause: number,
  pauseLeftMs: number,
  rated: number,
  quick: number,
  tournament: number,
  unratedReason: number,
});

const door = record({ tile: point, startsShut: number, openSeconds: number, shutSeconds: number, switchTile: point });

const maze = record({
  name: text,
  width: number,
  height: number,
  tiles: bytes,
  sealed: number,
  fruit: point,
  start: point,
  teamStarts: unused,
  ghosts: unused,
  scatterTargets: unused,
  homes: unused,
  hasHouse: unused,
  houseExit: unused,
  bob: unused,
  doors: list(door, 30),
  terrain: number,
});

const standing = record({
  name: text,
  score: number,
  deaths: number,
  forfeited: number,
  rating: number,
  ratingChange: number,
});

const result = record({
  match: text,
  standings: list(standing, SEATS_MAX),
  winner: number,
  ending: number,
  mode: number,
  first: unused,
  level: number,
  rated: number,
  kept: number,
  abandoned: number,
});

const player = record({
  rank: number,
  name: text,
  kind: number,
  ratedMatches: number,
  rating: number,
  deviation: number,
  provisional: number,
  matches: number,
  wins: number,
  draws: number,
  losses: number,
  bestScore: number,
  isProgram: number,
});

const match = record({
  id: text,
  endedAt: number,
  mode: number,
  maze: text,
  custom: number,
  score: number,
  outcome: number,
  rated: number,
  rating: number,
  ratingChange: number,
  opponents: list(record({ name: text, score: number })),
});

const READERS = {
  refusal: record({ code: number, text }),
  welcome: record({
    seats: unused,
    epoch: unused,
    mazes: list(text),
    people: unused,
    inRoom: number,
    predicts: unused,
    serverName: text,
    motd: text,
    arenas: list(text),
  }),
  room,
  maze,
  keyframe: record({ changes: list(number), dots: bytes }),
  delta: record({ frames: number, steps: bytes, events: list(number), changes: list(number) }),
  result,
  notice: record({ text }),
  roomList: record({ open: list(room), live: list(room), openTotal: number, liveTotal: number }),
  scores: record({ query: unused, error: text, next: text, summary: player, rows: list(record({ player, match })) }),
  replayChunk: record({ match: text, offset: number, total: number, bytes, error: text }),
  emote: record({ seat: number, kind: number }),
  throng: record({ frame: number, count: number, bits: bytes, wave: number, whole: number }),
};

/** @type {Record<number, keyof Bodies | undefined>} */
const TYPES = {
  0: "refusal",
  1: "welcome",
  2: "room",
  3: "maze",
  4: "keyframe",
  5: "delta",
  6: "result",
  7: "notice",
  12: "roomList",
  13: "scores",
  14: "replayChunk",
  17: "emote",
  18: "throng",
};

/**
 * @typedef {{[Type in keyof typeof READERS]: ReturnType<(typeof READERS)[Type]>}} Bodies
 * @typedef {{[Type in keyof Bodies]: {type: Type, body: Bodies[Type]}}[keyof Bodies]} Message
 * @typedef {Bodies["room"]} Room
 * @typedef {Bodies["result"]} Result
 * @typedef {ReturnType<typeof player>} Player
 * @typedef {ReturnType<typeof match>} Match
 * @typedef {{kind: number, name?: string, mode?: number, maze?: string, cursor?: string, ladder?: number}} Query
 */

/**
 * Null for a type that the page has no use for.
 * @param {unknown[]} value
 * @returns {Message | null}
 */
export function readMessage([code, ...fields]) {
  const type = TYPES[number(code)];
  return type ? /** @type {Message} */ ({ type, body: READERS[type](fields) }) : null;
}

export const requests = {
  /** @param {{purpose: number, room?: string, match?: string, password: string}} join */
  join(join) {
    const [names, noSettings, mazeText, secrets] = [[], [], new Uint8Array(0), ["", ""]];
    const { purpose, password } = join;
    return [
      64,
      join.room ?? "",
      names,
      noSettings,
      mazeText,
      0,
      "",
      join.match ?? "",
      purpose,
      secrets,
      0,
      0,
      password,
    ];
  },
  ping: () => [66],
  roomList: () => [76],
  /** @param {Query} query */
  scores({ kind, name = "", mode = 0, maze: mazeName = "", cursor = "", ladder = 0 }) {
    return [77, kind, name, "", mode, mazeName, cursor, ladder];
  },
  /** @param {string} id @param {number} offset */
  replay: (id, offset) => [78, id, offset],
};
