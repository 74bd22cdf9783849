from django.urls import URLPattern, URLResolver, include, path, re_path

from config.http.queues import LONG_READS
from config.http.views import ApiDocs, Schema, no_such_route
from games.staff.admin import site

api: list[URLPattern | URLResolver] = [
    path("schema/", LONG_READS(Schema.as_view()), name="schema"),
    path("docs/", ApiDocs.as_view(), name="api-docs"),
    path("", include("games.matches.api_urls")),
    path("", include("accounts.api_urls")),
    path("", include("games.analysis.api_urls")),
    path("", include("games.notifications.api_urls")),
    path("", include("games.chat.api_urls")),
    path("", include("games.saved_rules.api_urls")),
    path("", include("games.lobby.api_urls")),
    path("", include("games.moderation.api_urls")),
    path("", include("games.nights.api_urls")),
    path("", include("games.practice.api_urls")),
    path("", include("games.ratings.api_urls")),
    re_path("", no_such_route),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("admin/", site.urls),
    path("", include("accounts.urls")),
    path("", include("games.notifications.urls")),
    path("", include("games.lobby.urls")),
    path("", include("games.moderation.urls")),
    path("", include("games.nights.urls")),
    path("", include("games.operations.urls")),
    path("", include("games.practice.urls")),
    path("", include("games.ratings.urls")),
    path("", include("frontend.urls")),
]
