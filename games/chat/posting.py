"""Posts, hides and deletes lines of chat."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _, gettext_noop as N_
from msgspec import to_builtins

from accounts.models import User
from accounts.sanctions import require_may_chat
from config.http.rate_limits import RateLimit
from config.i18n.languages import ENGLISH, in_every_language
from config.refusal import Refusal
from games.chat import reading
from games.chat.models import MAX_TEXT, Line
from games.chat.phrases import as_quick_phrase, as_stored, clean_text, offered_phrases
from games.matches.live.broadcasts import broadcast
from games.matches.models import ACTIVE, Match

LIMITS = (
    RateLimit("chat lines", 12, 10, N_("Too many chat lines.")),
    RateLimit("chat lines", 150, 600, N_("Too many chat lines.")),
)


def may_type(match: Match, user: User | None) -> bool:
    """Return whether the user may type freely, or only send quick phrases.

    A guest may type only at private tables, because a guest can escape a sanction by becoming a new guest.
    """
    return match.private or (user is not None and not user.is_guest)


def require_may_post(match: Match, user: User | None) -> None:
    """Raise Refusal if the user may not post here. None means a visitor, who would post as a new guest."""
    if user:
        require_may_chat(user)
    if not reading.is_open_to(match, user.pk if user else None):
        raise Refusal("chat_closed", _("The match is over, and its chat is for those who were there."), 403)


def say(match: Match, author: User, text: str) -> Line:
    """Store a line and send it to everyone who may read it, or raise Refusal."""
    require_may_post(match, author)
    text = clean_text(text)
    if not text:
        raise Refusal("invalid", _("text: There is nothing to say."))
    if len(text) > MAX_TEXT:  # normalising can make it longer
        raise Refusal("invalid", _("text: A line has at most {most} characters.").format(most=MAX_TEXT))
    text = as_stored(text) if may_type(match, author) else _quick_phrase(text)
    for limit in LIMITS:
        limit.spend(author.pk)
    spectator = not reading.is_seated(match, author.pk)
    line = Line.objects.create(match=match, author=author, text=text, seq=match.seq, spectator=spectator)
    if match.status in ACTIVE:
        names = reading.names_at(match)
        messages = in_every_language(lambda: {"type": "chat", **to_builtins(reading.describe(line, names))})
        broadcast(
            match.pk,
            messages.pop(ENGLISH),
            translated=messages,
            to="spectators" if spectator else "everyone",
            except_users=list(author.blocked_by.values_list("blocker_id", flat=True)),
        )
    else:
        # Anyone may hold a socket on a finished match, so the text does not travel on it.
        refresh_chat([match.pk])
    return line


def refresh_chat(match_ids: Iterable[str]) -> None:
    """Tell every page at these tables to fetch the chat again."""
    for match_id in set(match_ids):
        broadcast(match_id, {"type": "chat_changed"})


@transaction.atomic
def hide(lines: QuerySet[Line]) -> None:
    refresh_chat(lines.values_list("match_id", flat=True))
    lines.update(hidden=True)


def delete_old_lines() -> None:
    Line.objects.filter(said_at__lt=timezone.now() - timedelta(days=settings.TAPROOM_CHAT_DAYS)).delete()


def _quick_phrase(text: str) -> str:
    phrase = as_quick_phrase(text)
    if phrase is None:
        detail = _("Typing at a public table takes an account. A guest may say: {phrases}").format(
            phrases=" ".join(offered_phrases())
        )
        raise Refusal("phrases_only", detail, 403)
    return phrase
