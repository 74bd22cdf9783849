from django.urls import path, re_path
from django.views.generic import TemplateView

from frontend import pwa, views

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.new_table, name="new-table"),
    path("m/<match_id:match_id>/", views.match, name="match"),
    path("m/<match_id:match_id>/qr.svg", views.invitation_code, name="match-qr"),
    path("m/<match_id:match_id>/replay/", views.replay, name="replay"),
    path("m/<match_id:match_id>/again/", views.mistakes, name="mistakes"),
    path("m/<match_id:match_id>/embed/", views.embedded_replay, name="replay-embed"),
    re_path(r"^[mM]/(?P<rest>[\s\S]*)$", views.mangled_link),
    path("rules/", views.rules_index, name="rules-index"),
    path("rules/<slug:key>/", views.rules, name="rules"),
    path("pages/<slug:slug>/", views.page, name="page"),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("sw.js", pwa.service_worker),
    path("offline/", pwa.offline),
    path("robots.txt", TemplateView.as_view(template_name="robots.txt", content_type="text/plain")),
]
