"""One phone for a whole table: its score pad, and its curtain."""

from playwright.sync_api import expect

from tests.browser.evening import AT_THE_TABLE

PAST_A_DOUBLE_TAP = 380


def from_home(phone, *names, game=None, pass_round=False, club=None):
    """From the home page, with two taps and the names. The first name is the phone's owner's."""
    phone.goto("/").page.get_by_role("link", name="Score pad").tap()
    phone.page.get_by_label("Your nickname").fill(names[0])
    for number, name in enumerate(names[1:], 2):
        phone.page.get_by_label(f"Player {number}").fill(name)
    if game:
        phone.page.get_by_role("radio", name=game).tap()
    if pass_round:
        phone.page.get_by_role("radio", name="Pass it round").tap()
    if club:
        phone.page.get_by_label("Counts for").select_option(label=club)
    phone.button("Start").tap()
    phone.page.wait_for_url(AT_THE_TABLE)
    phone.night = f"nights/{phone.page.url.split('/')[-2]}/"
    return phone


def open_pad(phone, *names, game="tenthousand", preset="classic", **rules):
    """By way of the API, for tests that are not about getting there."""
    rounds = [{"game": game, "preset": preset, "rules": rules, "real": True}]
    table = phone.become_guest(names[0]).api(
        "nights/", "POST", one_table=True, name="1", rounds=rounds, players=names[1:], start=True
    )
    phone.night, phone.card = f"nights/{table['id']}/", f"scorecards/{table['my_match']}/"
    phone.goto(f"/n/{table['id']}/").page.locator(".pad").wait_for()
    return phone


def make_entry(phone, button):
    """Tap a button that makes an entry, and wait until the pad shows it."""
    pad = phone.page.locator(".pad")
    seq = pad.get_attribute("data-seq")
    phone.page.wait_for_timeout(PAST_A_DOUBLE_TAP)
    button.tap()
    expect(pad).not_to_have_attribute("data-seq", seq)


def type_in(phone, *keys):
    for key in keys:
        phone.button(key, exact=True).tap()


def turn(phone, *keys):
    """With no keys, it is a bust."""
    type_in(phone, *keys)
    make_entry(phone, phone.button("Bank" if keys else "Bust", exact=True))


def undo(phone):
    make_entry(phone, phone.button("Undo", exact=True))


def all_sent(phone):
    expect(phone.page.locator(".pad")).to_have_attribute("data-waiting", "0")


def shows(screen, *scores):
    expect(screen.page.locator(".pad-scores li > .figure:not(.pad-place)")).to_have_text(list(scores))


def lose_signal(phone):
    phone.expect_error("ERR_INTERNET_DISCONNECTED|WebSocket|ERR_FAILED")
    phone.page.context.set_offline(True)
    expect(phone.page.locator(".pad-offline")).to_be_visible()
