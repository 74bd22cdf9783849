from django.urls import path

from games.practice import views

urlpatterns = [
    path("practice/", views.practice, name="practice"),
    path("puzzles/", views.to_practice),
    path("puzzles/<slug:game>/", views.puzzles, {"daily": False}, name="puzzles"),
    path("puzzles/<slug:game>/daily/", views.puzzles, {"daily": True}, name="daily-puzzle"),
    path("practice/<slug:game>/habits/", views.own_habits, name="habits"),
    path("practice/<slug:game>/habits/<slug:habit>/", views.drill),
    path("coach/", views.to_practice),
    path("coach/<slug:game>/", views.coach, name="coach"),
    path("coach/<slug:game>/chart/", views.chart, name="chart"),
]
