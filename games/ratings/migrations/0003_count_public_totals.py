from itertools import groupby
from operator import itemgetter

from django.apps.registry import Apps
from django.db import migrations

# The statistics that keep their highest figure. The rest are summed.
RECORDS = {"shithead": {"biggest_pickup"}, "tenthousand": {"best_turn", "best_score", "worst_bust"}}


def count_public_totals(apps: Apps, schema_editor: object) -> None:
    results = (
        apps.get_model("ratings", "Result")
        .objects.filter(private=False, void=False)
        .order_by("user_id", "game")
    )
    standings = apps.get_model("ratings", "Standing").objects
    rows = results.values_list("user_id", "game", "place", "tally").iterator()
    for (user_id, game), theirs in groupby(rows, itemgetter(0, 1)):
        played = wins = 0
        totals: dict[str, int] = {}
        for _, _, place, tally in theirs:
            played, wins = played + 1, wins + (place == 1)
            for key, count in tally.items():
                so_far = totals.get(key, 0)
                totals[key] = max(so_far, count) if key in RECORDS.get(game, ()) else so_far + count
        standings.filter(user_id=user_id, game=game).update(
            public_played=played, public_wins=wins, public_tally=totals
        )


class Migration(migrations.Migration):
    dependencies = [("ratings", "0002_public_totals")]

    operations = [migrations.RunPython(count_public_totals, migrations.RunPython.noop)]
