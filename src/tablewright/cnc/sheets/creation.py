"""A legal new character, with the dice choosing whatever the player does not."""

import re
from collections.abc import Mapping, Sequence

from tablewright.cnc.rolls.attributes import ATTRIBUTES, attribute_key
from tablewright.cnc.rules import HouseRules
from tablewright.cnc.sheets.sheet import Sheet
from tablewright.cnc.sheets.tables import LAST_HIT_DIE, Race, look_up, standard_tables
from tablewright.core.game import Question
from tablewright.core.model import named
from tablewright.dice import Dice, roll
from tablewright.errors import InputError, quoted, unknown, whole_number

_METHODS = {"3d6": "3d6", "4d6": "4d6kh3"}
_NAMES = ("Aldith", "Berrin", "Corvane", "Dunstan", "Edda", "Fenwick", "Gisla", "Hob", "Isaut", "Joss")
_USEFUL = ("con", "dex", "wis", "str", "cha", "int")
QUESTIONS = (
    Question("name", "Name"),
    Question("race", "Race", tuple(standard_tables().races)),
    Question("class", "Class", tuple(standard_tables().classes)),
    Question("level", "Level"),
    Question("primes", "Primes, such as str,con"),
    Question("scores", "Six scores before racial adjustments, in the order str,dex,con,int,wis,cha"),
    Question("method", "How to roll scores (4d6 drops the lowest)", tuple(_METHODS)),
)


def new_sheet(answers: Mapping[str, str], rules: HouseRules, dice: Dice) -> Sheet:
    keys = [question.key for question in QUESTIONS]
    for key in answers.keys() - keys:
        raise unknown("choice", key, keys)
    given = {key: text for key, value in answers.items() if (text := str(value).strip())}
    tables = standard_tables()
    primes = list(dict.fromkeys(map(attribute_key, _words(given.get("primes", "")))))
    # Whatever is left to the dice must suit the primes that were asked for.
    races = [name for name, race in tables.races.items() if race.primes >= len(primes)]
    race_name, race = look_up("race", tables.races, given.get("race") or _pick(races or ["human"], dice))
    classes = [name for name, each in tables.classes.items() if not primes or each.prime in primes]
    class_name, calling = look_up("class", tables.classes, given.get("class") or _pick(classes, dice))
    level = _number("The level", given.get("level", "1"), 1, 100)
    if len(primes) < race.primes and calling.prime not in primes:
        primes.append(calling.prime)
    while len(primes) < race.primes:
        primes.append(_pick([key for key in ATTRIBUTES if key not in primes], dice))
    scores = _scores(given, race, list(dict.fromkeys((calling.prime, *primes, *_USEFUL))), dice)
    rolls = [calling.hit_die] if rules.first_level_hp == "max" else []
    rolls += dice.throw(min(level, LAST_HIT_DIE) - len(rolls), calling.hit_die, "hit points")
    choices = {
        "specialization": calling.weapons[0],
        "weapon_training": next(
            (name for name in calling.weapons if name in race.weapon_training), "longbow"
        ),
        "favored_enemy": "goblin" if level >= 6 else None,
        "aptitude": next((key for key in _USEFUL if key not in primes), None),
    }
    sheet = Sheet.read(
        {
            "name": given.get("name") or _pick(_NAMES, dice),
            "race": race_name,
            "class": class_name,
            "level": level,
            "xp": calling.xp_for(level),
            "attributes": scores,
            "primes": primes,
            "hit_rolls": rolls,
            "armor": calling.armor,
            "shield": calling.shield,
            "weapons": calling.weapons,
            "gold": roll(calling.gold, dice=dice).total,
            "rank": "back" if calling.magic == "arcane" else "front",
            **{
                grant.chosen: choices[grant.chosen]
                for grant in race.bonuses + calling.bonuses
                if grant.chosen
            },
        }
    )
    spells: list[str] = []
    for rank, count in enumerate(sheet.derived.spell_slots):
        known = [name for name, spell in tables.spells.items() if spell.classes.get(class_name) == rank]
        spells += (known * count)[:count]
    return sheet.changed(spells=spells)


def _scores(given: Mapping[str, str], race: Race, best_first: list[str], dice: Dice) -> dict[str, int]:
    method = _METHODS[named("method", given.get("method", "3d6"), _METHODS)]
    if "scores" in given:
        numbers = [_number("A score", word, 3, 18) for word in _words(given["scores"])]
        if len(numbers) != len(ATTRIBUTES):
            raise InputError(
                f"There must be six scores, not {len(numbers)}.", "Give str,dex,con,int,wis,cha."
            )
        raw = dict(zip(ATTRIBUTES, numbers, strict=True))
    else:
        numbers = sorted((roll(method, dice=dice).total for _ in ATTRIBUTES), reverse=True)
        raw = dict(zip(best_first, numbers, strict=True))
    return {key: raw[key] + race.adjustments.get(key, 0) for key in ATTRIBUTES}


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;+]+", text)


def _number(what: str, text: str, least: int, most: int) -> int:
    if not re.fullmatch(r"-?[0-9]{1,9}", text):
        raise InputError(f"{what} must be a whole number, not {quoted(text)}.")
    return whole_number(what, int(text), least, most)


def _pick(options: Sequence[str], dice: Dice) -> str:
    return options[dice.roll(len(options), "a random choice") - 1]
