from django.urls import include, path

from games.nights.api import clubs, nights, scorecards

of_a_night = [
    path("", nights.night),
    path("join/", nights.join),
    path("rest/", nights.rest),
    path("leave/", nights.leave),
    path("next/", nights.seat_next),
    path("time/", nights.call_time),
    path("finish/", nights.finish),
    path("rounds/", nights.add_round),
    path("rounds/<int:round_id>/", nights.one_round),
    path("scorecards/", scorecards.of_night),
    path("players/", nights.add_player),
    path("players/<str:username>/", nights.player),
    path("organisers/", nights.organisers_link),
    path("take-over/", nights.take_over),
    path("club/", clubs.found_from_night),
]

of_a_club = [
    path("", clubs.club),
    path("join/", clubs.join),
    path("leave/", clubs.leave),
    path("link/", clubs.replace_link),
    path("members/<str:username>/", clubs.member),
    path("members/<str:username>/head-to-head/", clubs.head_to_head),
    path("seasons/", clubs.seasons),
    path("rules/", clubs.save_rules),
    path("rules/<int:rules_id>/", clubs.delete_rules),
    path("matches/", clubs.open_table),
]

urlpatterns = [
    path("nights/", nights.nights),
    path("nights/<slug:night_id>/", include(of_a_night)),
    path("scorecards/<slug:card_id>/", scorecards.scorecard),
    path("scorecards/<slug:card_id>/entries/", scorecards.enter),
    path("codes/<str:code>/", nights.by_code),
    path("clubs/", clubs.all_clubs),
    path("clubs/<slug:club_id>/", include(of_a_club)),
]
