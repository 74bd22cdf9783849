from django.urls import path

from games.chat import api

urlpatterns = [
    path("matches/<slug:match_id>/chat/", api.chat),
    path("matches/<slug:match_id>/people/", api.people),
    path("nights/<slug:night_id>/chat/", api.evening_chat),
    path("nights/<slug:night_id>/forfeit/", api.forfeit),
    path("blocks/", api.blocks),
    path("blocks/<str:username>/", api.unblock),
]
