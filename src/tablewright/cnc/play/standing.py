"""A character's numbers as they stand at the table: the sheet's, with effects and circumstances."""

from collections.abc import Iterable

from tablewright.cnc.rolls.checks import announced_check, roll_check
from tablewright.cnc.sheets.bonuses import tag_set
from tablewright.cnc.sheets.derived import Derived, Test
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State
from tablewright.core.ruling import Modifier, modifiers, total_of


def derived(state: State, who: Character) -> Derived:
    numbers: Derived = state.sheets[who.id].derived
    return numbers


def boosts(who: Character, to: str, tags: Iterable[str] = ()) -> tuple[Modifier, ...]:
    return modifiers(*who.boosts(to, tag_set(tags))) if who.effects else ()


def extras(state: State, who: Character, to: str, tags: tuple[str, ...] = ()) -> tuple[Modifier, ...]:
    """What abilities and effects add that the sheet's own number leaves out."""
    sheet = derived(state, who)
    return (sheet.bonuses(to, tags) if sheet.situational else ()) + boosts(who, to, tags)


def armor_class(state: State, who: Character, tags: tuple[str, ...] = ()) -> int:
    return derived(state, who).ac + total_of(extras(state, who, "ac", tags))


def speed(state: State, who: Character) -> int:
    return max(derived(state, who).move + total_of(boosts(who, "move")), 0)


def trial(state: State, who: Character, name: str, tags: Iterable[str] = (), bonus: int = 0) -> Test:
    """A check or save, ready to roll."""
    test = derived(state, who).test(name, state.rules, tags)
    more = boosts(who, "save" if test.is_save else "check", test.tags) + modifiers(("bonus", bonus))
    return test._replace(title=f"{who.name}, {test.title}", modifiers=test.modifiers + more)


def attempt(
    scene: Scene, who: Character, test: Test, challenge: int, *against: Character, total: int | None = None
) -> bool:
    """`total` is announced in place of the d20."""
    rules = scene.state.rules
    result = (
        roll_check(
            test.modifiers,
            test.prime,
            challenge,
            rules,
            scene.dice,
            title=test.title,
            with_chance=scene.telling,
        )
        if total is None
        else announced_check(total, test.prime, challenge, rules, test.title)
    )
    scene.rule(result, who, *against)
    return result.outcome == "success"
