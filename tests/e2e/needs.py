"""Programs that a test cannot do without. Elsewhere it skips, but CI installs them all, so there a
missing one is a fault."""

import os
import shutil

import pytest


def missing(what):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing")


def find_program(*names):
    """The path of the first of these that is installed."""
    for name in names:
        if path := shutil.which(name) or shutil.which(name, path="/usr/sbin"):
            return path
    return missing(names[0])


def need_programs(*names):
    for name in names:
        find_program(name)


def need_built(rig, program):
    if not rig.programs[program].exists():
        missing(program)
