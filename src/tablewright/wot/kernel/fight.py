"""The turn loop: the one part of the game that is written twice. Dice fall in the table's own order."""

from numpy import uint64

from tablewright.core.kernel.dice import roll, roll_sum, seed_fight
from tablewright.core.kernel.effects import boost, count_down, is_hindered
from tablewright.core.kernel.field import (
    count_fight,
    fall,
    is_decided,
    muster,
    pick_target,
    reset,
    wave_outcome,
)
from tablewright.core.kernel.jit import Tables, cold, hot
from tablewright.core.kernel.planning import (
    NONE,
    TO_ABSORBS,
    TO_CHECK,
    TO_DAMAGE,
    TO_DEFENSE,
    TO_HIT,
    TO_INITIATIVE,
    WIDTH,
)
from tablewright.core.play import battle
from tablewright.wot import maths


@cold
def play_fights(t: Tables, seed: uint64, first: int, count: int) -> None:
    for index in range(first, first + count):
        state = seed_fight(t, seed, index)
        for who in range(t.run[0].everyone):
            fighter = t.fighters[who]
            reset(t, who)
            fighter.structure, fighter.parry = fighter.first_structure, fighter.first_parry
            fighter.up = not (maths.is_down(fighter.health) or fighter.exhausted)
            fighter.dead = maths.is_down(fighter.health) and maths.is_dead(fighter.health, fighter.most)
        outcome, rounds = battle.WINS, 0
        for number in range(t.run[0].waves):
            rounds += _play_wave(t, number)
            outcome = wave_outcome(t, number)
            if outcome != battle.WINS:
                break
        count_fight(t, outcome, rounds, state)


@hot
def _play_wave(t: Tables, number: int) -> int:
    run, wave = t.run[0], t.waves[number]
    muster(t, 0, 0, run.party)
    muster(t, 1, wave.first, wave.last)
    if is_decided(t):
        return 0
    if wave.surprise != NONE:
        _surprise(t, wave.surprise)
    size = run.party + wave.last - wave.first
    for place in range(size):
        t.order[place] = t.ties[number, place]
    for now in range(1, run.round_limit + 1):
        run.round = now
        if run.order_shifts:
            _reorder(t, size)
        for place in range(size):
            who = t.order[place]
            fighter = t.fighters[who]
            if not is_hindered(t, who) and fighter.surprised < now and fighter.times:
                fighter.parry = fighter.armed_parry
                foes = t.standing[1 - fighter.side]
                for _ in range(fighter.times):
                    _blow(t, who, pick_target(t, foes, fighter.targeting))
                    if foes[0] == 0:
                        return now
            if fighter.effects:
                count_down(t, who)
    return int(run.round_limit)


@cold
def _standing_of(t: Tables, who: int) -> tuple[int, int, int]:
    return (
        t.fighters[who].initiative + boost(t, who, TO_INITIATIVE, 0),
        t.fighters[who].quickness,
        WIDTH - who,
    )


@cold
def _reorder(t: Tables, size: int) -> None:
    for end in range(1, size):
        place = end
        while place and _standing_of(t, t.order[place]) > _standing_of(t, t.order[place - 1]):
            t.order[place], t.order[place - 1] = t.order[place - 1], t.order[place]
            place -= 1


@hot
def _check(t: Tables, sides: int, rank: int) -> tuple[int, bool, bool]:
    """The result, whether it failed on 1s, and whether it botched."""
    run, pool = t.run[0], maths.pool_size(rank)
    result = ones = first_ones = surges = 0
    for _ in range(pool):
        value = face = roll(t, sides)
        first_ones += face == 1
        while maths.surges(face, sides):
            face = roll(t, sides)
            value += face
            surges += 1
        result = maths.with_die(result, value, run.summed != 0)
        ones += maths.counts_as_one(face, value > face, run.surge_ones != 0)
    return result, maths.fails_on_ones(ones, surges, pool), maths.botches(first_ones, pool)


@cold
def _surprise(t: Tables, side: int) -> None:
    """The victims roll before the ambusher, so their dice are passed over first and then rolled again."""
    run, victims, ambushers = t.run[0], t.standing[side], t.standing[1 - side]
    before = run.state
    for place in range(1, victims[0] + 1):
        _check(t, t.fighters[victims[place]].watch_die, t.fighters[victims[place]].watch_rank)
    best = (NONE, 0, 0)
    for place in range(1, ambushers[0] + 1):
        each = t.fighters[ambushers[place]]
        skill = each.ambush_rank, each.ambush_die, each.ambush + boost(t, ambushers[place], TO_CHECK, 0)
        best = skill if skill > best else best
    result, failed, _ = _check(t, best[1], best[0])
    target = maths.resistance(result + best[2], failed)
    after, run.state = run.state, before
    for place in range(1, victims[0] + 1):
        who = victims[place]
        victim, asleep = t.fighters[who], 0
        for held in range(victim.effects):
            asleep |= t.kinds[t.effects[who, held].kind].asleep
        result, failed, botched = _check(t, victim.watch_die, victim.watch_rank)
        total = result + victim.watch + boost(t, who, TO_CHECK, 0) + maths.SLEEPING * asleep
        victim.surprised = maths.rounds_surprised(maths.succeeds(total, target, failed), botched)
    run.state = after


@hot
def _blow(t: Tables, who: int, target: int) -> None:
    run, attacker, defender = t.run[0], t.fighters[who], t.fighters[target]
    armor = maths.worn(defender.defense, defender.structure, defender.most_structure)
    defense = armor + defender.shield + boost(t, target, TO_DEFENSE, 0)
    needed = maths.to_be_hit(run.base_to_hit, defense, defender.parry, attacker.missile != 0)
    result, failed, _ = _check(t, attacker.die, attacker.rank)
    if not maths.succeeds(result + attacker.to_hit + boost(t, who, TO_HIT, 0), needed, failed):
        return
    damage = max(roll_sum(t, attacker.damage) + boost(t, who, TO_DAMAGE, 0), 0)
    absorbs = maths.worn(defender.absorbs, defender.structure, defender.most_structure)
    wound = maths.wound(damage, max(absorbs + boost(t, target, TO_ABSORBS, 0), 0))
    defender.health -= wound
    if run.armor_wear:
        defender.structure = maths.after_wear(defender.structure, wound)
    if maths.is_down(defender.health):
        defender.dead = maths.is_dead(defender.health, defender.most)
        fall(t, target)
