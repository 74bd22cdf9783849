"""The main pages. Each embeds the data for its first paint, and then uses the API and the socket."""

from typing import Any

from csp.decorators import csp_replace
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.permissions import viewer_of
from accounts.social import following
from config.http.addresses import is_loopback, shared_origin
from config.http.compression import compressed_page
from config.http.qr import code_response
from config.site import markdown
from config.site.models import Page
from games.matches import links, read_marks
from games.matches.log import reader
from games.matches.log.snapshot import Snapshot
from games.matches.models import Status
from games.matches.presenters import replays, wording
from games.matches.presenters.frames import frame_for
from games.matches.presenters.listing import tables_for
from games.matches.setup.ranked_terms import ranked_terms
from games.moderation.privacy import PRIVACY, built_in_privacy_page
from games.nights.context import context_of
from games.nights.listing import nights_for
from games.nights.views import club_to_play_in
from games.practice.progress import at_a_glance
from games.rules import all_games


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    listed = {"tables": tables_for(request.user.pk), "nights": nights_for(request.user.pk)}
    follows = following.followed_by(user) if (user := viewer_of(request)) else []
    shown = {"games": wording.brief_catalogue(), "progress": at_a_glance(request.user.pk), "follows": follows}
    return render(request, "frontend/home.html", listed | shown)


@require_safe
@compressed_page
def new_table(request: HttpRequest) -> HttpResponse:
    ranked = [
        {"game": each.game, "preset": each.preset, "clock": each.clock} for each in ranked_terms().values()
    ]
    challenged = [following.describe(user) for user in _challenged(request)]
    context = {"games": wording.catalogue(), "ranked": ranked, "challenged": challenged}
    return render(request, "frontend/new_table.html", context | {"club": club_to_play_in(request)})


@require_safe
@never_cache
def match(request: HttpRequest, match_id: str) -> HttpResponse:
    snapshot = reader.load(match_id)
    belongs_to = context_of(match_id, request.user.pk)
    if snapshot.header.at_friends_table and not snapshot.over and belongs_to and belongs_to["url"]:
        return redirect(belongs_to["url"])  # a friends' table has one page for all its games
    link = _invitation(request, snapshot)
    context = _table(snapshot, request.user.pk) | {"link": link, "local_link": is_loopback(link)}
    context["seen"] = read_marks.last_seen(snapshot, request.user.pk)
    context["table_context"] = belongs_to
    context["log"] = replays.own_log(snapshot, request.user.pk)
    context["rules"] = wording.rules_at(snapshot.header) if snapshot.status == Status.OPEN else None
    return render(request, "frontend/match.html", context)


@require_safe
def mangled_link(request: HttpRequest, rest: str) -> HttpResponse:
    """Redirect from a table's link that a chat app or punctuation has damaged."""
    found = links.read_address(rest)
    if found is None:
        raise Http404
    match_id, after = reader.load(found[0]).header.id, found[1]
    path = reverse("replay" if after.startswith("replay") else "match", args=[match_id])
    return redirect(f"{path}?{request.GET.urlencode()}" if request.GET else path)


@require_safe
@never_cache
def invitation_code(request: HttpRequest, match_id: str) -> HttpResponse:
    return code_response(_invitation(request, reader.load(match_id)))


@require_safe
@never_cache
def replay(request: HttpRequest, match_id: str) -> HttpResponse:
    snapshot = reader.load(match_id)
    if snapshot.position is None:
        return redirect("match", match_id)
    context = {"embedded": False, "table_context": context_of(match_id, request.user.pk)}
    return render(request, "frontend/replay.html", _table(snapshot, request.user.pk) | context)


@require_safe
@never_cache
def mistakes(request: HttpRequest, match_id: str) -> HttpResponse:
    snapshot = reader.load(match_id)
    if snapshot.status != Status.FINISHED or snapshot.seat_of(request.user.pk) is None:
        return redirect("replay", match_id)
    return render(request, "frontend/mistakes.html", _table(snapshot, request.user.pk))


@require_safe
@never_cache
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": ["'self'"]})  # type: ignore[arg-type]
def embedded_replay(request: HttpRequest, match_id: str) -> HttpResponse:
    """Render the replay that the admin embeds. It shows a spectator's view, even to a player."""
    return render(request, "frontend/replay.html", _table(reader.load(match_id), None) | {"embedded": True})


@require_safe
def rules_index(request: HttpRequest) -> HttpResponse:
    return render(request, "frontend/rules_index.html", {"games": wording.catalogue()})


@require_safe
@compressed_page
def rules(request: HttpRequest, key: str) -> HttpResponse:
    game = all_games().get(key)
    if game is None:
        raise Http404
    context = {
        "game": wording.catalogue_entry(game),
        "names": wording.names(game),
        "body": f"{game.key}/rules.html",
        "presets": [
            (shown, game.describe(preset.rules, game.min_seats))
            for preset, shown in zip(game.presets, wording.describe_game(game).presets, strict=True)
        ],
    }
    return render(request, "frontend/rules.html", context)


@require_safe
def page(request: HttpRequest, slug: str) -> HttpResponse:
    found = Page.objects.filter(slug=slug.lower()).first()
    if found is None and slug.lower() != PRIVACY:
        raise Http404
    found = found or built_in_privacy_page()
    return render(request, "frontend/page.html", {"page": found, "body": markdown.to_html(found.body)})


def _challenged(request: HttpRequest) -> QuerySet[User]:
    """Return the player named by `?challenge`, or the viewer's opponents in the match `?after`."""
    people = User.objects.filter(deleted_at=None).exclude(pk=request.user.pk or 0)
    after = request.GET.get("after", "")
    if after.isalnum() and request.user.is_authenticated:
        played = request.user.seats.filter(match=after).values("match")
        return people.filter(seats__match__in=played).order_by("seats__chair")
    name = request.GET.get("challenge", "")
    return people & User.objects.named(name) if name.isprintable() and name else people.none()


def _table(snapshot: Snapshot, user_id: int | None) -> dict[str, Any]:
    return {"frame": frame_for(snapshot, user_id), "game": wording.brief_entry(snapshot.header.game)}


def _invitation(request: HttpRequest, snapshot: Snapshot) -> str:
    return shared_origin(request) + reverse("match", args=[snapshot.header.id])
