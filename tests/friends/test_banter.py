"""The evening's chat and its forfeit, and what moderation, export and erasure do to them."""

from games.chat.models import Line
from games.moderation.erasure import erase
from tests.friends.tables import open_table
from tests.nights.evenings import ok, open_night
from tests.support.cast import api_for, at_table, browser_for, refusal, start_match
from tests.support.moderation import do, filed, page_of, sanction


def texts(chat):
    return [line["text"] for line in chat["results"]]


def test_the_chat_lasts_from_before_the_first_game_until_after_the_end(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben)
    ok(table.post(ann, "chat", text="Before"))
    first = table.play(ann, ben)
    ok(at_table(ben, first, "chat", text="After the first"))
    second = table.deal()
    ok(table.join(cat).post(cat, "chat", text="🍻"))
    said = ["Before", "After the first", "🍻"]
    assert texts(table.chat(ann)) == texts(table.chat()) == said
    assert texts(ok(api_for(ben).get(f"/api/v1/matches/{second}/chat/"))) == said
    assert [line["match"] for line in table.chat()["results"]] == [None, first, second]
    ok(table.post(ann, "finish"))
    assert (texts(table.chat(cat)), texts(table.chat(dev)), texts(table.chat())) == (said, [], [])


def test_a_games_link_does_not_open_the_evenings_chat_and_only_those_at_the_table_post(friends):
    ann, ben, cat, dev = friends
    table = open_table(ann, ben, cat)
    ok(table.post(ann, "chat", text="Between us"))
    ok(table.patch(ann, "players/cat", state="removed"))
    match_id = table.deal()
    assert texts(ok(api_for(dev).get(f"/api/v1/matches/{match_id}/chat/"))) == texts(table.chat(cat)) == []
    for outsider in (cat, dev):
        for answer in (
            table.post(outsider, "forfeit", text="x"),
            at_table(outsider, match_id, "chat", text="x"),
        ):
            assert refusal(answer) == (403, "chat_closed")
    assert refusal(open_night(ann).post(ann, "chat", text="x")) == (404, "no_such_chat")


def test_cheeky_phrases_are_for_private_tables_and_are_read_in_each_language(friends):
    ann, ben, cat, dev = friends
    table, public = open_table(ann, ben), start_match(cat, dev).header.id
    cheeky = set(table.chat()["phrases"]) - set(
        ok(api_for().get(f"/api/v1/matches/{public}/chat/"))["phrases"]
    )
    assert "Any day now…" in cheeky
    ok(table.post(ann, "chat", text="Any day now…"))
    german = ok(api_for(ben).get(f"{table.path}chat/", HTTP_ACCEPT_LANGUAGE="de"))
    assert texts(german) == ["Wird’s heute noch?"]


def test_anyone_at_the_table_sets_or_drops_the_forfeit(friends):
    ann, ben, *_ = friends
    table = open_table(ann, ben)
    ok(table.post(ann, "forfeit", text="sings"))
    ok(table.post(ben, "forfeit", text=" buys  the next\nround "))
    assert table.chat()["forfeit"] == "buys the next round"
    assert refusal(table.post(ben, "forfeit", text="x" * 61)) == (400, "invalid")
    ok(table.post(ann, "forfeit", text=""))
    assert table.chat()["forfeit"] == ""


def test_mutes_and_blocks_cover_lines_reactions_and_the_forfeit(friends, moderator):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    ok(table.post(ben, "forfeit", text="is a clot"))
    ok(api_for(ann).post("/api/v1/blocks/", {"username": "ben"}))
    assert (table.chat(ann)["forfeit"], texts(table.chat(ann)), table.chat(cat)["forfeit"]) == (
        "",
        [],
        "is a clot",
    )
    sanction(moderator, ben, "mute")
    assert {table.post(ben, route, text="😈").status_code for route in ("chat", "forfeit")} == {403}
    assert open_table(ben).get()["name"] == "Table with friends"


def test_a_line_from_before_any_game_is_reported_with_its_context_and_hidden(friends, moderator):
    ann, ben, *_ = friends
    table = open_table(ann, ben)
    ok(table.post(ann, "chat", text="What shall the loser do?"))
    line = ok(table.post(ben, "forfeit", text="is a clot"))
    report = filed(ann, ben, message=line["id"])
    table.play(ann, ben)
    ok(table.post(ben, "chat", text="And you still are"))
    page = browser_for(moderator).get(page_of(report.case)).text
    assert all(text in page for text in ("What shall the loser do?", "is a clot", "And you still are"))
    do(moderator, report.case, "uphold", reports=report.pk)
    assert table.chat(ann)["forfeit"] == ""


def test_a_players_lines_are_exported_and_erased_and_the_table_plays_on(friends):
    ann, ben, cat, _ = friends
    table = open_table(ann, ben, cat)
    ok(table.post(ann, "forfeit", text="sings"))
    ok(table.post(ben, "chat", text="Good one, ann"))
    table.play(ben, cat, ann)
    assert [each["chair"] for each in ok(api_for(ben).get("/api/v1/me/export/"))["nights"]] == [1]
    [exported] = ok(api_for(ann).get("/api/v1/me/export/"))["chat"]
    assert (exported["night"], exported["text"], exported["forfeit"]) == (table.id, "sings", True)
    erase(ann)
    assert list(Line.objects.values_list("text", flat=True)) == ["Good one, …"]
    table.play(ben, cat, user=ben)
    assert table.tally() == {"ben": (2, 0, 24), "cat": (0, 1, 6), "Former player": (0, 1, 0)}
    assert table.get(ben)["me"]["organiser"]
