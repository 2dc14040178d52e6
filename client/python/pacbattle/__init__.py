"""Pacbattle's own rules, for learning and for search.

Importing this registers a Gymnasium environment for each mode, such as `Pacbattle/Arcade-v0`.
"""

import gymnasium

from pacbattle.bot import annotate, run_bot
from pacbattle.env import PacbattleEnv, PacbattleVectorEnv
from pacbattle.game import MODES, Action, Game
from pacbattle.observations import FAR, Column, Look, Plane, Status

__all__ = [
    "FAR",
    "MODES",
    "Action",
    "Column",
    "Game",
    "Look",
    "PacbattleEnv",
    "PacbattleVectorEnv",
    "Plane",
    "Status",
    "annotate",
    "run_bot",
]

for _mode in MODES:
    gymnasium.register(
        f"Pacbattle/{_mode.title()}-v0",
        entry_point="pacbattle.env:PacbattleEnv",
        vector_entry_point="pacbattle.env:PacbattleVectorEnv",
        kwargs={"mode": _mode},
    )
