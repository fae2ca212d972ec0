"""The cast action."""

from typing import Annotated, Any, Literal

from pydantic import Field

from tablewright.cnc.play import magic, wounds
from tablewright.cnc.play.standing import derived
from tablewright.cnc.rolls.checks import check_chance
from tablewright.cnc.sheets.derived import Derived, Prepared
from tablewright.cnc.sheets.tables import UNLISTED, Spell, find
from tablewright.cnc.sheets.values import Amount, Attribute, SpellLevel
from tablewright.cnc.sheets.wording import meant, without_level
from tablewright.core.model import Name, Notation, folded
from tablewright.core.play import turns
from tablewright.core.play.action import Deed, Numbers, Whom
from tablewright.core.play.scene import Scene
from tablewright.core.play.state import Character, State
from tablewright.errors import InputError, unknown
from tablewright.probability.chance import Chance


def _no_target(name: str) -> InputError:
    return InputError(f"{name.capitalize()} needs a target.", "Name one after the spell.")


class Cast(Deed):
    """Cast a spell; one that is not in the tables or on the sheet needs its level."""

    verb = "cast"
    positional = ("who", "spell", "targets")
    example = 'Mira "cure light wounds" Bron'
    reserved = ("damage", "heals", "save", "on_save", "condition", "change", "rounds", "casting_time")

    spell: Name
    """the spell's name, or enough of it"""
    targets: Whom = ()
    """whom it is cast on (default for a helpful spell: the caster, or all allies)"""
    level: SpellLevel | None = None
    """the spell's level, which is the slot that it uses"""
    damage: Notation | None = None
    """dice of damage, such as 2d6"""
    heals: Notation | None = None
    """dice of healing, such as 1d8"""
    save: Attribute | None = None
    """the attribute that its targets save with"""
    on_save: Literal["negates", "half", "condition"] | None = None
    """what a save avoids: everything, half the damage, or only the condition"""
    condition: Name | None = None
    """a state that keeps its targets from acting, such as held"""
    change: Annotated[Numbers, Field(json_schema_extra={"kind": "boosts"})] = {}  # noqa: RUF012
    """what it adds to a number, such as ac=2"""
    rounds: Amount | None = None
    """how many rounds it lasts"""
    casting_time: Amount | None = None
    """rounds before it takes effect"""

    def against(self, state: State) -> list[Character]:
        return state.many(self.targets) if self.targets else []

    def odds(self, state: State) -> dict[str, Chance]:
        """A mean is that of the dice, before any save."""
        from tablewright.probability.distribution import odds

        who, (name, _, spell) = self.actor(state), self._chosen(state)
        level, found = magic.caster_level(state, who), {}
        dice = spell.dice_at(level)
        targets = [each for each in self.against(state) if not wounds.is_dead(state, each)]
        if (spell.save or spell.hit_dice_pool) and not (targets or dice):
            raise _no_target(name)
        if spell.hit_dice_pool:
            pool = odds(spell.hit_dice_pool)
            needed = {each.id: least for each, least in magic.weakest_first(state, spell, targets)}
            for each in targets:
                reached = pool.at_least(needed[each.id]) if each.id in needed else Chance.of(0)
                found[f"{each.name} is affected"] = reached
        for each in targets if spell.save else ():
            test = magic.saving_throw(state, who, spell, each)
            found[f"{each.name} saves"] = check_chance(test.modifiers, test.prime, level, state.rules)
        if dice:
            mean = odds(dice).mean.times(Chance.of(spell.missiles_at(level)))
            found["mean_healing" if spell.kind == "heal" else "mean_damage"] = mean
        if not found and magic.is_blank(spell):
            raise InputError(f"The Castle Keeper rules on what {name} does.", "Give its `save` or `damage`.")
        return found or {"success": Chance.of(1)}

    def play(self, scene: Scene) -> None:
        state, who = scene.state, self.actor(scene.state)
        chosen, targets, sheet = self._chosen(state), self.against(state), derived(state, who)
        name, _, spell = chosen
        if not targets:
            if spell.kind in ("damage", "disable") or spell.save:
                raise _no_target(name)
            allies = state.in_fight(who.side) or [each for each in state.known() if each.side == who.side]
            targets = allies if spell.targets == "many" else [who]
        turns.spend(scene, who, "main")
        scene.require(
            spell.is_for(sheet.plays_as) or any(each.name == name for each in sheet.spells),
            f"{name.capitalize()} is a {' or '.join(spell.classes)} spell, and is not on {who.name}'s sheet.",
        )
        living = [each for each in targets if not wounds.is_dead(state, each)]
        scene.require(living, f"{targets[0].name} is dead, and past the reach of that spell.")
        most = spell.missiles_at(magic.caster_level(state, who))
        scene.require(
            spell.targets == "many" or len(living) <= most,
            f"{name.capitalize()} cannot take so many targets.",
        )
        magic.cast(scene, who, chosen, living)

    def _chosen(self, state: State) -> Prepared:
        """The spell, with whatever the fields say about it."""
        name, usual, spell = self._named(derived(state, self.actor(state)))
        if self.level is not None and self.level < usual:
            raise InputError(
                f"{name.capitalize()} is a level {usual} spell.", "Give a `level` at least that high."
            )
        changes = self._changes(name, spell)
        if spell is UNLISTED and not self.targets:
            changes["targets"] = "one"
        level = usual if self.level is None else self.level
        return Prepared(name, level, spell.changed(**changes) if changes else spell)

    def _named(self, sheet: Derived) -> Prepared:
        typed, table = self.spell, sheet.tables.spells
        own = {each.name: each for each in sorted(sheet.spells, key=lambda each: -each.level)}
        bare, level = (typed, None) if find(table, typed) else without_level(typed)
        level = self.level if level is None else level
        listed = find(table, bare)
        name = listed[0] if listed else next((each for each in own if folded(each) == folded(bare)), None)
        # With a level, "light" is a spell of its own, and not short for cure light wounds.
        if not name and level is None:
            usable = [each for each, spell in table.items() if spell.is_for(sheet.plays_as)]
            name = meant(bare, own) or meant(bare, usable) or meant(bare, table)
        if name:
            return own.get(name) or Prepared(name, table[name].level_for(sheet.plays_as), table[name])
        if level is None:
            error = unknown("spell", typed, (*own, *table))
            error.hint = (
                f"{error.hint} Any other needs its `level`, and the Castle Keeper rules on its effect."
            )
            raise error
        return Prepared(bare, level, UNLISTED)

    def _changes(self, name: str, spell: Spell) -> dict[str, Any]:
        if self.damage and self.heals:
            raise InputError("A spell has `damage` or `heals`, not both.")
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
