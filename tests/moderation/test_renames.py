from itertools import permutations

import pytest

from accounts.guests.users import create_guest
from accounts.models import User
from tests.accounts.test_signing_in import PASSWORD, sign_in, sign_up, who
from tests.support.cast import browser_for, person
from tests.support.moderation import do, sanction


def name_of(user):
    return User.objects.get(pk=user.pk).display_name


@pytest.mark.parametrize("order", list(permutations(range(3))), ids=str)
@pytest.mark.long
def test_in_any_order_of_lifting_the_own_name_signs_in_and_comes_back_last(moderator, order):
    user, given = person("regular", password=PASSWORD), ["first", "second", "third"]
    standing = {index: sanction(moderator, user, "rename", new_name=name) for index, name in enumerate(given)}
    for index in order:
        do(moderator, standing.pop(index), "lift")
        sign_in(browser := browser_for(), "regular")
        assert who(browser) == (given[max(standing)] if standing else "regular")


def test_a_guest_gets_back_the_nickname_that_the_latest_rename_took(moderator):
    guest = create_guest("Ann")
    do(moderator, sanction(moderator, guest, "rename"), "lift")
    browser_for(guest).post("/settings/nickname/", {"nickname": "Annie"})
    do(moderator, sanction(moderator, guest, "rename"), "lift")
    assert name_of(guest) == "Annie"


@pytest.mark.parametrize("name", ["Rudeword", "RUDE_WORD", "rud3word", "Rudeword7"])
def test_a_renamed_guest_cannot_sign_up_under_the_name_that_was_taken_away(moderator, name):
    guest = create_guest("Rude Word")
    sanction(moderator, guest, "rename")
    assert "out of use" in sign_up(browser_for(guest), name).text


def test_lifting_a_guests_rename_leaves_the_account_that_they_have_since_made(moderator):
    guest = create_guest("Rudeword")
    given = sanction(moderator, guest, "rename")
    sign_up(browser_for(guest), "reformed")
    do(moderator, given, "lift")
    assert name_of(guest) == "reformed"
