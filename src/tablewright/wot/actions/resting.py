"""Rest, healing over days, and mending armor."""

from typing import Annotated

from pydantic import Field

from tablewright.core.model import Whole
from tablewright.core.play import turns
from tablewright.core.play.action import Action, MaybeWho, Whom
from tablewright.core.play.effects import pass_time
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import DAY, HOUR, MINUTE, Character, clock_time
from tablewright.errors import InputError, LimitError
from tablewright.wot import maths
from tablewright.wot.actions.marching import living_party
from tablewright.wot.play import fatigue, trials, wounds
from tablewright.wot.rolls.values import TARGETS

Span = Annotated[Whole, Field(ge=1)]
_NIGHT = 8 * HOUR
_MOST_DAYS = 365


class Rest(Action):
    """Rest: minutes restore Fortitude, a night (the default) the day's march, and days Body."""

    verb = "rest"
    positional = ("who",)
    example = "--days 2 --healer Scout"

    who: Whom = ()
    """who rests (default: the party)"""
    minutes: Span | None = None
    """minutes"""
    hours: Span | None = None
    """hours"""
    days: Span | None = None
    """days"""
    healer: MaybeWho = None
    """who rolls Healing for each of the wounded, each day"""

    def play(self, scene: Scene) -> None:
        state = scene.state
        seconds = (self.minutes or 0) * MINUTE + (self.hours or 0) * HOUR + (self.days or 0) * DAY or _NIGHT
        if seconds > _MOST_DAYS * DAY:
            raise LimitError(f"A rest lasts {_MOST_DAYS} days at most.", "Rest in stages.")
        healer = state.one(self.healer) if self.healer else None
        if healer and seconds < DAY:
            raise InputError("A healer helps only over whole days of rest.", "Give days.")
        named = state.many(self.who) if self.who else living_party(state)
        resting = [each for each in named if wounds.condition(each) != "dead"]
        turns.require_peace(scene, "rest")
        pass_time(scene, seconds)
        scene.say(f"A rest, until {clock_time(state.world.clock)}.")
        for who in resting:
            fatigue.recover(scene, who, seconds // MINUTE)
            if seconds >= _NIGHT:
                who.marks.pop("march", None)
        if healer:
            turns.spend(scene, healer)
        for who in resting:
            _mend(scene, who, seconds // DAY, healer)


def _mend(scene: Scene, who: Character, days: int, healer: Character | None) -> None:
    body, gained = who.meters["body"], 0
    for _ in range(days):
        if body.now + gained >= body.max:
            break
        tended = False
        if healer:
            test = trials.trial(scene.state, healer, "healing")
            check = trials.roll(scene, test._replace(title=f"{test.title} for {who.name}"), TARGETS["fair"])
            scene.rule(check, healer, who)
            tended = check.succeeded
        gained += maths.day_of_healing(tended)
    if gained:
        wounds.heal(scene, who, gained)


class Repair(Action):
    """Restore armor's Structure."""

    verb = "repair"
    rolls_dice = False
    positional = ("who",)
    example = "Scout --amount 2"

    who: Whom
    """whose armor: characters, a group, party or foes"""
    amount: Span | None = None
    """how much Structure (default: all of it)"""

    def play(self, scene: Scene) -> None:
        armored = [each for each in scene.state.many(self.who) if "structure" in each.meters]
        if not armored:
            raise InputError("There is no armor to repair.")
        turns.require_peace(scene, "repair armor")
        for who in armored:
            meter = who.meters["structure"]
            meter.now = min(meter.now + (self.amount or meter.max), meter.max)
            scene.say(f"{who.name}'s armor is repaired.", who, exact=f"Structure {meter.now} of {meter.max}.")


ACTIONS = (Rest, Repair)
