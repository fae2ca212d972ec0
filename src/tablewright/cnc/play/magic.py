"""Casting a spell, and what it does. Its own dice come first, then each target's save in turn."""

from collections.abc import Sequence

from tablewright.cnc import maths
from tablewright.cnc.play import supplies, wounds
from tablewright.cnc.play.standing import attempt, derived, trial
from tablewright.cnc.sheets.derived import Prepared, Test
from tablewright.cnc.sheets.tables import Spell
from tablewright.core.model import folded
from tablewright.core.play.effects import bestow, duration, pass_time
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import ROUND_SECONDS, Boost, Character, Effect, State
from tablewright.core.play.turns import hindrance


def caster_level(state: State, who: Character) -> int:
    return max(derived(state, who).level, 1)


def saving_throw(state: State, caster: Character, spell: Spell, target: Character) -> Test:
    sheet = derived(state, caster)
    tags = (f"{sheet.magic or 'arcane'} magic", *spell.save_tags, *sheet.tags)
    return trial(state, target, f"{spell.save} save", tags)


def is_blank(spell: Spell) -> bool:
    """Whether nothing is known of what it does."""
    return spell.kind == "modify" and not (spell.stops_bleeding or lingering("", spell, 1))


def cast(scene: Scene, who: Character, chosen: Prepared, targets: Sequence[Character]) -> None:
    name, level, spell = chosen
    supplies.use(scene, who, supplies.slot_meter(level), f"{who.name} has no level {level} spell slot left.")
    if not spell.casting_time:
        _take_effect(scene, who, name, spell, targets)
        return
    wounds.lose_spell(scene, who)
    scene.say(f"{who.name} begins to cast {name}.", who)
    who.marks["casting"] = {
        "name": name,
        "spell": spell.record(),
        "targets": [each.id for each in targets],
        "rounds": spell.casting_time,
    }
    if not scene.state.fight:
        pass_time(scene, spell.casting_time * ROUND_SECONDS)


def go_on_casting(scene: Scene, who: Character) -> None:
    """As the caster's turn begins. Until the spell is done, it takes the turn's action."""
    casting, fight = who.marks["casting"], scene.state.fight
    casting["rounds"] -= 1
    if hindrance(scene.state, who):
        wounds.lose_spell(scene, who)
    elif fight and casting["rounds"] > 0:
        fight.spent.setdefault(who.id, []).append("main")
        scene.say(f"{who.name} goes on casting.", who)
    else:
        del who.marks["casting"]
        everyone = scene.state.characters
        targets = [everyone[each] for each in casting["targets"] if each in everyone]
        _take_effect(scene, who, casting["name"], Spell.read(casting["spell"]), targets)


def _take_effect(scene: Scene, who: Character, name: str, spell: Spell, targets: Sequence[Character]) -> None:
    state, level = scene.state, caster_level(scene.state, who)
    scene.say(f"{who.name} casts {name}.", who)
    targets = [each for each in targets if not wounds.is_dead(state, each)]
    if is_blank(spell):
        names = ", ".join(each.name for each in targets if each is not who)
        scene.say(f"The Castle Keeper rules on its effect{f' on {names}' * bool(names)}.", who, *targets)
    if spell.hit_dice_pool:
        pool = supplies.roll_amount(scene, who, "Hit dice affected", spell.hit_dice_pool)
        targets = [each for each, needed in weakest_first(state, spell, targets) if needed <= pool]
    if not targets:
        return
    if spell.missile_every:
        targets = [targets[index % len(targets)] for index in range(spell.missiles_at(level))]
    dice, amount = spell.dice_at(level) if spell.kind in ("damage", "heal") else None, 0
    for index, target in enumerate(targets):
        if dice and (index == 0 or spell.missile_every):
            amount = supplies.roll_amount(scene, who, "Healing" if spell.kind == "heal" else "Damage", dice)
        saved = bool(spell.save) and attempt(
            scene, target, saving_throw(state, who, spell, target), level, who
        )
        if spell.stops_bleeding:
            wounds.stop_bleeding(scene, target)
        if dice and spell.kind == "heal":
            wounds.heal(scene, target, amount)
        elif dealt := maths.spell_damage(amount, saved, spell.on_save == "half", spell.on_save == "negates"):
            wounds.hurt(scene, target, dealt)
        if not (saved or wounds.is_dead(state, target)):
            _linger(scene, who, name, spell, target)


def can_affect(state: State, spell: Spell, target: Character) -> bool:
    return spell.hit_dice_cap is None or derived(state, target).level <= spell.hit_dice_cap


def weakest_first(state: State, spell: Spell, targets: Sequence[Character]) -> list[tuple[Character, int]]:
    """Those whom a pool of hit dice can reach, each with the pool that it takes to get so far."""
    caught, needed = [], 0
    for each in sorted(targets, key=lambda each: derived(state, each).level):
        if can_affect(state, spell, each) and not wounds.condition(state, each):
            needed += maths.pool_cost(derived(state, each).level)
            caught.append((each, needed))
    return caught


def lingering(name: str, spell: Spell, level: int) -> Effect | None:
    """What the spell leaves on whoever does not save."""
    rounds = spell.rounds_at(level) or None
    if not (rounds or spell.condition or spell.bonuses or spell.temporary_hp):
        return None
    boosts = [Boost(each.to, each.value, [folded(tag) for tag in each.when]) for each in spell.bonuses]
    marks = {"condition": spell.condition} if spell.condition else {}
    return Effect(name, boosts, stops=bool(spell.condition), rounds=rounds, marks=marks)


def _linger(scene: Scene, who: Character, name: str, spell: Spell, target: Character) -> None:
    if not (effect := lingering(name, spell, caster_level(scene.state, who))):
        return
    rounds = effect.rounds
    if spell.temporary_hp:
        effect.marks["temporary_hp"] = supplies.roll_amount(scene, who, "Temporary hp", spell.temporary_hp)
    # How long a foe's spell lasts would give away its level, so that is not read out.
    effect.rounds = rounds if who.side == "party" else None
    bestow(scene, target, effect)
    if effect.rounds != rounds:
        effect.rounds = rounds
        scene.confide(f"It lasts{duration(effect)}.")
