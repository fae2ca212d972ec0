"""Effects, and the time that ends them. Each round counts once, whatever happens to the order of play."""

from collections.abc import Callable

from tablewright.core.play.scene import Scene
from tablewright.core.play.state import DAY, HOUR, MINUTE, ROUND_SECONDS, Character, Effect, Point
from tablewright.errors import LimitError

UNTIMED = "untimed"
_MOST_EFFECTS = 100


def bestow(scene: Scene, who: Character, effect: Effect) -> None:
    """It replaces any effect of the same name. With no anchor, its bearer's own turns count."""
    effect.anchor = effect.anchor or who.id
    effect.secret |= scene.secret
    if effect.rounds is None:
        # No duration is read out, so one that is set afterwards, as for a foe's spell, is not shown either.
        effect.marks[UNTIMED] = True
    if (fight := scene.state.fight) and effect.point != "round_end" and effect.anchor in fight.begun:
        effect.counted = fight.round
    who.effects = [each for each in who.effects if each.name.casefold() != effect.name.casefold()] + [effect]
    if len(who.effects) > _MOST_EFFECTS:
        raise LimitError(f"A character can bear {_MOST_EFFECTS} effects at most.", "Lift some first.")
    _tell(scene, who, effect, f"Effect on {who.name}: {effect.name}{duration(effect)}.")


def duration(effect: Effect) -> str:
    if effect.rounds is None:
        return ""
    count, unit = effect.rounds, "round"
    for seconds, name in ((MINUTE, "minute"), (HOUR, "hour"), (DAY, "day")):
        # Short spans stay in rounds, since a fight counts them off.
        if effect.rounds > 20 and effect.rounds * ROUND_SECONDS % seconds == 0:
            count, unit = effect.rounds * ROUND_SECONDS // seconds, name
    return f" for {count} {unit}{'s' * (count != 1)}"


def lift(scene: Scene, who: Character, ends: Callable[[Effect], bool]) -> None:
    for effect in [each for each in who.effects if ends(each)]:
        who.effects.remove(effect)
        _tell(scene, who, effect, f"Effect ends on {who.name}: {effect.name}.")


def _tell(scene: Scene, who: Character, effect: Effect, text: str) -> None:
    if effect.secret:
        scene.confide(text)
    else:
        scene.say(text, who)


def _run_out(effect: Effect) -> bool:
    return effect.rounds is not None and effect.rounds <= 0


def reach(scene: Scene, point: Point, anchor: int = 0) -> None:
    """A round's end also counts for any effect whose own point never came, as when its anchor has left."""
    fight = scene.state.fight
    assert fight
    for who in scene.state.characters.values():
        if not who.effects:
            continue
        for effect in who.effects:
            due = point == "round_end" or (effect.point, effect.anchor) == (point, anchor)
            if due and effect.rounds is not None and effect.counted != fight.round:
                effect.rounds -= 1
                effect.counted = fight.round
        lift(scene, who, _run_out)


def pass_time(scene: Scene, seconds: int) -> None:
    """Outside a fight."""
    scene.state.world.clock += seconds
    for who in scene.state.characters.values():
        for effect in who.effects:
            effect.counted = 0
            if effect.rounds is not None:
                effect.rounds -= seconds // ROUND_SECONDS
        lift(scene, who, _run_out)
    scene.state.referee.time_passes(scene, seconds)
