from django.urls import path

from games.practice import views

urlpatterns = [
    path("practice/", views.practice, name="practice"),
    path("puzzles/", views.to_practice),
    path("puzzles/<slug:game>/", views.puzzles, {"daily": False}, name="puzzles"),
    path("puzzles/<slug:game>/daily/", views.puzzles, {"daily": True}, name="daily-puzzle"),
]
