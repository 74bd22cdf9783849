"""A scorecard on a real site that is killed, and that is moved to the other database with a backup."""

import pytest

from tests.support.sites import EmbeddedSite, ProductionSite


@pytest.mark.long
def test_a_scorecard_survives_a_kill_after_every_entry_and_then_a_backup(start, postgres, tmp_path):
    first = start(EmbeddedSite())
    ann = first.guest()
    rounds = [{"game": "tenthousand", "rules": {"target": 1000}, "real": True}]
    table = ann.post("nights/", one_table=True, rounds=rounds, players=["Gran"], start=True).json()
    path = f"scorecards/{table['my_match']}/"
    for seq, entry in enumerate([{"points": 350}, {"points": 50}, {"undo": True}, {"points": 1000}]):
        ann.post(f"{path}entries/", seq=seq, **entry).raise_for_status()
        first.web.kill()
        first.web.start()
    before = ann.get(path).json()
    assert before["scores"] == [350, 1000]
    first.taproom("backup", tmp_path / "pad.gz")

    second = start(ProductionSite(2, postgres, restore=tmp_path / "pad.gz"))
    ann = second.player(ann.token)
    assert ann.get(path).json() == before
    screen = second.player().socket(path=f"/ws/nights/{table['id']}/")
    assert ann.post(f"{path}entries/", seq=4, points=0).json()["places"] == [2, 1]
    assert screen.message("scorecard_changed")["seq"] == 5
    leader = ann.get(f"nights/{table['id']}/").json()["standings"][0]
    assert (leader["name"], leader["points"], leader["managed_by"]) == ("Gran", 12, before["players"][0])
    second.taproom("rebuild", "--check")
