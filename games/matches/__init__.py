"""Matches: the log, its one writer and one reader, the API and the socket."""
