"""Folders of submissions, for the tests of grading and of the sandbox."""

import csv
import sys
import textwrap

from needs import need_programs

BRIEF = ("--rounds", 1, "--turn-seconds", 2)
PYTHON = ("--python", sys.executable)


def steering(move):
    """The cheapest bot that plays a whole match. A shell would read each state byte by byte."""
    return f"#!/bin/sh\nexec stdbuf -oL sed c{move}\n"


def hand_in(rig, name, program, file=None):
    """Like an unpacked archive, it gives no program the right to run."""
    need_programs("bwrap")
    path = rig.folder / "class" / name / (file or ("bot" if program[:2] == "#!" else "bot.py"))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(program))
    return path


def start_grading(rig, *words, out="out", **how):
    words = ("--submissions", "class", "--out", out, "--matches", 1, *BRIEF, *PYTHON, *words)
    return rig.start("pacbattle-tool", "grade", *words, **how)


def table(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def grade(rig, *words, out="out", **how):
    """The rows of grades.csv, by submission."""
    assert start_grading(rig, *words, out=out, **how).status(within=600) == 0
    return {row["submission"]: row for row in table(rig.folder / out / "grades.csv")}
