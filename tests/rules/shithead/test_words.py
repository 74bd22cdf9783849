from games.rules.shithead.game import GAME
from tests.rules.shithead.position import Position


def log(table, viewer):
    return [line for seen in table.seen_by(viewer) if (line := GAME.narrate(seen))]


def test_the_log_names_a_drawn_card_only_to_whoever_drew_it():
    table = Position("TC 4C 5C", "6D", pile="9C", stock="AH").play("TC")
    assert log(table, 0) == ["{0} played 10♣.", "{0} burnt the pile.", "{0} drew A♥."]
    assert log(table, 1) == log(table, 0)[:2]


def test_the_log_follows_a_threat():
    table = Position("8C 8D KC AC", "9D", preset="school").play("8C 8D", "accept", "KC")
    assert log(table, None)[1:] == [
        "{0} threatened 2 missed turns.",
        "{1} accepted 2 missed turns.",
        "{0} played K♣.",
        "{0} attacked for 5 cards.",
        "{1} sat out a turn.",
        "The threat came back, and lapsed.",
    ]


def test_the_summary_follows_the_options():
    rules = GAME.read_rules(5, "classic", {"powers": {"3": "skip", "A": "skip"}, "force": True})
    summary = " ".join(GAME.describe(rules, 5))
    assert "from 3 packs" in summary
    assert "3s and aces skip one player" in summary
    assert "the Force" in summary
    assert "10s" not in summary


def test_only_the_names_need_changing_for_a_family_friendly_site():
    summaries = [line for preset in GAME.presets for line in GAME.describe(preset.rules, 2)]
    assert "shit" not in repr([summaries, GAME.blurb, GAME.endings, GAME.options, GAME.presets]).lower()
    assert (GAME.family_names.title, GAME.family_names.loser) == ("Palace", "silly-billy")
