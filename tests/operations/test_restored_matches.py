"""What becomes of matches that were under way at a backup."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.calls.models import Delivery
from games.matches import reader, seating
from games.matches.frames import frame_for
from games.matches.models import Heartbeat
from games.operations.backups.archive import Header
from games.operations.backups.live_matches import settle_live_matches
from games.ratings.models import Result
from games.ratings.settling import settle_finished
from tests.support.cast import forfeited_match, play_on, start_match
from tests.support.sites import EmbeddedSite, ProductionSite, Site


def restored(snapshot, during_play, abort=False):
    settle_live_matches(Header(1, timezone.now(), [], "", during_play), abort=abort)
    return frame_for(reader.load(snapshot.header.id), None)


@pytest.fixture
def live(host, visitor):
    return start_match(host, visitor, game="mia", ranked=True)


def test_a_match_from_a_backup_taken_during_play_carries_on_unrated(live, host, visitor):
    earlier = forfeited_match(host, visitor)
    frame = restored(live, during_play=True)
    assert (frame.status, frame.ranked, frame.restored) == ("playing", False, True)
    play_on(live)
    settle_finished()
    assert set(Result.objects.exclude(rating_after=None).values_list("match", flat=True)) == {earlier}


def test_an_open_table_gets_a_seed_that_nobody_has_seen(host):
    table = seating.open_table(seating.Terms("mia"), [host, None], host=host)
    assert restored(table, during_play=False).commitment == table.header.commitment
    frame = restored(table, during_play=True, abort=True)
    assert frame.commitment != table.header.commitment
    assert (frame.status, frame.restored) == ("open", False)


def test_pushes_and_mails_that_the_site_went_on_to_send_are_dropped(live, host):
    host.notifications.create(key="any").deliveries.create(service="mail", due_at=timezone.now())
    for during_play, left in ((False, 1), (True, 0)):
        restored(live, during_play)
        assert Delivery.objects.count() == left


def test_a_stopped_sites_match_is_untouched(live):
    assert restored(live, during_play=False) == frame_for(live, None)


def test_the_host_may_abort_them_instead(live):
    frame = restored(live, during_play=True, abort=True)
    assert frame.status == "aborted"
    assert "restored from a backup" in frame.reason_text


@pytest.mark.parametrize(("silence", "ranked"), [(1, False), (10, True)])
def test_a_backup_of_the_first_release_is_judged_by_its_heartbeats(live, silence, ranked):
    Heartbeat.objects.create(name="web", role="web", beat_at=timezone.now() - timedelta(seconds=silence))
    assert restored(live, during_play=None).ranked == ranked


@pytest.mark.long
@pytest.mark.parametrize(
    "kind", [EmbeddedSite, lambda: ProductionSite(webs=1)], ids=["embedded", "production"]
)
def test_a_real_backup_knows_whether_the_site_was_running(start, kind, tmp_path):
    site = start(kind())
    player = site.guest()
    match_id = player.open_table("mia", clock=3600)["id"]
    site.taproom("backup", tmp_path / "running")
    site.webs[0].kill()
    site.taproom("backup", tmp_path / "stopped")
    for name, flagged in (("running", True), ("stopped", False)):
        assert start(EmbeddedSite(restore=tmp_path / name)).player().frame(match_id)["restored"] == flagged
    with Site() as third:
        assert "are aborted" in third.taproom("restore", "--abort-live", tmp_path / "running").stdout
        assert (
            third.python("from games.matches.models import Match; result = Match.objects.get().reason")
            == "restored"
        )
