"""Regenerate the shipped table, or measure the estimate for other rules against their exact solution."""

import json
from argparse import ArgumentParser
from collections import deque

import numpy as np
from msgspec.structs import replace
from tqdm import tqdm

from games.engine.errors import BadRules
from games.rules.tenthousand.chances import duel
from games.rules.tenthousand.chances.evaluation import heads_up
from games.rules.tenthousand.chances.odds import Floats
from games.rules.tenthousand.game import GAME
from games.rules.tenthousand.options import CLASSIC, STEP, Rules


def solve(rules: Rules) -> Floats:
    diagonals = tqdm(duel.solve(rules), total=2 * rules.target // STEP - 1, unit="sum", disable=None)
    return deque(diagonals, maxlen=1).pop()


def regenerate() -> None:
    tables = np.array([solve(replace(CLASSIC, last_round=last_round)) for last_round in (False, True)])
    np.save(duel.SHIPPED, tables.astype("<f4"))
    print(f"Wrote {duel.SHIPPED}. The starting player wins {tables[1, 0, 0]:.6f}.")


def compare(rules: Rules) -> None:
    exact = solve(rules)
    scores = np.arange(len(exact))
    errors = np.abs(heads_up(rules, scores[:, None], scores) - exact)
    print(f"The estimate is out by {errors.mean():.4f} on average, and by {errors.max():.4f} at most.")


def main() -> None:
    parser = ArgumentParser(prog=f"python -m {__package__}", description=__doc__)
    parser.add_argument("--compare", metavar="PRESET", help="measure the estimate, and write nothing")
    parser.add_argument("--rules", type=json.loads, default={}, metavar="JSON", help="changes to that preset")
    arguments = parser.parse_args()
    if not isinstance(arguments.rules, dict) or (arguments.rules and not arguments.compare):
        parser.error("--rules takes a JSON object, and goes with --compare.")
    try:
        if arguments.compare:
            compare(GAME.read_rules(2, arguments.compare, arguments.rules))
        else:
            regenerate()
    except BadRules as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
