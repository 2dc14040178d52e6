"""The project keeps its layers, and the check notices each way of breaking them."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from layers import (
    ABOVE_ROOMS,
    PURE,
    ROOMS,
    circle_faults,
    include_faults,
    layer_of,
    module_graph,
    symbol_faults,
    upward_faults,
)

ROOT = Path(__file__).resolve().parents[2]


def test_each_layer_includes_only_those_before_it():
    assert list(include_faults(ROOT)) == []


def test_no_more_than_four_modules_include_each_other_in_a_circle():
    assert list(circle_faults(module_graph(ROOT))) == []


def test_no_room_depends_on_what_is_above_it():
    graph = module_graph(ROOT)
    for folder in (ROOMS, *ABOVE_ROOMS):
        assert any(module.is_relative_to(folder) for module in graph), f"{folder} has moved"
    assert list(upward_faults(graph)) == []


def test_each_library_imports_only_what_it_may():
    build = Path(os.environ["PACBATTLE_BUILD"])
    targets = json.loads((build / "meson-info/intro-targets.json").read_text())
    paths = [Path(each["filename"][0]) for each in targets if each["type"] == "static library"]
    libraries = [(layer, path) for path in paths if (layer := layer_of(path.relative_to(build)))]
    assert set(PURE) <= {layer for layer, _ in libraries}
    assert list(symbol_faults(libraries)) == []


def test_quickstart_knows_every_library_that_the_build_asks_for():
    probes = re.findall(r"library:(\S+)", (ROOT / "deploy/packages.txt").read_text())
    known = {"threads", *"|".join(probes).split("|")}
    scripts = [ROOT / "meson.build"]
    for top in ("common", "protocol", "server", "client", "tests"):
        scripts += (ROOT / top).rglob("meson.build")
    text = "".join(script.read_text() for script in scripts)
    asked = set(re.findall(r"\bdependency\(\s*'([^']+)'", text))
    assert "libuv" in asked
    assert asked - known == set(), "add these to deploy/packages.txt"


def plant(root, name, text):
    path = root / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    "source, header",
    [
        ("common/sim/a.c", '"match/b.h"'),
        ("common/sim/a.h", '"../match/b.h"'),
        ("common/sim/a.c", "<match/b.h>"),
        ("client/core/a.c", '"server/core/b.h"'),
        ("client/core/a.c", '"platform/b.h"'),
        ("client/render/a.c", "<SDL.h>"),
        ("protocol/a.c", "<jansson.h>"),
        ("client/core/a.c", "<uv.h>"),
        ("protocol/a.c", "<time.h>"),
    ],
)
def test_a_planted_include_is_found(tmp_path, source, header):
    for folder in ("common/match", "common/platform", "server/core"):
        plant(tmp_path, f"{folder}/b.h", "")
    plant(tmp_path, source, f"#include <stdint.h>\n#include {header}\n")
    assert list(include_faults(tmp_path)) == [f"{source} includes {header[1:-1]}"]


def test_a_folder_that_is_in_no_layer_is_found(tmp_path):
    plant(tmp_path, "common/new/a.c", "")
    assert list(include_faults(tmp_path)) == [
        "common/new/a.c is in no layer of tests/layering/layers.py"
    ]


@pytest.mark.parametrize("size, faults", [(4, 0), (5, 1)])
def test_a_planted_circle_of_over_four_modules_is_found(tmp_path, size, faults):
    """Only the .c files include the next, so it takes counting each with its .h to see it."""
    for number in range(size):
        plant(tmp_path, f"protocol/m{number}.h", "")
        plant(tmp_path, f"protocol/m{number}.c", f'#include "protocol/m{(number + 1) % size}.h"')
    plant(tmp_path, "protocol/outside.c", '#include "protocol/m0.h"')
    found = list(circle_faults(module_graph(tmp_path)))
    assert len(found) == faults
    assert all(fault.startswith("5 modules") and "outside" not in fault for fault in found)


def test_a_planted_room_that_calls_upward_is_found_even_through_another_module(tmp_path):
    plant(tmp_path, "server/core/lobby/lobby.h", '#include "server/core/room/quiet.h"')
    plant(tmp_path, "server/core/room/quiet.h", "")
    plant(tmp_path, "server/core/between.h", "")
    plant(tmp_path, "server/core/between.c", '#include "server/core/lobby/lobby.h"')
    plant(tmp_path, "server/core/room/loud.c", '#include "server/core/between.h"')
    assert list(upward_faults(module_graph(tmp_path))) == [
        "server/core/room/loud depends on server/core/lobby/lobby"
    ]


def library(root, layer, text):
    folder = plant(root, f"{layer}/a.c", text).parent
    subprocess.run(["cc", "-w", "-fno-builtin", "-c", "a.c"], cwd=folder, check=True)
    subprocess.run(["ar", "rc", "lib.a", "a.o"], cwd=folder, check=True)
    return folder / "lib.a"


def test_planted_imports_are_found(tmp_path):
    banned = "uv_run SDL_Init sqlite3_open SSL_new clock_gettime time rand fopen printf socket cos"
    names = [*banned.split(), "later", "earlier", "strlen"]
    calls = "".join(f"void {name}(void); void call_{name}(void) {{ {name}(); }}" for name in names)
    libraries = {
        "common/base": library(tmp_path, "common/base", "void earlier(void) {}"),
        "server/core": library(tmp_path, "server/core", calls),
        "common/platform": library(tmp_path, "common/platform", "void later(void) {}"),
    }
    assert set(symbol_faults(libraries.items())) == {
        "server/core/a.o uses later of common/platform",
        *(f"server/core/a.o imports {name}" for name in banned.split()),
    }
