"""The project keeps its layers, and the check notices each way of breaking them."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from layers import PURE, include_faults, layer_of, symbol_faults

ROOT = Path(__file__).resolve().parents[2]


def test_each_layer_includes_only_those_before_it():
    assert list(include_faults(ROOT)) == []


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
        ("client/core/a.c", '"os/b.h"'),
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


def library(root, layer, text):
    folder = plant(root, f"{layer}/a.c", text).parent
    subprocess.run(["cc", "-w", "-fno-builtin", "-c", "a.c"], cwd=folder, check=True)
    subprocess.run(["ar", "rc", "lib.a", "a.o"], cwd=folder, check=True)
    return folder / "lib.a"


def test_planted_imports_are_found(tmp_path):
    banned = "uv_run SDL_Init sqlite3_open SSL_new clock_gettime time rand fopen printf socket"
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
