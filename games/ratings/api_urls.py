from django.urls import path

from games.ratings import api

urlpatterns = [
    path("players/<str:username>/", api.player),
    path("players/<str:username>/matches/", api.matches),
    path("leaderboards/<slug:game>/", api.leaderboard),
    path("matches/<slug:match_id>/ratings/", api.changes),
]
