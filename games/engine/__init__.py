"""The rules engine runs any game that follows `contract.Game`. It uses no database, clock or Django."""
