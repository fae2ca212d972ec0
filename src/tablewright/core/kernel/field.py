"""Who is standing, whom to strike, and the counting of a fight's result."""

from tablewright.core.kernel.dice import dice_since, roll
from tablewright.core.kernel.jit import Row, Tables, cold, hot, unsigned
from tablewright.core.kernel.planning import FRONT, RANDOM, WEAKEST
from tablewright.core.play import battle


@hot
def reset(t: Tables, who: int) -> None:
    fighter = t.fighters[who]
    fighter.health, fighter.most, fighter.effects = (
        fighter.first_health,
        fighter.first_most,
        fighter.first_effects,
    )
    fighter.start = max(fighter.health, 0)
    fighter.dropped = fighter.spells = fighter.potions = 0
    for place in range(fighter.effects):
        t.effects[who, place] = t.first_effects[who, place]


@hot
def muster(t: Tables, side: int, first: int, last: int) -> None:
    """List those of a side who are up, as a wave begins."""
    count = 0
    for who in range(first, last):
        fighter = t.fighters[unsigned(who)]
        fighter.begun = fighter.surprised = 0
        fighter.dropped |= 1 - fighter.up
        for place in range(fighter.effects):
            t.effects[who, place].counted = 0
        if fighter.up:
            count += 1
            t.standing[side, unsigned(count)] = who
    t.standing[side, 0] = count


@hot
def fall(t: Tables, who: int) -> None:
    """The list keeps its order, as the table's does."""
    fighter = t.fighters[who]
    fighter.up, fighter.dropped = 0, 1
    row = t.standing[unsigned(fighter.side)]
    row[0] -= 1
    for place in range(1, row[0] + 1):
        row[unsigned(place)] = row[unsigned(place + (row[unsigned(place)] >= who))]


@cold
def rise(t: Tables, who: int) -> None:
    t.fighters[who].up = 1
    row = t.standing[t.fighters[who].side]
    row[0] += 1
    place = int(row[0])
    while place > 1 and row[place - 1] > who:
        row[place] = row[place - 1]
        place -= 1
    row[place] = who


@hot
def is_decided(t: Tables) -> bool:
    return bool(t.standing[0, 0] == 0 or t.standing[1, 0] == 0)


@hot
def _any_of(t: Tables, count: int) -> int:
    return roll(t, count) if count > 1 else 1


@cold
def _pick_with_care(t: Tables, among: Row, targeting: int) -> int:
    best, fronts = among[1], 0
    for place in range(1, among[0] + 1):
        fronts += t.fighters[among[place]].front
        if t.fighters[among[place]].health < t.fighters[best].health:
            best = among[place]
    if targeting == WEAKEST:
        return int(best)
    left = _any_of(t, fronts if targeting == FRONT and fronts else int(among[0]))
    for place in range(1, among[0] + 1):
        left -= t.fighters[among[place]].front or fronts == 0
        if left == 0:
            return int(among[place])
    return 0


@hot
def pick_target(t: Tables, among: Row, targeting: int) -> int:
    """`among` is a count and then that many fighters."""
    if targeting == RANDOM:
        return unsigned(among[unsigned(_any_of(t, int(among[0])))])
    return unsigned(_pick_with_care(t, among, targeting))


@hot
def wave_outcome(t: Tables, wave: int) -> int:
    if t.standing[0, 0] == 0:
        return battle.WIPES
    if t.standing[1, 0]:
        return battle.DRAWS
    t.beaten[wave] += 1
    return battle.WINS


@hot
def count_fight(t: Tables, outcome: int, rounds: int, first_state: int) -> None:
    deaths = 0
    for who in range(t.run[0].party):
        fighter, row = t.fighters[who], t.members[who]
        died = fighter.dead | (outcome == battle.WIPES)
        deaths |= died
        row[battle.DROPPED] += fighter.dropped
        row[battle.DIED] += died
        row[battle.HEALTH_LOST] += fighter.start - max(fighter.health, 0)
        row[battle.SPELLS] += fighter.spells
        row[battle.POTIONS] += fighter.potions
    t.totals[battle.FIGHTS] += 1
    t.totals[outcome] += 1
    t.totals[battle.DEATHS] += deaths
    t.totals[battle.ROUNDS] += rounds
    t.totals[battle.DICE] += dice_since(t, first_state)
    t.rounds[rounds] += 1
