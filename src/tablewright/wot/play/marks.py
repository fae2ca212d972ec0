"""The marks that this game reads, so that a campaign from outside can be checked."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool

from tablewright.core.model import Model

Gait = Literal["move", "run", "sprint"]
# Far beyond any game, and within the simulator's 64 bits.
_Number = Annotated[int, Field(strict=True, ge=-(10**18), le=10**18)]
_Count = Annotated[int, Field(strict=True, ge=0, le=10**18)]
# A mark may be absent, but is never null.
_ABSENT: Any = None


class _March(Model):
    hours: _Count = 0
    forced: _Count = 0
    extra: _Count = 0
    eighths: _Count = 0
    halted: StrictBool = False


class _Chase(Model):
    quarry: list[_Count]
    pursuers: list[_Count]
    gap: _Count
    escape: _Count
    secret: StrictBool
    quarry_pace: Gait = "run"
    pursuer_pace: Gait = "run"


class Marks(Model):
    model_config = Model.model_config | {"extra": "ignore"}

    weapon: str = _ABSENT
    initiative: _Number = _ABSENT
    rounds_run: _Count = _ABSENT
    winded: StrictBool = _ABSENT
    march: _March = _ABSENT
    #: Eighths of a mile marched on the days before this one.
    journey: _Count = _ABSENT
    #: Seconds of unbroken rest, up to now.
    rested: _Count = _ABSENT
    chase: _Chase = _ABSENT
