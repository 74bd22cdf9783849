"""Any position of any match can be set up again, asked about, played on and verified."""

from itertools import islice
from random import Random

import msgspec
import pytest

from games.engine import arena, consultation, referee, scripts
from games.engine.chance import SeededChance
from games.engine.errors import BadPosition
from games.engine.match_state import Source
from games.engine.messages import POSITION_FORMAT
from games.engine.records import build_record
from games.engine.verify import verify
from games.rules import all_games, find_game
from games.rules.shithead.actions import Flip
from tests.reasons.sampling import positions

GAMES = pytest.mark.parametrize("game", all_games().values(), ids=all_games())


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def sample(game, count):
    for match, step in islice(positions(game, "positions"), count):
        view = game.view(match.state, step.seat)
        yield match, view, as_json(game.positions().seen_in(view))


def choices_in(game, view):
    """A position does not say in which slots the blind cards lie."""
    return [type(each) if isinstance(each, Flip) else each for each in game.legal(view)]


@GAMES
def test_a_position_from_play_can_be_set_up_again_with_the_same_choices(game):
    for match, view, position in sample(game, 800):
        again = game.view(consultation.set_up(game, match.rules, match.players, position).state, 0)
        assert as_json(game.positions().seen_in(again)) == position
        assert choices_in(game, again) == choices_in(game, view)


@GAMES
def test_the_advice_on_a_position_is_that_of_the_match_it_came_from(game):
    coach = game.coach()
    for match, view, position in islice(sample(game, 150), 0, None, 15):
        again = game.view(consultation.set_up(game, match.rules, match.players, position).state, 0)
        before, after = ([a.win for a in coach.advise(each, Random(0))] for each in (view, again))
        assert after == pytest.approx(before, abs=0.08 if game.key == "shithead" else 1e-4)


def played_on(game, match, position, seed):
    chance, rng = SeededChance(seed), Random(seed)
    moves = [referee.start(game, match.rules, match.players, chance, POSITION_FORMAT, position)]
    while to_act := moves[-1].match_state.to_act:
        now = moves[-1].match_state
        action = game.bot(game.view(now.state, to_act[0]), "medium", rng)
        moves.append(referee.act(now, to_act[0], action, chance, Source.BOT))
    return moves


@GAMES
def test_a_match_from_a_position_keeps_its_cards_and_its_record_holds(game):
    for number, (match, _, position) in enumerate(islice(sample(game, 100), 0, None, 20)):
        seed = arena.seed_from(str(number))
        moves = played_on(game, match, position, seed)
        assert sorted(game.cards_in(moves[-1].match_state.state)) == sorted(game.cards_in(match.state))
        names, times = [""] * match.players, [""] * len(moves)
        steps = [move.step for move in moves]
        record = build_record(
            game,
            steps,
            seed=seed,
            preset="classic",
            names=names,
            times=times,
            chairs=[*range(match.players)],
            seating="given",
        )
        assert (record["format"], record["position"]) == (4, position)
        assert verify(game, as_json(record)).ok
        assert scripts.answer(as_json(record), find_game)["places"] == record["places"]
        assert not verify(game, as_json(record) | {"position": None}).ok


def shithead(own, *others, **middle):
    return {"players": [own, *(others or [{"hidden": 2}])], **middle}


@pytest.mark.parametrize(
    ("key", "rules", "position", "why"),
    [
        ("tenthousand", {}, {"scores": [0, 0], "rol": [1]}, "unknown field `rol`"),
        ("tenthousand", {}, {"scores": [0, 0], "roll": [7]}, "<= 6"),
        ("tenthousand", {}, {"scores": [120, 0]}, "steps of 50, so 120 is not possible"),
        ("tenthousand", {}, {"scores": [10_000, 0]}, "had your last turn already"),
        ("tenthousand", {"last_round": False}, {"scores": [0, 10_000]}, "ends as soon as someone has 10,000"),
        ("tenthousand", {"equal_turns": True}, {"scores": [0, 10_000], "starter": 0}, "the match is over"),
        (
            "tenthousand",
            {},
            {"scores": [0, 0], "turn_points": 100},
            "give the dice that you have just rolled",
        ),
        ("tenthousand", {}, {"scores": [0, 0], "roll": [1, 5]}, "A turn starts with six dice"),
        ("tenthousand", {}, {"scores": [0, 0], "roll": [1] * 7}, "only six dice"),
        ("tenthousand", {}, {"scores": [0, 0], "turn_points": 50, "roll": [2, 3]}, "2 3 is a bust"),
        (
            "tenthousand",
            {},
            {"scores": [0, 50], "offer": {"points": 50, "dice": 5}},
            "not allowed at this table",
        ),
        ("tenthousand", {}, {"scores": [0, 0], "left": [1]}, "at least one other player"),
        ("tenthousand", {}, {"scores": [0, 0], "closer": 2}, "numbered from 0 to 1"),
        ("mia", {}, {"lives": [7, 1]}, "more lives than 6"),
        ("mia", {}, {"lives": [0, 1, 1]}, "must still be in the match"),
        ("mia", {}, {"lives": [1, 1], "turns": [{"claim": 65}, {"claim": 54}]}, "Turn 2 .* match or beat 65"),
        ("mia", {}, {"lives": [1, 1], "turns": [{"claim": 45}]}, "Read the higher die first"),
        ("mia", {}, {"lives": [1, 1], "turns": [{"after": "pass"}]}, "Nothing has been claimed yet"),
        ("mia", {"uncover": True}, {"lives": [1, 1], "turns": [{"claim": 21}]}, "lifts the cup at once"),
        ("mia", {}, {"lives": [1, 1], "rolls": 1}, "say what they show"),
        ("mia", {}, {"lives": [1, 1], "rolls": 2}, "could not have rolled"),
        ("mia", {}, {"lives": [1, 1], "turns": [{"claim": 54}], "dice": 31}, "cannot have seen the dice"),
        ("shithead", {}, shithead({"hand": ["4C", "4c"]}), "4♣ is there too often"),
        ("shithead", {}, shithead({"hand": ["1C"]}), "is not a card"),
        ("shithead", {}, shithead({"hand": ["XB"]}), "no jokers"),
        (
            "shithead",
            {},
            shithead({"hand": ["4C"]}, {"hidden": 60}),
            "61 cards, and these rules have only 52",
        ),
        ("shithead", {}, shithead({"hidden": 1}), "list all of it"),
        ("shithead", {}, shithead({"hand": ["4C"]}, {}), "must still have cards"),
        ("shithead", {}, shithead({"face_up": ["4C"], "blind": 1}), "Blind cards are played last"),
        ("shithead", {}, shithead({"hand": ["4C"]}, stock=3), "While the stock lasts"),
        ("shithead", {}, shithead({"hand": ["4C"]}, pile=["3C", "10♥"]), "10♥ would have burnt the pile"),
        (
            "shithead",
            {"four_of_a_kind": "in_a_row"},
            shithead({"hand": ["4C"]}, pile=["3C", "3D", "3H", "3S"]),
            "Four cards of one rank would have burnt the pile",
        ),
        ("shithead", {}, shithead({"hand": ["4C"]}, pile=["3C"], threat=5), "makes no such threat"),
        ("shithead", {"swap": True}, shithead({"hand": ["4C"]}, swap=True), "as they were dealt"),
    ],
)
def test_an_impossible_position_gets_a_sentence_that_says_why(key, rules, position, why):
    game = find_game(key)
    seats = len(position.get("scores") or position.get("lives") or position["players"])
    with pytest.raises(BadPosition, match=why):
        consultation.set_up(game, game.read_rules(seats, "classic", rules), seats, position)


def test_the_unseen_dice_of_mia_are_a_lie_as_often_as_the_coach_says():
    game = find_game("mia")
    rules, asked = game.read_rules(2), {"lives": [3, 3], "turns": [{"claim": 65}]}
    view = game.view(consultation.set_up(game, rules, 2, asked).state, 0)
    drawn = [
        game.positions().with_secrets(rules, game.positions().read(asked), Random(n)) for n in range(300)
    ]
    lies = sum(view.ladder.index(each.unseen) < view.ladder.index(65) for each in drawn) / len(drawn)
    said = game.coach().figures_for_reason(view, *game.legal(view)[:2])["lie"]
    assert lies == pytest.approx(said, abs=0.08)
