"""Adds a golden match for each game, preset and format that has none: `python -m tests.golden.make`."""

import json
from pathlib import Path
from random import Random

import msgspec

from games.engine import codec, referee
from games.engine.arena import seed_from
from games.engine.chance import SeededChance, mix_seed
from games.engine.match_state import Source
from games.engine.messages import GIVEN_SEATS_FORMAT, LOG_FORMAT, POSITION_FORMAT, Resign
from games.engine.records import build_record
from games.rules import all_games
from tests.support.players import SHORT_RULES

MATCHES = Path(__file__).with_name("matches")
CANDIDATES = 200
# By chair. Not everyone sends any.
ENTROPY = ("c0ffee", "", "0123456789abcdef" * 4, "7")
HOUSE_RULES = {
    "shithead": {
        "joker": "dump",
        "powers": {"2": "reset_again", "7": "lower", "T": "burn"},
        "burn_on_lower": False,
        "face_up_pickup": "with_card",
    },
    "mia": {"lives": 3, "second_roll": True, "uncover": True, "little_mia": "31", "next_round": "caller"},
    "tenthousand": {
        "target": 3000,
        "take_over": True,
        "three_busts": 500,
        "short_straight": 750,
        "hot_dice": "must_roll",
    },
}
MORE_HOUSE_RULES = {
    "shithead": {
        "table_cards": 2,
        "picked_up": "hidden",
        "powers": {"2": "reset", "7": "wild_lower", "T": "burn"},
        "four_of_a_kind": "in_a_row",
        "jump_in": True,
        "add_drawn": True,
    },
    "mia": {"lives": 3, "raise_unseen": True, "ends": "first_out"},
    "tenthousand": {"target": 3000, "dice_count": 5, "short_straight": 1500, "equal_turns": True},
}


POSITIONS = {
    "shithead": {
        "players": [
            {"hand": ["4C", "7D"], "face_up": ["KS"], "blind": 3},
            {"hand": ["9H"], "hidden": 1, "blind": 1, "owed": 1},
            {"blind": 2},
        ],
        "pile": ["3D", "3H"],
        "burnt": ["TC"],
    },
    "mia": {"lives": [2, 1, 2], "turns": [{"claim": 54}, {"claim": 65}, {"after": "pass"}], "unseen": 61},
    "tenthousand": {"scores": [8000, 9500, 7000], "turn_points": 350, "roll": [1, 5, 2]},
}


def play(game, rules, seed, seats, resign_after, log_format):
    """Bots play, with a stray move and a timeout now and then."""
    rng, chance = Random(seed), SeededChance(mix_seed(seed, ENTROPY[:seats]))
    position = POSITIONS[game.key] if log_format == POSITION_FORMAT else None
    moves = [referee.start(game, rules, seats, chance, log_format, position)]
    while not (match := moves[-1].match_state).end:
        seat, whim = match.to_act[0], rng.random()
        view = game.view(match.state, seat)
        jumps = [(other, jump) for other in range(seats) for jump in match.out_of_turn(other)]
        if jumps and whim < 0.8:
            moves.append(referee.act(match, *rng.choice(jumps), chance))
        elif match.seq == resign_after:
            moves.append(referee.act(match, seat, Resign(), chance))
        elif whim < 0.05:
            moves.append(referee.time_out(match, seat, chance))
        elif whim < 0.2:
            moves.append(referee.act(match, seat, rng.choice(game.legal(view)), chance))
        else:
            moves.append(referee.act(match, seat, game.bot(view, "easy", rng), chance, Source.BOT))
    return moves


def richest(game, rules, seats, resign_after, log_format):
    """The seed and moves of the shortest match among those with the most kinds of event."""

    def merit(candidate):
        moves = candidate[1]
        return len({type(event) for move in moves for event in move.step.events}), -len(moves)

    seeds = (seed_from(f"golden:{game.key}:{seats}:{number}") for number in range(CANDIDATES))
    return max(
        ((seed, play(game, rules, seed, seats, resign_after, log_format)) for seed in seeds), key=merit
    )


def stored(move):
    """A step as the log stores it, and what must follow from it."""
    step, match = move
    return {
        "seq": step.seq,
        "seat": step.seat,
        "source": step.source,
        "action": step.action and json.loads(codec.encode(step.action)),
        "events": json.loads(codec.encode(step.events)),
        "expect": outcome(match),
    }


def outcome(match):
    places = match.end.places if match.end else None
    summary = match.game.summary(match.state, over=match.end is not None)
    return msgspec.json.decode(msgspec.json.encode({"to_act": match.to_act, "places": places, **summary}))


def write(path, game, preset, seed, moves):
    steps = [move.step for move in moves]
    names = [f"seat_{seat}" for seat in range(moves[0].match_state.players)]
    times = [f"2030-01-01T20:{step.seq // 60 % 60:02}:{step.seq % 60:02}Z" for step in steps]
    chairs = {GIVEN_SEATS_FORMAT: [*range(1, len(names)), 0], POSITION_FORMAT: [*range(len(names))]}.get(
        steps[0].events[0].format
    )
    given = {"seating": "given", "chairs": chairs} if chairs else {}
    record = build_record(
        game,
        steps,
        seed=seed,
        preset=preset,
        names=names,
        times=times,
        entropy=ENTROPY[: len(names)],
        **given,
    )
    path.with_suffix(".record.json").write_text(_line(record))
    path.with_suffix(".log.jsonl").write_text("".join(_line(stored(move)) for move in moves))


def _line(value):
    return json.dumps(value, separators=(",", ":")) + "\n"


def main():
    MATCHES.mkdir(exist_ok=True)
    for game in all_games().values():
        wanted = [(preset.key, preset.key, {}, game.min_seats, None) for preset in game.presets]
        wanted.append((f"forfeit-{LOG_FORMAT}", "classic", {}, min(4, game.max_seats), 9))
        wanted.append(("house", "classic", HOUSE_RULES.get(game.key), min(3, game.max_seats), None))
        wanted.append(("more-house", "classic", MORE_HOUSE_RULES.get(game.key), min(3, game.max_seats), None))
        wanted.append(("given-seats", "classic", SHORT_RULES.get(game.key), min(3, game.max_seats), None))
        if game.key in POSITIONS:
            wanted.append(("position", "classic", {}, 3, None))
        for name, preset, overrides, seats, resign_after in wanted:
            path = MATCHES / f"{game.key}-{name}"
            if not path.with_suffix(".record.json").exists():
                rules = game.read_rules(seats, preset, overrides)
                log_format = {"given-seats": GIVEN_SEATS_FORMAT, "position": POSITION_FORMAT}.get(
                    name, LOG_FORMAT
                )
                write(path, game, preset, *richest(game, rules, seats, resign_after, log_format))
                print(f"Added {path.name}")


if __name__ == "__main__":
    main()
