"""The cast action."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tablewright.cnc.play import magic, wounds
from tablewright.cnc.play.standing import derived
from tablewright.cnc.rolls.checks import check_chance
from tablewright.cnc.sheets.derived import Prepared
from tablewright.cnc.sheets.tables import Spell, find
from tablewright.cnc.sheets.values import Amount, Attribute
from tablewright.core.model import Name, Notation, Whole
from tablewright.core.play import turns
from tablewright.core.play.action import Deed, Numbers, Whom
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State
from tablewright.errors import InputError, unknown
from tablewright.probability.chance import Chance


class Cast(Deed):
    """Cast a spell; one that is not listed needs its level."""

    verb = "cast"
    positional = ("who", "spell", "targets")
    example = 'Mira "cure light wounds" Bron'
    reserved = ("damage", "heals", "save", "on_save", "condition", "change", "rounds", "casting_time")

    spell: Name
    """the spell's name"""
    targets: Whom = ()
    """whom it is cast on (default for a helpful spell: the caster, or all allies)"""
    level: Annotated[Whole, Field(ge=0, le=9)] | None = None
    """the spell's level, which is the slot that it uses"""
    damage: Notation | None = None
    """dice of damage"""
    heals: Notation | None = None
    """dice of healing"""
    save: Attribute | None = None
    """the attribute that its targets save with"""
    on_save: Literal["negates", "half", "condition"] | None = None
    """what a save avoids: everything, half the damage, or only the condition"""
    condition: Name | None = None
    """a state that keeps its targets from acting, such as held"""
    change: Annotated[Numbers, Field(json_schema_extra={"kind": "boosts"})] = {}  # noqa: RUF012
    """what it adds to a number, such as ac=2"""
    rounds: Amount | None = None
    """how long it lasts"""
    casting_time: Amount | None = None
    """rounds before it takes effect"""

    def against(self, state: State) -> list[Character]:
        return state.many(self.targets) if self.targets else []

    def odds(self, state: State) -> dict[str, Chance]:
        """`save` is the first target's chance to save, and a mean is that of the dice before any save."""
        from tablewright.probability.distribution import odds

        who = self.actor(state)
        spell, level, found = self._chosen(state, who).spell, magic.caster_level(state, who), {}
        if spell.save and self.targets:
            test = magic.saving_throw(state, who, spell, self.against(state)[0])
            found["save"] = check_chance(test.modifiers, test.prime, level, state.rules)
        if dice := spell.dice_at(level):
            mean = odds(dice).mean.times(Chance.of(spell.missiles_at(level)))
            found["mean_healing" if spell.kind == "heal" else "mean_damage"] = mean
        return found or super().odds(state)

    def play(self, scene: Scene) -> None:
        state, who = scene.state, self.actor(scene.state)
        chosen, targets = self._chosen(state, who), self.against(state)
        spell = chosen.spell
        if not targets:
            if spell.kind in ("damage", "disable") or spell.save:
                raise InputError(f"{chosen.name.capitalize()} needs a target.", "Name one after the spell.")
            allies = state.in_fight(who.side) or [each for each in state.known() if each.side == who.side]
            targets = allies if spell.targets == "many" else [who]
        turns.spend(scene, who, "main")
        living = [each for each in targets if not wounds.is_dead(state, each)]
        scene.require(living, f"{targets[0].name} is dead, and past the reach of that spell.")
        most = spell.missiles_at(magic.caster_level(state, who))
        scene.require(
            spell.targets == "many" or len(living) <= most,
            f"{chosen.name.capitalize()} cannot take so many targets.",
        )
        magic.cast(scene, who, chosen, living)

    def _chosen(self, state: State, who: Character) -> Prepared:
        """The listed spell or a blank one, with whatever the fields say about it."""
        sheet = derived(state, who)
        if found := find(sheet.tables.spells, self.spell):
            name, spell = found
        elif self.level is None:
            error = unknown("spell", self.spell, sheet.tables.spells)
            raise InputError(
                error.message, f"{error.hint or ''} To cast one that is not listed, give its level.".strip()
            )
        else:
            name, spell = self.spell, Spell(kind="modify", targets="many" if self.targets else "one")
        level, usual = self.level, spell.level_for(sheet.class_name)
        if found and level is not None and level < usual:
            raise InputError(
                f"{name.capitalize()} is a level {usual} spell.", "Use a slot at least that high."
            )
        changes = self._changes(name, spell)
        return Prepared(
            name, usual if level is None else level, spell.changed(**changes) if changes else spell
        )

    def _changes(self, name: str, spell: Spell) -> dict[str, Any]:
        if self.damage and self.heals:
            raise InputError("A spell does damage or heals, not both.")
        keys = ("save", "on_save", "condition", "rounds", "casting_time")
        changes = {key: value for key in keys if (value := getattr(self, key)) is not None}
        if self.rounds is not None:
            changes["rounds_per_level"] = 0
        if self.change:
            changes["bonuses"] = [{"source": name, "to": to, "value": n} for to, n in self.change.items()]
        if dice := self.damage or self.heals:
            kind = "damage" if self.damage else "heal"
            changes |= {"kind": kind, "dice": dice, "die_per_level": None, "plus_per_level": 0}
        elif self.condition and spell.kind == "modify":
            changes["kind"] = "disable"
        return changes
