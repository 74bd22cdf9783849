"""Uses every route of the API that writes, in an order in which each can succeed."""

from secrets import token_hex

from tests.support.players import choose
from tests.support.processes import wait_until

MIA = {"game": "mia"}


def write_everything(me, others, names, facts):
    """`me` and each of `others` is a function of a method, a path and a body, which returns the answer."""
    for use in (_account, _tables, _play, _study, _night, _friends, _club):
        use(me, others, names, facts)


def _account(me, others, names, facts):
    me("POST", "guests/")
    me("PATCH", "me/", shows_presence=True)
    for kind in ("follows", "blocks"):
        me("POST", f"{kind}/", username=names[2])
        me("DELETE", f"{kind}/{names[2]}/")
    me("DELETE", f"mixes/{me('POST', 'mixes/', name='Ours', **MIA)['id']}/")
    me("POST", "queue/", games=["mia"])
    me("DELETE", "queue/")
    me("POST", "reports/", username=names[1], reason="stalling", text="Slow.")
    me("POST", "notifications/read/")
    me("POST", "calls/gone/dismiss/")
    # These are timed only as far as their refusals. A real subscription would need a real push service.
    sanction = me("GET", "sanctions/")["results"][0]["id"]
    me("POST", f"sanctions/{sanction}/acknowledge/")
    me("POST", f"sanctions/{sanction}/appeal/", text="Sorry.")
    me("POST", "push/subscriptions/")
    me("PUT", "push/subscriptions/this-browser/")
    me("DELETE", "push/subscriptions/1/")


def _tables(me, others, names, facts):
    table = f"matches/{me('POST', 'matches/', seats=['me', 'open', 'open'], **MIA)['id']}/"
    others[0]("POST", f"{table}join/")
    others[0]("POST", f"{table}leave/")
    me("POST", f"{table}seats/", seats=4)
    me("POST", f"{table}remove/", chair=1)
    me("POST", f"{table}close/")
    challenge = me("POST", "matches/", seats=["me", f"user:{names[0]}"], **MIA)
    others[0]("POST", f"matches/{challenge['id']}/decline/")


def _play(me, others, names, facts):
    table = f"matches/{me('POST', 'matches/', game='shithead', seats=['me', 'open'])['id']}/"
    me("POST", f"{table}start/", fill="easy")
    frame = wait_until(lambda: (frame := me("GET", table))["prompt"] and frame, "a turn")
    me("POST", f"{table}hint/")
    me("POST", f"{table}actions/", prompt=frame["prompt"], action=choose(frame))
    me("POST", f"{table}chat/", text="Good luck!")
    me("POST", f"{table}seen/", seq=1)
    for verb in ("pause", "resume", "resign"):
        me("POST", f"{table}{verb}/")
    me("POST", f"matches/{me('POST', f'{table}rematch/')['id']}/resign/")


def _study(me, others, names, facts):
    match = f"matches/{facts['match_id'][0]}/"
    me("POST", f"{match}analysis/")
    wait_until(lambda: me("GET", f"{match}analysis/")["status"] == "done", "the analysis", every=0.5)
    for fault in me("GET", f"{match}mistakes/")["results"][:1]:
        me("POST", f"{match}mistakes/{fault['seq']}/", action=fault["legal"][0])
    position = {"position": {"scores": [500, 900], "roll": [1, 5, 5, 2, 3, 6]}}
    asker = others[2]  # the coach would refuse someone who is in a match of that game
    asker("POST", "games/tenthousand/advice/", **position)
    asker(
        "POST",
        f"matches/{asker('POST', 'games/tenthousand/play-on/', level='easy', **position)['id']}/resign/",
    )
    for verb in ("chart", "summary"):
        me("POST", f"games/tenthousand/{verb}/")
    puzzle = me("GET", "puzzles/daily/mia/")
    me("POST", f"puzzles/{puzzle['id']}/answer/", action=puzzle["legal"][0])
    facts["puzzle_id"] = [puzzle["id"]]


def _night(me, others, names, facts):
    """This uses the large night, and leaves it between two rounds."""
    night = f"nights/{facts['night_id'][0]}/"
    for verb in ("join", "rest", "leave", "join", "take-over"):
        others[0]("POST", f"{night}{verb}/")
    others[0]("POST", f"{night}organisers/", key=me("GET", f"{night}organisers/")["key"])
    me("PATCH", f"{night}players/{names[0]}/", organises=False)
    me("PATCH", night, table_size=4)
    me("POST", f"{night}rounds/", **MIA)
    shown = me("POST", f"{night}rounds/", **MIA)
    me("PATCH", f"{night}rounds/{shown['rounds'][-1]['id']}/", game="shithead")
    me("DELETE", f"{night}rounds/{shown['rounds'][-1]['id']}/")
    me("POST", f"{night}next/", round=shown["round"] + 1)
    me("POST", f"{night}time/", round=shown["round"] + 1, now=True)
    facts["code"] = [shown["code"]]


def _friends(me, others, names, facts):
    table, card = f"nights/{facts['night_id'][1]}/", f"scorecards/{facts['card_id'][0]}/"
    me("POST", f"{table}chat/", text="Cheers!")
    me("POST", f"{table}forfeit/", text="buys the crisps")
    me("POST", f"{card}entries/", seq=me("GET", card)["seq"], key=token_hex(8), points=0)
    opened = f"nights/{me('POST', 'nights/', one_table=True, rounds=[MIA])['id']}/"
    player = f"me/players/{me('POST', f'{opened}players/', name=f'Gran {token_hex(2)}')['username']}/"
    me("PATCH", player, name=f"Nan {token_hex(2)}")
    me("POST", f"{player}link/")
    me("POST", f"{opened}club/", name=f"Club {token_hex(2)}")
    me("POST", f"{opened}finish/")


def _club(me, others, names, facts):
    club = f"clubs/{facts['club_id'][0]}/"
    others[1]("POST", f"{club}join/")
    others[1]("POST", f"{club}leave/")
    me("PATCH", f"{club}members/{names[1]}/", state="left")
    me("PATCH", club, listed=True)
    me("DELETE", f"{club}rules/{me('POST', f'{club}rules/', name='Ours', **MIA)['rules'][0]['id']}/")
    me("POST", f"matches/{me('POST', f'{club}matches/', seats=['me', 'open'], **MIA)['id']}/close/")
    new = f"clubs/{me('POST', 'clubs/', name=f'Club {token_hex(2)}')['id']}/"
    me("POST", f"{new}seasons/", season=2)
    me("DELETE", f"clubs/{me('POST', f'{new}link/')['id']}/")


def queue_analyses(me):
    """This comes last, since the analyses then keep a processor busy."""
    me("POST", "practice/analyses/")
    me("POST", "practice/habits/mia/")
