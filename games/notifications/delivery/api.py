"""The API's routes for Web Push subscriptions."""

from typing import Annotated, Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from msgspec import Meta, Struct
from rest_framework import serializers
from rest_framework.decorators import api_view, authentication_classes, permission_classes
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.auth.authentication import BrowserWithoutCsrfAuthentication
from accounts.permissions import signed_in
from config.i18n.times import readers_zone
from config.rest.openapi import AwareDatetime
from config.rest.parsing import read
from config.rest.rendering import from_row
from games.notifications.delivery import push, subscriptions
from games.notifications.delivery.preferences import preferences_of, save_preferences
from games.notifications.models import MAX_ENDPOINT, Subscription

_BY_COOKIE: Any = [{"cookieAuth": []}]


class PushKeys(serializers.Serializer[Any]):
    p256dh = serializers.CharField(max_length=100)
    auth = serializers.CharField(max_length=30)


class PushSubscriptionSerializer(serializers.Serializer[Any]):
    endpoint = serializers.CharField(max_length=MAX_ENDPOINT)
    keys = PushKeys()


class PushSubscription(Struct, frozen=True):
    id: int
    endpoint: str
    created_at: AwareDatetime


class PushSubscriptions(Struct, frozen=True):
    key: Annotated[str, Meta(description="The site's public key, for `PushManager.subscribe`.")]
    results: list[PushSubscription]
    this_browser: Annotated[
        str | None,
        Meta(
            description="The endpoint that this browser last gave, or null if push is off in it. "
            "If it is not among the results, its service has dropped it."
        ),
    ]


@extend_schema(methods=["GET"], operation_id="push_subscriptions_list", responses=PushSubscriptions)
@extend_schema(methods=["POST"], request=PushSubscriptionSerializer, responses={201: PushSubscription})
@api_view(["GET", "POST"])
@permission_classes([IsAuthenticated])
def push_subscriptions(request: Request) -> Response:
    """GET lists the browsers that receive your notifications by Web Push. POST adds a browser."""
    user = signed_in(request)
    if request.method != "POST":
        found = PushSubscriptions(
            key=push.public_key(),
            results=[
                from_row(PushSubscription, each)
                for each in Subscription.objects.filter(user=user).order_by("pk")
            ],
            this_browser=subscriptions.of_browser(request, user).values_list("endpoint", flat=True).first(),
        )
        return Response(found)
    asked = read(PushSubscriptionSerializer, request)
    with transaction.atomic():
        added = subscriptions.subscribe(user, asked["endpoint"], **asked["keys"])
        preferences = preferences_of(user)
        if not preferences.quiet:  # quiet hours keep the time zone in which they were chosen
            preferences.zone = str(readers_zone())
        save_preferences(preferences)
    return _created_response(request, added)


@extend_schema(request=PushSubscriptionSerializer, responses={201: PushSubscription}, auth=_BY_COOKIE)
@api_view(["PUT"])
@authentication_classes([BrowserWithoutCsrfAuthentication])
@permission_classes([IsAuthenticated])
def renew(request: Request) -> Response:
    """Replace this browser's subscription, after its push service has given it a new one."""
    user, asked = signed_in(request), read(PushSubscriptionSerializer, request)
    old = subscriptions.of_browser(request, user)
    return _created_response(request, subscriptions.renew(old, user, asked["endpoint"], **asked["keys"]))


def _created_response(request: Request, added: Subscription) -> Response:
    """Answer with the subscription, and set the cookie that ties it to this browser."""
    response = Response(from_row(PushSubscription, added), 201)
    response.set_cookie(
        subscriptions.COOKIE,
        str(added.pk),
        subscriptions.COOKIE_SECONDS,
        secure=request.is_secure(),
        httponly=True,
        samesite="Lax",
    )
    return response


@extend_schema(responses={204: None})
@api_view(["DELETE"])
@permission_classes([IsAuthenticated])
def unsubscribe(request: Request, subscription_id: int) -> Response:
    """Delete one of your subscriptions. Deleting it twice is harmless."""
    signed_in(request).subscriptions.filter(pk=subscription_id).delete()
    return Response(status=204)
