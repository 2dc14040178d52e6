#!/usr/bin/env python3
"""A Pacbattle bot for duels: it steers as starter.py does, and puts lures on the rival's way."""

import json
import sys

from starter import STEPS, State, choose, tiles_of

LEAD = 8  # put a lure about this many tiles ahead of the hero


def choose_lure(state: State) -> dict[str, int] | None:
    """A dot that the hero may reach in two seconds, which is when a lure takes effect."""
    if not state["heroes"] or not tiles_of(state["ghosts"], "normal") or state["lures"]:
        return None
    hero = state["heroes"][0]
    dx, dy = STEPS[hero["dir"]]
    aim_x, aim_y = hero["x"] + LEAD * dx, hero["y"] + LEAD * dy
    dots = [
        {"x": x, "y": y}
        for y, row in enumerate(state["maze"])
        for x, symbol in enumerate(row)
        if symbol in ".o"
    ]
    dots.sort(key=lambda dot: int(abs(dot["x"] - aim_x) + abs(dot["y"] - aim_y)))
    return dots[0] if dots else None


for line in sys.stdin:
    state = json.loads(line)
    if "result" in state:
        break
    if state["you"]["kind"] == "lurer":
        print(json.dumps({"lure": choose_lure(state)}), flush=True)
    else:  # "lures" says that we want to be asked for them
        print(json.dumps({"move": choose(state), "lures": True}), flush=True)
