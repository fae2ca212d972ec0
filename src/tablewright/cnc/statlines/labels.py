"""The labels and phrases that start each field. Every repeat is bounded, so a scan is linear."""

import re

_IS = r"(?:\s?[:=]\s?|\s(?:are|is|of):?\s|\.?\s?)"
_COLON = r"\.?\s?[:=]\s?"
_OWNER = r"(?:(?:its|their|his|her)\s)?"
_WHO = r"(?:(?:it|they|he|she|each)\s(?:also\s|can\s|each\s)?)"
_CORE = {
    "hd": rf"(?:hd|hit\sdi(?:ce|e)){_IS}(?=\(?d?\d)|"
    # The die may be hidden in its brackets, as in Level 6(d12).
    rf"(?:level|lvl){_IS}(?=\d{{1,3}}\s?(?:\(?d\d|\(~{{2,6}}\)))",
    "hp": rf"(?<!per\s)(?<!/)(?:hps?|hit\spoints){_IS}(?=\d)",
    "ac": rf"(?:ac|armou?r\sclass){_IS}(?=-?\d)",
}
_LABELS = {
    **_CORE,
    "vital": r"vital\sstat(?:istic)?s(?:\sare|\sof)?:?",
    "level": rf"(?:level|lvl){_COLON}(?=\d)",
    "move": rf"(?:mv|move(?:ment)?|speed){_IS}(?=\d)|(?:mv|move(?:ment)?){_COLON}",
    "xp": rf"(?:xp|exp|experience)(?:\svalue|\spoints)?{_IS}(?=\d)|xp{_COLON}",
    "primes": rf"{_OWNER}(?:prim(?:e|ary)\s(?:attribute|save|stat)s?(?:/saves)?|primes?|saves?|sv|pa"
    rf"|saving\sthrows?)\b(?:\s?[:=]|\s(?:are|is)\b:?|(?=\s(?:[pmn]|phys\w*|ment\w*|none|all|both|str|dex|con"
    r"|int|wis|cha)\b))",
    "scores": rf"{_OWNER}significant\s(?:attribute|abilitie|stat)s?{_IS}|attributes{_COLON}",
    "times": rf"(?:\#\s?at(?:t|k|tacks)?|no\.?\s(?:of\s)?attacks){_IS}(?=\d)",
    "damage": rf"(?:damage(?:/attack)?|dmg|dam){_COLON}|(?:(?<=[;,]\s)(?:damage|dmg|d)|dam)\s(?=\d)",
    "attacks": rf"{_WHO}?(?:attacks?|fights?|strikes?)\s(?:with|by|using)\s|(?:attacks?|atks?|att|weapons?)"
    rf"{_COLON}|(?:(?<=[;,.]\s)attacks?|atks?)\s(?!for|roll)|{_WHO}attacks?\s",
    "gear": rf"{_WHO}(?:has|have|carry|carries|wields?|wears?|uses?|(?:is|are)\s(?:armed|equipped)\swith)\s"
    rf"|(?:armed\swith|carries|carry|carrying|wields?|wielding)\s|(?:gear|equipment|possessions){_COLON}",
    "size": rf"(?:size|sz){_COLON}|(?:size|sz)\s(?=(?:[sml]|small|medium|large)\b)",
    "kind": rf"(?:type|alignment|al|disposition){_COLON}|(?-i:AL)\s",
    "name": rf"name{_COLON}",
    "other": r"(?:no\.?\s|number\s|\#\s?)(?:encountered|appearing|enc|app)\b|(?-i:S[ADQ]|ML)\b|(?:special"
    r"(?:\s(?:attacks?|abilities|defen[cs]es?|qualities))?|int(?:elligence)?|treasure|morale|spells|climate"
    rf"|biome|organi[sz]ation|abilities|description|combat|sanity|notes?){_COLON}",
}


def _any(patterns: dict[str, str]) -> re.Pattern[str]:
    choices = "|".join(f"(?P<{key}>{pattern})" for key, pattern in patterns.items())
    return re.compile(rf"(?<![\w'])(?=[a-z#])(?:{choices})", re.I | re.A)


CORE = _any(_CORE)
LABEL = _any(_LABELS)
#: A full stop that ends a sentence and not an abbreviation.
STOP = re.compile(r"(?<!\bNo)(?<!\bNO)(?<!\bSt)(?<!\bMr)(?<!\bDr)(?<!\bvs)[.!?]\"?\s(?=[A-Z\"])")


def core_keys(text: str) -> set[str | None]:
    return {found.lastgroup for found in CORE.finditer(text)}


def is_whole(keys: set[str | None]) -> bool:
    return "ac" in keys and len(keys) > 1
