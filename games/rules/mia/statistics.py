"""The first release's name for `tally`."""

from games.rules.mia.tally import STATISTICS, tally

__all__ = ["STATISTICS", "tally"]
