"""What becomes of matches that were under way at a backup."""

import pytest
from django.utils import timezone

from games.matches.endings import settle
from games.matches.log import reader
from games.matches.presenters.frames import frame_for
from games.matches.setup import seating
from games.matches.setup.terms import Terms
from games.notifications.models import Delivery
from games.operations.backups.live_matches import assume_played_on
from games.ratings.models import Result
from tests.support.cast import forfeited_match, play_on, start_match
from tests.support.processes import wait_until
from tests.support.sites import EmbeddedSite, ProductionSite, Site


def restored(snapshot, abort=False):
    assume_played_on(abort=abort)
    return frame_for(reader.load(snapshot.header.id), None)


@pytest.fixture
def live(host, visitor):
    return start_match(host, visitor, game="mia", ranked=True)


def test_a_match_from_a_backup_carries_on_unrated(live, host, visitor):
    earlier = forfeited_match(host, visitor)
    frame = restored(live)
    assert (frame.status, frame.ranked, frame.restored) == ("playing", False, True)
    play_on(live)
    settle()
    assert set(Result.objects.exclude(rating_after=None).values_list("match", flat=True)) == {earlier}


def test_an_open_table_gets_a_seed_that_nobody_has_seen(host):
    table = seating.open_table(Terms("mia"), [host, None], host=host)
    frame = restored(table, abort=True)
    assert frame.commitment != table.header.commitment
    assert (frame.status, frame.restored) == ("open", False)


def test_pushes_and_mails_that_the_site_went_on_to_send_are_dropped(live, host):
    host.notifications.create(key="any").deliveries.create(service="mail", due_at=timezone.now())
    restored(live)
    assert not Delivery.objects.exists()


def test_the_host_may_abort_them_instead(live):
    frame = restored(live, abort=True)
    assert frame.status == "aborted"
    assert "restored from a backup" in frame.reason_text


def rated_match(site):
    """Returns its id."""
    return site.python("""
        from tests.support.cast import person, start_match
        result = start_match(person("ale"), person("stout"), game="mia", ranked=True, clock=3600).header.id
    """)


def is_rated(site, match_id):
    frame = site.player().frame(match_id)
    assert (frame["status"], frame["restored"]) == ("playing", not frame["ranked"])
    return frame["ranked"]


@pytest.mark.long
def test_a_stopped_sites_backup_revives_no_rated_match(start, tmp_path):
    with Site() as stopped:
        match_id = rated_match(stopped.migrated())
        stopped.taproom("backup", tmp_path / "plain")
        stopped.taproom("backup", "--moving", tmp_path / "moving")
    assert not is_rated(start(EmbeddedSite(restore=tmp_path / "plain")), match_id)
    with Site() as third:
        assert "are aborted" in third.taproom("restore", "--abort-live", tmp_path / "moving").stdout
        reason = third.python("from games.matches.models import Match; result = Match.objects.get().reason")
    assert reason == "restored"


@pytest.mark.long
@pytest.mark.parametrize(
    "kind", [EmbeddedSite, lambda: ProductionSite(webs=1)], ids=["embedded", "production"]
)
def test_a_move_keeps_matches_rated_and_closes_the_old_copy_until_it_is_reopened(start, kind, tmp_path):
    old = start(kind())
    match_id = rated_match(old)
    assert "Stop it" in old.taproom("backup", "--moving", tmp_path / "moving", check=False).stderr
    assert not list(tmp_path.iterdir())
    for process in old.processes:
        process.kill()
    assert "Cannot write" in old.taproom("backup", "--moving", tmp_path / "no/folder", check=False).stderr
    assert "nothing has changed" in old.taproom("reopen").stdout

    old.taproom("backup", "--moving", tmp_path / "moving")
    assert is_rated(start(EmbeddedSite(restore=tmp_path / "moving")), match_id)
    for process in (each for each in old.processes if each.log.stem.startswith(("web", "beat"))):
        process.start(wait=False)
        wait_until(lambda process=process: not process.running, "the old copy to give up")
        assert "run `taproom reopen`" in process.output

    old.taproom("reopen")
    old.webs[0].start()
    assert not is_rated(old, match_id)
