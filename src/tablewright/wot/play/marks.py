"""The marks that this game reads, so that a campaign from outside can be checked."""

from typing import Literal

from pydantic import StrictBool

from tablewright.core.model import Model
from tablewright.core.play.marks import ABSENT, Count, Number, Partial

Gait = Literal["move", "run", "sprint"]


class _March(Model):
    hours: Count = 0
    forced: Count = 0
    extra: Count = 0
    eighths: Count = 0
    halted: StrictBool = False


class _Chase(Model):
    quarry: list[Count]
    pursuers: list[Count]
    gap: Count
    escape: Count
    secret: StrictBool
    quarry_pace: Gait = "run"
    pursuer_pace: Gait = "run"


class Marks(Partial):
    weapon: str = ABSENT
    initiative: Number = ABSENT
    rounds_run: Count = ABSENT
    winded: StrictBool = ABSENT
    march: _March = ABSENT
    #: Eighths of a mile marched on the days before this one.
    journey: Count = ABSENT
    #: Seconds of unbroken rest, up to now.
    rested: Count = ABSENT
    chase: _Chase = ABSENT
