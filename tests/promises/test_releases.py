"""Every route, API field, flag and variable of a release is still there. See docs/compatibility.md."""

import pytest

from tests.promises import surface
from tests.promises.release import RELEASES, load_snapshot

pytestmark = pytest.mark.xdist_group("releases")


@pytest.mark.parametrize("commit", sorted(path.stem for path in RELEASES.glob("*.json")))
@pytest.mark.parametrize("kind", surface.KINDS)
def test_nothing_that_was_on_offer_has_gone(commit, kind):
    released = set(load_snapshot(commit)[kind.__name__])
    assert released
    assert released - set(kind()) == set()
