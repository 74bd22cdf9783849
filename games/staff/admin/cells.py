"""Links, badges and times, for the admin's lists and pages."""

from datetime import datetime

from django.db.models import Model
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.timesince import timesince

from accounts.models import Sanction, User
from config.i18n.times import time_element


def page_url(model: type[Model], key: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_change", args=[key])


def link(row: Model, text: object) -> SafeString:
    return format_html('<a href="{}">{}</a>', page_url(type(row), row.pk), text)


def player(user: User | None) -> str:
    return link(user, user.display_name) if user else ""


def badge(text: object, tone: str = "") -> SafeString:
    return format_html('<span class="badge {}">{}</span>', tone, text)


def kind_of(user: User) -> str:
    kinds = {
        "Deleted": user.deleted_at,
        "Superuser": user.is_superuser,
        "Moderator": user.is_staff,
        "Guest": user.is_guest,
        "Demo account": user.is_demo,
        "Bot": user.is_bot,
    }
    return next((kind for kind, holds in kinds.items() if holds), "Member")


def state_of(sanction: Sanction) -> SafeString:
    if not sanction.in_force:
        return badge(sanction.state.capitalize())
    return badge("Unread" if sanction.is_notice else "In force", "danger")


def moment(at: datetime | None) -> str:
    return time_element(at, "short_moment") if at else ""


def ago(at: datetime) -> SafeString:
    span = timesince(at, depth=1)
    words = "just now" if span.startswith("0") else f"{span} ago"
    return format_html('<time datetime="{}">{}</time>', at.isoformat(), words)
