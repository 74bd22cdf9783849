"""Points, standings and honours, which nights and clubs both work out from their matches."""
