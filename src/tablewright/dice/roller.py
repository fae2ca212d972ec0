"""Tree to roll."""

from tablewright.dice.limits import DEFAULT_LIMITS, Limits
from tablewright.dice.notation import parse
from tablewright.dice.result import Die, Pool, Roll
from tablewright.dice.sources import SYSTEM_DICE, Dice, Rolled, dice_from
from tablewright.dice.tree import (
    ARITHMETIC,
    COMPARISONS,
    Chain,
    Clamp,
    Compare,
    Explode,
    Expression,
    Group,
    Keep,
    Negative,
    Node,
    Number,
    Reroll,
    Throw,
    standing_rerolls,
    window,
)
from tablewright.errors import InputError, LimitError

# Dice are immutable, so the common ones are built once and shared.
_PLAIN = [Die(face, (face,)) for face in range(101)]
_DROPPED = [Die(face, (face,), kept=False) for face in range(101)]
# Skips the named tuple's Python-level constructor, a fifth of a simple roll's time.
_new = tuple.__new__
_MOST_CHAIN = 1_000_000


def roll(
    notation: str,
    *,
    seed: int | None = None,
    rolled: Rolled | None = None,
    dice: Dice | None = None,
    limits: Limits = DEFAULT_LIMITS,
) -> Roll:
    """Roll an expression such as "4d6kh3": from a seed, from real dice (`rolled`), or at random."""
    expression = parse(notation, limits)
    if seed is None and rolled is None:
        return roll_expression(expression, dice or SYSTEM_DICE, expression.reading)
    source = dice_from(seed, rolled, dice)
    result = roll_expression(expression, source, expression.reading)
    source.finish()
    return result


def roll_expression(expression: Expression, dice: Dice, purpose: str) -> Roll:
    pools: list[Pool] = []
    total = _total(expression.tree, dice, purpose, pools)
    return _new(Roll, (total, tuple(pools), expression))


def _total(node: Node, dice: Dice, purpose: str, pools: list[Pool]) -> int:
    if type(node) is Throw:
        number = node.number
        count = number.value if type(number) is Number else _count(number, dice, purpose, pools)
        pools.append(pool := _throw(node, count, dice, purpose))
        return pool.total
    if type(node) is Number:
        return node.value
    if type(node) is Chain:
        total = _total(node.first, dice, purpose, pools)
        for sign, term in node.rest:
            value = term.value if type(term) is Number else _total(term, dice, purpose, pools)
            if not value and sign == "/":
                raise InputError(
                    f"Division by zero: {term} came to 0.", "Divide by something that cannot be 0."
                )
            total = ARITHMETIC[sign](total, value)
        return total
    if isinstance(node, Group):
        totals = sorted([_total(member, dice, purpose, pools) for member in node.members])
        return sum(totals[rank] for rank in window(node.keeps, len(totals)))
    if isinstance(node, Compare):
        left = _total(node.left, dice, purpose, pools)
        return int(COMPARISONS[node.sign](left, _total(node.right, dice, purpose, pools)))
    assert not isinstance(node, Throw | Number | Chain)
    total = _total(node.inner, dice, purpose, pools)
    return -total if isinstance(node, Negative) else total


def _count(node: Node, dice: Dice, purpose: str, pools: list[Pool]) -> int:
    count = _total(node, dice, purpose, pools)
    if count < 0:
        raise InputError(f"A count of dice cannot be negative: {node} came to {count}.", "Add to the count.")
    if count > _MOST_CHAIN:
        raise LimitError(f"{node} came to {count:,} dice; the limit is {_MOST_CHAIN:,}.")
    return count


def _throw(throw: Throw, count: int, dice: Dice, purpose: str) -> Pool:
    _, faces, modifiers, counting = throw
    sides = len(faces)
    if faces.start == 1 and sides <= 100 and not counting:
        if not modifiers:
            if count == 1:
                face = dice.roll(sides, purpose)
                return _new(Pool, (sides, (_PLAIN[face],), face))
            values = dice.throw(count, sides, purpose)
            return _new(Pool, (sides, tuple([_PLAIN[face] for face in values]), sum(values)))
        if len(modifiers) == 1 and type(keep := modifiers[0]) is Keep:
            values = dice.throw(count, sides, purpose)
            shown, total = [_DROPPED[face] for face in values], 0
            left = window((keep,), count)
            for index in sorted(range(count), key=values.__getitem__)[left.start : left.stop]:
                shown[index] = _PLAIN[face := values[index]]
                total += face
            return _new(Pool, (sides, tuple(shown), total))
    return _Hand(throw, dice, purpose).play(count)


class _Hand:
    """The dice of one throw while its modifiers are applied, each with the typed entry that it came from."""

    def __init__(self, throw: Throw, dice: Dice, purpose: str) -> None:
        self.throw = throw
        self.dice = dice
        self.purpose = purpose
        self.sides = len(throw.faces)
        top = ("=", self.sides)
        self.surging = any(
            isinstance(m, Explode) and m.test == top and m.kind != "!p" for m in throw.modifiers
        )

    def fresh(self, count: int, purpose: str) -> list[tuple[Die, int]]:
        first = self.dice.used
        if self.throw.fudge:
            faces = self.dice.fudge(count, purpose)
        else:
            faces = self.dice.throw(count, self.sides, purpose, self.surging)
        shift = self.throw.faces.start - 1
        return [(Die(face + shift, (face + shift,)), first + index) for index, face in enumerate(faces)]

    def play(self, count: int) -> Pool:
        hand = self.fresh(count, self.purpose)
        for modifier in self.throw.modifiers:
            if isinstance(modifier, Keep):
                ranked = sorted(
                    (i for i, (die, _) in enumerate(hand) if die.kept), key=lambda i: hand[i][0].value
                )
                left = window((modifier,), len(ranked))
                for index in ranked[: left.start] + ranked[left.stop :] if left else ranked:
                    hand[index] = hand[index][0]._replace(kept=False), hand[index][1]
            elif isinstance(modifier, Clamp):
                hand = [
                    (d._replace(value=modifier.apply(d.value)) if d.kept else d, entry) for d, entry in hand
                ]
            elif isinstance(modifier, Reroll):
                hand = [self.reroll(modifier, *held) if held[0].kept else held for held in hand]
            else:
                hand = [each for held in hand for each in self.explode(modifier, *held)]
        values = [die.value for die, _ in hand if die.kept]
        counting = self.throw.counting
        total = sum(map(counting.passes, values)) if counting else sum(values)
        return Pool(self.sides, tuple(die for die, _ in hand), total)

    def reroll(self, reroll: Reroll, die: Die, entry: int) -> tuple[Die, int]:
        lost = list(die.rerolled)
        while reroll.passes(die.value):
            lost.append(die.value)
            [(die, entry)] = self.fresh(1, f"a reroll in {self.purpose}")
            if reroll.once:
                break
        return (die._replace(rerolled=tuple(lost)) if lost else die), entry

    def explode(self, explode: Explode, die: Die, entry: int) -> list[tuple[Die, int]]:
        if not (die.kept and explode.test.passes(die.value)):
            return [(die, entry)]
        chain = [(die, entry)]
        while len(chain) == 1 or (explode.kind != "!o" and explode.test.passes(chain[-1][0].value)):
            if len(chain) > _MOST_CHAIN:
                raise LimitError(f"One die exploded more than {_MOST_CHAIN:,} times.")
            entry = chain[-1][1]
            face = self.dice.again(self.sides, self.purpose, entry)
            extra = Die(face, (face,)), entry
            for reroll in standing_rerolls(self.throw):
                extra = self.reroll(reroll, *extra)
            chain.append(extra)
        if explode.kind == "!!":
            faces = die.faces + tuple(extra.value for extra, _ in chain[1:])
            lost = tuple(old for each, _ in chain for old in each.rerolled)
            return [(Die(sum(each.value for each, _ in chain), faces, rerolled=lost), chain[-1][1])]
        less = explode.kind == "!p"
        return [
            (each._replace(value=each.value - (less and index > 0), exploded=index < len(chain) - 1), entry)
            for index, (each, entry) in enumerate(chain)
        ]
