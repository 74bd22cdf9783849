"""A friends' table on a real site that is killed, and that is restored from a backup."""

import pytest

from tests.nights.evenings import MIA
from tests.support.sites import EmbeddedSite


def evening(ann, ben, cat, path):
    """Yield after each tap. The countdown gets back the time for which the site is down."""
    for player in (ben, cat):
        yield player.post(f"{path}join/")
    yield ben.post(f"{path}forfeit/", text="sings")
    for number, leavers in enumerate([(ben, cat), (ann, cat)], 1):
        yield (asked := ann.post(f"{path}next/", round=number))
        [match_id] = asked.json()["tables"]
        for player in (ann, ben, cat):
            yield player.post(f"matches/{match_id}/join/")
        for player in leavers:
            yield player.post(f"matches/{match_id}/resign/")
    yield cat.post(f"{path}club/", name="The Regulars")


@pytest.mark.long
def test_an_evening_survives_a_kill_after_every_tap_and_then_a_backup(tmp_path):
    with EmbeddedSite() as site:
        ann, ben, cat = players = [site.guest() for _ in range(3)]
        opened = ann.post("nights/", one_table=True, rounds=[MIA], clock=900).json()
        path = f"nights/{opened['id']}/"
        for answer in evening(*players, path):
            answer.raise_for_status()
            site.web.kill()
            site.web.start()
        before = ann.get(path).json()
        tally = {row["username"]: (row["wins"], row["losses"]) for row in before["standings"]}
        assert tally == {ann.username: (1, 1), ben.username: (1, 1), cat.username: (0, 0)}
        site.taproom("rebuild")
        site.taproom("backup", tmp_path / "evening.gz")
    with EmbeddedSite(restore=tmp_path / "evening.gz") as site:
        ann = site.player(ann.token)
        assert ann.get(path).json() | {"moments": []} == before | {"moments": []}
        assert ann.get(f"codes/{opened['code']}/").json()["night"] == opened["id"]
        assert ann.get(f"{path}chat/").json()["forfeit"] == "sings"
        assert ann.post(f"{path}next/", round=3).json()["in_play"]
