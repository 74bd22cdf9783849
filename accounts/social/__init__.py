"""Following other players, and seeing who is online."""
