"""What a game's model of its marks is made of. An import is checked against that model."""

from typing import Annotated, Any

from pydantic import Field

from tablewright.core.model import Model

# Far beyond any game, and within the simulator's 64 bits.
Number = Annotated[int, Field(strict=True, ge=-(10**18), le=10**18)]
Count = Annotated[int, Field(strict=True, ge=0, le=10**18)]
#: The default of a mark that may be absent, but is never null.
ABSENT: Any = None


class Partial(Model):
    """Checks the keys that it names, and lets the rest through."""

    model_config = Model.model_config | {"extra": "ignore"}
