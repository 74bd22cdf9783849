import pytest
from rest_framework.test import APIClient

from accounts.models import User
from config.site.models import Site
from games.moderation.erasure import erase
from tests.support.cast import browser_for
from tests.support.moderation import appointed, page_of, sanction


def make(owner, name):
    return browser_for(owner).post("/settings/bots/", {"name": name})


def holder_of(token):
    return APIClient().get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"}).json().get("username")


def test_a_member_makes_a_bot_that_names_them_and_can_replace_its_token(host):
    first = make(host, "dice-bot").context["new_token"]
    bot = host.bots.get()
    assert (holder_of(first), bot.is_bot, bot.has_usable_password()) == ("dice-bot", True, False)
    assert 'Run by <a href="/players/host/">host</a>' in browser_for().get("/players/dice-bot/").text
    assert "dice-bot" in browser_for(appointed("bouncer")).get(page_of(host)).text
    second = browser_for(host).post(f"/settings/bots/{bot.pk}/token/").context["new_token"]
    assert (holder_of(first), holder_of(second)) == (None, "dice-bot")
    assert second not in browser_for(host).get("/settings/").text


@pytest.mark.parametrize("name", ["HOST", "Hard_bot", "bot", "two words", ""])
def test_a_bad_name_is_refused(host, name):
    assert make(host, name).context["bot_form"].errors
    assert not host.bots.exists()


def test_there_are_five_each_and_none_for_the_banned_or_when_sign_ups_are_closed(host, visitor, stranger):
    for name in ("ale", "beer", "cider", "dram", "eggnog"):
        make(host, name)
    assert "which is the limit" in make(host, "fizz").text
    sanction(appointed("bouncer"), visitor, "ban")
    make(visitor, "gin")
    Site.objects.update_or_create(pk=1, defaults={"sign_ups": "closed"})
    make(stranger, "hooch")
    assert User.objects.filter(is_bot=True).count() == 5


def test_only_its_owner_deletes_it_or_gets_its_token_and_it_goes_with_them(host, visitor):
    tokens = [make(host, name).context["new_token"] for name in ("ale", "beer")]
    address = f"/settings/bots/{host.bots.get(username='ale').pk}"
    for verb in ("token", "delete"):
        assert "no such bot account" in browser_for(visitor).post(f"{address}/{verb}/", follow=True).text
    browser_for(host).get(f"{address}/delete/")
    assert list(map(holder_of, tokens)) == ["ale", "beer"]
    browser_for(host).post(f"{address}/delete/")
    assert list(map(holder_of, tokens)) == [None, "beer"]
    erase(host)
    assert list(map(holder_of, tokens)) == [None, None]
