"""Hit points: losing them, getting them back, bleeding and death."""

from tablewright.cnc import maths
from tablewright.cnc.play.standing import derived
from tablewright.core.play.effects import lift
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State


def condition(state: State, who: Character) -> str:
    hp = who.meters["hp"].now
    if hp > 0:
        return ""
    if maths.is_dead(hp, derived(state, who).monster, state.rules.death_at):
        return "dead"
    return "bleeding" if maths.bleeds(hp, "aided" in who.marks) else "unconscious"


def is_dead(state: State, who: Character) -> bool:
    return condition(state, who) == "dead"


def hurt(scene: Scene, who: Character, amount: int) -> None:
    before, left = condition(scene.state, who), amount
    for effect in who.effects:
        if soaked := min(effect.marks.get("temporary_hp", 0), left):
            effect.marks["temporary_hp"] -= soaked
            left -= soaked
    who.meters["hp"].now -= left
    if left:
        who.marks.pop("aided", None)
    _report(scene, who, f"{who.name} takes {amount} damage.", before)
    if amount:
        lose_spell(scene, who)
        lift(scene, who, lambda effect: effect.marks.get("condition") == "asleep")


def heal(scene: Scene, who: Character, amount: int) -> None:
    before, hp = condition(scene.state, who), who.meters["hp"]
    gained = maths.healed(hp.now, hp.max, amount) - hp.now
    hp.now += gained
    if hp.now > 0:
        who.marks.pop("aided", None)
    elif amount > 0:
        who.marks["aided"] = True
    # What a foe regains could be a die that players did not see.
    told = "is healed" if who.side == "foes" else f"is healed for {gained}"
    _report(scene, who, f"{who.name} {told}.", before)


def stop_bleeding(scene: Scene, who: Character) -> None:
    if condition(scene.state, who) == "bleeding":
        who.marks["aided"] = True
        scene.say(f"{who.name} stops bleeding.", who)


def bleed(scene: Scene, rounds: int) -> None:
    state = scene.state
    for who in state.characters.values():
        if rounds and condition(state, who) == "bleeding":
            who.meters["hp"].now = max(who.meters["hp"].now - rounds, state.rules.death_at)
            _report(scene, who, f"{who.name} bleeds.", "bleeding")


def lose_spell(scene: Scene, who: Character) -> None:
    if casting := who.marks.pop("casting", None):
        scene.say(f"{who.name} loses the spell {casting['name']}.", who)


def _report(scene: Scene, who: Character, text: str, before: str) -> None:
    hp = who.meters["hp"]
    scene.say(text, who, exact=f"(hp {hp.now}/{hp.max})")
    if (after := condition(scene.state, who)) != before:
        scene.say(f"{who.name} is {after or 'conscious again'}.", who)
