"""What beaten foes are worth in experience. Each counts once, even after it has left the campaign."""

from tablewright.cnc.play import wounds
from tablewright.cnc.play.standing import derived
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State
from tablewright.errors import InputError


def _is_owed(state: State, who: Character) -> bool:
    return who.side == "foes" and bool(wounds.condition(state, who)) and "awarded" not in who.marks


def _worth(state: State, who: Character) -> int:
    base, each = derived(state, who).xp_award
    return base + each * who.meters["hp"].max


def set_aside(state: State, who: Character) -> None:
    if _is_owed(state, who):
        state.world.marks["xp_owed"] = state.world.marks.get("xp_owed", 0) + _worth(state, who)


def owed(state: State) -> int:
    beaten = (who for who in state.characters.values() if _is_owed(state, who))
    return int(state.world.marks.get("xp_owed", 0)) + sum(_worth(state, who) for who in beaten)


def collect(scene: Scene) -> int:
    state = scene.state
    beaten = [who for who in state.characters.values() if _is_owed(state, who)]
    if not beaten and "xp_owed" not in state.world.marks:
        raise InputError("No foe has fallen that is still to be counted.", "Give an `amount`.")
    total: int = state.world.marks.pop("xp_owed", 0)
    if total:
        scene.confide(f"The beaten foes that were removed are worth {total:,}.")
    for who in beaten:
        # One with no value stays uncounted, so that it can still be given one.
        if worth := _worth(state, who):
            who.marks["awarded"] = True
            total += worth
        scene.confide(f"{who.name} is worth {worth:,}." if worth else f"{who.name} has no XP value.")
    if not total:
        hint = "Give an `amount`" + ", or edit their xp_award" * bool(beaten)
        raise InputError("The fallen foes have no XP value.", f"{hint}.")
    return total
