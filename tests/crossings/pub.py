"""A small site on which people do things at random, through the routes that a browser or a program uses."""

from datetime import timedelta
from functools import cache
from itertools import count
from random import Random

from django.contrib.auth.hashers import make_password
from django.db.models import Q

from accounts.guests.users import create_guest
from accounts.models import Sanction, User
from accounts.social import presence
from config import clock
from config.site.models import Site
from games.jobs.wake_ups import wake
from games.lobby.matchmaking import run_queue
from games.matches import endings
from games.matches.clocks import schedule as wake_ups
from games.matches.log import reader
from games.matches.models import ACTIVE, Heartbeat, Match, Status
from games.matches.setup import dealing, waiting_room
from games.nights import staff
from games.nights.models import Club, Night
from games.nights.night import timers
from games.nights.vacancies import fill_vacancies
from games.notifications.checks import run_due_checks
from tests.nights.evenings import schedule
from tests.support.cast import api_for, browser_for, person, play_on
from tests.support.moderation import do
from tests.support.players import SHORT_RULES
from tests.support.ticks import claim_due

PEOPLE = 7
PASSWORD = "a long password"
ROUNDS = [{"game": game, "rules": SHORT_RULES[game]} for game in ("mia", "tenthousand", "mia", "mia")]

ACTIONS = {}
# No handler runs for these, so the periodic tasks must.
UNANNOUNCED = ("time_passes", "lift_a_sanction", "turn_guests_on_or_off")


def action(weight):
    def register(function):
        ACTIONS[function] = weight
        return function

    return register


@cache
def _hashed_password():
    return make_password(PASSWORD)


class Nothing(Exception):
    """There is nothing for the chosen action to act on."""


class Pub:
    """`step()` has someone do one thing. `diary` says what was done, and `shown` who saw each pairing."""

    def __init__(self, seed, time_machine):
        self.rng, self.time, self.numbers = Random(seed), time_machine, count()
        self.landlord = person("landlord", is_staff=True, is_superuser=True)
        self.people, self.clients, self.diary, self.shown = [], {}, [], set()
        self.actor = None

    def step(self):
        """Return the name of what was done, or None if there was nothing to do."""
        self.people = list(User.objects.filter(pk__in=[each.pk for each in self.people], is_active=True))
        while len(self.people) < PEOPLE:
            self.people.append(self.newcomer())
        self.people.sort(key=lambda each: each.pk)
        [chosen] = self.rng.choices(list(ACTIONS), list(ACTIONS.values()))
        self.actor = self.rng.choice(self.people)
        try:
            chosen(self)
        except Nothing:
            return None
        return chosen.__name__

    def newcomer(self):
        name = f"p{next(self.numbers)}x"
        if self.rng.random() < 0.4:
            return create_guest(name, f"guest-{name}")
        return User.objects.create(username=name, password=_hashed_password())

    def pick(self, rows):
        """Ids are random, so rows are chosen by age, and a seed always tells the same story."""
        rows = list(rows)
        if not rows:
            raise Nothing
        return self.rng.choice(rows)

    def often(self, rows):
        """Usually make one of these people the actor, since anyone else is simply refused."""
        if self.rng.random() < 0.85:
            self.actor = self.pick(rows.filter(is_active=True).distinct().order_by("pk"))

    def other(self):
        return self.pick(each for each in self.people if each != self.actor)

    def table(self, *statuses, **lookups):
        return self.pick(
            Match.objects.filter(status__in=statuses, **lookups)
            .distinct()
            .order_by("created_at", "fixture__number")
        )

    def night(self, **lookups):
        return self.pick(Night.objects.filter(finished_at=None, **lookups).order_by("created_at"))

    def organised_night(self):
        night = self.night(starts_at=None)
        self.often(
            User.objects.filter(
                Q(attendances__night=night, attendances__role__gt=0) | Q(clubs_owned__nights=night)
            )
        )
        return night

    def club(self):
        return self.pick(Club.objects.order_by("pk"))

    def call(self, method, route, user=None, **body):
        user = user or self.actor
        client = self.clients.get(user.pk) or self.clients.setdefault(user.pk, api_for(user))
        answer = getattr(client, method)(f"/api/v1/{route}/", body or None)
        assert answer.status_code < 500, answer.content
        if method != "get":
            self.diary.append(f"{user.username} {method} {route} {body or ''} -> {answer.status_code}")
        if route == "queue" and answer.status_code == 200:
            self.shown.add((user.pk, answer.json()["match"]))
        return answer

    def admin(self, row, command, **fields):
        assert do(self.landlord, row, command, **fields).status_code == 200
        self.diary.append(f"landlord {command} {row} {fields}")

    def background(self):
        """Do what the tick and the periodic tasks would."""
        Heartbeat.objects.update_or_create(name="web", defaults={"role": "web", "beat_at": clock.now()})
        for claim in claim_due(clock.now()):
            wake(claim)
        endings.settle()
        for task in (
            run_queue,
            fill_vacancies,
            timers.run_nights,
            dealing.deal_to_those_now_free,
            waiting_room.replace_absent_hosts,
        ):
            task()
            self.time.shift(0.001)
        run_due_checks(lull=timedelta(0))


# Time, and tables


@action(14)
def time_passes(pub):
    seconds = pub.rng.choice([1, 3, 3, 3, 11, 11, 11, 25, 25, 35, 50, 200, 200, 1300])
    pub.time.shift(seconds)
    pub.diary.append(f"{seconds} s pass")
    presence.note_here([each.pk for each in pub.people if pub.rng.random() < 0.7])


@action(7)
def queue(pub):
    pub.call("post", "queue", games=["mia"], max_players=pub.rng.choice([2, 2, 3]))


@action(6)
def look_at_the_queue(pub):
    pub.often(User.objects.filter(tickets__isnull=False))
    pub.call(pub.rng.choice(["get"] * 5 + ["delete"]), "queue")


@action(7)
def open_a_table(pub):
    named = [f"user:{pub.other().username}" for _ in range(2)]
    seats = pub.rng.choice([named[:1]] * 3 + [named, ["open"], ["bot:easy"], [named[0], "open"]])
    terms = pub.rng.choice([{"ranked": True}, {"clock": 3600}, {}, {}])
    rules = {} if "ranked" in terms else SHORT_RULES["mia"]
    route = "matches"
    if pub.rng.random() < 0.3:
        pub.often(User.objects.filter(memberships__club=(club := pub.club())))
        route = f"clubs/{club.key}/matches"
    pub.call("post", route, game="mia", seats=["me", *seats], rules=rules, **terms)


@action(16)
def sit_down(pub):
    table = pub.table(Status.OPEN)
    if table.seats.filter(present=False, user__isnull=False).exists():
        pub.often(User.objects.filter(seats__match=table, seats__present=False))
    pub.call("post", f"matches/{table.pk}/join")


@action(5)
def everyone_sits_down(pub):
    table = pub.table(Status.OPEN, seats_reserved=True)
    for user in User.objects.filter(seats__match=table).order_by("pk"):
        pub.call("post", f"matches/{table.pk}/join", user)


@action(6)
def use_a_tables_button(pub):
    table = pub.table(*ACTIVE)
    pub.often(User.objects.filter(seats__match=table))
    undealt, dealt = ["decline", "leave", "start", "resign"], ["pause", "pause", "resume", "resign"]
    pub.call("post", f"matches/{table.pk}/{pub.rng.choice(dealt if table.started_at else undealt)}")


@action(1)
def pause_together(pub):
    table = pub.table(Status.PLAYING)
    for user in User.objects.filter(seats__match=table, is_active=True).order_by("pk"):
        pub.call("post", f"matches/{table.pk}/pause", user)


@action(6)
def play(pub):
    snapshot = reader.load(pub.table(Status.PLAYING).pk)
    if not wake_ups.paused_until(snapshot):
        play_on(snapshot, pub.rng.choice([3, None]))
        pub.diary.append(f"{snapshot.header.id} is played on")


@action(2)
def rematch(pub):
    table = pub.table(Status.FINISHED, ended_at__gt=clock.now() - timedelta(hours=3))
    pub.often(User.objects.filter(seats__match=table))
    pub.call("post", f"matches/{table.pk}/rematch", ranked=table.ranked and pub.rng.random() < 0.5)


# Nights and clubs


@action(4)
def open_a_night(pub):
    if Night.objects.filter(finished_at=None).count() >= 2:
        raise Nothing
    club = pub.club() if Club.objects.exists() and pub.rng.random() < 0.6 else None
    if club:
        pub.often(User.objects.filter(memberships__club=club))
    terms = {"automatic": pub.rng.random() < 0.5, "table_size": pub.rng.choice([2, 3])}
    if pub.rng.random() < 0.5:
        terms = {"one_table": True, "bots": ["easy"] * pub.rng.choice([0, 0, 1])}
    pub.call("post", "nights", name="Thursday", rounds=ROUNDS, club=club and club.key, **terms)


@action(1)
def schedule_or_move_a_tournament(pub):
    starts_at = clock.now() + timedelta(minutes=pub.rng.choice([2, 8]))
    if cup := Night.objects.filter(starts_at__isnull=False, finished_at=None).first():
        staff.reschedule(cup.pk, None, starts_at=starts_at)
    else:
        schedule(rounds=3, starts_at=starts_at, ranked=pub.rng.random() < 0.5, round_minutes=5)
    pub.diary.append(f"a tournament is set for {starts_at}")


@action(7)
def attend(pub):
    pub.call(
        "post", f"nights/{pub.night().pk}/{pub.rng.choice(['join'] * 4 + ['rest', 'leave', 'take-over'])}"
    )


@action(4)
def a_crowd_arrives(pub):
    night = pub.night()
    for user in pub.rng.sample(pub.people, 4):
        pub.call("post", f"nights/{night.pk}/join", user)


@action(10)
def run_a_night(pub):
    night = pub.organised_night()
    verb = pub.rng.choice(["next"] * 12 + ["time"] * 3 + ["finish"])
    pub.call(
        "post", f"nights/{night.pk}/{verb}", round=night.round + (verb == "next"), now=pub.rng.random() < 0.6
    )


@action(4)
def act_at_a_friends_table(pub):
    night = pub.night(one_table=True)
    pub.often(User.objects.filter(attendances__night=night))
    asked = {
        "next": {"round": night.round + 1},
        "rounds": ROUNDS[1],
        "club": {"name": "Ours"},
        "forfeit": {"text": "sings"},
    }
    verb = pub.rng.choice(["next"] * 4 + list(asked))
    pub.call("post", f"nights/{night.pk}/{verb}", **asked[verb])


@action(3)
def manage_a_player(pub):
    night = pub.organised_night()
    player = pub.pick(night.attendees.order_by("pk")).user
    states = [{"state": each} for each in ("resting", "removed", "left")]
    change = pub.rng.choice([*states, {"organises": True}, {"organises": False}])
    pub.call("patch", f"nights/{night.pk}/players/{player.username}", **change)


@action(1)
def follow_the_organisers_link(pub):
    night = pub.night()
    pub.call("post", f"nights/{night.pk}/organisers", key=night.organiser_key)


@action(4)
def use_a_club(pub):
    if Club.objects.count() < 2:
        pub.call("post", "clubs", name="The Regulars")
    else:
        pub.call("post", f"clubs/{pub.club().key}/{pub.rng.choice(['join', 'join', 'join', 'leave'])}")


@action(4)
def manage_a_club(pub):
    club = pub.club()
    pub.often(User.objects.filter(clubs_owned=club))
    member = pub.pick(club.members.order_by("pk")).user
    change = pub.rng.choice(
        [{"state": "removed"}] * 8 + [{"state": "left"}] * 5 + [{"owns": True}] * 2 + [None]
    )
    if change:
        pub.call("patch", f"clubs/{club.key}/members/{member.username}", **change)
    else:
        pub.call("delete", f"clubs/{club.key}")


# People's standing


@action(2)
def block_or_report(pub):
    known = User.objects.filter(deleted_at=None, is_staff=False).order_by("-pk")[: 2 * PEOPLE]
    name = pub.pick(known).username
    route = pub.rng.choice(["blocks", "reports", "unblock", "unblock"])
    if route == "unblock":
        pub.call("delete", f"blocks/{name}")
    else:
        pub.call("post", route, username=name, reason="abuse")


@action(2)
def sanction(pub):
    known = User.objects.filter(deleted_at=None, is_staff=False).order_by("-pk")[: 2 * PEOPLE]
    kind = pub.rng.choice(["ban", "ban", "mute", "ranked_bar", "warning"])
    pub.admin(pub.pick(known), "sanction", kind=kind, reason="Rudeness.", hours=1)


@action(2)
def lift_a_sanction(pub):
    pub.admin(pub.pick(Sanction.objects.in_force().order_by("pk")), "lift")


@action(1)
def delete_an_account(pub):
    pub.admin(pub.actor, "erase")


@action(2)
def sign_in(pub):
    guest = pub.pick(each for each in pub.people if each.is_guest)
    pub.actor = pub.pick(each for each in pub.people if not each.is_guest)
    form = {"login": pub.actor.username, "password": PASSWORD}
    assert browser_for(guest).post("/accounts/login/", form).status_code == 302
    pub.diary.append(f"{guest.username} signs in as {pub.actor.username}")


@action(1)
def turn_guests_on_or_off(pub):
    welcome = pub.rng.random() < 0.8
    Site.objects.update_or_create(pk=1, defaults={"guests": welcome})
    pub.diary.append(f"guests: {welcome}")


@action(3)
def look_around(pub):
    browser = browser_for(pub.actor)
    pages = ["/", "/inbox/", "/nights/", "/standing/", "/api/v1/calls/", "/api/v1/me/export/"]
    pages += [
        each.get_absolute_url()
        for model in (Night, Club)
        for each in model.objects.order_by("-created_at")[:2]
    ]
    pages += [f"/m/{each.pk}/" for each in Match.objects.order_by("-created_at")[:3]]
    for page in pub.rng.sample(pages, 3):
        assert browser.get(page).status_code < 500, page
