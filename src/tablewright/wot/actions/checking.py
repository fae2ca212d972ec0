"""Skill and attribute checks."""

from typing import Annotated

from pydantic import Field

from tablewright.core.model import Name, Whole
from tablewright.core.play.action import Action, MaybeWho, Whom
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State
from tablewright.core.ruling import total_of
from tablewright.errors import InputError
from tablewright.probability.chance import Chance
from tablewright.wot.play import trials
from tablewright.wot.rolls.chances import opposed_odds
from tablewright.wot.rolls.values import MOST_NUMBER, read_target
from tablewright.wot.sheets.derived import Trial

Bonus = Annotated[Whole, Field(ge=-MOST_NUMBER, le=MOST_NUMBER)]


class MakeCheck(Action):
    """Roll a skill or an attribute, against a target or another character."""

    verb = "check"
    positional = ("who", "name")
    example = "Scout lore --target hard"
    for_players = True
    reserved = ("target", "bonus", "against", "against_skill")

    who: Whom
    """characters, a group, party or foes"""
    name: Name
    """a skill, a specialty or an attribute"""
    target: Name | None = None
    """a number, or easy, fair, hard, daunting or heroic (default: fair)"""
    attribute: Name | None = None
    """an attribute to use in place of the usual one"""
    bonus: Bonus = 0
    """added to the result"""
    resister: MaybeWho = Field(None, alias="against")
    """who resists, in an opposed check"""
    against_skill: Name | None = None
    """what they resist with (default: the same skill)"""
    total: Whole | None = None
    """an announced total, modifiers included"""

    def actors(self, state: State) -> list[Character]:
        return state.many(self.who)

    def against(self, state: State) -> list[Character]:
        return [state.one(self.resister)] if self.resister else []

    def _trial(self, state: State, who: Character) -> Trial:
        return trials.trial(state, who, self.name, self.attribute, trials.given(self.bonus))

    def _resistance(self, state: State) -> tuple[Character, Trial] | None:
        if not self.resister:
            if self.against_skill:
                raise InputError("Nobody is named to resist.", "Give against as well.")
            return None
        if self.target:
            raise InputError("An opposed check has no fixed target.", "Give a target or against, not both.")
        other = state.one(self.resister)
        if other in self.actors(state):
            raise InputError(f"{other.name} cannot be on both sides of a check.")
        attribute = None if self.against_skill else self.attribute
        return other, trials.trial(state, other, self.against_skill or self.name, attribute)

    def odds(self, state: State) -> dict[str, Chance]:
        actors, chances = self.actors(state), {}
        resistance = self._resistance(state)
        for who in actors:
            test = self._trial(state, who)
            if resistance:
                theirs = resistance[1]
                odds = opposed_odds(
                    die=test.die,
                    rank=test.rank,
                    bonus=total_of(test.modifiers),
                    against_die=theirs.die,
                    against_rank=theirs.rank,
                    against_bonus=total_of(theirs.modifiers),
                    rules=state.rules,
                )
            else:
                odds = trials.odds(state, test, read_target(self.target or "fair"))
            if len(actors) == 1:
                return odds._asdict()
            chances[f"success ({who.name})"] = odds.success
        return chances

    def play(self, scene: Scene) -> None:
        state = scene.state
        actors, resistance = self.actors(state), self._resistance(state)
        if self.total is not None and len(actors) > 1:
            raise InputError("An announced total is for one character.", "Make a check for each.")
        target = None if resistance else read_target(self.target or "fair")
        rolls = [(who, trials.roll(scene, self._trial(state, who), target, self.total)) for who in actors]
        if resistance:
            trials.contest(scene, rolls, *resistance)
        else:
            for who, check in rolls:
                scene.rule(check, who)
