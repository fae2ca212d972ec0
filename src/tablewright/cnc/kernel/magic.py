"""cnc/play/magic.py, and the healing and casting of cnc/play/tactics.py, over tables."""

from tablewright.cnc import maths
from tablewright.cnc.kernel.wounds import heal, hurt, is_bleeding
from tablewright.cnc.play.tactics import AREA_FOES
from tablewright.core.kernel.dice import roll, roll_sum
from tablewright.core.kernel.effects import bestow, boost, is_hindered
from tablewright.core.kernel.field import pick_target
from tablewright.core.kernel.jit import Row, Tables, cold, hot
from tablewright.core.kernel.planning import NONE, TO_SAVE


@hot
def check(t: Tables, bonus: int, challenge_class: int) -> bool:
    run = t.run[0]
    return maths.check_succeeds(
        roll(t, 20), bonus, challenge_class, run.ties_succeed != 0, run.natural_checks != 0
    )


@cold
def _amount(t: Tables, dice: int) -> int:
    return max(roll_sum(t, dice), 0)


@hot
def _can_affect(spell: Row, target: Row) -> bool:
    return bool(spell.cap == NONE or target.level <= spell.cap)


@hot
def _is_needy(fighter: Row) -> bool:
    return maths.needs_healing(fighter.health, fighter.most, fighter.heal_below) and not fighter.dead


@cold
def try_healing(t: Tables, who: int, first: int, last: int) -> bool:
    """`first` to `last` are the healer's own side."""
    healer, worst = t.fighters[who], NONE
    for ally in range(first, last):
        if _is_needy(t.fighters[ally]) and (
            worst == NONE or t.fighters[ally].health < t.fighters[worst].health
        ):
            worst = ally
    if worst == NONE:
        return False
    for row in range(healer.heals, healer.casts):
        way = t.spells[row]
        if t.stock[way.stock] > 0 and (not way.own or _is_needy(healer)):
            t.aimed[who, 0], t.aimed[who, 1] = 1, who if way.own else worst
            _cast(t, who, row)
            return True
    return False


@cold
def try_casting(t: Tables, who: int) -> bool:
    caster, useful = t.fighters[who], t.useful
    foes = t.standing[1 - caster.side]
    for row in range(caster.casts, caster.casts_end):
        spell = t.spells[row]
        if t.stock[spell.stock] <= 0:
            continue
        useful[0] = 0
        for place in range(1, foes[0] + 1):
            if _can_affect(spell, t.fighters[foes[place]]) and not (
                spell.disables and is_hindered(t, foes[place])
            ):
                useful[0] += 1
                useful[useful[0]] = foes[place]
        if useful[0] == 0:
            continue
        t.aimed[who, 0] = min(useful[0], AREA_FOES) if spell.many else 1
        for place in range(1, t.aimed[who, 0] + 1):
            t.aimed[who, place] = useful[place] if spell.many else pick_target(t, useful, caster.targeting)
        _cast(t, who, row)
        return True
    return False


@hot
def _cast(t: Tables, who: int, row: int) -> None:
    caster, spell = t.fighters[who], t.spells[row]
    t.stock[spell.stock] -= 1
    caster.spells += spell.is_spell
    caster.potions += spell.own
    if spell.casting_time:
        caster.casting, caster.casting_rounds = row, spell.casting_time
    else:
        _take_effect(t, who, row)


@cold
def go_on_casting(t: Tables, who: int) -> None:
    caster = t.fighters[who]
    row = caster.casting
    caster.casting_rounds -= 1
    if is_hindered(t, who):
        caster.casting = NONE
    elif caster.casting_rounds <= 0:
        caster.casting = NONE
        _take_effect(t, who, row)


@hot
def _weakest_first(t: Tables, spell: Row, aimed: Row, count: int) -> int:
    """Sorts those aimed at, keeps those that the pool of hit dice covers, and gives how many they are."""
    pool, caught = _amount(t, spell.pool), 0
    for end in range(2, count + 1):
        for place in range(end, 1, -1):
            if t.fighters[aimed[place]].level < t.fighters[aimed[place - 1]].level:
                aimed[place], aimed[place - 1] = aimed[place - 1], aimed[place]
    for place in range(1, count + 1):
        target = t.fighters[aimed[place]]
        if _can_affect(spell, target) and target.up:
            pool -= maths.pool_cost(target.level)
            if pool >= 0:
                caught += 1
                aimed[caught] = aimed[place]
    return caught


@cold
def _take_effect(t: Tables, who: int, row: int) -> None:
    spell, aimed = t.spells[row], t.aimed[who]
    count = amount = 0
    for place in range(1, aimed[0] + 1):
        if not t.fighters[aimed[place]].dead:
            count += 1
            aimed[count] = aimed[place]
    if spell.pool != NONE:
        count = _weakest_first(t, spell, aimed, count)
    for index in range(spell.missiles if spell.missiles and count else count):
        target = aimed[1 + index % count]
        if spell.dice != NONE and (index == 0 or spell.missiles):
            amount = _amount(t, spell.dice)
        save = t.saves[row, target]
        saved = spell.saves != 0 and check(
            t, save.bonus + boost(t, target, TO_SAVE, save.tags), save.challenge_class
        )
        if spell.stops_bleeding and is_bleeding(t.fighters[target]):
            t.fighters[target].aided = 1
        dealt = maths.spell_damage(amount, saved, spell.halves != 0, spell.negates != 0)
        if spell.dice != NONE and spell.heals:
            heal(t, target, amount)
        elif dealt:
            hurt(t, target, dealt)
        if spell.effect != NONE and not (saved or t.fighters[target].dead):
            temporary = 0 if spell.temporary == NONE else _amount(t, spell.temporary)
            bestow(t, target, spell.effect, spell.rounds, temporary)
