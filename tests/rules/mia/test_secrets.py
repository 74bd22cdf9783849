"""Who knows the dice."""

import pytest

from games.engine import observation
from games.engine.contract import Reveal
from games.rules.mia.game import GAME
from tests.rules.mia.notation import play


def who_knows(match):
    return [viewer for viewer in (*range(match.match_state.players), None) if match.view(viewer).dice]


def test_a_roll_is_known_to_its_roller_alone_until_somebody_rolls_again():
    match = play("roll 54", lives="6 6 6")
    assert who_knows(match) == [0]
    assert who_knows(match.then("say 31, pass, pass")) == [0]
    assert who_knows(match.then("say 32, roll 66")) == [1]


def test_raising_on_anothers_dice_does_not_show_them():
    assert who_knows(play("roll 54, say 54, roll 66, say 54, say 61")) == [1]


def test_without_looking_only_the_opening_roll_is_seen_even_by_the_opener():
    match = play("roll 54", look=False)
    assert who_knows(match) == [0]
    assert who_knows(match.then("say 31, roll 66")) == []
    assert who_knows(match.then("say 32, roll 65")) == []
    assert who_knows(match.then("say 41, call, roll 31")) == [0]


@pytest.mark.parametrize(
    ("moves", "viewers", "options"),
    [
        ("roll {}, say 61, pass", (1, 2, None), {}),
        ("roll {}, say 21, concede, roll 54", (1, 2, None), {"concede": True}),
        ("roll {}, say 61, roll 65, say 62, call", (1, 2, None), {}),
        ("roll 54, say 54, roll {}, say 61", (0, 1, 2, None), {"look": False}),
    ],
)
def test_matches_that_differ_only_in_unseen_dice_look_the_same(moves, viewers, options):
    lie, truth = (play(moves.format(dice), "6 6 6", **options) for dice in ("31", "21"))
    for viewer in viewers:
        assert lie.view(viewer) == truth.view(viewer)
        assert GAME.legal(lie.view(viewer)) == GAME.legal(truth.view(viewer))
        assert observation.observe(GAME, lie.events, viewer) == observation.observe(
            GAME, truth.events, viewer
        )
    assert observation.observe(GAME, lie.events, Reveal.ALL) != observation.observe(
        GAME, truth.events, Reveal.ALL
    )


def test_a_lifted_cup_stays_in_everyones_view_through_the_next_round():
    last = play("roll 35, say 61, call, roll 66, say 31").view(None).last
    assert (last.claim, last.dice, last.loser) == (61, (3, 5), 0)


def test_a_replay_with_everything_revealed_shows_even_a_blind_roll():
    assert play("roll 54, say 54, roll 62", look=False).view(Reveal.ALL).dice == (6, 2)
