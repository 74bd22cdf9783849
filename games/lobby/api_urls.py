from django.urls import path

from games.lobby import api

urlpatterns = [path("queue/", api.queue), path("queue/games/", api.ranked_games)]
