#!/usr/bin/env python3
"""A Pacbattle bot: it walks to the nearest food by a way that keeps clear of ghosts.

While it waits in a duel, it puts lures on the rival's next meal.
"""

import json
import sys
from collections import deque
from collections.abc import Iterator
from typing import Any

State = dict[str, Any]
Tile = tuple[int, int]

STEPS = {"up": (0, -1), "left": (-1, 0), "down": (0, 1), "right": (1, 0)}
CAUTION = 2  # stay more than this many steps from a ghost
LEAD = 8  # put a lure about this many tiles ahead of the hero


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


def choose(state: State) -> str:
    if state["you"]["kind"] != "hero":  # in ghosts mode, we take turns at being a ghost
        return first_move(state, tiles_of(state["heroes"], "normal"), "", set()) or "none"
    ghosts = tiles_of(state["ghosts"], "normal")
    danger = set(ghosts)
    for _ in range(CAUTION):
        danger |= {near for tile in danger for _, near in neighbours(state, tile)}
    prey = set() if state["fright_ending"] else tiles_of(state["ghosts"], "blue")
    return (
        (first_move(state, prey, "", danger) if prey else None)
        or first_move(state, set(), ".o", danger)
        or first_move(state, set(), ".o", ghosts)
        or "none"
    )


def choose_lure(state: State) -> dict[str, int] | None:
    """A dot that the hero may reach in two seconds, which is when a lure takes effect."""
    hero = state["heroes"][0] if state["heroes"] else None
    if not hero or not tiles_of(state["ghosts"], "normal") or state["lures"]:
        return None
    dx, dy = STEPS[hero["dir"]]
    aim_x, aim_y = hero["x"] + LEAD * dx, hero["y"] + LEAD * dy
    dots = [
        {"x": x, "y": y}
        for y, row in enumerate(state["maze"])
        for x, symbol in enumerate(row)
        if symbol in ".o"
    ]
    return min(dots, key=lambda dot: abs(dot["x"] - aim_x) + abs(dot["y"] - aim_y), default=None)


if __name__ == "__main__":
    for line in sys.stdin:
        state = json.loads(line)
        if state["you"]["kind"] == "lurer":
            print(json.dumps({"lure": choose_lure(state)}), flush=True)
        else:  # "lures" says that we want to be asked for them
            print(json.dumps({"move": choose(state), "lures": True}), flush=True)
