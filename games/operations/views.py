from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.operations.health import check_parts


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    parts = check_parts()
    return JsonResponse(parts, status=200 if all(parts.values()) else 503)
