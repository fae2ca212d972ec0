"""The turn loop: the one part of the game that is written twice. Dice fall in the table's own order."""

from numpy import uint64

from tablewright.cnc import maths
from tablewright.cnc.kernel.magic import check, go_on_casting, try_casting, try_healing
from tablewright.cnc.kernel.wounds import bleed, hurt, is_bleeding, note_death
from tablewright.core.kernel.dice import roll, roll_sum, seed_fight
from tablewright.core.kernel.effects import boost, count_down, is_hindered
from tablewright.core.kernel.field import count_fight, is_decided, muster, pick_target, reset, wave_outcome
from tablewright.core.kernel.jit import Row, Tables, cold, hot, unsigned
from tablewright.core.kernel.planning import NONE, TO_AC, TO_CHECK, TO_DAMAGE, TO_HIT, TO_INITIATIVE
from tablewright.core.play import battle


@cold
def play_fights(t: Tables, seed: uint64, first: int, count: int) -> None:
    for index in range(first, first + count):
        state = seed_fight(t, seed, index)
        _begin(t)
        outcome, rounds = battle.WINS, 0
        for number in range(t.run[0].waves):
            rounds += _play_wave(t, number)
            outcome = wave_outcome(t, number)
            if outcome != battle.WINS:
                break
            for who in range(t.run[0].party):
                fighter = t.fighters[who]
                fighter.aided |= is_bleeding(fighter)
                fighter.casting, fighter.loaded = NONE, 0
        count_fight(t, outcome, rounds, state)


@hot
def _begin(t: Tables) -> None:
    t.run[0].bleeding = 0
    for place in range(t.run[0].stocks):
        t.stock[place] = t.first_stock[place]
    for who in range(t.run[0].everyone):
        fighter = t.fighters[who]
        reset(t, who)
        if fighter.hit_sides:
            total = 0
            for die in range(fighter.hit_dice):
                face = fighter.hit_sides if die == 0 and fighter.hit_top else roll(t, fighter.hit_sides)
                total += maths.hit_die(face, fighter.hit_each)
            fighter.health = fighter.most = fighter.start = maths.hit_points(total, fighter.hit_plus)
        fighter.aided, fighter.casting, fighter.loaded = fighter.first_aided, NONE, 0
        fighter.up, fighter.dead = fighter.health > 0, 0
        if not fighter.up:
            note_death(t, fighter)


@hot
def _play_wave(t: Tables, number: int) -> int:
    run, wave = t.run[0], t.waves[number]
    muster(t, 0, 0, run.party)
    muster(t, 1, wave.first, wave.last)
    if is_decided(t):
        return 0
    if wave.surprise != NONE:
        _surprise(t, wave.surprise)
    size = 0
    for now in range(1, run.round_limit + 1):
        run.round = now
        if now == 1 or not run.rolled_once:
            size = _order_of_play(t, number)
        for place in range(size):
            who = t.order[place]
            if _take_turn(t, who, wave):
                return now
            if t.fighters[who].effects:
                count_down(t, who)
        if run.bleeding:
            bleed(t, 0, run.party)
            bleed(t, wave.first, wave.last)
    return int(run.round_limit)


@cold
def _surprise(t: Tables, side: int) -> None:
    for place in range(1, t.standing[side, 0] + 1):
        who = t.standing[side, place]
        victim = t.fighters[who]
        victim.surprised = not check(
            t, victim.alert + boost(t, who, TO_CHECK, victim.alert_tags), victim.alert_class
        )


@hot
def _order_of_play(t: Tables, number: int) -> int:
    """A counting sort over the order that breaks ties, so a crowd costs no more for each die than a few."""
    run, wave, counts = t.run[0], t.waves[number], t.counts
    for slot in range(run.counts):
        counts[slot] = 0
    leading = _leading_side(t) if run.by_side else 0
    for side in range(2):
        for place in range(1, t.standing[side, 0] + 1):
            who = t.standing[side, unsigned(place)]
            fighter = t.fighters[who]
            if run.by_side:
                fighter.initiative = side != leading
            else:
                fighter.initiative = (
                    run.top_initiative - roll(t, 10) - fighter.nimble - boost(t, who, TO_INITIATIVE, 0)
                )
            counts[unsigned(fighter.initiative + 1)] += 1
    size = 0
    for slot in range(run.counts):
        size += counts[slot]
        counts[slot] = size
    last = run.counts - 1
    for place in range(run.party + wave.last - wave.first):
        who = t.ties[number, place]
        # Those who are down are written past the end, which saves a branch that is hard to predict.
        up = t.fighters[who].up
        slot = unsigned(t.fighters[who].initiative if up else last)
        t.order[counts[slot]] = who
        counts[slot] += up
    for place in range(run.party + wave.last - wave.first):
        who = unsigned(place if place < run.party else place - run.party + wave.first)
        t.order[unsigned(size)] = who
        size += (t.fighters[who].up | t.fighters[who].dead) == 0
    return size


@cold
def _leading_side(t: Tables) -> int:
    lead = roll(t, 10)
    lead -= roll(t, 10)
    if lead == 0:
        for side in range(2):
            nimblest = 0
            for place in range(1, t.standing[side, 0] + 1):
                nimblest = max(nimblest, t.fighters[t.standing[side, place]].dexterity)
            lead += -nimblest if side else nimblest
    return 0 if lead >= 0 else 1


@hot
def _take_turn(t: Tables, who: int, wave: Row) -> bool:
    """Whether it decided the fight."""
    run, fighter = t.run[0], t.fighters[who]
    fighter.begun = run.round
    if fighter.casting != NONE:
        go_on_casting(t, who)
        if is_decided(t) or fighter.casting != NONE:
            return is_decided(t)
    if is_hindered(t, who) or fighter.surprised >= run.round:
        return False
    if fighter.heals < fighter.casts_end:
        first, last = (wave.first, wave.last) if fighter.side else (0, run.party)
        if (fighter.heals < fighter.casts and try_healing(t, who, first, last)) or try_casting(t, who):
            return is_decided(t)
    first, last = fighter.best, fighter.best_end
    if fighter.reloads and fighter.loaded > run.round:
        first, last = fighter.spare, fighter.spare_end
    foes = t.standing[unsigned(1 - fighter.side)]
    extra = _extra_attacks(t, first, foes) if fighter.extras and first < last else 0
    for row in range(first, last + extra):
        _strike(t, who, unsigned(row if row < last else first), pick_target(t, foes, fighter.targeting))
        if foes[0] == 0:
            return True
    return False


@cold
def _extra_attacks(t: Tables, row: int, foes: Row) -> int:
    least: int = t.blows[row, foes[1]].extra
    for place in range(2, foes[0] + 1):
        least = min(least, t.blows[row, foes[place]].extra)
    return max(least, 0)


@hot
def _strike(t: Tables, who: int, row: int, target: int) -> None:
    run, attack, blow = t.run[0], t.attacks[row], t.blows[row, target]
    if attack.reload:
        t.fighters[who].loaded = run.round + attack.reload + 1
    bonus = blow.to_hit + boost(t, who, TO_HIT, blow.tags)
    ac = blow.ac + boost(t, target, TO_AC, blow.ac_tags)
    face = roll(t, 20)
    if not maths.attack_hits(face, bonus, ac, run.ties_hit != 0, run.natural_hits != 0):
        return
    critical = maths.is_critical(face, True)
    total = attack.top if run.critical_max and critical else roll_sum(t, unsigned(attack.dice))
    total += blow.damage + boost(t, who, TO_DAMAGE, blow.tags)
    hurt(t, target, maths.damage_dealt(total, blow.multiplier, (run.critical_double != 0) & critical))
