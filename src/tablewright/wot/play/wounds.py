"""Losing and regaining Body, and what blows do to armor."""

from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character
from tablewright.wot import maths
from tablewright.wot.play import standing


def condition(who: Character) -> str:
    body = who.meters["body"]
    if maths.is_down(body.now):
        return "dead" if maths.is_dead(body.now, body.max) else "down"
    return "" if who.meters["fortitude"].now > 0 else "exhausted"


def tell_change(scene: Scene, who: Character, before: str) -> None:
    if (now := condition(who)) != before:
        scene.say(f"{who.name} is {now or 'up again'}.", who)


def hurt(scene: Scene, who: Character, amount: int, absorbed: int = 0) -> None:
    body, before = who.meters["body"], condition(who)
    body.now -= amount
    armor = f", after {absorbed} absorbed" if absorbed else ""
    exact = f"Loses {amount} Body{armor}: {body.now} of {body.max}."
    scene.say(f"{who.name} is {'hurt' if amount else 'unharmed'}.", who, exact=exact)
    tell_change(scene, who, before)


def heal(scene: Scene, who: Character, amount: int) -> None:
    body, before = who.meters["body"], condition(who)
    gained = min(amount, body.max - body.now)
    body.now += gained
    scene.say(f"{who.name} is healed.", who, exact=f"Regains {gained} Body: {body.now} of {body.max}.")
    tell_change(scene, who, before)


def take_blow(scene: Scene, who: Character, damage: int) -> None:
    """Armor absorbs as it stood before the blow, and then wears."""
    wound = maths.wound(damage, standing.absorbs(scene.state, who))
    hurt(scene, who, wound, damage - wound)
    structure = who.meters.get("structure")
    if not (structure and scene.state.rules.armor_wear):
        return
    if (left := maths.after_wear(structure.now, wound)) != structure.now:
        structure.now = left
        text = f"{who.name}'s armor is {'damaged' if left else 'ruined'}."
        scene.say(text, who, exact=f"Structure {left} of {structure.max}.")
