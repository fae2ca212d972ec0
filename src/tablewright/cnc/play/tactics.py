"""What a character does when nobody chooses: heal, else cast, else attack. Only a target takes a die."""

from functools import lru_cache

from tablewright.cnc import maths
from tablewright.cnc.play import blows, magic, specials, supplies, wounds
from tablewright.cnc.play.standing import derived
from tablewright.cnc.sheets.derived import SheetAttack
from tablewright.core.play import turns
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character
from tablewright.core.play.tactics import Tactics, pick_target

#: With no map, a spell for many targets catches this many foes: the first listed.
AREA_FOES = 3


def play_turn(scene: Scene, who: Character, tactics: Tactics) -> None:
    if _heal(scene, who, tactics):
        return
    if (foes := turns.standing(scene.state, who.enemy)) and not _cast(scene, who, foes, tactics):
        _attack(scene, who, foes, tactics)


def _heal(scene: Scene, who: Character, tactics: Tactics) -> bool:
    state = scene.state
    needy = [
        each
        for each in state.in_fight(who.side)
        if maths.needs_healing(each.meters["hp"].now, each.meters["hp"].max, tactics.heal_below)
        and not wounds.is_dead(state, each)
    ]
    if not needy:
        return False
    worst = min(needy, key=lambda each: each.meters["hp"].now)
    for chosen in derived(state, who).spells:
        if chosen.spell.kind == "heal" and supplies.left(who, supplies.slot_meter(chosen.level)):
            turns.spend(scene, who, "main")
            magic.cast(scene, who, chosen, [worst])
            return True
    if supplies.left(who, supplies.HANDS):
        turns.spend(scene, who, "main")
        supplies.lay_on_hands(scene, who, worst)
        return True
    for meter, potion in supplies.potions(state, who).items():
        if potion.heals and supplies.left(who, meter) and who in needy:
            turns.spend(scene, who, "main")
            supplies.drink(scene, who, potion, who)
            return True
    return False


def _cast(scene: Scene, who: Character, foes: list[Character], tactics: Tactics) -> bool:
    state = scene.state
    for chosen in derived(state, who).spells:
        spell = chosen.spell
        if spell.kind not in ("damage", "disable") or not supplies.left(
            who, supplies.slot_meter(chosen.level)
        ):
            continue
        useful = [
            each
            for each in foes
            if magic.can_affect(state, spell, each)
            and (spell.kind == "damage" or not turns.hindrance(state, each))
        ]
        if useful:
            turns.spend(scene, who, "main")
            many = spell.targets == "many"
            magic.cast(
                scene, who, chosen, useful[:AREA_FOES] if many else [pick_target(scene, useful, tactics)]
            )
            return True
    return False


def _attack(scene: Scene, who: Character, foes: list[Character], tactics: Tactics) -> None:
    state = scene.state
    ready = [
        each for each in blows.routines(derived(state, who)).values() if blows.is_loaded(state, who, each)
    ]
    if not ready:
        return
    turns.spend(scene, who, "main")
    best = max(ready, key=routine_worth) if len(ready) > 1 else ready[0]
    hit = False
    for attack in blows.with_extra_attacks(state, who, best, foes):
        if foes := turns.standing(state, who.enemy):
            hit |= blows.strike(scene, who, attack, pick_target(scene, foes, tactics)).hit
    if hit:
        specials.remind(scene, who)


def routine_worth(routine: list[SheetAttack]) -> float:
    """Its mean damage if everything hits, whoever the target is. The first of equals is chosen."""
    return sum(_mean(each.whole_damage) for each in routine)


@lru_cache(maxsize=1_024)
def _mean(notation: str) -> float:
    from tablewright.probability.distribution import odds

    return odds(notation).mean.value
