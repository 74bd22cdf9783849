from django.urls import path

from games.mixes import api

urlpatterns = [path("mixes/", api.mixes), path("mixes/<int:mix_id>/", api.delete)]
