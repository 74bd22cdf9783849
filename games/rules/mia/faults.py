"""Finds what was wrong with an action, from the dice, the odds and what a strong player would do."""

from collections.abc import Mapping

from games.engine.coach import Reason
from games.rules.mia import reasons
from games.rules.mia.actions import Announce, AnyAction, Call, Concede, Pass, Roll
from games.rules.mia.evaluation import Evaluation
from games.rules.mia.ladder import MIA, chance_of_reaching, cost_of_call, falls_short, rank, value_of, ways
from games.rules.mia.legal import claimable, may_match
from games.rules.mia.model import neighbour
from games.rules.mia.strong import evaluate, evaluate_answer
from games.rules.mia.view import View

Figures = Mapping[str, float]

_CLEARLY_MORE = 0.05  # the least difference between two chances that is worth a mention
_A_REAL_RISK = 0.2


def chance_of_a_lie(evaluation: Evaluation) -> float:
    assert evaluation.view.claim
    return _chance_short_of(evaluation, evaluation.view.claim.value)


def figures_for(view: View, played: AnyAction, better: AnyAction) -> dict[str, float]:
    evaluation = evaluate(view)
    figures = {} if view.dice or view.must_announce else {"lie": chance_of_a_lie(evaluation)}
    for name, action in (("played", played), ("better", better)):
        if not isinstance(action, Announce):
            continue
        if not view.dice:
            figures[f"{name}_true"] = 1 - _chance_short_of(evaluation, action.value)
        elif rival := evaluate_answer(view, action):
            mix = rival.mix()
            figures[f"{name}_called"] = mix.get(Call(), 0.0) / sum(mix.values())
    return figures


def find_reason(view: View, played: AnyAction, better: AnyAction, figures: Figures) -> Reason | None:
    if isinstance(played, Announce) and isinstance(better, Announce):
        return _between_claims(view, played.value, better.value, figures)
    if view.dice:
        return _knowing_the_dice(view, value_of(view.dice), played, better, figures)
    return _guessing(view, played, better, figures) if "lie" in figures else None


def _between_claims(view: View, played: int, better: int, figures: Figures) -> Reason | None:
    higher = rank(view.rules, better) > rank(view.rules, played)
    if view.dice:
        if found := _about_the_truth(view, value_of(view.dice), played, better, figures):
            return found
    elif not higher and figures.get("better_true", 0) >= figures.get("played_true", 1) + _CLEARLY_MORE:
        return reasons.LikelierClaim(played, better, figures["played_true"], figures["better_true"])
    if higher:
        targets = _to_follow(view, played), _to_follow(view, better)
        uncovered = view.rules.uncover and better == MIA
        return None if uncovered or targets[1].chance >= targets[0].chance else reasons.AsksMore(*targets)
    if played == MIA:
        return reasons.BlindRaise(played, figures["played_true"]) if "played_true" in figures else None
    return reasons.LeavesRoom(_target(view, played, beat=True), _target(view, better, beat=True))


def _about_the_truth(view: View, rolled: int, played: int, better: int, figures: Figures) -> Reason | None:
    bluffed, would_bluff = _is_bluff(view, played), _is_bluff(view, better)
    if view.rules.uncover and played == MIA and bluffed:
        return reasons.FalseMiaIsUncovered(rolled)
    if view.rules.uncover and better == MIA and not would_bluff:
        return reasons.TrueMiaIsUncovered()
    if bluffed and not would_bluff:
        return reasons.NeedlessBluff(rolled, played, better)
    if bluffed and played == MIA and _false_mia_costs_double(view):
        return reasons.FalseMiaCostsDouble(better)
    if bluffed != would_bluff or not figures.keys() >= {"played_called", "better_called"}:
        return None
    called = figures["played_called"], figures["better_called"]
    if bluffed and called[0] - called[1] >= _CLEARLY_MORE:
        return reasons.BelievableBluff(played, better, *called)
    if not bluffed and called[1] - called[0] >= _CLEARLY_MORE:
        return reasons.InvitesACall(played, better, *called)
    return None


def _knowing_the_dice(
    view: View, rolled: int, played: AnyAction, better: AnyAction, figures: Figures
) -> Reason | None:
    if view.claim and not view.must_announce:
        claim = view.claim.value
        if _is_bluff(view, claim):
            return reasons.SureCall(rolled, claim) if isinstance(better, Call) else None
        if isinstance(played, Call):
            return reasons.DoomedCall(rolled, claim)
        if isinstance(better, Pass):
            return reasons.SafePass(rolled, claim)
    match played, better:
        case _, Announce(value) if not _is_bluff(view, value):
            return reasons.GoodEnough(rolled, value)
        case Announce(value), Roll() if _is_bluff(view, value):
            return reasons.BluffedInsteadOfRolling(rolled, value, to_roll(view))
        case Announce(), Roll() if (target := _target(view, rolled, beat=True)).chance > 0.5:
            return reasons.PoorRoll(target)
        case Roll(), Announce(value) if (believed := 1 - figures.get("better_called", 1)) >= _A_REAL_RISK:
            return reasons.BluffBeatsRolling(value, believed, to_roll(view))
        case Pass(), Roll() if (target := to_roll(view)).chance >= 0.5:
            return reasons.EasyRoll(target)
    return None


def _guessing(view: View, played: AnyAction, better: AnyAction, figures: Figures) -> Reason | None:
    assert view.claim
    lie, target = figures["lie"], to_roll(view)
    match played, better:
        case Call(), _:
            return _against_calling(view, better, lie)
        case Concede(), _ if lie >= _CLEARLY_MORE:
            return reasons.GaveInTooSoon(lie)
        case Pass(), _ if lie >= _A_REAL_RISK:
            return reasons.TookTheBlame(lie)
        case Announce(value), _ if figures.get("played_true", 1) <= 1 - _A_REAL_RISK:
            return reasons.BlindRaise(value, figures["played_true"])
        case _, Roll() if target.chance >= 0.5:
            return reasons.EasyRoll(target)
        case Roll(), Call() if lie > target.chance:
            return reasons.CallBeatsRoll(lie, target)
        case Roll(), Pass() if 1 - lie > target.chance:
            return reasons.KeptDiceAreLikelier(view.claim.value, 1 - lie, target)
        case Roll(), Announce(value) if figures.get("better_true", 0) > target.chance:
            return reasons.KeptDiceAreLikelier(value, figures["better_true"], target)
        case Roll(), _ if target.chance < 0.5:
            return reasons.HardRoll(target)
    return None


def _against_calling(view: View, better: AnyAction, lie: float) -> Reason | None:
    assert view.claim
    if not rank(view.rules, view.claim.value):
        return reasons.CannotBeALie(view.claim.value)
    if isinstance(better, Concede) and view.call_cost == 2:
        return reasons.MiaCostsDouble(lie)
    if isinstance(better, Roll):
        target = to_roll(view)
        if target.chance > lie:
            return reasons.RollBeatsCall(lie, target)
        if not (view.rules.uncover and claimable(view) == (MIA,)):
            return reasons.RollLeavesABluff(lie, target)
    return reasons.RiskyCall(round(1 - lie, 5)) if 1 - lie >= _A_REAL_RISK else None


def _chance_short_of(evaluation: Evaluation, value: int) -> float:
    # Single precision leaves dust, which would turn a certainty into "over 99%".
    return round(float(evaluation.belief[: rank(evaluation.view.rules, value)].sum()), 5)


def _is_bluff(view: View, value: int) -> bool:
    assert view.dice
    return falls_short(view.rules, view.dice, value)


def _false_mia_costs_double(view: View) -> bool:
    assert view.turn is not None
    return (
        view.lives[view.turn] > 1 and cost_of_call(view.rules.double_stakes, claimed=True, rolled=False) > 1
    )


def _target(view: View, value: int, *, beat: bool) -> reasons.Target:
    return reasons.Target(value, beat, chance_of_reaching(rank(view.rules, value) + beat, ways(view.rules)))


def to_roll(view: View) -> reasons.Target:
    """Return what the player to act would have to roll."""
    if view.claim is None:
        return _target(view, view.ladder[0], beat=False)
    return _target(view, view.claim.value, beat=not may_match(view))


def _to_follow(view: View, value: int) -> reasons.Target:
    """Return what the next player would have to roll after this claim."""
    assert view.turn is not None
    claim = view.claim
    theirs = claim is not None and (claim.value, claim.owner) == (value, neighbour(view.lives, view.turn))
    return _target(view, value, beat=theirs or view.rules.claims == "beat")
