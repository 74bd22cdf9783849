"""Voiding matches and rebuilding ratings in one call, without a moderator or a progress bar."""

from games.matches import endings
from games.ratings import rebuilding, voiding
from games.ratings.changes import ratings_lock


def void(match_ids):
    endings.settle()
    with ratings_lock():
        voided_at = voiding.mark_as_void(match_ids)
    return voiding.apply_voiding(voided_at)


def rebuild(*, check=False, progress=lambda batches, name: batches):
    return rebuilding.rebuild(check=check, progress=progress)
