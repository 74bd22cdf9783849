from django.urls import include, path

from games.matches.api import history, records, tables

of_a_match = [
    path("", tables.frame),
    path("join/", tables.join),
    path("decline/", tables.decline),
    path("start/", tables.start),
    path("leave/", tables.leave),
    path("close/", tables.close),
    path("seats/", tables.seats),
    path("remove/", tables.remove),
    path("actions/", tables.act),
    path("resign/", tables.resign),
    path("rematch/", tables.rematch),
    path("pause/", tables.pause),
    path("resume/", tables.resume),
    path("seen/", tables.seen),
    path("rules/", history.rules),
    path("log/", history.log),
    path("replay/", history.replay),
    path("record/", history.record, name="record"),
    path("check/", history.check),
]

urlpatterns = [
    path("games/", tables.games),
    path("games/<slug:game>/summary/", tables.summary),
    path("tables/", tables.tables),
    path("players/<str:username>/records/", records.of_player),
    path("matches/", tables.create),
    path("matches/<slug:match_id>/", include(of_a_match)),
]
