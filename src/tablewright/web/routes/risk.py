"""Will this fight kill my party? The simulator, asked about the table as it stands."""

from collections import deque
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from pydantic import Field

from tablewright.core.play.tactics import Targeting
from tablewright.errors import InputError
from tablewright.table.campaign import Campaign
from tablewright.web.access import Master, TheHouse
from tablewright.web.replies import Body, Reply

router = APIRouter(tags=["risk"])
_FIGHTS = 20_000
_SECONDS = 1.0
# Fixed, so that the figures move only when the encounter does.
_SEED = 1
# The page asks after every action, and most change nothing that is simulated.
_lately: deque[tuple[object, dict[str, Any]]] = deque(maxlen=8)


class RiskQuestion(Body):
    foes_target: Targeting = Field(default="random", description="Whom the foes strike.")


_USUAL = RiskQuestion()


@router.post("/risk")
async def risk(visitor: Master, house: TheHouse, question: RiskQuestion = _USUAL) -> Reply:
    """The chances if the party fought the foes now. The first call may compile for a few minutes."""
    return Reply(await house.risk_worker.call(_simulate, visitor.room.path, question.foes_target))


def _simulate(path: Path, foes_target: Targeting) -> dict[str, Any]:
    # Only the worker's process pays for loading the simulator.
    from tablewright.simulate import Encounter

    with Campaign(path) as campaign:
        status = campaign.status()
        encounter = Encounter.from_campaign(campaign).changed(tactics={"foes": {"target": foes_target}})
    present = [who for who in status["characters"] if not status["round"] or who["id"] in status["order"]]
    if len({who["side"] for who in present if not who["condition"]}) < 2:
        raise InputError("One side has nobody standing.", "A fight needs two sides.")
    for setting, report in _lately:
        if setting == encounter._setting:
            return report
    report = encounter.run(_FIGHTS, seed=_SEED, threads=1, seconds=_SECONDS).to_dict()
    _lately.append((encounter._setting, report))
    return report
