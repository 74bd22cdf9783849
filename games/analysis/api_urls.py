from django.urls import path

from games.analysis import api

urlpatterns = [
    path("matches/<slug:match_id>/analysis/", api.analysis),
    path("matches/<slug:match_id>/hint/", api.hint),
]
