"""The window's own library, and the files that it opens."""

import pytest
from rig import SHORT


def kept(rig, ending):
    return list(rig.folder.glob(f"**/library/*.{ending}"))


@pytest.mark.slow
def test_a_finished_game_is_kept_and_its_replay_opens_offline(rig, desk, server):
    ada = desk.open("Ada", server.address, "--bot", "easy", *SHORT)
    result = ada.result()
    ada.close()
    assert ada.process.status() == 0
    server.signal(15)
    assert server.status() == 0
    assert len(kept(rig, "result")) == 1
    (replay,) = kept(rig, "replay")
    verified = rig.start("pacbattle-tool", "replay", "verify", replay)
    assert verified.result() == result

    again = desk.open("Ada", replay)
    again.shows("replay")
    again.process.until(lambda: again.colours() > 20, "a picture")
    again.tap("Escape")
    again.shows("menu")

    whole = replay.read_bytes()
    damaged = rig.folder / "damaged.replay"
    for content, words in (
        (whole[:-9], "cut short"),
        (whole[:99] + bytes([whole[99] ^ 1]) + whole[100:], "altered or damaged"),
        (b"Dear diary", "not a Pacbattle replay"),
    ):
        damaged.write_bytes(content)
        desk.open("Ada", damaged).process.fails(words)
        assert damaged.read_bytes() == content


def test_a_teachers_quiz_opens_and_a_bad_row_is_named(rig, desk):
    sheet = rig.folder / "week 3.csv"
    rows = "Question;A;B;C;D;Answer\r\nWhat is 7 times 8?;54;56;58;64;B\r\n"
    sheet.write_bytes(rows.encode("utf-8-sig"))
    desk.open("Ada", "--quiz", sheet).shows("quiz")
    sheet.write_text(rows + "And 6 times 7?;40;41;42;43;E\n")
    desk.open("Ada", "--quiz", sheet).process.fails("line 3")
