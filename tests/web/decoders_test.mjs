// The page's decoders against the game's, on the same bytes. RECORDER names the program of record.c.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";

import "./library.mjs";
import { readMessage } from "../../client/web/page/messages.js";
import { Replay } from "../../client/web/page/replay.js";
import { FrameStateReader } from "../../client/web/page/frames.js";
import { FrameReader, PREAMBLE, joinBytes, writeFrame } from "../../client/web/page/wire.js";
import { MODE_NAMES } from "../../client/web/page/match_words.js";
import { listThrongs, listViews } from "./listing.mjs";

/** @param {string} mode */
function record(mode) {
  const folder = mkdtempSync(join(tmpdir(), "pacbattle-"));
  const lines = (/** @type {string} */ name) => readFileSync(join(folder, name), "utf8").split("\n").slice(0, -1);
  const read = (/** @type {string} */ name) => ({
    bytes: readFileSync(join(folder, name)),
    views: lines(`${name}.views`),
    throngs: lines(`${name}.throngs`),
  });
  try {
    execFileSync(process.env.RECORDER ?? "build/tests/web/record", [mode, folder]);
    return { stream: read("stream"), replay: read("replay") };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * In pieces of many sizes, from one byte up.
 * @param {Uint8Array} bytes
 */
async function watch(bytes) {
  const [frames, reader] = [new FrameReader(), new FrameStateReader()];
  const frameStates = [];
  let result = null;
  for (let at = 0, size = 1; at < bytes.length; at += size, size = (size % 97) + 1) {
    for (const message of frames.feed(bytes.subarray(at, at + size)).map(readMessage)) {
      if (message?.type === "result") result = message.body;
      if (message) frameStates.push(...(await reader.take(message)));
    }
  }
  return { frameStates, result };
}

/** @param {import("./listing.mjs").FrameState[]} frameStates @param {ReturnType<typeof record>["stream"]} recorded */
function assertListed(frameStates, { views, throngs }) {
  assert.ok(views.length > 500, "there is a match to compare");
  for (const [actual, expected] of [
    [listViews(frameStates), views],
    [listThrongs(frameStates), throngs],
  ]) {
    expected.forEach((line, i) => assert.equal(actual[i], line, `line ${i + 1}:\n${actual[i]}\n${line}`));
    assert.equal(actual.length, expected.length);
  }
}

for (const mode of MODE_NAMES) {
  test(`${mode}: the stream and the replay give the views and throngs that they give in C`, async () => {
    const recorded = record(mode);
    assert.equal(recorded.stream.throngs.length > 50, mode === "swarm" || mode === "arena");
    const { frameStates, result } = await watch(recorded.stream.bytes);
    assertListed(frameStates, recorded.stream);

    const replay = await Replay.open(recorded.replay.bytes);
    const cursors = [replay.seek(0)];
    while (cursors.length < replay.positions) cursors.push(replay.after(cursors[cursors.length - 1]));
    assertListed(
      cursors.map(({ frameState }) => frameState),
      recorded.replay,
    );
    assert.deepEqual(replay.result.standings, result?.standings);
    for (const position of [replay.positions - 1, 301, 300, 299, 7]) {
      assert.deepEqual(replay.seek(position).frameState, cursors[position].frameState);
    }
  });
}

test("a replay that is not whole says what is wrong with it", async () => {
  const sample = readFileSync(new URL("../unit/replay/samples/version1.replay", import.meta.url));
  assert.equal((await Replay.open(sample)).result.standings[0].name, "Bot 1");
  const changed = (/** @type {number} */ at, /** @type {number} */ bits) =>
    Uint8Array.from(sample, (byte, i) => (i === at ? byte ^ bits : byte));
  await assert.rejects(Replay.open(new Uint8Array(0)), /not a Pacbattle replay/);
  await assert.rejects(Replay.open(sample.subarray(0, 10)), /cut short/);
  await assert.rejects(Replay.open(sample.subarray(0, -1)), /cut short/);
  await assert.rejects(Replay.open(changed(8, 3)), /newer Pacbattle/);
  await assert.rejects(Replay.open(changed(200, 1)), /altered or damaged/);

  // A gzip file ends with the CRC-32 of its content, and the content's size.
  const body = changed(70, 0xff).subarray(0, -4);
  await assert.rejects(Replay.open(joinBytes([body, gzipSync(body).subarray(-8, -4)])), /packed part/);
});

test("a small replay cannot hold endless turns or mazes", async () => {
  const sample = readFileSync(new URL("../unit/replay/samples/version1.replay", import.meta.url));
  const words = (/** @type {number[]} */ ...numbers) => new Uint8Array(Uint32Array.from(numbers).buffer);
  const part = (/** @type {Uint8Array} */ plain) => [
    words(plain.length, deflateSync(plain).length),
    deflateSync(plain),
  ];
  const open = (/** @type {unknown[][]} */ view, /** @type {number} */ turns) => {
    const headerAndFacts = sample.subarray(0, 60 + sample.readUInt32LE(56));
    const parts = [new Uint8Array(0), joinBytes(view.map(writeFrame)), new Uint8Array(8 * turns)];
    const body = joinBytes([headerAndFacts, ...parts.flatMap(part)]);
    body.set(words(body.length + 4), 12);
    return Replay.open(joinBytes([body, gzipSync(body).subarray(-8, -4)]));
  };
  const maze = [3, "tiny", 2, 1, Uint8Array.of(1, 2)];
  assert.equal((await open([maze, ...Array(2048).fill([4])], 2048)).turns.length, 2048);
  await assert.rejects(open([maze, ...Array(2049).fill([4])], 2049), /too many turns/);
  await assert.rejects(open([...Array(2049).fill(maze), [4]], 1), /too large or many/);
});

test("what a later release adds is skipped, and what is broken is refused", async () => {
  const stream = (/** @type {unknown[][]} */ ...values) => watch(joinBytes([PREAMBLE, ...values.map(writeFrame)]));
  const maze = [3, "tiny", 2, 1, Uint8Array.of(1, 2)];
  const key = (/** @type {number} */ property) => property * 64;
  const { frameStates } = await stream(
    [60, "news"],
    maze,
    [4, [key(11), 3, key(40), 1], Uint8Array.of(2), "more"],
    [5, 2],
  );
  assert.deepEqual(
    frameStates.map(({ view }) => [view.turn, view.frame]),
    [
      [3, 0],
      [3, 1],
      [3, 2],
    ],
  );

  await assert.rejects(watch(new TextEncoder().encode("HTTP/1.1 200 OK")), /no Pacbattle server/);
  await assert.rejects(stream([3, "tiny", 2, 2, Uint8Array.of(1)]), /wrong number of tiles/);
  await assert.rejects(stream([3, 5]), /no text/);
  await assert.rejects(stream(maze, [5, 1]), /before any keyframe/);
  await assert.rejects(stream(maze, [4, [key(21), 5]]), /out of bounds/);
  await assert.rejects(stream(maze, [4], [5, 1e9]), /delta is broken/);
  await assert.rejects(stream(maze, [4], [18, 0, 9, Uint8Array.of(0), 1, 1]), /cut short/);
});
