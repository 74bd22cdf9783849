"""Regenerate the shipped strategy, or measure it against a best response."""

from argparse import ArgumentParser

from games.rules.mia.duel import strategy
from games.rules.mia.duel.exploit import best_response
from games.rules.mia.duel.solve import solve
from games.rules.mia.options import MAX_LIVES

ITERATIONS = 1500


def main() -> None:
    parser = ArgumentParser(prog="python -m games.rules.mia.duel", description=__doc__)
    parser.add_argument("task", choices=("solve", "measure"), help="solve rewrites the file, then measures")
    if parser.parse_args().task == "solve":
        strategy.PATH.write_bytes(strategy.pack(strategy.tabulate(*solve(MAX_LIVES, ITERATIONS))))
    shipped = strategy.shipped()
    opening, second = best_response(shipped)
    print("| lives | opener, in equilibrium | best response, opening | not opening | seats drawn at random |")
    print("|---|---|---|---|---|")
    for index in range(MAX_LIVES):
        pair = opening[index, index], second[index, index]
        figures = shipped.chances[0, index, index], *pair, sum(pair) / 2
        print(f"| {index + 1} |", *(f"{figure:.2%} |" for figure in figures))


if __name__ == "__main__":
    main()
