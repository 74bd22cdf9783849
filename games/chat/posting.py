"""Posts, hides and deletes lines of chat."""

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
from games.chat.conversations import Conversation, TableChat, of_line
from games.chat.models import MAX_FORFEIT, MAX_TEXT, Line
from games.chat.phrases import as_quick_phrase, as_stored, clean_text, offered_phrases
from games.realtime.broadcasts import compose

LIMITS = (
    RateLimit("chat lines", 12, 10, N_("Too many chat lines.")),
    RateLimit("chat lines", 150, 600, N_("Too many chat lines.")),
)


def may_type(conversation: Conversation, user: User | None) -> bool:
    """Return whether the user may type freely, or only send quick phrases.

    A guest may type only at private tables, because a guest can escape a sanction by becoming a new guest.
    """
    return conversation.private or (user is not None and not user.is_guest)


def require_may_post(conversation: Conversation, user: User | None) -> None:
    """Raise Refusal if the user may not post here. None means a visitor, who would post as a new guest."""
    if user:
        require_may_chat(user)
    conversation.require_may_post(user.pk if user else None)


def say(conversation: Conversation, author: User, text: str) -> Line:
    """Store a line and send it to everyone who may read it, or raise Refusal."""
    require_may_post(conversation, author)
    if not (text := _cleaned(text, MAX_TEXT)):
        raise Refusal("invalid", _("text: There is nothing to say."))
    return _post(
        conversation, author, as_stored(text) if may_type(conversation, author) else _quick_phrase(text)
    )


def set_forfeit(conversation: TableChat, author: User, text: str) -> Line:
    """Say what the loser must do from now on, or with no text that they need do nothing.

    The forfeit is a line of chat, so that mutes, blocks, reports and erasure all cover it.
    """
    require_may_post(conversation, author)
    return _post(conversation, author, _cleaned(text, MAX_FORFEIT), forfeit=True)


@transaction.atomic
def hide(lines: QuerySet[Line]) -> None:
    for conversation in set(map(of_line, lines.select_related("match", "night"))):
        conversation.refresh()
    lines.update(hidden=True)


def delete_old_lines() -> None:
    Line.objects.filter(said_at__lt=timezone.now() - timedelta(days=settings.TAPROOM_CHAT_DAYS)).delete()


def _cleaned(text: str, most: int) -> str:
    text = clean_text(text)
    if len(text) > most:  # normalising can make it longer
        raise Refusal("invalid", _("text: A line has at most {most} characters.").format(most=most))
    return text


def _post(conversation: Conversation, author: User, text: str, *, forfeit: bool = False) -> Line:
    for limit in LIMITS:
        limit.spend(author.pk)
    line = conversation.new_line(author)
    line.text, line.forfeit = text, forfeit
    line.save()
    if conversation.live:
        names, blockers = conversation.names(), author.blocked_by.values_list("blocker_id", flat=True)
        messages = in_every_language(lambda: {"type": "chat", **to_builtins(reading.describe(line, names))})
        conversation.send(compose(messages.pop(ENGLISH), messages, blockers), only_spectators=line.spectator)
    # Anyone may hold a socket after the end, so the text does not travel on it then. A new forfeit also
    # replaces the old one for those who have blocked its author.
    if forfeit or not conversation.live:
        conversation.refresh()
    return line


def _quick_phrase(text: str) -> str:
    phrase = as_quick_phrase(text)
    if phrase is None:
        detail = _("Typing at a public table takes an account. A guest may say: {phrases}").format(
            phrases=" ".join(offered_phrases())
        )
        raise Refusal("phrases_only", detail, 403)
    return phrase
