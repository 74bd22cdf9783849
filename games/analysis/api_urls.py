from django.urls import path

from games.analysis import api

urlpatterns = [
    path("matches/<slug:match_id>/analysis/", api.analysis),
    path("matches/<slug:match_id>/hint/", api.hint),
    path("matches/<slug:match_id>/mistakes/", api.own_mistakes),
    path("matches/<slug:match_id>/mistakes/<int:seq>/", api.try_again),
    path("matches/<slug:match_id>/positions/<int:seq>/", api.position_at),
    path("games/<slug:game>/advice/", api.advice),
    path("games/<slug:game>/play-on/", api.play_on),
    path("games/<slug:game>/chart/", api.chart),
]
