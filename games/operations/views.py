"""The /healthz and /metrics endpoints."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from msgspec.structs import asdict
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from config.refusal import Refusal
from games.operations.health import check_parts
from games.operations.metrics import SiteCollector


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    parts = asdict(check_parts())
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.TAPROOM_METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(token.strip(), settings.TAPROOM_METRICS_TOKEN):
        refusal = Refusal("not_authenticated", "Send TAPROOM_METRICS_TOKEN as a bearer token.")
        return JsonResponse(refusal.as_json(), status=401, headers={"WWW-Authenticate": "Bearer"})
    return HttpResponse(generate_latest(SiteCollector()), content_type=CONTENT_TYPE_PLAIN_0_0_4)
