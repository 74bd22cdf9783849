import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from games.matches.endings import settle
from games.matches.models import Match, Seat, Step
from games.ratings.models import Result
from tests.support.cast import play_on, start_match


def projections():
    return [
        list(
            Match.objects.order_by("pk").values("status", "seq", "ended_at", "reason", "wake_at", "wake_for")
        ),
        list(Seat.objects.order_by("pk").values()),
        list(Result.objects.order_by("user", "match").values("place", "rating_after")),
    ]


@pytest.fixture
def matches(host, visitor):
    finished = play_on(start_match(host, visitor, game="mia", ranked=True))
    settle()
    return {"finished": finished.header.id, "live": play_on(start_match(host, visitor), 3).header.id}


def test_a_sound_site_has_no_differences(matches, capsys):
    call_command("rebuild", "--check")
    assert capsys.readouterr().out == "Everything agrees with the log. Matches replayed: 2.\n"


@pytest.mark.parametrize(
    ("model", "match", "damage"),
    [
        (Match, "finished", {"status": "playing"}),
        (Match, "finished", {"ended_at": None}),
        (Match, "finished", {"seq": 1}),
        (Match, "live", {"seq": 99}),
        (Match, "live", {"status": "aborted"}),
        (Match, "live", {"wake_at": None}),
        (Seat, "finished", {"place": 7}),
        (Seat, "finished", {"forfeit": "resigned"}),
        (Result, "finished", {"rating_after": 9000}),
    ],
)
def test_a_damaged_projection_is_reported_and_then_put_right(matches, capsys, model, match, damage):
    sound = projections()
    model.objects.filter(**{"pk" if model is Match else "match": matches[match]}).update(**damage)
    damaged = projections()
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("rebuild", "--check")
    assert next(iter(damage)) in capsys.readouterr().out
    assert projections() == damaged != sound
    call_command("rebuild")
    assert projections() == sound


def test_a_log_that_does_not_replay_is_named_and_the_rest_are_still_rebuilt(matches, capsys):
    nonsense = Step(match_id=matches["live"], seq=5, source="bot", events=[{"type": "?"}], at=timezone.now())
    Step.objects.bulk_create([nonsense])
    Seat.objects.filter(match=matches["finished"]).update(place=7)
    with pytest.raises(CommandError, match="Logs that do not replay: 1"):
        call_command("rebuild")
    assert f"Match {matches['live']}: its log does not replay" in capsys.readouterr().out
    assert not Seat.objects.filter(place=7).exists()
