// What the module tells the page, as plain data. Rooms, results, questions and settings are the protocol's own
// records (docs/reference/protocol.md) with their field names in camel case. In those a switch is 0 or 1.

export const NO_SEAT = -1;
export const NO_CHOICE = -1;

export const Purpose = /** @type {const} */ ({ ROOM: 0, QUICK: 1, TV: 2, BROWSE: 3, NAME: 4, DAILY: 5 });
export const Status = /** @type {const} */ ({ CONNECTING: 0, JOINED: 1, RECONNECTING: 2, FAILED: 3, LEFT: 4 });
export const RoomState = /** @type {const} */ ({ WAITING: 0, PLAYING: 1, FINISHED: 2 });
export const SeatState = /** @type {const} */ ({ EMPTY: 0, PRESENT: 1, AWAY: 2, LEFT: 3, BOT: 4 });
export const Pause = /** @type {const} */ ({ NONE: 0, ASKED: 1, ABSENCE: 2, RESUMING: 3 });
export const PlayerKind = /** @type {const} */ ({ GUEST: 0, CLAIMED: 1, BOT: 2 });
export const Direction = /** @type {const} */ ({ UP: 0, LEFT: 1, DOWN: 2, RIGHT: 3 });
export const Phase = /** @type {const} */ ({
  COUNTDOWN: 0,
  PLAY: 1,
  DYING: 2,
  READY: 3,
  TIME_UP: 4,
  CLEARED: 5,
  GAME_OVER: 6,
});
export const Refusal = /** @type {const} */ ({
  VERSION: 1,
  MALFORMED: 2,
  REQUEST: 3,
  NO_ROOM: 4,
  ROOM_FULL: 5,
  LIMIT: 6,
  REPLACED: 7,
  SHUTDOWN: 8,
  NAME_TAKEN: 9,
  PASSWORD: 10,
  BY_HOST: 11,
  NAME_RESERVED: 12,
  VOID: 13,
});

/**
 * Zero, or an empty maze, means "the default".
 * @typedef {{mode: number, rules: number, ghosts: number, rounds: number, turnSeconds: number, level: number,
 *   noOverflowBug: number, noTunnels: number, seats: number, bots: number, botLevel: number, hasSeed: number,
 *   seed: number, maze: string, unrated: number, noQuiz: number, isPrivate: number, side: number,
 *   throng: number, daily: number}} Settings
 *
 * @typedef {{name: string, kind: number, rating: number, provisional: number, ladder: number}} Person
 * @typedef {Person & {state: number, wantsRematch: number, isProgram: number}} Seat
 *   `wantsRematch` also means "is ready", before the first match
 *
 * @typedef {{name: string, state: number, settings: Settings, seats: Seat[], watchers: number, match: string,
 *   pause: number, pauseLeftMs: number, rated: number, quick: number, tournament: number,
 *   solo: {ownBest: number, topScore: number, isFirstAttempt: number, streak: number}}} Room
 *
 * @typedef {{name: string, score: number, deaths: number, forfeited: number, rating: number,
 *   ratingChange: number}} Standing
 * @typedef {{match: string, standings: Standing[], winner: number, ending: number, mode: number, first: number,
 *   level: number, rated: number, kept: number, abandoned: number}} Result `kept`: the server has its replay
 *
 * @typedef {{title: string, detail: string, seat: number}} Headline in the colour of that seat, unless it is NO_SEAT
 *
 * @typedef {object} Quiz the latest question for a player here
 * @property {{turn: number, seat: number, points: number, text: string}} question
 * @property {string[]} choices two to four
 * @property {boolean} isOpen it can be answered now
 * @property {boolean} isFresh it belongs to this turn
 * @property {boolean} isUnfolded the player has opened it, where it takes room from a duel's board
 * @property {string} prize for a right answer, or empty
 * @property {string} outcome the verdict in words
 * @property {number} chosen or NO_CHOICE
 * @property {{turn: number, right: number, chosen: number, points: number, explanation: string} | null} verdict
 *
 * @typedef {object} Match the match that the canvas shows
 * @property {number} phase
 * @property {number} turn
 * @property {boolean} isSteering a player here steers in this turn
 * @property {boolean[]} steers the same for each player here
 * @property {boolean} isNextSoon a player here is about to have a turn
 * @property {boolean} isOpenGround an arena, where a stick's diagonals count
 * @property {boolean} canPlaceLure a player here waits in a duel, and may place one now
 * @property {boolean} hasQuiz its waiting players are asked questions
 * @property {boolean} mayPause
 * @property {boolean} mayShowMinds
 * @property {boolean} showsMinds
 * @property {boolean} mayFollow the camera is free to follow any of several heroes
 * @property {number} followedSeat
 * @property {Headline} headline who plays as what, how the turn ended, or why it is paused
 *
 * @typedef {object} State
 * @property {number} status
 * @property {boolean} awaitsRestart that is why it is RECONNECTING
 * @property {string} error why it is RECONNECTING or FAILED; while CONNECTING, that the room is not there yet
 * @property {number} refusal the server's code if that is why it FAILED or is still CONNECTING, or else 0
 * @property {{serial: number, text: string}} notice the server's last remark; the serial grows with each
 * @property {boolean} isPoor the connection is slow or uneven
 * @property {{name: string, motd: string, mazes: string[], arenas: string[], standard: Settings}} server
 * @property {Person[]} people the players here, as the server knows them
 * @property {Room | null} room null while browsing, and on a TV with nothing to show
 * @property {number[]} localSeats
 * @property {{mode: string, settings: string, stakes: string, leaving: string, isRated: boolean,
 *   hasFreeSeat: boolean} | null} about the room in words
 * @property {string[]} colours of the seats, for CSS
 * @property {number} mazeSerial changes when the room's maze does; 0 until there is one
 * @property {Match | null} match it stays, as its last frame, while the result is shown
 * @property {Quiz | null} quiz
 * @property {{kind: number, serial: number}[]} emotes each seat's latest; the serial grows with each
 * @property {Result | null} result from the last frame until the next match starts
 * @property {Headline | null} verdict that result in words
 * @property {number} beatenStep the step of the ladder whose bot the player beat in that result, or -1
 * @property {string[]} bestMoments of each seat of that result; empty for a seat that had none
 * @property {{awaitsAnswer: boolean, answerSerial: number, answer: {id: number, error: string}, callSerial: number,
 *   call: {id: number, title: string, round: number, opponent: string, room: string, leftMs: number,
 *     format: number}}} tournaments
 *   each serial grows with each such message, from 0 for none
 */

/**
 * What changes with every frame, for the big screen, tests and benchmarks.
 * @typedef {object} Snapshot
 * @property {number} frame
 * @property {boolean} predicted
 * @property {{x: number, y: number, dir: number, seat: number}[]} actors in maze pixels
 * @property {{x: number, y: number, isActive: boolean}[]} lures in tiles
 * @property {boolean} hasMinds
 * @property {number[]} scores
 * @property {number} throng how many small ghosts there are
 * @property {{roundTripMs: number, bufferMs: number, corrections: number, ownCorrections: number, repairs: number,
 *   stutters: number, bytesIn: number, bytesOut: number}} net
 */
