"""One character's attacks on another: who adds what, and what comes of it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tablewright.cnc import maths
from tablewright.cnc.play import wounds
from tablewright.cnc.play.standing import armor_class, derived, extras
from tablewright.cnc.rolls.attacks import roll_attack
from tablewright.cnc.rolls.damage import roll_damage
from tablewright.cnc.sheets.derived import Derived, SheetAttack
from tablewright.core.play.scene import TABLE_LIMITS, Scene
from tablewright.core.play.state import ROUND_SECONDS, Character, State
from tablewright.core.ruling import Modifier, Ruling, modifiers, total_of
from tablewright.dice.notation import parse
from tablewright.dice.tree import Expression

#: In feet. A weapon that can be thrown is thrown at anything farther.
REACH = 5


class Manner(NamedTuple):
    """How an attack is made. `tags` may hold "flank", "rear", "charge", "back attack" and "sneak attack"."""

    tags: tuple[str, ...] = ()
    distance: int | None = None
    bonus: int = 0


class Blow(NamedTuple):
    title: str
    to_hit: tuple[Modifier, ...]
    ac: int
    damage: Expression
    to_damage: tuple[Modifier, ...]
    multiplier: int


class Struck(NamedTuple):
    hit: bool
    rolled_damage: bool


PLAIN = Manner()


def routines(sheet: Derived) -> dict[int, list[SheetAttack]]:
    """Each routine's attacks, one entry for each roll."""
    found: dict[int, list[SheetAttack]] = {}
    for each in sheet.attacks:
        found.setdefault(each.routine, []).extend([each] * each.times)
    return found


def is_melee(attack: SheetAttack, manner: Manner) -> bool:
    return attack.kind == "melee" and not (attack.range and (manner.distance or 0) > REACH)


def with_extra_attacks(
    state: State,
    who: Character,
    routine: list[SheetAttack],
    foes: Sequence[Character],
    manner: Manner = PLAIN,
) -> list[SheetAttack]:
    """Extra ones repeat the first attack, and must be earned against every one of `foes`."""
    first, sheet = routine[0], derived(state, who)
    if first.reload or not sheet.situational:
        return routine
    own = (first.weapon, "melee" if is_melee(first, manner) else "missile")
    more = min(total_of(sheet.bonuses("attacks", own + derived(state, foe).tags)) for foe in foes)
    return routine + [first] * more


def is_loaded(state: State, who: Character, routine: Iterable[SheetAttack]) -> bool:
    return not any(each.reload for each in routine) or who.marks.get("loaded_at", 0) <= state.world.clock


def aim(state: State, who: Character, attack: SheetAttack, target: Character, manner: Manner = PLAIN) -> Blow:
    melee, foe = is_melee(attack, manner), derived(state, target)
    kind = "melee" if melee else "missile"
    tags = (attack.weapon, kind, *manner.tags, *foe.tags)
    to_hit = (attack.to_hit if melee or attack.thrown_to_hit is None else attack.thrown_to_hit) + extras(
        state, who, "hit", tags
    )
    to_damage = attack.damage_modifiers + extras(state, who, "damage", tags)
    if manner != PLAIN:
        wary = any(each.name == "combat sense" for each in foe.abilities)
        # A back attack's own bonus is already the one for striking from behind.
        placed = () if "back attack" in manner.tags else manner.tags
        rear = "rear" in placed
        to_hit += modifiers(
            ("rear" if rear else "flank", maths.position_bonus("flank" in placed, rear, wary)),
            ("range", maths.range_penalty(manner.distance or 0, attack.range) if attack.range else 0),
            ("bonus", manner.bonus),
        )
        to_damage += modifiers(("charge", 2 * ("charge" in manner.tags)))
    return Blow(
        f"{who.name} attacks {target.name} with {attack.name}",
        to_hit,
        armor_class(state, target, (kind, *derived(state, who).tags)),
        parse(attack.damage, TABLE_LIMITS),
        to_damage,
        max(total_of(extras(state, who, "multiplier", tags)), 1),
    )


def strike(
    scene: Scene,
    who: Character,
    attack: SheetAttack,
    target: Character,
    manner: Manner = PLAIN,
    total: int | None = None,
    damage: int | None = None,
) -> Struck:
    """The d20, then any damage dice; `total` and `damage` are announced in their place."""
    state = scene.state
    blow = aim(state, who, attack, target, manner)
    if damage is not None:
        blow = blow._replace(damage=parse(str(damage)), to_damage=(), multiplier=1)
    result: Ruling
    if total is None:
        # Announced damage is final, so a critical hit adds nothing to it.
        rules = state.rules if damage is None else state.rules.changed({"critical": "none"})
        result = rolled = roll_attack(
            blow.to_hit,
            blow.ac,
            blow.damage,
            blow.to_damage,
            rules,
            scene.dice,
            title=blow.title,
            multiplier=blow.multiplier,
            with_chance=scene.telling,
        )
        topped = rolled.critical and rules.critical == "max"
    else:
        result, topped = _announced(scene, blow, total), False
    scene.rule(result, who, target)
    if attack.reload and state.fight:
        who.marks["loaded_at"] = state.world.clock + (attack.reload + 1) * ROUND_SECONDS
    for dealt in result.then:
        wounds.hurt(scene, target, dealt.total or 0)
    return Struck(bool(result.then), bool(result.then) and not topped)


def _announced(scene: Scene, blow: Blow, total: int) -> Ruling:
    ties = scene.state.rules.hit_ties
    hit = maths.attack_hits(total, 0, blow.ac, ties == "hit", False)
    return Ruling(
        title=blow.title,
        rolled=f"announced {total}",
        total=total,
        target=blow.ac,
        target_name="AC",
        outcome="hit" if hit else "miss",
        notes=(f"A tie {'hits' if hit else 'misses'} (hit_ties={ties}).",) * (total == blow.ac),
        then=(roll_damage(blow.damage, blow.to_damage, scene.dice, blow.multiplier, "none"),) if hit else (),
    )
