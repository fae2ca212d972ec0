"""Races, classes, gear and spells: the shipped tables, and a user's additions to them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, Self, TypeVar

from pydantic import Field, model_validator

from tablewright.cnc.sheets.bonuses import Bonus, Grant
from tablewright.cnc.sheets.values import Amount, Attribute, Level, Names, Positive, SpellLevel, Tags, plus
from tablewright.core.model import Model, Name, Notation, Whole, folded
from tablewright.core.plurals import singular
from tablewright.errors import InputError, unknown

AttackKind = Literal["melee", "missile", "thrown"]
LAST_HIT_DIE = 10
_YOUR_OWN = {
    "weapon": 'Any other goes in the sheet\'s attacks, as in { name = "whip", damage = "1d2" }.',
    "armor": "For any other, give the sheet an ac.",
    "spell": 'Any other needs its level, as in "web 2".',
}


class Entry(Model):
    aliases: Names = ()


class Ability(Model):
    """With an attribute it is a check. Otherwise the sheet lists it by name."""

    name: Name
    attribute: Attribute | None = None
    level: Level = 0


class Race(Entry):
    primes: Annotated[Whole, Field(ge=1, le=6)] = 2
    adjustments: dict[Attribute, Whole] = Field(default={})
    size: Name = "medium"
    move: Amount = 30
    sight: Name = "normal"
    weapon_training: Names = ()
    abilities: tuple[Ability, ...] = ()
    bonuses: tuple[Grant, ...] = ()


class Progression(Model):
    add: Whole = 0
    divide: Positive = 1

    def at(self, level: int) -> int:
        return max((level + self.add) // self.divide, 0)


class Unarmed(Model):
    level: Level
    ac: Whole
    damage: Notation
    second: Notation | None = None


class CharacterClass(Entry):
    prime: Attribute
    hit_die: Annotated[Whole, Field(ge=1, le=100)]
    hp_after: Amount = 1
    bth: Progression = Progression()
    gold: Notation = "0"
    xp: tuple[Annotated[int, Field(ge=0, le=10**9)], ...] = ()
    xp_after: Amount = 0
    #: The starting kit.
    weapons: Names = ()
    armor: Name | None = None
    shield: bool = False
    #: Each point of armor above this is -1 to the class's checks.
    armor_limit: Amount | None = None
    move_bonus: dict[Level, Whole] = Field(default={})
    unarmed: tuple[Unarmed, ...] = ()
    #: Turns undead as a cleric this many levels lower.
    turning_lag: Level | None = None
    #: Hit points a day for each level.
    lay_on_hands: Amount = 0
    magic: Literal["arcane", "divine"] | None = None
    casting_attribute: Attribute | None = None
    slots: tuple[tuple[Amount, ...], ...] = ()
    abilities: tuple[Ability, ...] = ()
    bonuses: tuple[Grant, ...] = ()

    def xp_for(self, level: int) -> int:
        table = (0, 0, *self.xp)
        return table[level] if level < len(table) else table[-1] + self.xp_after * (level - len(table) + 1)


class Weapon(Entry):
    """A melee weapon with a range can be thrown as well."""

    damage: Notation
    kind: AttackKind = "melee"
    range: Positive | None = None
    reload: Amount = 0


class Armor(Entry):
    ac: Whole
    shield: bool = False


class Spell(Entry):
    kind: Literal["damage", "heal", "disable", "modify"]
    #: The spell's level for each class that has it.
    classes: dict[Name, SpellLevel] = Field(default={})
    dice: Notation | None = None
    #: The sides of a die that is rolled once for each caster level.
    die_per_level: Positive | None = None
    plus_per_level: Whole = 0
    #: One more missile for each this many levels above the first.
    missile_every: Positive | None = None
    save: Attribute | None = None
    #: A save avoids everything, half the damage, or only the condition.
    on_save: Literal["negates", "half", "condition"] = "negates"
    save_tags: Tags = ()
    rounds: Amount = 0
    rounds_per_level: Amount = 0
    condition: Name | None = None
    bonuses: tuple[Bonus, ...] = ()
    temporary_hp: Notation | None = None
    stops_bleeding: bool = False
    #: Hit dice of creatures affected, weakest first, and the most that one of them may have.
    hit_dice_pool: Notation | None = None
    hit_dice_cap: Level | None = None
    targets: Literal["one", "many"] = "one"
    #: In rounds; 0 takes effect at once.
    casting_time: Amount = 0
    #: In feet; 0 is touch.
    range: Amount | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.kind in ("damage", "heal") and not (self.dice_at(1) or self.stops_bleeding):
            raise InputError(f"A {self.kind} spell needs dice.", 'Add them, as in dice = "1d8".')
        if self.kind == "disable" and not self.condition:
            raise InputError("A disable spell needs a condition.", 'Add one, as in condition = "held".')
        return self

    def dice_at(self, caster_level: int) -> str | None:
        """The damage or healing. For a spell of missiles, that of each one."""
        scaled = f"{caster_level}d{self.die_per_level}" if self.die_per_level else None
        dice, extra = "+".join(filter(None, (scaled, self.dice))), self.plus_per_level * caster_level
        return plus(dice, extra) if dice else str(extra) if extra else None

    def missiles_at(self, caster_level: int) -> int:
        return 1 + max(caster_level - 1, 0) // self.missile_every if self.missile_every else 1

    def rounds_at(self, caster_level: int) -> int:
        return self.rounds + self.rounds_per_level * caster_level

    def is_for(self, class_name: str | None) -> bool:
        """Anyone may have a spell that names no class, and a creature with no class any spell."""
        return not (class_name and self.classes) or folded(class_name) in map(folded, self.classes)

    def level_for(self, class_name: str | None) -> int:
        """A caster outside the listed classes has it at its lowest level."""
        own = [level for name, level in self.classes.items() if folded(name) == folded(class_name or "")]
        return min(own or self.classes.values(), default=1)


#: Stands for a spell that is not in the tables. It only spends a slot.
UNLISTED = Spell(kind="modify", targets="many")
E = TypeVar("E", bound=Entry)


def find(table: Mapping[str, E], name: str) -> tuple[str, E] | None:
    """An entry and its proper name, by any spelling or alias."""
    if name in table:
        return name, table[name]
    wanted = folded(name)
    for key, entry in table.items():
        if folded(key) == wanted:
            return key, entry
    return next((item for item in table.items() if wanted in map(folded, item[1].aliases)), None)


def look_up(kind: str, table: Mapping[str, E], name: str) -> tuple[str, E]:
    if found := find(table, name) or find(table, singular(name)):
        return found
    error = unknown(kind, name, table)
    error.hint = f"{error.hint} {_YOUR_OWN.get(kind, 'A sheet can add its own under tables.')}"
    raise error


def _merged(old: Mapping[str, E], new: Mapping[str, E]) -> dict[str, E]:
    spelt = {folded(name): name for name in old}
    return {**old, **{spelt.get(folded(name), name): entry for name, entry in new.items()}}


class Tables(Model):
    races: dict[Name, Race] = Field(default={})
    classes: dict[Name, CharacterClass] = Field(default={})
    weapons: dict[Name, Weapon] = Field(default={})
    armor: dict[Name, Armor] = Field(default={})
    spells: dict[Name, Spell] = Field(default={})

    def extended(self, extra: "Tables | None") -> "Tables":
        """With `extra`'s entries added, each replacing any of the same name."""
        if extra is None:
            return self
        return self.model_copy(update={kind: _merged(table, getattr(extra, kind)) for kind, table in self})


@cache
def standard_tables() -> Tables:
    record: dict[str, object] = {}
    for name in ("races", "classes", "gear", "spells"):
        record |= tomllib.loads((files("tablewright.cnc") / "data" / f"{name}.toml").read_text("utf-8"))
    return Tables.read(record)
