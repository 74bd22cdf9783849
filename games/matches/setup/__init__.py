"""Everything before the deal: opening a table, seats, challenges and the waiting room."""
