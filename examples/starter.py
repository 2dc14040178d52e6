#!/usr/bin/env python3
"""A Pacbattle bot: it walks to the nearest food by a way that keeps clear of ghosts."""

import json
import sys
from collections import deque
from collections.abc import Iterator
from typing import Any

State = dict[str, Any]
Tile = tuple[int, int]

STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
CAUTION = 2  # stay more than this many steps from a ghost


def neighbours(state: State, tile: Tile) -> Iterator[tuple[str, Tile]]:
    maze = state["maze"]
    for move, (dx, dy) in STEPS.items():
        x, y = tile[0] + dx, tile[1] + dy
        wrapped_x, wrapped_y = x % len(maze[0]), y % len(maze)
        if maze[wrapped_y][wrapped_x] != "#" and (
            state["tunnels"] or (x, y) == (wrapped_x, wrapped_y)
        ):
            yield move, (wrapped_x, wrapped_y)


def tiles_of(actors: list[State], look: str) -> set[Tile]:
    return {(actor["x"], actor["y"]) for actor in actors if actor["look"] == look}


def first_move(state: State, prey: set[Tile], food: str, danger: set[Tile]) -> str | None:
    """The first move of the shortest way to prey or food: a breadth-first search."""
    start = (state["from"]["x"], state["from"]["y"])
    queue = deque(step for step in neighbours(state, start) if step[0] in state["legal"])
    seen = danger | {start}
    while queue:
        move, (x, y) = queue.popleft()
        if (x, y) not in seen:
            if (x, y) in prey or state["maze"][y][x] in food:
                return move
            seen.add((x, y))
            queue.extend((move, tile) for _, tile in neighbours(state, (x, y)))
    return None


def danger_of(state: State) -> set[Tile]:
    danger = tiles_of(state["ghosts"], "normal")
    for _ in range(CAUTION):
        danger |= {near for tile in danger for _, near in neighbours(state, tile)}
    return danger


def choose(state: State) -> str:
    if state["you"]["kind"] != "hero":  # in ghosts mode, we take turns at being a ghost
        return first_move(state, tiles_of(state["heroes"], "normal"), "", set()) or "none"
    ghosts, danger = tiles_of(state["ghosts"], "normal"), danger_of(state)
    prey = set() if state["fright_ending"] else tiles_of(state["ghosts"], "blue")
    return (
        (first_move(state, prey, "", danger) if prey else None)
        or first_move(state, set(), ".o", danger)
        or first_move(state, set(), ".o", ghosts)
        or "none"
    )


if __name__ == "__main__":
    for line in sys.stdin:
        now = json.loads(line)
        if "result" in now:  # the last state: a bot that learns would save here
            break
        move = choose(now)  # the replay shows the marks and the note
        marks = sorted(danger_of(now))[:128] if now["you"]["kind"] == "hero" else []
        note = f"going {move}; ghosts: {now['ghost_mode'] or 'hunting'}"
        print(json.dumps({"move": move, "marks": marks, "note": note}), flush=True)
