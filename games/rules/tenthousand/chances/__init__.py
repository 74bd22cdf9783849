"""Works out chances of winning, with scores counted in *steps* of 50. docs/bots.md gives the method."""
