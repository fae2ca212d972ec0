"""The arithmetic behind a check's odds, in whole numbers and with no cut-off.

A die is `k` surges and then a last face below the top, which has chance 1 / sides^(k + 1). Staying below
a target allows only so many surges, and so does failing on 1s, so both are finite sums.
"""

from functools import lru_cache
from math import comb
from typing import TypeAlias

#: (ways, rolls): a chance of ways / sides^rolls. Reducing to a Fraction is the slow part, so it comes last.
Share: TypeAlias = tuple[int, int]


def failing(sides: int, pool: int, counted: bool) -> Share:
    """Failing on 1s, botches included."""
    return _failing_under(sides, pool, counted, (pool + 1) * sides)


def succeeding(sides: int, pool: int, needed: int, summed: bool, counted: bool, failed: Share) -> Share:
    """Reaching `needed` without failing on 1s; `failed` is what `failing` gave for this pool."""
    if needed <= 1:
        short = both = 0, 0
    elif summed:
        short, both = _sum_under(sides, pool, needed), _failing_sum_under(sides, pool, counted, needed)
    else:
        surges, faces = divmod(needed - 1, sides)
        short = (sides ** (surges + 1) - sides + faces) ** pool, (surges + 1) * pool
        both = _failing_under(sides, pool, counted, needed)
    rolls = max(short[1], failed[1])
    ways: int = (
        sides**rolls
        - short[0] * sides ** (rolls - short[1])
        - failed[0] * sides ** (rolls - failed[1])
        + both[0] * sides ** (rolls - both[1])
    )
    return ways, rolls


def _slack(pool: int) -> int:
    """How far the 1s, less the surges, can fall short of the whole pool and still be a majority."""
    return (pool - 1) // 2


def _failing_under(sides: int, pool: int, counted: bool, limit: int) -> Share:
    """Failing on 1s with every die below `limit`, which is at least 2.

    A die uses up one of the slack for not being a 1, and one for each surge. `die` is the polynomial in
    slack used, scaled by sides^used to stay whole; the pool is its power, by J. C. P. Miller's recurrence.
    """
    slack = _slack(pool)
    die = [1]
    for used in range(1, slack + 1):
        endings = max(min(limit - 1 - (used - 1) * sides, sides - 1), 0)
        if endings and (counted or used == 1):
            endings -= 1
        die.append(endings * sides + (counted and used * sides + 1 < limit))
    power, ways = [1], 1
    for used in range(1, slack + 1):
        term = 0
        for step in range(1, used + 1):
            term += ((pool + 1) * step - used) * die[step] * power[used - step]
        power.append(term // used)
        ways = ways * sides + power[used]
    return ways, pool + slack


def _sum_under(sides: int, pool: int, limit: int) -> Share:
    room = limit - 1 - pool
    most = max(room // sides, 0)
    ways = 0
    for surges in range(most + 1):
        ways = ways * sides + _spread(surges, pool) * _at_most(pool, sides - 1, room - surges * sides)
    return ways, pool + most


def _failing_sum_under(sides: int, pool: int, counted: bool, limit: int) -> Share:
    ways = 0
    for surges, row in enumerate(_failing_shapes(pool, counted)):
        ways *= sides
        room = limit - 1 - pool - surges * sides
        for others, shapes in enumerate(row):
            ways += shapes * _at_most(others, sides - 2, room - others)
    return ways, pool + _slack(pool)


@lru_cache(maxsize=128)
def _failing_shapes(pool: int, counted: bool) -> tuple[tuple[int, ...], ...]:
    """[surges][others]: the failing ways to place that many surges, and dice whose last face is not a 1."""
    slack = _slack(pool)

    def shapes(surges: int, others: int) -> int:
        if counted:
            return comb(pool, others) * _spread(surges, pool)
        # `lost` dice end on a 1 that does not count, so each of them holds a surge.
        return comb(pool, others) * sum(
            comb(pool - others, lost) * _spread(surges - lost, others + lost)
            for lost in range(min(surges, slack - surges - others) + 1)
        )

    return tuple(
        tuple(shapes(surges, others) for others in range(slack - surges + 1)) for surges in range(slack + 1)
    )


def _spread(surges: int, dice: int) -> int:
    return comb(surges + dice - 1, surges) if dice else int(surges == 0)


# An opposed check asks for the same counts at every target.
@lru_cache(maxsize=16_384)
def _at_most(dice: int, faces: int, total: int) -> int:
    """The ways for dice that show 0 to `faces` - 1 to come to `total` or less."""
    if total < 0:
        return 0
    if total >= dice * (faces - 1):
        return int(faces**dice)
    return sum(
        (-1 if over % 2 else 1) * comb(dice, over) * comb(total - over * faces + dice, dice)
        for over in range(total // faces + 1)
    )
