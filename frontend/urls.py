from django.urls import path

from frontend import views

urlpatterns = [
    path("", views.home, name="home"),
    path("new/", views.new_table, name="new-table"),
    path("m/<slug:match_id>/", views.match, name="match"),
    path("m/<slug:match_id>/qr.svg", views.invitation_code, name="match-qr"),
    path("m/<slug:match_id>/replay/", views.replay, name="replay"),
    path("m/<slug:match_id>/embed/", views.embedded_replay, name="replay-embed"),
    path("rules/", views.rules_index, name="rules-index"),
    path("rules/<slug:key>/", views.rules, name="rules"),
]
