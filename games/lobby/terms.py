"""The first release's home of these names."""

from games.matches.ranked_terms import MAX_PLAYERS, ranked_terms, table_sizes

__all__ = ["MAX_PLAYERS", "ranked_terms", "table_sizes"]
