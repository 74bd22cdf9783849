def count_points(frames):
    """By name, from finished matches' frames. It shares no code with the site's own count."""
    totals = {}
    for frame in frames:
        for seat, (player, place) in enumerate(zip(frame["players"], frame["places"], strict=True)):
            others = frame["places"][:seat] + frame["places"][seat + 1 :]
            beaten = sum(other > place for other in others) + others.count(place) / 2
            earned = 0 if seat in frame["forfeits"] else 12 * beaten / len(others)
            totals[player["name"]] = totals.get(player["name"], 0) + earned
    return totals
