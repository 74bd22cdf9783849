"""The append-only log of a match, with its one writer and its one reader."""
