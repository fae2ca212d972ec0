"""What a character can roll with one tap."""

from tablewright.cnc.play import blows, supplies
from tablewright.cnc.play.standing import derived, trial
from tablewright.cnc.rolls.attributes import ATTRIBUTES, SAVES
from tablewright.core.play.referee import Button
from tablewright.core.play.state import Character, State
from tablewright.core.ruling import total_of


def buttons(state: State, who: Character) -> list[Button]:
    sheet, me, found = derived(state, who), {"who": str(who.id)}, []
    for number, routine in blows.routines(sheet).items():
        label = ", ".join(dict.fromkeys(each.name for each in routine))
        detail = "; ".join(f"{each.bonus:+}, {each.whole_damage}" for each in routine)
        found.append(Button("Attacks", label, detail, "attack", me | {"weapon": str(number)}, "targets"))
    abilities = dict.fromkeys(
        each.name for each in sheet.abilities if each.attribute and each.name != "turn undead"
    )
    for group, names, suffix in (
        ("Checks", ATTRIBUTES.values(), ""),
        ("Saves", (*ATTRIBUTES.values(), *SAVES), " save"),
        ("Abilities", abilities, ""),
    ):
        for name in names:
            test = trial(state, who, name + suffix)
            detail = f"{total_of(test.modifiers):+}{', prime' * test.prime}"
            found.append(Button(group, name.capitalize(), detail, "check", me | {"name": name + suffix}))
    if sheet.turning_level:
        found.append(
            Button("Abilities", "Turn undead", f"level {sheet.turning_level}", "turn", me, "targets")
        )
    if sheet.lay_on_hands:
        found.append(Button("Abilities", "Lay on hands", f"{sheet.lay_on_hands} hp", "hands", me, "target"))
    for name, level in {each.name: each.level for each in sheet.spells}.items():
        detail = f"level {level}, {supplies.left(who, supplies.slot_meter(level))} left"
        found.append(Button("Spells", name.capitalize(), detail, "cast", me | {"spell": name}, "targets"))
    for meter, potion in supplies.potions(state, who).items():
        detail = f"{potion.heals or potion.effect}, {supplies.left(who, meter)} left"
        found.append(
            Button("Potions", potion.name.capitalize(), detail, "drink", me | {"potion": potion.name})
        )
    return found
