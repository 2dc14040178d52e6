"""`meson test --suite e2e` runs these. For a few: pytest tests/e2e --build build -k WORD."""

from pathlib import Path

import pytest

pytest.register_assert_rewrite("rig", "windows")

from rig import Rig  # noqa: E402
from windows import Desk  # noqa: E402


def pytest_addoption(parser):
    parser.addoption("--build", default="build", help="the folder that meson built into")


def uses_a_browser(module):
    homes = {getattr(value, "__module__", None) for value in vars(module).values()}
    return bool(homes & {"browser", "other_browsers"})


def pytest_itemcollected(item):
    if uses_a_browser(item.module):
        item.add_marker("browser")
    if "desk" in item.fixturenames:
        item.add_marker("window")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slow ones start first. xdist deals tests out in pairs, so each gets a quick partner."""
    slow = [item for item in items if item.get_closest_marker("slow")]
    items[:] = [item for item in items if item not in slow]
    for place, item in enumerate(slow):
        items.insert(2 * place, item)


@pytest.fixture
def rig(request, tmp_path):
    rig = Rig(Path(request.config.getoption("build")).resolve(), tmp_path)
    yield rig
    faults = rig.close()
    print(rig.transcript())  # shown only if the test fails
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


@pytest.fixture
def server(rig):
    return rig.server()


@pytest.fixture
def desk(rig):
    desk = Desk(rig)
    yield desk
    desk.close()
