"""Describes the rules, and narrates events, in the reader's language."""

from games.engine.language import (
    about,
    capitalised,
    gettext as _,
    gettext_noop as N_,
    ngettext,
    say_all_of,
    say_number,
)
from games.rules.tenthousand import seen as saw
from games.rules.tenthousand.dice import say_dice
from games.rules.tenthousand.options import MOST_DICE, Rules

ENDINGS = {
    "target": N_("The first to reach the target wins."),
    "last_round": N_("The last round is over, and the highest score wins."),
    "six_alike": N_("Six alike wins on the spot."),
    "equal_turns": N_("Everyone has had as many turns, and the highest score wins."),
}

_MINIMUMS = {
    "none": N_("You may bank any amount."),
    "opening": N_("While your score is 0, you need {points} in one turn to get on the table."),
    "every_turn": N_("You may never bank less than {points}."),
}
# For each option, this gives the set's name and its entry in a list of scores.
_SETS = {
    "four_alike": (N_("four alike"), N_("{points} for four alike")),
    "five_alike": (N_("five alike"), N_("{points} for five alike")),
    "six_alike": (N_("six alike"), N_("{points} for six alike")),
    "straight": (N_("a straight"), N_("{points} for a straight")),
    "three_pairs": (N_("three pairs"), N_("{points} for three pairs")),
    "two_triplets": (N_("two triplets"), N_("{points} for two triplets")),
    "four_and_pair": (N_("four with a pair"), N_("{points} for four with a pair")),
}
_SETS_OF_FEWER = ("four_alike", "five_alike")  # the others take six dice

# For each value of the `alike` option, this gives the sentence for when six alike is a set, and for when it
# is not.
_MULTIPLES = {
    "doubling": (
        N_("Four, five and six alike are worth two, four and eight times their triple."),
        N_("Four and five alike are worth two and four times their triple."),
    ),
    "adding": (
        N_("Four, five and six alike are worth two, three and four times their triple."),
        N_("Four and five alike are worth two and three times their triple."),
    ),
}


def describe(rules: Rules, seats: int) -> list[str]:
    if rules.equal_turns:
        goal = _(
            "When someone banks their way to {target}, play goes on until everyone has had as many turns."
        )
    elif not rules.last_round:
        goal = _("The first to bank their way to {target} wins, with no last round.")
    elif seats == 2:
        goal = _("When someone banks their way to {target}, the other player has one last turn to beat them.")
    else:
        goal = _("When someone banks their way to {target}, everyone else has one last turn to beat them.")
    basics = _("A 1 is 100 and a 5 is 50. Three 1s are {points}; other triples are 100 times their face.")
    lines = [
        goal.format(target=say_number(rules.target)),
        _(
            "Roll {count} dice and keep some that score, then bank or roll the rest. "
            "A roll with nothing to keep loses the turn's points."
        ).format(count=rules.dice_count),
        basics.format(points=say_number(rules.triple_ones)),
        *_describe_sets(rules),
        _(_MINIMUMS[rules.minimum]).format(points=say_number(rules.minimum_points)),
    ]
    if rules.hot_dice == "must_roll":
        lines.append(_("When every die has scored, you must roll them all again."))
    if rules.take_over:
        lines.append(
            _(
                "After a bank, the next player may take over: start from those points, "
                "and roll the dice that were left."
            )
        )
    if rules.three_busts:
        line = _("Your third bust in a row takes {points} from your score.")
        lines.append(line.format(points=say_number(rules.three_busts)))
    if rules.four_twos:
        lines.append(_("A roll with four or five 2s wipes out your whole score."))
    return lines


def _describe_sets(rules: Rules) -> list[str]:
    scoring, idle, lines = [], [], []
    has_six = rules.dice_count == MOST_DICE
    if rules.alike != "flat":
        lines.append(_(_MULTIPLES[rules.alike][rules.six_alike == "win" or not has_six]))
    for option, (name, entry) in _SETS.items():
        if (rules.alike != "flat" and option.endswith("_alike")) or not (has_six or option in _SETS_OF_FEWER):
            continue
        points = getattr(rules, option)
        if not points:
            idle.append(_(name))
        elif points != "win":
            scoring.append(_(entry).format(points=say_number(points)))
    if scoring:
        lines.append(_("You score {sets}.").format(sets=say_all_of(scoring)))
    if idle:
        line = ngettext("{sets} is not a set.", "{sets} are not sets.", len(idle))
        lines.append(capitalised(line.format(sets=say_all_of(idle))))
    if rules.short_straight:
        line = _("A short straight, 1 to 5 or 2 to 6, is {points}.")
        lines.append(line.format(points=say_number(rules.short_straight)))
    if rules.no_score:
        line = _("A roll of all the dice in which none scores is no bust, but a set worth {points}.")
        lines.append(line.format(points=say_number(rules.no_score)))
    if rules.six_alike == "win" and has_six:
        lines.append(_("Rolling six alike wins on the spot."))
    return lines


def narrate(seen: saw.AnySeen, you: int | None = None) -> str:
    match seen:
        case saw.Rolled(seat, dice):
            return about(
                seat, you, _("{player} rolled {dice}."), _("You rolled {dice}."), dice=say_dice(dice)
            )
        case saw.Kept(seat, dice, points, hot):
            lines = _("{player} kept {dice} for {points}."), _("You kept {dice} for {points}.")
            line = about(seat, you, *lines, dice=say_dice(dice), points=say_number(points))
            return line + " " + _("Every die scored!") if hot else line
        case saw.Banked(seat, points, score):
            lines = _("{player} banked {points}, making {score}."), _("You banked {points}, making {score}.")
            return about(seat, you, *lines, points=say_number(points), score=say_number(score))
        case saw.Busted(seat, lost, wiped):
            line = about(seat, you, *_bust_lines(seen), points=say_number(lost + (wiped or 0)))
            return " ".join([line, *_run_of_busts(seen)])
        case saw.TookOver(seat, points):
            lines = _("{player} took over from {points}."), _("You took over from {points}.")
            return about(seat, you, *lines, points=say_number(points))
        case saw.Left(seat):
            return about(
                seat, you, _("The score of {player} no longer counts."), _("Your score no longer counts.")
            )
        case saw.RolledOff():
            return _narrate_roll_off(seen, you)
        case saw.LastRoundBegan(seat):
            return about(
                seat,
                you,
                _("{player} reached the target. Last round!"),
                _("You reached the target. Last round!"),
            )
        case saw.WonOutright(seat):
            lines = (
                _("{player} threw six alike, which wins on the spot!"),
                _("You threw six alike, which wins on the spot!"),
            )
            return about(seat, you, *lines)


def _bust_lines(bust: saw.Busted) -> tuple[str, str]:
    if bust.wiped is None and bust.lost:
        return _("{player} went bust, losing {points}."), _("You went bust, losing {points}.")
    if bust.wiped is None:
        return _("{player} went bust."), _("You went bust.")
    if bust.lost or bust.wiped:
        return _("{player} got wiped out by the 2s, losing {points}."), _(
            "You got wiped out by the 2s, losing {points}."
        )
    return _("{player} got wiped out by the 2s."), _("You got wiped out by the 2s.")


def _run_of_busts(bust: saw.Busted) -> list[str]:
    if bust.penalty:
        return [_("The third in a row costs {points}.").format(points=say_number(bust.penalty))]
    return [_("That is two in a row.")] if bust.run == 2 else []


def _narrate_roll_off(roll_off: saw.RolledOff, you: int | None) -> str:
    rolls = [
        about(seat, you, _("{player} rolled {dice}."), _("You rolled {dice}."), dice=die)
        for seat, die in zip(roll_off.seats, roll_off.dice, strict=True)
    ]
    if roll_off.starter is None:
        return " ".join([*rolls, _("That is a tie.")])
    return " ".join(
        [*rolls, about(roll_off.starter, you, _("{player} won the start."), _("You won the start."))]
    )
