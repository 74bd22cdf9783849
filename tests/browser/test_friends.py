"""Two people, from the invite link to the replay and the rematch."""

import pytest
from playwright.sync_api import expect

from tests.browser.support import DESKTOP

pytestmark = pytest.mark.long

# Most ranks go on anything, so that the match is short.
WILD = {"2": "reset", "3": "reset", "4": "burn", "5": "burn", "6": "wild_reverse", "7": "wild_reverse"}


def take_turn(tab, legal):
    kinds, mine = {action["type"] for action in legal}, tab.page.locator(".mine")
    if "play" in kinds:
        mine.locator(".playable").first.click(position={"x": 12, "y": 30})
        mine.get_by_role("button", name="Play ").click()
    elif "flip" in kinds:
        mine.get_by_role("button", name="Blind card").first.click()
    else:
        mine.get_by_role("button", name="Pick up").click()


def test_two_people_play_shithead_through_an_invite_link_then_replay_it_and_play_again(browse):
    host, friend = browse(DESKTOP).become_guest("Landlord"), browse()
    match_id = host.open_table(
        "shithead", ["me", "open"], private=True, rules={"hand_size": 7, "powers": WILD}
    )
    friend.goto(host.page.get_by_role("textbox", name="Invite link").input_value())
    expect(friend.page.get_by_text("7 in hand")).to_be_visible()
    friend.page.get_by_label("Your nickname").fill("Regular")
    with friend.page.expect_navigation():
        friend.button("Take a seat").tap()

    while (frame := host.frame())["status"] == "playing":
        tab = host if frame["prompt"] is not None else friend
        prompt = tab.my_turn()
        take_turn(tab, tab.frame()["legal"])
        tab.answered(prompt)

    winner, loser = (host, friend) if frame["places"][frame["seat"]] == 1 else (friend, host)
    name = (frame := loser.frame())["players"][frame["seat"]]["name"]
    expect(winner.result.get_by_role("heading")).to_have_text(f"{name} is the shithead!")
    expect(winner.result).to_contain_text("You win!")
    expect(loser.result.get_by_role("heading")).to_have_text(f"{name}, you’re the shithead!")
    expect(host.result).to_contain_text(frame["reason_text"])
    expect(host.result.get_by_role("listitem")).to_contain_text(["1st", "2nd"])
    expect(host.page.get_by_role("list", name="Moves so far")).to_contain_text("Regular played")
    friend.check()

    friend.page.get_by_role("link", name="Review").tap()
    friend.button("Last step").tap()
    expect(friend.page.locator(".replay")).to_have_attribute("data-seq", str(frame["seq"]))
    friend.button("Previous step").tap()
    expect(friend.page.locator(".replay")).to_have_attribute("data-seq", str(frame["seq"] - 1))
    friend.page.go_back()

    host.button("Rematch").click()
    expect(host.page.get_by_text("invited")).to_be_visible()
    friend.button("Join the rematch").tap()
    for tab in (host, friend):
        expect(tab.page.locator(".screen")).to_have_attribute("data-status", "playing")
    assert host.match_id == friend.match_id != match_id
    assert host.api(f"matches/{host.match_id}/rules/") == host.api(f"matches/{match_id}/rules/")
