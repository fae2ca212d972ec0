"""A chase, kept as a gap in paces."""

from typing import Annotated, Literal

from pydantic import Field

from tablewright.core.model import Whole
from tablewright.core.play import turns
from tablewright.core.play.action import Action, Whom
from tablewright.core.play.effects import pass_time
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import ROUND_SECONDS, Character, State
from tablewright.errors import InputError
from tablewright.wot import maths
from tablewright.wot.play import fatigue, standing

Gait = Literal["move", "run", "sprint"]
Paces = Annotated[Whole, Field(ge=1)]


def _sides(state: State) -> tuple[list[Character], list[Character]] | None:
    """The quarry and the pursuers. A chase is over once either has left the campaign."""
    chase = state.world.marks.get("chase", {})
    quarry, pursuers = (
        [state.characters[each] for each in chase.get(side, ()) if each in state.characters]
        for side in ("quarry", "pursuers")
    )
    return (quarry, pursuers) if quarry and pursuers else None


def _names(side: list[Character]) -> str:
    return ", ".join(each.name for each in side)


def situation(state: State, public: bool) -> list[str]:
    if not (sides := _sides(state)):
        return []
    chase, everyone = state.world.marks["chase"], sides[0] + sides[1]
    quarry, pursuers = ([each for each in side if not (public and each.hidden)] for side in sides)
    if not (quarry and pursuers) or (public and chase["secret"]):
        return []
    text = f"Chase: {_names(pursuers)} after {_names(quarry)}"
    # From one round to the next, the gap would give away a foe's Movement.
    if public and any(each.side == "foes" or each.hidden for each in everyone):
        return [f"{text}."]
    return [f"{text}, {chase['gap']} paces behind; escape at {chase['escape']}."]


class Chase(Action):
    """Start a chase, play a round of it, or give it up."""

    verb = "chase"
    example = "--quarry Scout --pursuers Trolloc --gap 30 --escape 100"

    quarry: Whom = ()
    """to start one: who flees"""
    pursuers: Whom = ()
    """to start one: who follows"""
    gap: Paces | None = None
    """to start one: the paces between them"""
    escape: Paces | None = None
    """to start one: the gap at which the quarry gets away"""
    quarry_pace: Gait | None = None
    """the quarry's pace this round (default: run)"""
    pursuer_pace: Gait | None = None
    """the pursuers' pace this round (default: run)"""
    faster: Whom = ()
    """who rolls Sprinting this round to cover more ground"""
    stop: bool = False
    """give the chase up"""

    @classmethod
    def is_under_way(cls, state: State, public: bool) -> bool:
        return bool(situation(state, public))

    def play(self, scene: Scene) -> None:
        starting = bool(self.quarry or self.pursuers or self.gap or self.escape)
        if starting + self.stop + bool(self.quarry_pace or self.pursuer_pace or self.faster) > 1:
            raise InputError("Starting a chase, playing a round and stopping are separate commands.")
        sides = _sides(scene.state)
        if starting:
            scene.require(not sides, "A chase is already under way.", "Stop it first.")
            self._start(scene)
        elif not sides:
            raise InputError(
                "There is no chase going on.", "Start one with quarry, pursuers, gap and escape."
            )
        elif self.stop:
            _tell(scene, "The chase is given up.", *sides)
            del scene.state.world.marks["chase"]
        else:
            self._round(scene, *sides)

    def _start(self, scene: Scene) -> None:
        if not (self.quarry and self.pursuers and self.gap and self.escape):
            raise InputError("A chase needs quarry, pursuers, gap and escape.", "Give all four.")
        if self.escape <= self.gap:
            raise InputError("The quarry would have escaped already.", "Make escape more than gap.")
        quarry, pursuers = scene.state.many(self.quarry), scene.state.many(self.pursuers)
        if any(each in pursuers for each in quarry):
            raise InputError("Nobody can be on both sides of a chase.")
        turns.require_peace(scene, "start a chase")
        scene.state.world.marks["chase"] = {
            "quarry": [each.id for each in quarry],
            "pursuers": [each.id for each in pursuers],
            "gap": self.gap,
            "escape": self.escape,
            "secret": scene.secret,
        }
        _tell(scene, "A chase begins.", quarry, pursuers, f"The gap is {self.gap} paces.")

    def _round(self, scene: Scene, quarry: list[Character], pursuers: list[Character]) -> None:
        state, chase = scene.state, scene.state.world.marks["chase"]
        turns.require_peace(scene, "play out a chase")
        scene.secret |= chase["secret"]
        gaits = {each.id: self.quarry_pace or "run" for each in quarry}
        gaits |= {each.id: self.pursuer_pace or "run" for each in pursuers}
        faster = state.many(self.faster) if self.faster else []
        for who in faster:
            if gaits.get(who.id, "move") == "move":
                raise InputError(f"{who.name} is not running or sprinting in this chase.")

        def paces(who: Character) -> int:
            if turns.hindrance(state, who):
                return 0
            if gaits[who.id] == "move":
                return standing.movement(state, who)
            return fatigue.stride(scene, who, gaits[who.id] == "sprint", who in faster)

        # Each side keeps together, but pursuers leave behind whoever cannot go on.
        fled = min(map(paces, quarry))
        followed = min((paces(each) for each in pursuers if not turns.hindrance(state, each)), default=0)
        before = chase["gap"]
        chase["gap"] = gap = maths.gap_after(before, fled, followed)
        trend = "holds" if gap == before else "widens" if gap > before else "closes"
        _tell(scene, f"The gap {trend}.", quarry, pursuers, f"It is {gap} paces.")
        if not 0 < gap < chase["escape"]:
            _tell(scene, "The quarry escapes." if gap else "The quarry is caught.", quarry, pursuers)
            del state.world.marks["chase"]
        pass_time(scene, ROUND_SECONDS)


def _tell(
    scene: Scene, text: str, quarry: list[Character], pursuers: list[Character], exact: str = ""
) -> None:
    """Players follow a chase as long as they can see someone on each side."""
    everyone = quarry + pursuers
    secret = scene.state.world.marks["chase"]["secret"]
    if secret or any(all(each.hidden for each in side) for side in (quarry, pursuers)):
        scene.confide(f"{text} {exact}".strip())
    elif any(each.hidden for each in everyone):
        scene.say(text)
        if exact:
            scene.confide(exact)
    else:
        scene.say(text, *everyone, exact=exact)
