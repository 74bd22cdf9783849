"""A whole conversation as one viewer gets it: its lines, and what they may say."""

from typing import Annotated

from django.conf import settings
from msgspec import Meta, Struct

from accounts.models import User
from config.refusal import Error, Refusal
from games.chat import posting, reading
from games.chat.conversations import Conversation, TableChat
from games.chat.models import MAX_TEXT
from games.chat.phrases import REACTIONS, offered_phrases
from games.chat.reading import ChatLine


class Chat(Struct, frozen=True):
    results: list[ChatLine]
    phrases: list[str]
    reactions: tuple[str, ...]
    forfeit: Annotated[str, Meta(description="At a friends' table, what the loser must do, if anything.")]
    may_type: Annotated[bool, Meta(description="If not, the caller may say only the phrases.")]
    silenced: Annotated[Error | None, Meta(description="Why the caller may say nothing at all.")]
    max_length: int
    kept_days: int


def chat_for(conversation: Conversation, user: User | None, *, plain: bool) -> Chat:
    """Return the chat for this user, or for a visitor. `plain` asks for a refusal in a player's words."""
    user_id, names = user.pk if user else None, conversation.names()
    try:
        posting.require_may_post(conversation, user)
        silenced = None
    except Refusal as refusal:
        silenced = Error(refusal.code, refusal.plain if plain else refusal.detail)
    return Chat(
        results=[reading.describe(line, names) for line in reading.lines_for(conversation, user_id)],
        phrases=offered_phrases(cheeky=conversation.private),
        reactions=REACTIONS,
        forfeit=reading.forfeit_for(conversation, user_id) if isinstance(conversation, TableChat) else "",
        may_type=posting.may_type(conversation, user),
        silenced=silenced,
        max_length=MAX_TEXT,
        kept_days=settings.TAPROOM_CHAT_DAYS,
    )
