"""Adds the chat of a friends' table to the first messages of its compact socket."""

from contextlib import ExitStack

from accounts.models import User
from games.chat.conversations import TableChat
from games.chat.presenter import Chat, chat_for
from games.nights.consumer import NightConsumer
from games.nights.models import Night
from games.realtime.client import Client
from games.realtime.patches import text_message
from games.realtime.threads import read_in_thread


class NightWithChat(NightConsumer):
    async def admit(self, client: Client, on_close: ExitStack) -> None:
        await super().admit(client, on_close)
        if client.compact and self.night.one_table:
            # The socket already hears new lines, so none can fall between this read and them.
            chat = await read_in_thread(_read, self.night, client.account_id)
            client.push(text_message({"type": "chat_so_far", "chat": chat}), "chat_so_far")


def _read(night: Night, user_id: int | None) -> Chat:
    return chat_for(TableChat(night), User.objects.filter(pk=user_id or 0).first(), plain=True)
