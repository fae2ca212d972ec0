"""Between fights: rest, experience and levels."""

from tablewright.cnc.play import supplies, wounds
from tablewright.cnc.play.standing import derived
from tablewright.cnc.sheets.values import Amount
from tablewright.core.actions.roster import refit
from tablewright.core.play.action import Action, Who, Whom
from tablewright.core.play.effects import pass_time
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import DAY, HOUR, clock_time
from tablewright.core.play.turns import require_peace
from tablewright.errors import InputError

_NIGHT = 8 * HOUR


class Rest(Action):
    """Rest: eight hours restore spells, and each whole day heals 1 hp."""

    verb = "rest"
    example = "--days 2"

    hours: Amount = 0
    """hours (default: 8, if no days are given)"""
    days: Amount = 0
    """days"""

    def play(self, scene: Scene) -> None:
        state, seconds = scene.state, self.hours * HOUR + self.days * DAY or _NIGHT
        require_peace(scene, "rest")
        for who in state.characters.values():
            dying = who.side == "party" and wounds.condition(state, who) == "bleeding"
            scene.require(
                not dying, f"{who.name} is bleeding, and would die before the rest is over.", "Use aid first."
            )
        pass_time(scene, seconds)
        scene.say(f"The party rests until {clock_time(state.world.clock)}.")
        for who in state.characters.values():
            if wounds.is_dead(state, who):
                continue
            if seconds >= DAY and who.meters["hp"].now < who.meters["hp"].max:
                wounds.heal(scene, who, seconds // DAY)
            for name, meter in who.meters.items():
                if (
                    seconds >= _NIGHT
                    and meter.now < meter.max
                    and (name.startswith("slots ") or name == supplies.HANDS)
                ):
                    meter.now = meter.max
                    if who.side == "party":
                        scene.say(f"{who.name} regains {name}.", who)


class Experience(Action):
    """Share out experience: an amount, or what the slain foes are worth."""

    verb = "xp"
    rolls_dice = False
    positional = ("amount",)
    example = "300"

    amount: Amount | None = None
    """the whole award (default: that of the slain foes not yet counted)"""
    to: Whom = ()
    """who shares it (default: the living party)"""

    def play(self, scene: Scene) -> None:
        state = scene.state
        living = [c for c in state.characters.values() if c.side == "party" and not wounds.is_dead(state, c)]
        if not (earners := state.many(self.to) if self.to else living):
            raise InputError("There is nobody to earn it.", "Add a character to the party.")
        share = (self._slain(scene) if self.amount is None else self.amount) // len(earners)
        for who in earners:
            sheet = state.sheets[who.id]
            xp, numbers = (sheet.xp or 0) + share, sheet.derived
            refit(scene, who, sheet.changed(xp=xp))
            scene.say(f"{who.name} gains experience.", who, exact=f"(+{share:,}, now {xp:,})")
            if numbers.class_name and xp >= numbers.tables.classes[numbers.class_name].xp_for(
                numbers.level + 1
            ):
                scene.say(f"{who.name} has enough for a new level.", who)

    def _slain(self, scene: Scene) -> int:
        state, total = scene.state, 0
        for who in state.characters.values():
            if who.side == "foes" and wounds.is_dead(state, who) and "awarded" not in who.marks:
                base, each = derived(state, who).xp_award
                if award := base + each * who.meters["hp"].max:
                    who.marks["awarded"] = True
                    total += award
                scene.confide(f"{who.name} is worth {award:,}.")
        if not total:
            raise InputError("No slain foe has an award that is still to be counted.", "Give an amount.")
        return total


class LevelUp(Action):
    """Gain a level and roll its hit points."""

    verb = "level-up"
    positional = ("who",)
    example = "Bron"

    who: Who
    """the character"""

    def play(self, scene: Scene) -> None:
        who = scene.state.one(self.who)
        scene.require(not wounds.is_dead(scene.state, who), f"{who.name} is dead, and gains no levels.")
        sheet = scene.state.sheets[who.id].changed(name=who.name)
        if not sheet.derived.hp_each:
            sheet = sheet.changed(hp=who.meters["hp"].max)
        sheet, ruling = sheet.level_up(dice=scene.dice)
        refit(scene, who, sheet)
        if who.side == "party":
            scene.rule(ruling, who)
        else:
            scene.confide(str(ruling))


ACTIONS = (Rest, Experience, LevelUp)
