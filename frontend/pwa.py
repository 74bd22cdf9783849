"""The manifest, service worker and offline page that let the site be installed as an app."""

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from config.site.build import BUILT
from config.site.current import current_site

WORKER = BUILT / "worker.js"
WOOD = "#2b190d"
# Pages ask for the manifest and the worker at an address that changes when they do.
A_DAY = 86400


@require_safe
@cache_control(max_age=A_DAY)
def manifest(request: HttpRequest) -> JsonResponse:
    # The logo keeps to the middle, so one picture serves whatever shape a phone cuts from it.
    icons = [
        {
            "src": static(f"icons/{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    name = current_site().name
    return JsonResponse(
        {
            "id": "/",
            "name": name,
            "short_name": name,
            "start_url": "/",
            "display": "standalone",
            "background_color": WOOD,
            "theme_color": WOOD,
            "icons": icons,
        },
        content_type="application/manifest+json",
    )


@require_safe
@cache_control(max_age=A_DAY)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Serve the worker from the site's root, since a worker controls only the paths below its own."""
    return HttpResponse(WORKER.read_bytes(), content_type="text/javascript")


@require_safe
@never_cache
@csp_replace({"style-src": ["'unsafe-inline'"], "script-src": ["'none'"]})
def offline(request: HttpRequest) -> HttpResponse:
    """Render the worker's offline page. It must need no other file and hold no user's data."""
    return render(request, "frontend/offline.html", {"site_name": current_site().name})
