"""Every table but the classic game for two: a simpler round, solved when it is first needed."""
