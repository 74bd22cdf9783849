"""A second, compact implementation of Shithead's rules, with simple simulated players.

The hard bot and the coach play thousands of deals with it. tests/rules/shithead/test_playouts.py checks that
it agrees with the referee.

Cards that play alike are one *kind*: a rank, or one colour of a rank that attacks. Kinds are numbered in the
order in which the default action spends them, and a set of kinds is the bits of an integer.

Numba notices changes only in the file that it compiles, so all compiled code must be in this file.
"""

from typing import NamedTuple

from games.rules.shithead.playouts.compiling import compiled, inlined, lowest_bit

KIND_BITS = 4
KINDS = 1 << KIND_BITS
EVERY_KIND = (1 << KINDS) - 1
MAX_STEPS = 1500
DRAW_BITS = 31  # the bits in each random number
NONE = -1

# These say what a kind does once it is laid. An attacking rank's red kind, which cancels, is numbered just
# after its black kind.
PLAIN, BURN, REVERSE, AGAIN, SKIP, MISS, DUMP, ATTACK, CANCEL = range(9)
FIRST_SEAT, TURN_UP, LOWEST_IN_HAND, LOWEST_FACE_UP = range(4)

# Here a seat is the index at which its numbers start in `seats`. First come two zones, its hand and its
# face-up cards. Each has a count for every kind, then the set of those kinds, then their total.
SET, SIZE, ZONE = KINDS, KINDS + 1, KINDS + 2
HAND, FACE_UP = 0, ZONE
HIDDEN, BLIND, BLIND_AT, OWED, AFTER, BEFORE, PLACE, TO_SWAP, TOOK, SEAT = range(2 * ZONE, 2 * ZONE + 10)
# TOOK is how many cards the seat took in its first pick-up. It is negative if another seat picked up earlier.
MOST_TOOK = 127

# A first move is one of these and three numbers.
FREE = 0  # whatever the simulated player would do
LAY = 1  # a kind, how many of it, and how many of its red twin
TAKE = 2  # the pile or the threat; the kind of the face-up card that goes with it, or NONE
FORCE = 3
SWAP = 4  # the kinds to lay face up, in one number with KIND_BITS for each
PackedMove = tuple[int, int, int, int]

# A policy says how a simulated player chooses on one step: it plays the default action, only one card of it,
# the next rank up, or the result of `_shrewd_kind`.
DEFAULT, ONE_CARD, NEXT_RANK, SHREWD = range(4)

# These limits tune the SHREWD policy. Each won more under the `classic` preset than its neighbouring values.
# The first two count ordinary kinds from the top.
HIGH = 5
HIGHEST = 3
NEARLY_OUT = 3


class PackedRules(NamedTuple):
    """The rules as numbers. Each memoryview is indexed by kind."""

    allows: memoryview  # the kinds that fit on it; 0 for glass, which changes nothing
    rank: memoryview  # the kinds of its rank
    power: memoryview
    answers: memoryview  # the kinds that answer its threat
    threat: memoryview  # what one card adds to that threat
    ordinary: int  # the kinds that do not go on anything
    ways_out: int  # the kinds that go on anything and get rid of the pile
    high: int  # the least of the HIGH kinds
    highest: int
    hand_size: int
    burning_run: int
    stalemate: int
    in_a_row: bool
    goes_back: bool
    with_card: bool
    jump_in: bool
    add_drawn: bool
    opening: int


class Start(NamedTuple):
    """The starting position. Each deal supplies the rest: hidden hands, then blind cards, then the stock."""

    seats: memoryview
    pile: memoryview  # a kind for each card, bottom first
    pile_size: int
    stock_from: int
    stock_to: int
    turn: int
    playing: int  # how many are still in
    laid_by: int
    threat: int
    threat_kind: int
    deadline: int
    swapping: bool
    lead_lowest: bool


class Workspace(NamedTuple):
    """The settings of a batch of playouts, and the buffers that they work in."""

    deal: memoryview
    policies: memoryview  # by [0 for the seat that starts or 1 for any other, step]
    until: int  # the seat whose result is wanted, or NONE to stop when anyone goes out
    # If this is set, each deal is shuffled first, and the other seats draw from the bottom of its stock. That
    # is just as fair. The first seat then draws the same cards whatever its first move, so comparisons are
    # less noisy.
    shuffled: bool
    result: int  # which of each seat's numbers is wanted: PLACE or TOOK
    seats: memoryview
    pile: memoryview


@inlined
def _add(seats: memoryview, zone: int, kind: int) -> None:
    seats[zone + kind] += 1
    seats[zone + SET] |= 1 << kind
    seats[zone + SIZE] += 1


@inlined
def _remove(seats: memoryview, zone: int, kind: int, count: int) -> None:
    seats[zone + kind] -= count
    seats[zone + SET] &= ~((seats[zone + kind] == 0) << kind)
    seats[zone + SIZE] -= count


@inlined
def _held(seats: memoryview, seat: int) -> int:
    """Return the zone that the seat plays from. That zone is empty when the seat plays blind."""
    return seat + FACE_UP * (seats[seat + HAND + SIZE] == 0)


@inlined
def _cards_left(seats: memoryview, seat: int) -> int:
    return seats[seat + HAND + SIZE] + seats[seat + FACE_UP + SIZE] + seats[seat + BLIND]


@inlined
def _allowed_on(rules: PackedRules, pile: memoryview, size: int) -> int:
    while size and not rules.allows[pile[size - 1]]:
        size -= 1
    return rules.allows[pile[size - 1]] if size else EVERY_KIND


@inlined
def _top_run(rules: PackedRules, pile: memoryview, size: int) -> int:
    run = 0
    while run < size and rules.rank[pile[size - 1 - run]] == rules.rank[pile[size - 1]]:
        run += 1
    return run


@inlined
def _too_much_for(rules: PackedRules, theirs: int, kinds: int, allowed: int) -> int:
    """Drop the lowest of `kinds` until one is left on which none of `theirs` would fit."""
    while kinds and (rules.allows[lowest_bit(kinds)] or allowed) & theirs:
        kinds &= kinds - 1
    return kinds


@inlined
def _shrewd_kind(
    rules: PackedRules, seats: memoryview, seat: int, fitting: int, allowed: int, drawing: bool
) -> int:
    """Return the lowest kind that fits, unless another stops a rival or saves a high card.

    It stops a rival who is nearly out, and it spends a wild card to save a high one. It looks at a rival's
    hand only when they have three cards or fewer, by when most of them have been seen.
    """
    rival, kinds = seats[seat + AFTER], fitting & ~rules.ways_out
    has_hand, theirs = seats[rival + HAND + SIZE] > 0, seats[_held(seats, rival) + SET]
    if theirs and _cards_left(seats, rival) * has_hand <= NEARLY_OUT:
        stopping = _too_much_for(rules, theirs, kinds, allowed)
        if not stopping and theirs & rules.ordinary:
            stopping = _too_much_for(rules, theirs & rules.ordinary, kinds, allowed)
        if stopping:
            return lowest_bit(stopping)
    wild, dear = kinds & ~rules.ordinary, rules.high if drawing else rules.highest
    return lowest_bit(wild if (wild != 0) & has_hand & (lowest_bit(fitting) >= dear) else fitting)


@inlined
def _choose_cards(
    rules: PackedRules, seats: memoryview, seat: int, fitting: int, allowed: int, drawing: bool, policy: int
) -> tuple[int, int, int]:
    """Return what a simulated player lays under this policy, as the three numbers of a LAY."""
    zone, kind = _held(seats, seat), lowest_bit(fitting)
    if policy == SHREWD:
        kind = _shrewd_kind(rules, seats, seat, fitting, allowed, drawing)
        count = seats[zone + kind]
        singly = (kind >= rules.high) & (count < rules.burning_run) & (drawing | (count < seats[zone + SIZE]))
        return kind, 1 if singly else count, 0
    if policy == NEXT_RANK and fitting & ~rules.rank[kind]:
        kind = lowest_bit(fitting & ~rules.rank[kind])
    count, reds = seats[zone + kind], seats[zone + kind + 1] if rules.power[kind] == ATTACK else 0
    if policy == ONE_CARD and count + reds < seats[zone + SIZE]:
        return kind, 1, 0
    return kind, count, reds


@inlined
def _jumper(rules: PackedRules, seats: memoryview, waiting: int, kind: int, short_by: int) -> int:
    """Return the first seat after the one to act that holds enough cards of this rank, or NONE."""
    seat = seats[waiting + AFTER]
    while seat != waiting:
        zone = _held(seats, seat)
        if seats[zone + kind] + (seats[zone + kind + 1] if rules.power[kind] == ATTACK else 0) >= short_by:
            return seat
        seat = seats[seat + AFTER]
    return NONE


@inlined
def _set_out(start: Start, work: Workspace) -> None:
    for index in range(len(start.seats)):
        work.seats[index] = start.seats[index]
    for index in range(start.pile_size):
        work.pile[index] = start.pile[index]
    dealt = 0
    for seat in range(0, len(start.seats), SEAT):
        for _ in range(start.seats[seat + HIDDEN]):
            _add(work.seats, seat + HAND, work.deal[dealt])
            dealt += 1


@inlined
def _swap(seats: memoryview, seat: int, chosen: int) -> None:
    """Lay the chosen kinds face up, or with NONE the best cards."""
    while seats[seat + FACE_UP + SET]:
        shown = lowest_bit(seats[seat + FACE_UP + SET])
        _remove(seats, seat + FACE_UP, shown, 1)
        _add(seats, seat + HAND, shown)
    for index in range(seats[seat + BLIND]):
        kind = chosen >> KIND_BITS * index & KINDS - 1  # NONE has every bit set, so it gives the last kind
        while not seats[seat + HAND + kind]:
            kind -= 1
        _remove(seats, seat + HAND, kind, 1)
        _add(seats, seat + FACE_UP, kind)


@inlined
def _starter(rules: PackedRules, seats: memoryview) -> int:
    starter, least = 0, EVERY_KIND + 2
    for seat in range(0, len(seats), SEAT):
        zone = seat + (FACE_UP if rules.opening == LOWEST_FACE_UP else HAND)
        ordinary = seats[zone + SET] & rules.ordinary if rules.opening >= LOWEST_IN_HAND else 0
        height = rules.rank[lowest_bit(ordinary)] if ordinary else EVERY_KIND + 1
        if seats[seat + BLIND] and height < least:
            starter, least = seat, height
    return starter


@inlined
def _lay(seats: memoryview, zone: int, kind: int, count: int, pile: memoryview, size: int) -> int:
    _remove(seats, zone, kind, count)
    # Writing two cards mostly spares the loop below, and its mispredicted branch.
    pile[size] = pile[size + 1] = kind
    while count > 2:
        pile[size + 2], size, count = kind, size + 1, count - 1
    return size + count


@inlined
def _reverse(seats: memoryview) -> None:
    for seat in range(0, len(seats), SEAT):
        seats[seat + AFTER], seats[seat + BEFORE] = seats[seat + BEFORE], seats[seat + AFTER]


@inlined
def _skip(seats: memoryview, seat: int, count: int) -> None:
    for _ in range(count):
        seat = seats[seat + AFTER]
        seats[seat + OWED] += 1


@inlined
def _take_pile(
    rules: PackedRules, seats: memoryview, seat: int, pile: memoryview, size: int, dumped: bool
) -> int:
    held = seats[seat + HAND + SIZE]
    for index in range(size):
        if not (dumped and rules.power[pile[index]] == DUMP):
            _add(seats, seat + HAND, pile[index])
    for other in range(0, len(seats), SEAT):
        seats[other + OWED] = 0
    return seats[seat + HAND + SIZE] - held


@inlined
def _take_bottom(seats: memoryview, seat: int, count: int, pile: memoryview, size: int) -> int:
    for index in range(count):
        _add(seats, seat + HAND, pile[index])
    for index in range(count, size):
        pile[index - count] = pile[index]
    return size - count


@inlined
def _place_by_cards_left(seats: memoryview, placed: int) -> None:
    for seat in range(0, len(seats), SEAT):
        cards = _cards_left(seats, seat)
        if cards:
            seats[seat + PLACE] = placed + 1
            for other in range(0, len(seats), SEAT):
                if 0 < _cards_left(seats, other) < cards + (other < seat):
                    seats[seat + PLACE] += 1


@inlined
def _play_out(rules: PackedRules, start: Start, work: Workspace, move: PackedMove, policies_at: int) -> int:
    """Play one deal out, set the PLACE of each seat that was in, and return the number of steps.

    The state of play is kept in local variables, for speed.
    """
    _set_out(start, work)
    seats, pile, deal = work.seats, work.pile, work.deal
    first, kind, count, reds = move
    seat, size, top, bottom = start.turn, start.pile_size, start.stock_from, start.stock_to
    if start.swapping:
        for other in range(0, len(seats), SEAT):
            if seats[other + TO_SWAP]:
                _swap(seats, other, kind if first == SWAP and other == seat else NONE)
        first, seat = FREE, _starter(rules, seats)
        if rules.opening == TURN_UP:
            pile[0], size, top = deal[top], 1, top + 1
    if start.lead_lowest and first == FREE and seats[seat + HAND + SET] & rules.ordinary:
        kind, count, reds = _choose_cards(
            rules, seats, seat, seats[seat + HAND + SET], EVERY_KIND, True, DEFAULT
        )
        first = LAY
    allowed, run = _allowed_on(rules, pile, size), _top_run(rules, pile, size)
    run_of = rules.rank[pile[size - 1]] if size else 0
    laid_by, threat, threat_kind = start.laid_by, start.threat, start.threat_kind
    deadline, placed, step, sign = start.deadline, 0, 0, 1
    drawn = drawn_reds = 0  # how many cards the last step drew of the rank that it laid

    while step < MAX_STEPS:
        # Simulated players jump in whenever they can. While one does, `waiting` is the seat to act.
        waiting = NONE
        if (rules.jump_in | rules.add_drawn) and step and size:
            kind = lowest_bit(run_of)
            jumper = _jumper(rules, seats, seat, kind, rules.burning_run - run) if rules.jump_in else NONE
            if jumper != NONE:
                zone, first, waiting, seat = _held(seats, jumper), LAY, seat, jumper
                count, reds = seats[zone + kind], seats[zone + kind + 1] if rules.power[kind] == ATTACK else 0
            elif drawn + drawn_reds and laid_by != seat:
                count, reds, first, waiting, seat = drawn, drawn_reds, LAY, seat, laid_by
            if waiting != NONE and not count:
                kind, count, reds = kind + 1, reds, 0
            drawn = drawn_reds = 0
        seat &= 0xFFFF  # tells the compiler that no index is negative
        is_other = int(seat != start.turn)
        policy = work.policies[is_other, policies_at + step]
        step += 1
        zone, progressed = _held(seats, seat), step + rules.stalemate
        held = seats[zone + SET]
        fitting = held & (rules.answers[threat_kind] if threat else allowed)

        # Choose the cards to lay; none means that the pile or the threat is taken.
        if first == FREE and fitting:
            kind, count, reds = _choose_cards(rules, seats, seat, fitting, allowed, top < bottom, policy)
        elif first == FORCE or not (held or threat):
            if held:
                kind, top = deal[top], top + 1
            else:
                seats[seat + BLIND] -= 1
                kind = deal[seats[seat + BLIND_AT] + seats[seat + BLIND]]
            deadline, count, reds = progressed, allowed >> kind & 1, 0
            if count:
                _add(seats, zone, kind)
            else:
                pile[size], size = kind, size + 1
        elif first != LAY:
            kind, count = kind if first == TAKE else NONE, 0
        first = FREE

        turn = seats[seat + AFTER]
        if count:
            kind &= KINDS - 1  # tells the compiler that no index is negative
            size = _lay(seats, zone, kind, count, pile, size)
            if reds:
                size, kind, count = _lay(seats, zone, kind + 1, reds, pile, size), kind + 1, count + reds
            if zone != seat + HAND:
                deadline = progressed
            from_bottom = is_other & work.shuffled
            while top < bottom and seats[seat + HAND + SIZE] < rules.hand_size:
                card = deal[bottom - 1 if from_bottom else top]
                _add(seats, seat + HAND, card)
                if rules.add_drawn and rules.rank[card] == rules.rank[kind]:
                    red = int(rules.power[card] == CANCEL)
                    drawn, drawn_reds = drawn + 1 - red, drawn_reds + red
                top, bottom, deadline = top + 1 - from_bottom, bottom - from_bottom, progressed
            run = run + count if rules.in_a_row and rules.rank[kind] == run_of else count
            power = rules.power[kind]
            if run >= rules.burning_run or power == BURN:
                size, allowed, run_of, threat, turn, deadline = 0, EVERY_KIND, 0, 0, seat, progressed
                waiting, drawn, drawn_reds = NONE, 0, 0
            elif waiting != NONE:
                turn = waiting
            else:
                allowed, run_of, laid_by = rules.allows[kind] or allowed, rules.rank[kind], seat
                if power == PLAIN:
                    pass
                elif power == REVERSE:
                    _reverse(seats)
                    turn = seats[seat + AFTER]
                elif power == AGAIN:
                    turn = seat
                elif power == SKIP:
                    _skip(seats, seat, min(count, start.playing - placed - 1))
                elif power == CANCEL:
                    threat = 0
                else:
                    threat, threat_kind = threat + count * rules.threat[kind], kind
            if not _cards_left(seats, seat):
                placed += 1
                seats[seat + PLACE] = placed
                if work.until in (NONE, seat) or placed == start.playing - 1:
                    break
                turn, before, deadline = seats[seat + AFTER], seats[seat + BEFORE], progressed
                seats[before + AFTER], seats[turn + BEFORE] = turn, before
        elif not threat or rules.power[threat_kind] == DUMP:
            took = _take_pile(rules, seats, seat, pile, size, threat > 0)
            if took and not seats[seat + TOOK]:
                seats[seat + TOOK], sign = sign * min(took, MOST_TOOK), -1
                if work.result == TOOK and seat == work.until:
                    break
            if threat:
                deadline = progressed
            elif rules.with_card and held and zone != seat + HAND:
                kind, deadline = lowest_bit(held) if kind == NONE else kind, progressed
                _remove(seats, zone, kind, 1)
                _add(seats, seat + HAND, kind)
            size, allowed, run_of, threat = 0, EVERY_KIND, 0, 0
            if rules.goes_back and laid_by not in (NONE, seat) and _cards_left(seats, laid_by):
                turn = laid_by
        elif rules.power[threat_kind] == MISS:
            seats[seat + OWED] += threat - 1
            threat = 0
        else:  # an attack is paid from the stock, and then from the bottom of the pile
            while threat and top < bottom:
                _add(seats, seat + HAND, deal[top])
                top, threat, deadline = top + 1, threat - 1, progressed
            size = _take_bottom(seats, seat, min(threat, size), pile, size)
            allowed, run, threat = _allowed_on(rules, pile, size), min(run, size), 0

        if step >= deadline:
            break
        if turn != seat and waiting == NONE:
            while seats[turn + OWED]:
                seats[turn + OWED] -= 1
                turn = seats[turn + AFTER]
        if turn == laid_by:
            threat = 0
        seat = turn

    _place_by_cards_left(seats, placed)
    return step


@compiled
def play_out_deals(
    rules: PackedRules,
    start: Start,
    work: Workspace,
    moves: memoryview,
    draws: memoryview,
    places: memoryview,
) -> int:
    """Play every move on one deal for each row of random `draws`, and return the total number of steps.

    The results are written to `places`, by [move, deal, seat].
    """
    deal, steps = work.deal, 0
    offsets = work.policies.shape[1] - MAX_STEPS  # type: ignore[index]
    for number in range(len(draws)):
        if work.shuffled:
            for last in range(len(deal) - 1, 0, -1):
                other = draws[number, last] * (last + 1) >> DRAW_BITS
                deal[last], deal[other] = deal[other], deal[last]
        for choice in range(len(moves)):
            move = moves[choice, 0], moves[choice, 1], moves[choice, 2], moves[choice, 3]
            steps += _play_out(rules, start, work, move, draws[number, 0] * offsets >> DRAW_BITS)
            for seat in range(len(start.seats) // SEAT):
                places[choice, number, seat] = work.seats[seat * SEAT + work.result]
    return steps
