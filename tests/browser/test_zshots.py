import pytest, random, json
from tests.browser.support import *
from playwright.sync_api import expect
SMALL = PHONE | {"viewport": {"width": 375, "height": 553}}
def shot(tab,n,full=False): tab.page.wait_for_timeout(300); tab.page.screenshot(path=f"/tmp/s/{n}.png",full_page=full)
def badly(tab,game):
    rng=random.Random(3)
    from games.rules import find_game
    import msgspec
    G=find_game(game)
    for p in tab.turns():
        f=tab.frame(); v=msgspec.convert(f["view"],G.view_type)
        a=msgspec.to_builtins(G.bot(v,"medium",rng))
        if game=="shithead":
            w=[x for x in f["legal"] if x["type"]=="play" and x["cards"][0][0] in "2T"]
            a=w[0] if w else a
        elif rng.random()<.3: a=rng.choice(f["legal"])
        tab.api(f"matches/{f['id']}/actions/","POST",prompt=p,action=a)
@pytest.mark.parametrize("game",["shithead","mia","tenthousand"])
def test_x(browse,game):
    tab=browse(SMALL); mid=tab.open_table(game,("me","bot:medium"),clock=900); tab.my_turn(); shot(tab,game+"1")
    tab.button("Got it").tap(); shot(tab,game+"2")
    badly(tab,game); shot(tab,game+"3")
    tab.result.get_by_role("link", name="Was it luck or skill?").click()
    tab.page.locator(".coach").wait_for(); shot(tab,game+"4")
    tab.page.locator(".analysis-players").wait_for(); shot(tab,game+"5")
    r=tab.api(f"matches/{mid}/analysis/")["report"]; me=tab.frame()["seat"]
    with open(f"/tmp/s/{game}.txt","w") as o:
        print(me,json.dumps(r["players"]),file=o)
        for m in r["moments"]:
            d=m["decision"]
            if d and m["seat"]==me and (d["reason"] or game=="shithead"): print(m["seq"],d["grade"],d["too_close"],d["played"],"|",d["reason"],"|",d["text"],file=o)
    tab.button("Go to the worst decision").tap(); shot(tab,game+"6"); tab.check()
    tab.page.locator(".analysis").scroll_into_view_if_needed(); tab.page.evaluate("document.querySelector('.analysis').scrollIntoView()"); shot(tab,game+"7")
    tab.page.set_viewport_size({"width":390,"height":844}); tab.button("Go to the worst decision").tap(); shot(tab,game+"P")
    tab.page.set_viewport_size({"width":1280,"height":800}); shot(tab,game+"D"); tab.page.set_viewport_size(SMALL["viewport"])
    tab.page.get_by_role("link",name="Try it again").click(); tab.page.locator(".dock").wait_for(); shot(tab,game+"8")
    p=tab.api(f"puzzles/daily/{game}/"); tab.goto(f"/puzzles/{game}/daily/"); tab.page.locator(".dock").wait_for(); shot(tab,game+"9"); tab.check()
    tab.api(f"puzzles/{p['id']}/answer/","POST",action=p["legal"][0]); tab.page.reload(); tab.page.locator(".exercise-verdict").wait_for(); shot(tab,game+"A"); tab.check()
    tab.page.set_viewport_size({"width":1280,"height":800}); shot(tab,game+"E")
    tab.goto("/practice/"); shot(tab,game+"F"); tab.check(); tab.page.set_viewport_size(SMALL["viewport"]); shot(tab,game+"G",True)
