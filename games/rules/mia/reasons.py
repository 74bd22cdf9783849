"""Says why one action was better than another, in a sentence that is true of the position."""

from collections.abc import Mapping
from functools import reduce

from games.engine.chance import FixedDice
from games.engine.language import gettext as _, say_percent
from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.bots.hard import evaluate
from games.rules.mia.decide import decide
from games.rules.mia.evolve import evolve
from games.rules.mia.ladder import MIA, chance_of_rolling, cost_of_call, falls_short, rank, spoken, value_of
from games.rules.mia.legal import claimable
from games.rules.mia.model import Cup, State
from games.rules.mia.view import View, view_of

_CLEARLY_MORE = 0.1  # the least difference between two chances of being called that is worth a mention


def chance_of_a_lie(view: View) -> float:
    assert view.claim
    return float(evaluate(view).belief[: rank(view.rules, view.claim.value)].sum())


def figures_for(view: View, played: AnyAction, better: AnyAction) -> dict[str, float]:
    if isinstance(played, Announce) and isinstance(better, Announce):
        # If this seat has not seen the dice, the next player may have, and a call cannot be predicted.
        claims = {"played": played, "better": better} if view.dice else {}
        return {name: _chance_of_a_call(view, claim) for name, claim in claims.items()}
    return {"lie": chance_of_a_lie(view)} if view.claim and not view.must_announce else {}


def reason(view: View, played: AnyAction, better: AnyAction, figures: Mapping[str, float]) -> str:
    values = {"dice": spoken(value_of(view.dice))} if view.dice else {}
    values |= {"claim": spoken(view.claim.value)} if view.claim else {}
    if lowest := next(iter(claimable(view)), None):
        values |= {"lowest": spoken(lowest), "rolling": say_percent(chance_of_rolling(view.rules, lowest))}
    for name, action in (("played", played), ("better", better)):
        if isinstance(action, Announce):
            values[name] = spoken(action.value)
            values[f"reach_{name}"] = say_percent(chance_of_rolling(view.rules, action.value))
            values[f"call_{name}"] = say_percent(figures.get(name, 0))
    if isinstance(played, Announce) and isinstance(better, Announce):
        return _between_claims(view, played.value, better.value, figures).format(**values)
    if view.must_announce:
        return _about_rolling_again(view, better).format(**values)
    sentence = _knowing_the_dice(view, played, better) if view.dice else _guessing(view, played, better)
    return sentence.format(**values, lie=say_percent(figures["lie"]))


def _between_claims(view: View, played: int, better: int, called: Mapping[str, float]) -> str:
    higher = rank(view.rules, better) > rank(view.rules, played)
    bluffed, would_bluff = (
        bool(view.dice and falls_short(view.rules, view.dice, v)) for v in (played, better)
    )
    more_calls = called.get("better", 0) - called.get("played", 0)
    if bluffed and not would_bluff:
        return _("The dice showed {dice}, which was enough to claim {better}, so there was no need to bluff.")
    if bluffed and played == MIA and cost_of_call(view.rules.double_stakes, claimed=True, rolled=False) > 1:
        return _("A false claim of {played} costs two lives when the cup comes up, and {better} only one.")
    if not view.dice and not higher:
        return _("Dice reach {better} in {reach_better} of rolls, but {played} in only {reach_played}.")
    if bluffed and more_calls < -_CLEARLY_MORE:
        return _(
            "Both were bluffs, and a strong player calls {played} {call_played} of the time, "
            "but {better} only {call_better}."
        )
    if view.dice and not bluffed and not would_bluff and more_calls > _CLEARLY_MORE:
        return _(
            "A true claim wants to be called. A strong player calls {better} {call_better} of the time, "
            "but {played} only {call_played}."
        )
    if higher:
        return _(
            "A higher claim asks more of the next player: {reach_played} of rolls reach {played}, "
            "but only {reach_better} reach {better}."
        )
    return _(
        "If the claim comes back, {reach_better} of rolls reach {better}, "
        "but only {reach_played} reach {played}."
    )


def _about_rolling_again(view: View, better: AnyAction) -> str:
    if isinstance(better, Roll):
        return _("A second roll was free, and {rolling} of rolls reach {lowest}.")
    assert isinstance(better, Announce)
    if view.dice and not falls_short(view.rules, view.dice, better.value):
        return _("The dice showed {dice}, which was enough to claim {better}, and a second roll is blind.")
    return _("A second roll tells everyone that the claim is blind, and {rolling} of rolls reach {lowest}.")


def _knowing_the_dice(view: View, played: AnyAction, better: AnyAction) -> str:
    assert view.dice
    assert view.claim
    if falls_short(view.rules, view.dice, view.claim.value):
        if isinstance(better, Call):
            return _("The dice showed only {dice}, so calling {claim} could not lose.")
        return _("The dice showed only {dice}, so the claim of {claim} was a lie.")
    if isinstance(played, Call):
        return _("The dice showed {dice}, so calling {claim} could only lose.")
    if isinstance(better, Announce) and not falls_short(view.rules, view.dice, better.value):
        return _("The dice already showed {dice}, which was enough to raise to {better} without a new roll.")
    if isinstance(played, Announce) and falls_short(view.rules, view.dice, played.value):
        return _(
            "The dice showed only {dice}, so {played} was a bluff, and {rolling} of new rolls reach {lowest}."
        )
    if isinstance(better, Pass):
        return _("The dice showed {dice}, so it was safe to pass {claim} on.")
    if isinstance(played, Roll):
        return _("The dice showed {dice}, and {rolling} of new rolls reach {lowest}.")
    return _("The dice showed {dice}, so the claim of {claim} was good.")


def _guessing(view: View, played: AnyAction, better: AnyAction) -> str:
    assert view.claim
    if isinstance(played, Call) and not rank(view.rules, view.claim.value):
        return _("No roll is lower than {claim}, so that claim cannot be a lie.")
    if isinstance(played, Pass):
        return _("Whoever passes a claim is blamed for it, and this one would be a lie {lie} of the time.")
    if isinstance(played, Concede):
        return _("Giving in is sure to cost a life, and this claim would be a lie {lie} of the time.")
    if isinstance(played, Announce):
        return _("The dice were unseen, and only {reach_played} of rolls reach {played}.")
    if isinstance(better, Pass):
        return _("Passing was safer: this claim would be a lie {lie} of the time.")
    if Roll() in (played, better):
        return _("This claim would be a lie {lie} of the time, and {rolling} of new rolls reach {lowest}.")
    return _("This claim would be a lie {lie} of the time.")


def _chance_of_a_call(view: View, claim: Announce) -> float:
    """Return the chance that a strong player who has not seen the dice calls this claim."""
    assert view.turn is not None
    if claim.value == MIA and view.rules.uncover:
        return 1.0
    cup = Cup((2, 1), view.turn, looked=False)  # nobody is shown these
    places = (None,) * len(view.lives)
    state = State(
        view.rules, view.lives, places, view.round, view.turn, view.must_announce, view.claim, cup, view.trail
    )
    state = reduce(evolve, decide(state, view.turn, claim, FixedDice()), state)
    mix = evaluate(view_of(state, state.turn)).mix()
    return mix.get(Call(), 0) / sum(mix.values())
