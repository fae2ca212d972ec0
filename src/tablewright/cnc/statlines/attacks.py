"""Attacks: how many, with what bonus and damage, and which are made in the same turn."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from tablewright.cnc.rolls.attributes import AVERAGE_SCORE, modifier_of
from tablewright.cnc.sheets.tables import Weapon, standard_tables
from tablewright.cnc.sheets.values import plus
from tablewright.cnc.statlines.creature import Creature
from tablewright.cnc.statlines.text import cut, trimmed
from tablewright.cnc.statlines.values import COUNT, DICE, notation, number
from tablewright.core.model import folded
from tablewright.core.plurals import singular

_FLAGS = re.I | re.A
_JOINT = re.compile(
    r"[,;]? (?:and/or|and|or|&|plus(?= an? ))\s|[,;](?! ?[+-]?\d+(?:d\d|\W? ?\W?to hit))", _FLAGS
)
_START = re.compile(
    rf"(?:(?:either|with|by|an?(?! pair)|the|its|their|his|her) ){{0,3}}(?:({COUNT})(?: ?x)? )?"
    r"(?:([+-]\d) )?((?:[^\W\d][\w'-]{0,25}+(?: |\b)){1,8}?)"
    r"(?=$|[(:,+-]|\d|x ?\d|d\d|(?:for|doing|dealing|inflicting|at|that|which|twice)\b)",
    re.I,
)
_DAMAGE = re.compile(rf"{DICE}|(?<=for )\d{{1,3}}\b|(?<![\w+-])\d{{1,3}}(?= (?:points?|damage|dmg))", _FLAGS)
_LOOSE_DAMAGE = re.compile(rf"{DICE}(?! ?(?:ft|feet|'))", _FLAGS)
_FLAT = re.compile(r"(?<=^\()\d{1,3}(?=\)$)", _FLAGS)
_BONUS = re.compile(r"(?<![\w)])[+-]\d{1,3}\b(?! (?:to )?(?:damage|dmg))", _FLAGS)
_TIMES = re.compile(r"\bx ?(\d{1,2})\b|\b(twice)\b|^\((\d)\)(?= ?\S)", _FLAGS)
_RANGE = re.compile(
    r"\b(?:range:? )([1-9]\d{0,3})(?: ?(?:ft\b|feet|'))?|\b([1-9]\d{0,3}) ?(?:ft\.?|') range", _FLAGS
)
_FILLER = re.compile(
    r"\b(?:for|doing|dealing|inflicting|at|that|which|does|deals|points?|of|damage|dmg|each|apiece|to|hit|bth)\b"
    r"|\W",
    _FLAGS,
)
_NO_WEAPON = re.compile(
    r"\b(?:is|are|can|when|if|to|in|on|it|they|of|coins?|treasure|regenerat\w+)\b", _FLAGS
)
_COINS = re.compile(r"\d ?(?:[csegp]p|gold|silver|copper|coins|rounds?|turns?|days?|hp|feet|ft)\b", _FLAGS)
_SERIES = re.compile(r" ?/ ?|, ?| and | or ")

_LONGEST = 300


@dataclass
class _Attack:
    name: str
    damage: str | None = None
    times: int = 1
    stated: int | None = None
    magic: int = 0
    range: int | None = None
    apart: bool = False
    text: str = ""


@cache
def _weapons() -> dict[str, tuple[str, Weapon]]:
    weapons = standard_tables().weapons
    return {folded(each): (name, entry) for name, entry in weapons.items() for each in (name, *entry.aliases)}


def _weapon(name: str) -> tuple[str, Weapon] | None:
    return _weapons().get(folded(name)) or _weapons().get(folded(singular(name)))


def _take(pattern: re.Pattern[str], text: str) -> tuple[str | None, str]:
    if not (found := pattern.search(text)):
        return None, text
    return found[found.lastindex or 0], f"{text[: found.start()]} {text[found.end() :]}"


def _item(creature: Creature, kind: str, text: str) -> _Attack | None:
    if len(text) > _LONGEST or not (start := _START.match(text)):
        return None
    name, rest = start[3].strip().lower(), text[start.end() :]
    name = name.removesuffix(" attacks").removesuffix(" attack")
    if len(name) > 60 or (kind != "attacks" and (_NO_WEAPON.search(name) or _COINS.search(rest[:12]))):
        return None
    times, rest = _take(_TIMES, rest)
    reach, rest = _take(_RANGE, rest)
    dice, rest = _take(_DAMAGE if kind != "loose" else _LOOSE_DAMAGE, rest)
    if dice is None and kind == "attacks" and not _weapon(name):
        dice, rest = _take(_FLAT, rest)
    bonus, rest = _take(_BONUS, rest)
    damage = notation(dice) if dice else None
    if (dice and not damage) or not (damage or kind == "attacks" or _weapon(name)):
        return None
    attack = _Attack(name, damage, text=text, range=int(reach) if reach else None, magic=int(start[2] or 0))
    attack.times = max(1, number(times or start[1] or "1"))
    if attack.times > 1:
        attack.name = singular(name)
    if bonus and not damage and "hit" not in rest.lower():
        attack.magic = int(bonus)
    elif bonus:
        attack.stated = int(bonus)
    if kind != "attacks" and attack.times > 1 and _weapon(name):
        # Six javelins are carried, not all thrown at once.
        attack.times, rest = 1, text
    if _FILLER.sub("", rest) or (attack.magic and damage):
        creature.keep(text)
    return attack


def _listed(creature: Creature) -> list[_Attack]:
    attacks: list[_Attack] = []
    for kind, text in creature.arms:
        if not text:
            continue
        if kind == "attacks" and not creature.damage and re.match(DICE, text, _FLAGS):
            creature.damage = text
            continue
        first, skipped = True, []
        for joint, piece in cut(text, _JOINT):
            if not (attack := _item(creature, kind, trimmed(piece))):
                skipped.append(piece)
                continue
            previous = attacks[-1] if attacks and not first else None
            held = _weapon(attack.name) is not None
            both_held = previous is not None and held and _weapon(previous.name) is not None
            carried = (kind == "gear" and held) or (both_held and (kind == "loose" or "and" not in joint))
            attack.apart = first or carried or "or" in joint.lower()
            if kind == "loose" and first and not held:
                attack.apart = False
            attacks.append(attack)
            first = False
        creature.keep(", ".join(filter(None, skipped)))
    return attacks


def _with_damage_field(creature: Creature, attacks: list[_Attack]) -> list[_Attack]:
    """Older lines give damage apart from the attacks, as in "#AT 3; DAM 1d4/1d4/1d8"."""
    series = []
    for joint, piece in cut(creature.damage, _SERIES):
        found = re.match(rf"{DICE}|\d{{1,3}}$", piece, _FLAGS)
        if found and (damage := notation(found[0])):
            series.append(_Attack("attack", damage, apart="or" in joint))
        if not found or not damage or _FILLER.sub("", piece[found.end() :]):
            creature.keep(piece, "Damage:")
    waiting = [each for each in attacks if not each.damage]
    if series and waiting:
        if len(series) == sum(each.times for each in waiting) != len(waiting):
            slots = [each for each in waiting for _ in range(each.times)]
        else:
            slots = waiting if len(series) == len(waiting) else []
        for attack, given in zip(slots, series, strict=False):
            attack.damage = attack.damage or given.damage
        if [each.damage for each in slots] != [each.damage for each in series]:
            creature.keep(creature.damage, "Damage:")
        return attacks
    if len(series) == 1 and creature.times:
        series[0].times = creature.times
    for given in series:
        if attacks and (attacks[-1].name, attacks[-1].damage, given.apart) == ("attack", given.damage, False):
            attacks[-1].times += 1
        else:
            attacks.append(given)
    return attacks


def _numbers(creature: Creature, attack: _Attack) -> dict[str, Any] | None:
    known = _weapon(attack.name)
    record = creature.record
    bonus = int(record["hit_dice"].partition("d")[0]) if "hit_dice" in record else record.get("level")
    extra = 0
    if creature.character_class:
        kind = known[1].kind if known else "melee"
        scores = record.get("attributes", {})
        bonus = standard_tables().classes[creature.character_class].bth.at(record["level"])
        bonus += modifier_of(scores.get("str" if kind == "melee" else "dex", AVERAGE_SCORE))
        extra = 0 if kind == "missile" else modifier_of(scores.get("str", AVERAGE_SCORE))
    if not attack.damage:
        if not known:
            creature.keep(attack.text, "Attack:")
            return None
        attack.name, attack.damage = known[0], plus(known[1].damage, extra + attack.magic)
    if attack.stated is None and bonus is None:
        creature.warnings.append(
            f"With no hit dice or level, the bonus to hit of {attack.name} is left at 0."
        )
    if attack.stated is None:
        bonus = (bonus or 0) + attack.magic
    elif bonus is not None and not creature.character_class and attack.stated < bonus:
        creature.warnings.append(f"The {attack.stated:+} of {attack.name} was added to its {bonus} hit dice.")
        bonus += attack.stated
    else:
        bonus = attack.stated
    numbers = {"name": attack.name, "bonus": bonus, "damage": attack.damage, "times": attack.times}
    if reach := attack.range or (known[1].range if known and known[1].kind != "melee" else None):
        numbers["range"] = reach
    return numbers


def read_attacks(creature: Creature) -> list[dict[str, Any]]:
    attacks: list[dict[str, Any]] = []
    routine, apart = 0, True
    listed = _with_damage_field(creature, _listed(creature))
    # A weapon that is attacked with is often listed again among the gear.
    used = {known[0] for each in listed if each.damage and (known := _weapon(each.name))}
    for attack in listed:
        apart = apart or attack.apart
        if not (attack.damage or attack.magic) and (known := _weapon(attack.name)):
            if known[0] in used:
                continue
            used.add(known[0])
        if numbers := _numbers(creature, attack):
            routine, apart = routine + apart, False
            attacks.append({**numbers, "routine": routine})
    if creature.times and creature.times != sum(each["times"] for each in attacks if each["routine"] == 1):
        creature.keep(str(creature.times), "Number of attacks:")
    if not attacks:
        creature.warnings.append("No attack with known damage was found; add one.")
    return attacks
