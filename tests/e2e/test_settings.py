"""The window's settings, from one run to the next."""

from pathlib import Path


def settings_file(rig):
    return Path(rig.environment("Ada")["XDG_CONFIG_HOME"]) / "pacbattle" / "settings"


def turn_the_effects_up(window):
    window.shows("menu")
    for key in ("Up", "Return", "Up", "Return"):
        window.tap(key)
    window.shows("settings")
    window.tap("Right")
    window.go("Escape", to="more")
    window.close()


def test_a_change_survives_a_restart_and_the_command_line_does_not(rig, desk):
    for volume in (8, 9):
        turn_the_effects_up(desk.open("Ada", "--mute"))
        lines = settings_file(rig).read_text().splitlines()
        assert f"effects-volume = {volume}" in lines
        assert {"muted = no", "name =", "window-width = 0"} <= set(lines)


def test_a_damaged_file_is_reported_and_left_alone(rig, desk):
    damaged = b"pacbattle settings, version 1\r\n\r\neffects-volume = loud\r\n"
    path = settings_file(rig)
    path.parent.mkdir(parents=True)
    path.write_bytes(damaged)
    window = desk.open("Ada")
    window.process.says("line 3 of")
    turn_the_effects_up(window)
    window.process.says("the change is not saved")
    assert path.read_bytes() == damaged
