"""Friends' tables for tests that use the database."""

from games.matches.log import reader
from tests.nights.evenings import MIA, Evening, end_in_order, ok, sit
from tests.support.cast import api_for


class Table(Evening):
    def ask(self, user=None, **changes):
        """Start the countdown to the next game, and return its match."""
        asked = self.post(user or self.organiser, "next", round=self.get()["round"] + 1, **changes)
        [match_id] = ok(asked)["tables"]
        return match_id

    def deal(self, **changes):
        sit(match_id := self.ask(**changes))
        return match_id

    def play(self, *order, **changes):
        """Play a game that ends with its people in this order."""
        end_in_order(match_id := self.deal(**changes), order)
        return match_id

    def tally(self):
        shown = self.get()
        rows = [*shown["standings"], *shown["friends"]["bots"]]
        return {row["name"]: (row["wins"], row["losses"], row["points"]) for row in rows}

    def chat(self, user=None):
        return ok(api_for(user).get(f"{self.path}chat/"))


def open_table(host, *others, first=MIA, **terms):
    made = api_for(host).post("/api/v1/nights/", {"one_table": True, "rounds": [first], **terms})
    assert made.status_code == 201, made.content
    return Table(made.json()["id"], host).join(*others)


def names_at(match_id):
    """In the order of the seats once it is dealt, and of the chairs before."""
    return [player.name for player in reader.load(match_id).header.players]
