from django.urls import path

from games.practice import api

urlpatterns = [
    path("puzzles/daily/<slug:game>/", api.daily),
    path("puzzles/next/<slug:game>/", api.next_puzzle),
    path("puzzles/<slug:puzzle_id>/", api.puzzle),
    path("puzzles/<slug:puzzle_id>/answer/", api.answer),
    path("practice/", api.practice),
    path("practice/analyses/", api.analyse_recent),
    path("practice/habits/<slug:game>/", api.own_habits),
    path("practice/habits/<slug:game>/<slug:habit>/", api.drill),
    path("matches/<slug:match_id>/practice/", api.of_match),
]
