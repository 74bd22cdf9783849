import pytest

from games.engine.cards import PACK
from games.engine.errors import EngineError
from games.engine.scripts import answer
from games.rules import find_game
from tests.engine.race import Race

ROLL, CALL = {"seat": 0, "type": "roll"}, {"seat": 1, "type": "call"}
BLUFF = {"seat": 0, "type": "announce", "value": 65}
MIA = {"game": "mia", "rules": {"lives": 1}, "players": 2, "dice": [3, 1], "actions": [ROLL, BLUFF, CALL]}
SHITHEAD = {
    "game": "shithead",
    "players": 2,
    "rules": {"opening": "any"},
    "deck": list(PACK[26:] + PACK[:26]),
}


def ask(script, number=1, **changes):
    return answer(script | changes, find_game, number)


def test_the_answer_describes_the_table_at_the_end():
    assert ask(MIA) == {"accepted": 3, "refused": False, "to_act": [], "places": [2, 1], "lives": [0, 1]}


def test_unknown_keys_nulls_spare_dice_and_letter_case_change_nothing():
    actions = [{"Seat": 0, "Type": "Roll", "note": 1}, BLUFF, CALL]
    typed = {"GAME": "Mia", "Rules": {"lives": 1}, "preset": None, "players": 2, "pub": "The Swan"}
    assert ask(typed, dice=[3, 1, 6], actions=actions) == ask(MIA)


@pytest.mark.parametrize(
    "refused",
    [
        CALL,
        BLUFF | {"value": 99},
        BLUFF | {"value": "high"},
        {"seat": 0, "type": "fly"},
        {"seat": 0, "type": "\ud800"},
        {"seat": 0},
        {"seat": -1, "type": "resign"},
        {"seat": 2, "type": "roll"},
    ],
)
def test_play_stops_at_the_first_refused_action(refused):
    reply = ask(MIA, actions=[ROLL, refused, BLUFF, "never read"])
    assert (reply["accepted"], reply["refused"], reply["to_act"], reply["places"]) == (1, True, [0], None)
    assert reply["reason"]


def test_a_resignation_ends_a_match_of_two():
    assert ask(MIA, actions=[{"seat": 1, "type": "resign"}])["places"] == [1, 2]


@pytest.mark.parametrize("ten", ["TH", "th", "10h", "10♥", " Th "])
def test_cards_are_read_as_people_type_them(ten):
    deck = [ten if card == "TH" else card.lower() for card in SHITHEAD["deck"]]
    clean = ask(SHITHEAD, actions=[{"seat": 0, "type": "play", "cards": ["TH"]}])
    assert clean["accepted"] == 1
    assert ask(SHITHEAD, deck=deck, actions=[{"seat": 0, "type": "play", "cards": [ten]}]) == clean


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (MIA | {"game": "chess"}, "no game 'chess'"),
        (MIA | {"game": None}, "`game`"),
        (MIA | {"players": "two"}, "`players`"),
        (MIA | {"players": 10**30}, "2 to 8 players"),
        (MIA | {"rules": {"lives": 7}}, "'lives'"),
        (MIA | {"dice": [3]}, "Too few dice.*action 1"),
        (MIA | {"dice": [3, 7]}, "Die 2 is 7"),
        (MIA | {"dice": [True, 1]}, "Die 1 is True"),
        (MIA | {"actions": [ROLL, {"type": "call"}]}, 'Action 2 .* "seat"'),
        (MIA | {"actions": [ROLL | {"seat": False}]}, 'Action 1 .* "seat"'),
        (MIA | {"bot": "perfect"}, "no bot 'perfect'"),
        (SHITHEAD | {"deck": [*PACK[1:], "AS"]}, "missing: 2C; extra: AS"),
        (SHITHEAD | {"deck": None}, "exactly the 52 cards"),
        (SHITHEAD | {"deck": ["2C", "1X"]}, "Card 2 of the deck: '1X' is not a card"),
        ([MIA], "one JSON object"),
    ],
)
def test_a_script_that_cannot_be_played_says_why(script, cause):
    with pytest.raises(EngineError, match=cause):
        answer(script, find_game)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_bots_choice_can_be_played_next(level):
    choice = ask(MIA, actions=[ROLL], bot=level)["choice"]
    assert "seat" not in choice
    assert ask(MIA, actions=[ROLL, {"seat": 0, **choice}])["accepted"] == 2


def test_the_choice_and_the_advice_owe_nothing_to_hidden_dice():
    for number in range(1, 6):
        asked = MIA | {"actions": [ROLL, BLUFF], "bot": "hard", "advise": True}
        assert ask(asked, number, dice=[3, 1]) == ask(asked, number, dice=[6, 6])


def test_asking_again_samples_a_bot_that_mixes_its_play():
    class Dithering(Race):
        def bot(self, view, level, rng):
            return rng.choice(self.legal(view))

    def choices():
        script = {"game": "race", "players": 2, "bot": "easy"}
        return [answer(script, lambda key: Dithering(), number)["choice"]["type"] for number in range(20)]

    assert set(choices()) == {"throw", "wait"}
    assert choices() == choices()


def test_advice_comes_best_first():
    advice = ask(MIA, actions=[ROLL, BLUFF], advise=True)["advice"]
    wins = [option["win"] for option in advice]
    assert wins == sorted(wins, reverse=True)
    assert {"type": "call"} in [option["action"] for option in advice]


def test_a_finished_match_has_no_choice_and_no_advice():
    reply = ask(MIA, bot="hard", advise=True)
    assert (reply["choice"], reply["advice"]) == (None, [])
