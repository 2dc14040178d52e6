"""These test the package that is installed: pip install . && pytest tests/python --build build"""

import importlib.util
import sys
from pathlib import Path

import pytest

sys.path.insert(0, str(Path(__file__).parents[1] / "e2e"))
pytest.register_assert_rewrite("rig")

from needs import missing  # noqa: E402
from rig import Rig  # noqa: E402


class Unavailable(pytest.Module):
    def collect(self):
        missing("the package pacbattle, or Gymnasium,")


def pytest_pycollect_makemodule(module_path, parent):
    if not all(map(importlib.util.find_spec, ("gymnasium", "pacbattle"))):
        return Unavailable.from_parent(parent, path=module_path)
    return None


def pytest_addoption(parser):
    parser.addoption("--build", default="build", help="the folder that meson built into")


@pytest.fixture
def rig(request, tmp_path):
    rig = Rig(Path(request.config.getoption("build")).resolve(), tmp_path)
    yield rig
    faults = rig.close()
    print(rig.transcript())  # shown only if the test fails
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)
