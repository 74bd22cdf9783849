from django.urls import path

from accounts import api

urlpatterns = [
    path("guests/", api.guests),
    path("me/", api.me),
    path("me/players/<str:username>/", api.rename_player),
    path("me/players/<str:username>/link/", api.players_link),
    path("follows/", api.follows),
    path("follows/<str:username>/", api.unfollow),
]
