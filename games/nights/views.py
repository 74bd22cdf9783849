"""The pages of nights and clubs."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.http import spreadsheet
from config.http.addresses import is_loopback, shared_origin
from config.http.compression import leave_out_banners
from config.http.qr import code_response
from config.http.queues import LONG_READS
from config.http.rate_limits import client_address
from config.refusal import Refusal
from config.site.current import current_site
from games.matches import links
from games.matches.log import reader
from games.matches.models import ACTIVE, Status
from games.matches.presenters import replays, wording
from games.matches.presenters.frames import frame_for
from games.nights import listing, wire
from games.nights.clubs import membership
from games.nights.clubs.league import League, league_of
from games.nights.models import Club, Night
from games.nights.night import codes
from games.nights.night.presenter import NightPresenter, first_paint, is_rush, named_rules
from games.nights.night.state import find_night
from games.nights.scorecards import presenter as scorecards
from games.nights.scorecards.log import find_card, read_log
from games.rules import all_games

CLUBS_OFFERED = 20
_COLUMNS = ("place", "name", "username", "points", "played", "wins")


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    viewer = request.user.pk
    past = Night.objects.filter(starts_at__isnull=False, finished_at__isnull=False, round__gt=0, closed=False)
    played = Night.objects.filter(attendees__user=viewer or 0, finished_at__isnull=False, round__gt=0)
    ended = Night.objects.filter(pk__in=past.values("pk")) | Night.objects.filter(pk__in=played.values("pk"))
    context = {
        "nights": listing.nights_for(viewer),
        "past": listing.list_nights(ended.order_by("-finished_at"), viewer),
        "clubs": listing.clubs_for(viewer),
    }
    return render(request, "nights/index.html", context)


@require_safe
@never_cache
def new_night(request: HttpRequest) -> HttpResponse:
    return render(
        request, "nights/new.html", {"games": wording.catalogue(), "club": club_to_play_in(request)}
    )


@require_safe
@never_cache
def night(request: HttpRequest, night_id: str) -> HttpResponse:
    context = _night(request, night_id, request.user.pk)
    club = context["night"].club
    context["club"] = _with_rules(request, club.id) if club and club.id and club.joined else None
    if context["night"].one_table:
        return render(request, "nights/friends.html", context | _game_on(context["night"], request.user.pk))
    if rush := is_rush(night_id):
        leave_out_banners(request)
    return render(request, "nights/night.html", context | {"rush": rush})


@require_safe
@never_cache
def new_pad(request: HttpRequest) -> HttpResponse:
    """Ask for the names of those who share one phone, for a score pad or for a match."""
    theirs = membership.clubs_of(request.user.pk or 0).order_by("name")[:CLUBS_OFFERED]
    clubs = [_to_play_in(request, club) for club in theirs]
    # Someone who presses Back during a game lands here, so the page links back to their table.
    playing = listing.own_table(request.user.pk) if request.user.pk else None
    context = {"games": wording.brief_catalogue(), "clubs": clubs, "playing": playing}
    return render(request, "nights/new_pad.html", context)


@require_safe
@never_cache
def scorecard(request: HttpRequest, night_id: str, card_id: str) -> HttpResponse:
    if (card := find_card(card_id)).round.night_id != night_id:
        raise Http404
    context = {
        "night": first_paint(night_id).to(request.user.pk),
        "games": wording.brief_catalogue(),
        "card": scorecards.show(read_log(card), request.user.pk),
    }
    return render(request, "nights/scorecard.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, night_id: str) -> HttpResponse:
    """Render the big screen. It shows a visitor's view, whoever is signed in on that device."""
    return render(request, "nights/screen.html", _night(request, night_id, None))


@require_safe
@never_cache
def tv(request: HttpRequest) -> HttpResponse:
    """Ask for a code, and open that night's big screen. The address is short, for a TV's remote control."""
    typed = request.GET.get("code", "").strip()
    if not typed:
        return render(request, "nights/tv.html")
    try:
        return redirect("night-screen", codes.find_by_code(typed, client_address(request)).pk)
    except Refusal as refusal:
        return render(request, "nights/tv.html", {"typed": typed[:20], "error": refusal.detail})


@require_safe
@never_cache
def night_code(request: HttpRequest, night_id: str) -> HttpResponse:
    """Return the QR code of the night's link, or with `?organisers` of the organisers' link."""
    found = find_night(night_id)
    if "organisers" not in request.GET:
        return code_response(_link(request, found)["link"])
    if not found.has_organiser(request.user.pk):
        raise Http404
    return code_response(shared_origin(request) + found.get_organisers_url())


@require_safe
@never_cache
def night_csv(request: HttpRequest, night_id: str) -> HttpResponse:
    return _download("night", NightPresenter(night_id).to(None).standings)


@LONG_READS
@require_safe
@never_cache
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    found = membership.find_club(club_id, request.user.pk)
    if found.closed:
        return render(request, "nights/closed_club.html", status=410)
    if found.key != club_id:
        return redirect(found)
    league = _league(request, found)
    shown, link = listing.show_club(found, league, request.user.pk), _link(request, found)
    listed = {league.people[row.player].username: row.player for row in league.standings}
    played = [row.player for row in league.standings if row.played]
    # Show the rivalries of the player in the query, or else of the viewer, or else of the leader.
    usual = request.user.pk if request.user.pk in played else next(iter(played), None)
    player = listed.get(request.GET.get("player", ""), usual)
    belongs = shown.me in ("owner", "member")
    real_games = scorecards.listings(league.season.scorecards.all(), listing.LISTED) if belongs else []
    context = {
        "club": shown,
        "api": f"clubs/{found.key}/",
        "seasons": range(1, shown.seasons + 1),
        "started_at": league.season.started_at,
        "player": player and league.people[player],
        "rivalries": listing.rivalries_of(league, player) if player else [],
        "tables": listing.tables_in(found, ACTIVE) if belongs else [],
        "finished_tables": listing.tables_in(found, [Status.FINISHED]) if belongs else [],
        "real_games": [(each, wording.title_of(each.game)) for each in real_games],
        "house_rules": listing.rules_in_words(shown.rules) if belongs else [],
        "first_game": shown.rules[:1] or [_sites_first_game()],
        **link,
    }
    return render(request, "nights/club.html", context)


@require_safe
@never_cache
def club_code(request: HttpRequest, club_id: str) -> HttpResponse:
    return code_response(_link(request, _open_club(request, club_id))["link"])


@LONG_READS
@require_safe
@never_cache
def club_csv(request: HttpRequest, club_id: str) -> HttpResponse:
    found = _open_club(request, club_id)
    shown = listing.show_club(found, _league(request, found), None)
    return _download(f"season-{shown.season}", shown.standings)


@require_safe
def mangled_link(request: HttpRequest, kind: str, rest: str) -> HttpResponse:
    """Redirect from a link that a chat app, punctuation or a typing slip has damaged."""
    if (found := links.read_address(rest)) is None:
        raise Http404
    page = "club" if kind.lower() == "c" else "night-screen" if found[1].startswith("screen") else "night"
    return redirect(reverse(page, args=[found[0]]))


def club_to_play_in(request: HttpRequest) -> dict[str, Any] | None:
    """Return the club that `?club` names, with its house rules, if the viewer is a member."""
    return _with_rules(request, request.GET["club"]) if request.GET.get("club") else None


def _with_rules(request: HttpRequest, key: str) -> dict[str, Any] | None:
    found = membership.find_club(key, request.user.pk)
    if not membership.clubs_of(request.user.pk or 0).filter(pk=found.pk).exists():
        return None
    return _to_play_in(request, found)


def _to_play_in(request: HttpRequest, found: Club) -> dict[str, Any]:
    return {
        "id": found.key,
        "name": found.name,
        "rules": named_rules(list(found.house_rules.all())),
        "owned": found.owner_id == request.user.pk,
        "names": list(listing.managed_members(found).values_list("nickname", flat=True)),
    }


def _night(request: HttpRequest, night_id: str, user_id: int | None) -> dict[str, Any]:
    presenter = first_paint(night_id)
    shown = presenter.to(user_id)
    edits_rules = shown.me and shown.me.organiser and not shown.one_table
    games = wording.catalogue() if edits_rules else wording.brief_catalogue()
    return {"night": shown, "games": games, **_link(request, presenter.state.night)}


def _game_on(table: wire.Night, user_id: int | None) -> dict[str, Any]:
    """Return what a friends' table needs to draw its current game at once."""
    current = table.seats[0] if table.seats and table.me else None
    snapshot = reader.load(current.match) if current and not current.real else None
    frame = snapshot and frame_for(snapshot, user_id)
    log = read_log(find_card(current.match)) if current and current.real else None
    return {
        "frame": frame,
        "log": replays.own_log(snapshot, user_id) if snapshot else [],
        "real": log is not None,
        "card": log and scorecards.show(log, user_id),
        "game": frame.game if frame and frame.seq else "",  # the page fetches the others once it is drawn
    }


def _sites_first_game() -> Any:
    key = next(iter(all_games()))
    return {"game": key, **current_site().play_now.get(key, {})}


def _link(request: HttpRequest, to: Night | Club) -> dict[str, Any]:
    link = shared_origin(request) + to.get_absolute_url()
    return {"link": link, "local_link": is_loopback(link)}


def _open_club(request: HttpRequest, club_id: str) -> Club:
    found = membership.find_club(club_id, request.user.pk)
    if found.closed:
        raise Http404
    return found


def _league(request: HttpRequest, found: Club) -> League:
    season = request.GET.get("season", "")
    return league_of(found, int(season) if season.isdecimal() and len(season) < 10 else None)


def _download(name: str, standings: Sequence[wire.StandingsRow]) -> HttpResponse:
    columns: dict[str, Any] = {column: attrgetter(column) for column in _COLUMNS}
    columns["points"] = lambda row: round(row.points, 2) if row.points % 1 else int(row.points)
    return spreadsheet.download(name, columns, standings)
