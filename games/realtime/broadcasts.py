"""Messages for a group of sockets, such as a line of chat. Delivery is at most once, so store them too."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypedDict

from games.realtime.client import Client
from games.realtime.patches import text_message

Content = Mapping[str, object]


class Broadcast(TypedDict):
    message: Content  # plain JSON data, with a `type`
    translated: Mapping[str, Content]  # by language, what its readers get instead
    except_users: list[int]


def compose(
    message: Content, translated: Mapping[str, Content] | None = None, except_users: Collection[int] = ()
) -> Broadcast:
    return {"message": message, "translated": translated or {}, "except_users": list(except_users)}


def deliver(broadcast: Mapping[str, Any], clients: Iterable[Client]) -> None:
    message, left_out = text_message(broadcast["message"]), set(broadcast["except_users"])
    translated = {code: text_message(each) for code, each in broadcast["translated"].items()}
    for client in clients:
        if client.account_id not in left_out:
            client.push(translated.get(client.language, message))
