import json
import time
from argparse import ArgumentTypeError
from itertools import combinations
from random import Random
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.engine import arena
from games.engine.arena import PLAYER_NAMES, PlayerName
from games.engine.contract import AnyGame
from games.engine.errors import BadRules
from games.engine.messages import Action
from games.engine.options import DEFAULT_PRESET
from games.rules import all_games, find_game

_ROW = "| {:<11} | {:<7} | {:<7} | {:>7} | {:>6} | {:>14} | {:>11} | {:>10} |"
_HEADINGS = ("game", "player", "against", "matches", "wins", "95% interval", "mean CPU ms", "max CPU ms")


class Command(BaseCommand):
    help = "Play seeded matches between the bots, with seats alternated, and print their win rates."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("games", nargs="*", metavar="GAME", help="default: every game")
        parser.add_argument(
            "--pair",
            nargs=2,
            action="append",
            choices=PLAYER_NAMES,
            metavar=("PLAYER", "OPPONENT"),
            help=f"two of {', '.join(PLAYER_NAMES)}; may be repeated (default: each against all weaker ones)",
        )
        parser.add_argument("--matches", type=_positive, default=200, help="for each pair (default: 200)")
        parser.add_argument("--players", type=int, default=2, help="all but one are copies of the opponent")
        parser.add_argument("--preset", default=DEFAULT_PRESET)
        parser.add_argument("--rules", type=_overrides, default={}, help="overrides, as a JSON object")
        parser.add_argument("--seed", type=int, default=1)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            games = [find_game(key) for key in options["games"] or all_games()]
            rules = [
                game.read_rules(options["players"], options["preset"], options["rules"]) for game in games
            ]
        except BadRules as error:
            raise CommandError(error) from None
        pairs = options["pair"] or [(stronger, weaker) for weaker, stronger in combinations(PLAYER_NAMES, 2)]
        self.stdout.write(_ROW.format(*_HEADINGS))
        self.stdout.write(_ROW.format(*[""] * len(_HEADINGS)).replace(" ", "-"))
        for game, its_rules in zip(games, rules, strict=True):
            arena.warm_up(game)
            for player, opponent in pairs:
                self.stdout.write(_measure(game, its_rules, player, opponent, options))
                self.stdout.flush()


def _measure(
    game: AnyGame, rules: Any, player: PlayerName, opponent: PlayerName, options: dict[str, Any]
) -> str:
    choose, rival = arena.named_player(game, player), arena.named_player(game, opponent)
    matches, milliseconds = options["matches"], []

    def timed(view: Any, rng: Random) -> Action | None:
        began = time.process_time()
        action = choose(view, rng)
        milliseconds.append(1000 * (time.process_time() - began))
        return action

    results = arena.challenge(
        game, rules, options["players"], timed, rival, matches=matches, seed=options["seed"]
    )
    wins = sum(tqdm(results, f"{player} against {opponent}", matches, leave=False, disable=None))
    low, high = arena.confidence_interval(wins, matches)
    spent = milliseconds or [0.0]
    rates = f"{wins / matches:.1%}", f"{low:.1%} to {high:.1%}"
    costs = f"{sum(spent) / len(spent):.2f}", f"{max(spent):.1f}"
    return _ROW.format(game.key, player, opponent, f"{matches:,}", *rates, *costs)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _overrides(text: str) -> dict[str, Any]:
    try:
        overrides = json.loads(text)
    except ValueError as error:
        raise ArgumentTypeError(f"not valid JSON: {error}") from None
    if not isinstance(overrides, dict):
        raise ArgumentTypeError('give a JSON object, such as {"option": 3}')
    return overrides
