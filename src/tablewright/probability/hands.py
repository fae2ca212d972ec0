"""The last resort, for a throw that no formula fits: follow every sorted hand through each modifier."""

from math import inf

from flint import fmpq

from tablewright.dice.tree import Clamp, Explode, Keep, Modifier, window
from tablewright.probability.die import ONE, OneDie, gathered
from tablewright.probability.mass import Mass, from_table

Hands = dict[tuple[int, ...], fmpq]


def every_hand(die: OneDie, count: int, left_over: float, reach: int) -> Mass:
    modifiers = die.throw.modifiers
    # Until the first keep the dice are independent, so one die's fate is worked out once.
    first = next(index for index, modifier in enumerate(modifiers) if isinstance(modifier, Keep))
    unlikely = left_over * 0.5 ** min(reach / 2, 200)
    one: Hands = {(face,): chance for face, chance in die.fresh.items()}
    for modifier in modifiers[:first]:
        one = _each_die(die, one, modifier, unlikely)
    keep = modifiers[first]
    assert isinstance(keep, Keep)
    hands: Hands = {(): ONE}
    early = keep if keep.kind[0] == "k" else None
    one = _kept(one, early) if early else one
    for _ in range(count):
        hands = _together(die, hands, one)
        hands = _kept(hands, early) if early else hands
    for modifier in modifiers[first:]:
        hands = (
            _kept(hands, modifier)
            if isinstance(modifier, Keep)
            else _each_die(die, hands, modifier, unlikely)
        )
    counting = die.throw.counting
    totals = gathered((sum(map(counting.passes, hand) if counting else hand), p) for hand, p in hands.items())
    return from_table(totals)._replace(rest=(0, _most(die, count))).settled()


def _most(die: OneDie, count: int) -> float:
    size: float = count
    top: float = len(die.fresh)
    for modifier in die.throw.modifiers:
        if isinstance(modifier, Explode):
            size, top = (size, inf) if modifier.kind == "!!" else (inf, top)
        elif isinstance(modifier, Keep) and modifier.kind[0] == "k":
            size = min(size, modifier.number)
        elif isinstance(modifier, Clamp):
            top = max(top, modifier.number)
    return size and size * (1 if die.throw.counting else top)


def _put(hands: Hands, hand: tuple[int, ...], chance: fmpq) -> None:
    hands[hand] = hands[hand] + chance if hand in hands else chance


def _kept(hands: Hands, keep: Keep) -> Hands:
    after: Hands = {}
    for hand, chance in hands.items():
        ranks = window((keep,), len(hand))
        _put(after, hand[ranks.start : ranks.stop], chance)
    return after


def _together(die: OneDie, a: Hands, b: Hands) -> Hands:
    die.budget.steps(len(a) * len(b) * (6 + (len(next(reversed(a))) + len(next(reversed(b)))) / 8))
    after: Hands = {}
    for first, p in a.items():
        for second, q in b.items():
            _put(after, tuple(sorted(first + second)), p * q)
    return after


def _each_die(die: OneDie, hands: Hands, modifier: Modifier, unlikely: float) -> Hands:
    fates = {value: _fate(die, value, modifier, unlikely) for value in {v for hand in hands for v in hand}}
    after: Hands = {}
    for hand, chance in hands.items():
        grown: Hands = {(): chance}
        for value in hand:
            grown = _together(die, grown, fates[value])
        for each, share in grown.items():
            _put(after, each, share)
    return after


def _fate(die: OneDie, value: int, modifier: Modifier, unlikely: float) -> Hands:
    if not isinstance(modifier, Explode):
        return {(face,): chance for face, chance in die.through({value: ONE}, (modifier,)).items()}
    if not modifier.test.passes(value):
        return {(value,): ONE}
    extra = die.extra()
    ended: Hands = {}
    going: Hands = {(value,): ONE}
    while float(sum(going.values())) > unlikely:
        die.budget.steps(len(going) * len(extra) * (6 + len(next(iter(going))) / 8))
        going, before = {}, going
        for hand, chance in before.items():
            for face, share in extra.items():
                longer = tuple(sorted((*hand, face - (modifier.kind == "!p"))))
                again = modifier.kind != "!o" and modifier.test.passes(face)
                _put(
                    going if again else ended,
                    (sum(longer),) if modifier.kind == "!!" else longer,
                    chance * share,
                )
    return ended
