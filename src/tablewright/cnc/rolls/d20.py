"""The roll that checks and attacks share."""

from collections.abc import Callable
from fractions import Fraction

from tablewright.dice.result import Die, Pool
from tablewright.probability.chance import Chance

FACES = range(1, 21)


def pool_of(sides: int, face: int) -> tuple[Pool, ...]:
    return (Pool(sides, (Die(face, (face,)),), face),)


def chance_of(succeeds: Callable[[int], bool]) -> Chance:
    """Asks the rule itself about every face, so the odds cannot drift from it."""
    return Chance.of(Fraction(sum(map(succeeds, FACES)), len(FACES)))
