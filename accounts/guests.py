"""Guests play at once, with no sign-up."""

import secrets

from accounts.models import User


def create_guest(nickname: str = "") -> User:
    tag = secrets.token_hex(5)
    guest = User(username=f"guest-{tag}", nickname=nickname or f"Guest {tag[:4].upper()}", is_guest=True)
    guest.set_unusable_password()
    guest.save()
    return guest
