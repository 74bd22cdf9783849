from games.rules.tenthousand.game import GAME
from tests.rules.tenthousand.notation import BUST, Match, rules


def test_the_log_tells_the_match():
    match = Match([9000, 800], four_twos=True).play("123456 123456>523346 5$ 123346 1>22224")
    assert match.log == [
        "{0} rolled 1 2 3 4 5 6.",
        "{0} kept 1 2 3 4 5 6 for 3,000. Every die scored!",
        "{0} rolled 5 2 3 3 4 6.",
        "{0} kept 5 for 50.",
        "{0} banked 3,050, making 12,050.",
        "{0} reached the target. Last round!",
        "{1} rolled 1 2 3 3 4 6.",
        "{1} kept 1 for 100.",
        "{1} rolled 2 2 2 2 4.",
        "{1} got wiped out by the 2s, losing 900.",
        "{0} won.",
    ]


def test_the_summary_follows_the_options():
    house = rules("farkle", target=5000, last_round=False, straight=0, four_twos=True)
    summary = " ".join(GAME.describe(house, 4))
    for words in (
        "5,000 wins, with no last round",
        "A straight is not a set",
        "3,000 for six alike",
        "2s wipes",
    ):
        assert words in summary


def test_the_tally_counts_the_turns_of_each_seat():
    match = Match().play(f"123456 123456$ 111234 111>234 {BUST} 523346 5$ 444444")
    keys = ("turns", "busts", "best_turn", "best_score", "worst_bust", "hot_dice", "outright_wins")
    tallies = [[tally[key] for key in keys] for tally in GAME.tally(rules(), match.events, match.places)]
    assert tallies == [[3, 1, 3000, 3000, 0, 1, 1], [2, 1, 50, 50, 1000, 0, 0]]
