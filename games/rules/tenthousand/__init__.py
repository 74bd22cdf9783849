"""10,000, also called Farkle or Zilch: push your luck with six dice."""
