"""Text to tree. Whatever is not understood is an error with its position; nothing is skipped."""

import re
from functools import lru_cache
from math import inf
from typing import NoReturn

from tablewright.dice.limits import DEFAULT_LIMITS, MOST_SIDES, Limits
from tablewright.dice.measure import measure, rolls_per_die
from tablewright.dice.tree import (
    ARITHMETIC,
    Bracket,
    Chain,
    Clamp,
    Compare,
    Explode,
    Expression,
    Group,
    Keep,
    Labelled,
    Modifier,
    Negative,
    Node,
    Number,
    Reroll,
    Test,
    Throw,
)
from tablewright.errors import InputError, LimitError, NotationError, quoted

_TYPOGRAPHY = str.maketrans("−–—‐‑×✕·∗÷∕", "-----****//")
_TOKEN = re.compile(
    r"[0-9]+|\[[^\[\]]*\]|#.*|advantage|disadvantage|adv|dis|k[hl]|d[hlf]|min|max|mi|ma|cs|r[ro]|xo"
    r"|![!op]|[<>=]=|//|\S",
    re.IGNORECASE | re.DOTALL,
)
_SYNONYMS = {
    "w": "d",
    "k": "kh",
    "rr": "r",
    "mi": "min",
    "ma": "max",
    "xo": "!o",
    "==": "=",
    "≥": ">=",
    "≤": "<=",
    "//": "/",
    "advantage": "adv",
    "disadvantage": "dis",
}
_SIGNS = (">=", "<=", ">", "<", "=")
_KEEPS = {"kh": "kh", "kl": "kl", "dh": "dh", "dl": "dl", "d": "dl"}
_MOST_MODIFIERS = 20
_END = ""


def parse(text: str, limits: Limits = DEFAULT_LIMITS) -> Expression:
    if not isinstance(text, str):
        raise InputError(f"Dice notation is text, such as '3d6', not {quoted(text)}.")
    if len(text) > limits.length:
        raise LimitError(
            f"The expression is {len(text):,} characters long; the limit is {limits.length:,}.", "Shorten it."
        )
    return _parse(text, limits)


@lru_cache(maxsize=1024)
def _parse(text: str, limits: Limits) -> Expression:
    if limits is not DEFAULT_LIMITS:
        limits.checked()
    reader = _Reader(text, limits.nesting)
    tree, comment = reader.whole()
    dice, _ = measure(tree)
    if dice > limits.dice:
        raise LimitError(
            f"That could roll about {dice:,.0f} dice; the limit is {limits.dice:,}.", "Roll fewer at a time."
        )
    return Expression(tree, str(tree), tuple(reader.labels), comment, tuple(reader.notes), dice)


class _Reader:
    def __init__(self, text: str, nesting: int) -> None:
        self.text = text
        self.nesting = nesting
        self.depth = 0
        self.labels: list[str] = []
        self.notes: list[str] = []
        self.found = list(_TOKEN.finditer(text if text.isascii() else text.translate(_TYPOGRAPHY)))
        words = [match[0].lower() for match in self.found]
        self.tokens = [*map(_SYNONYMS.get, words, words), _END, _END]
        self.at = 0

    def position(self, token: int) -> int:
        return self.found[token].start() if token < len(self.found) else len(self.text)

    def fail(self, cause: str, hint: str, token: int | None = None) -> NoReturn:
        raise NotationError(cause, hint, self.text, self.position(self.at if token is None else token))

    def take(self, *wanted: str) -> str | None:
        token = self.tokens[self.at]
        if token not in wanted:
            return None
        self.at += 1
        return token

    def number(self) -> int | None:
        token = self.tokens[self.at]
        if not "0" <= token[:1] <= "9":
            return None
        if len(token.lstrip("0")) > 15:
            self.fail("A number is too long", "The limit is 15 digits.")
        self.at += 1
        return int(token)

    def raw(self) -> str:
        """The next token as the user typed it."""
        return self.text[slice(*self.found[self.at].span())]

    def whole(self) -> tuple[Node, str | None]:
        tree = self.comparison()
        if self.tokens[self.at].startswith("#"):
            return tree, self.raw()[1:].strip()
        if self.tokens[self.at] != _END:
            self.unexpected()
        return tree, None

    def unexpected(self) -> NoReturn:
        token, start = self.tokens[self.at], self.position(self.at)
        before, after = self.text[:start].strip(), self.text[start:].strip()
        if token == _END or token.startswith("#"):
            if not before:
                self.fail("There is nothing to roll", "Try 1d20 or 3d6+2.")
            self.fail("The expression stops too soon", f"Add a number or dice after {quoted(before[-20:])}.")
        if token in (")", "}", "]"):
            self.fail(
                f"Unexpected {quoted(token)}", "Check that each bracket has a partner and is not empty."
            )
        if token == "[":
            self.fail("A label is never closed", "Write it as 2d6[fire].")
        if token in _SIGNS and before:
            self.fail(f"Unexpected {quoted(token)}", "Compare one total with one other, as in 1d20+5 >= 15.")
        if token in (".", ","):
            self.fail(
                f"Unexpected {quoted(token)}", "Numbers are whole and plain: write 1000, and *3/2 for 1.5."
            )
        if "0" <= token[0] <= "9" or token in ("(", "{"):
            self.fail(f"An operator is missing before {quoted(after)}", "Put + - * or / between the two.")
        # Point at the start of a word even if its first letters happened to be notation.
        while self.at and self.text[start - 1].isalpha() and token[0].isalpha():
            self.at -= 1
            start = self.position(self.at)
        before, after = self.text[:start].strip(), self.text[start:].strip()
        hint = f"For a comment, write {quoted(f'{before} # {after}', 80)}."
        self.fail(
            f"Cannot read {quoted(after)}", hint if before and token[0].isalpha() else "Try 1d20 or 3d6+2."
        )

    def comparison(self) -> Node:
        left = self.chain(("+", "-"))
        sign = self.take(*_SIGNS)
        if not sign:
            return left
        compare = Compare(left, sign, self.chain(("+", "-")))
        self.notes.append(f"Compared the total: 1 if {compare}, else 0.")
        return compare

    def chain(self, signs: tuple[str, ...]) -> Node:
        def operand() -> Node:
            return self.chain(("*", "/", "x")) if "+" in signs else self.signed()

        first = operand()
        rest = []
        while sign := self.take(*signs):
            start = self.at
            rest.append(("*" if sign == "x" else sign, term := operand()))
            if sign == "/" and _constant(term) == 0:
                self.fail("Division by zero", "Divide by something else.", start)
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        negative = False
        while sign := self.take("+", "-"):
            negative ^= sign == "-"
        node = self.term()
        while self.tokens[self.at].endswith("]") and len(self.tokens[self.at]) > 1:
            self.labels.append(label := self.raw()[1:-1].strip())
            node = (
                Labelled(node.inner, f"{node.label}, {label}")
                if type(node) is Labelled
                else Labelled(node, label)
            )
            self.at += 1
        return Negative(node) if negative else node

    def term(self) -> Node:
        start = self.at
        if self.tokens[start] == "{":
            return self.group()
        count: Node | None = None
        if self.tokens[start] == "(":
            count = Bracket(self.inside(")")[0])
        elif (value := self.number()) is not None:
            count = Number(value)
        if self.tokens[self.at] in ("d", "df"):
            if count is not None and (_constant(count) or 0) < 0:
                self.fail("A count of dice cannot be negative", "To subtract dice, write -3d6.", start)
            return self.throw(Number(1) if count is None else count, start)
        if count is None:
            self.unexpected()
        return count

    def inside(self, closer: str) -> list[Node]:
        opener = self.at
        self.depth += 1
        if self.depth > self.nesting:
            raise LimitError(
                f"Brackets nest more than {self.nesting} deep at position {self.position(opener) + 1}.",
                "Use fewer brackets.",
            )
        self.at += 1
        members = [self.comparison()]
        while closer == "}" and self.take(","):
            members.append(self.comparison())
        if not self.take(closer):
            if self.tokens[self.at] != _END:
                self.unexpected()
            self.fail("A bracket is never closed", f"Add {quoted(closer)}.", opener)
        self.depth -= 1
        return members

    def group(self) -> Group:
        members = self.inside("}")
        keeps = []
        while keep := self.keep():
            keeps.append(keep)
        return Group(tuple(members), tuple(keeps))

    def keep(self) -> Keep | None:
        kind = _KEEPS.get(self.tokens[self.at])
        if not kind:
            return None
        # In "2d6 d8" the second die has lost its plus sign; it is no order to drop eight dice.
        if self.tokens[self.at] == "d" and (self.spaced() or not self.tokens[self.at + 1].isdigit()):
            if self.tokens[self.at + 1].isdigit():
                self.fail("This could be more dice or a drop", "Put + before more dice, or write dl to drop.")
            self.unexpected()
        self.at += 1
        number = self.number()
        return Keep(kind, 1 if number is None else number)

    def spaced(self) -> bool:
        return self.text[self.position(self.at) - 1].isspace()

    def faces(self) -> range:
        if self.take("d", "df") == "df" or self.take("f"):
            return range(-1, 2)
        start = self.at
        if self.take("%"):
            return range(1, 101)
        sides = _constant(self.inside(")")[0]) if self.tokens[start] == "(" else self.number()
        if sides is None:
            if self.tokens[start].isalpha() and self.tokens[start] != "d":
                self.unexpected()
            self.fail("A die needs a fixed number of sides", "Try d6, d20, d% or dF.", start)
        if not 1 <= sides <= MOST_SIDES:
            self.fail(f"A die cannot have {sides:,} sides", f"Use 1 to {MOST_SIDES:,}.", start)
        return range(1, sides + 1)

    def test(self, *, spaces: bool = False) -> Test | None:
        """A face such as 5, or a comparison such as >=5. After a space, that compares the total instead."""
        sign = self.take(*_SIGNS) if spaces or not self.spaced() else None
        minus = sign and self.take("-")
        number = self.number()
        if number is None:
            if sign:
                self.fail("A number is missing", "To compare the total, put a space before the sign.")
            return None
        return Test(sign or "=", -number if minus else number)

    def throw(self, count: Node, start: int) -> Throw:
        faces = self.faces()
        modifiers: list[Modifier] = []
        counting, bare = None, None
        while True:
            here = self.at
            token = self.tokens[here]
            if token in ("adv", "dis"):
                if count != Number(1):
                    self.fail(
                        f"{quoted(token)} takes a single die", "Write d20adv, or keep dice as in 4d6kh2."
                    )
                self.at += 1
                count = Number(2)
                modifiers.append(Keep("kh" if token == "adv" else "kl", 1))
            elif token == "cs" or (token in _SIGNS and not self.spaced()):
                if counting:
                    self.fail(
                        "Dice can be counted only once", "To compare the count, put a space before the sign."
                    )
                bare = None if self.take("cs") else here
                counting = self.test(spaces=True) or self.fail(
                    "A number is missing", "Write it as 6d10cs>=8."
                )
                # 1d20>1d6 would otherwise count the dice over 1 and drop six of them.
                if self.tokens[self.at] == "d" and not self.spaced():
                    self.fail(
                        "This could compare two totals or drop dice",
                        "Put a space before the sign to compare totals, or write dl to drop.",
                    )
            elif not self.modifier(faces, modifiers, start):
                break
            if len(modifiers) > _MOST_MODIFIERS:
                self.fail("Too many modifiers", f"The limit is {_MOST_MODIFIERS} on one throw.", here)
        throw = Throw(count, faces, tuple(modifiers), counting)
        if rolls_per_die(throw) == inf:
            self.fail(f"{throw} can never stop rolling", "Leave a face that is not rolled again.", start)
        if counting and bare is not None and start and self.in_arithmetic(start) and bare + 2 >= self.at:
            # In 5+1d20>=15 the comparison comes after arithmetic, so it is about the total.
            self.at = bare
            return throw._replace(counting=None)
        if counting:
            self.check_counting(throw, counting, start)
        self.hint_compounding(throw)
        return throw

    def in_arithmetic(self, start: int) -> bool:
        before = start - 1
        while before >= 0 and self.tokens[before] in (*ARITHMETIC, "x"):
            before -= 1
        follows_operand = 0 <= before < start - 1 and self.tokens[before] not in ("(", "{", ",", *_SIGNS)
        # In 3d10>=8 + 2d10>=8 the first throw has shown that dice are being counted.
        return follows_operand and not any(note.startswith("Counted") for note in self.notes)

    def modifier(self, faces: range, modifiers: list[Modifier], start: int) -> bool:
        here = self.at
        token = self.tokens[here]
        if keep := self.keep():
            modifiers.append(keep)
        elif token in ("min", "max"):
            self.at += 1
            number = self.number()
            if number is None:
                self.fail("A number is missing", f"Write it as 2d6{token}3.")
            modifiers.append(Clamp("min" if token == "min" else "max", number))
        elif self.take("r", "ro"):
            if self.tokens[self.at].isalpha():
                self.unexpected()
            tests: tuple[Test, ...] = (
                self.test() or self.fail("A face is missing", "Write it as 2d6r1 or 2d6r<3."),
            )
            if modifiers and isinstance(last := modifiers[-1], Reroll) and last.once == (token == "ro"):
                tests = last.tests + tests
                modifiers.pop()
            modifiers.append(Reroll(tests, token == "ro"))
        elif token in ("!", "!!", "!o", "!p") or (token == "x" and self.x_explodes(faces, start)):
            if faces.start < 0:
                self.fail("Fudge dice do not explode", f"Remove {quoted(token)}.")
            if any(isinstance(modifier, Explode) for modifier in modifiers):
                self.fail("Dice can explode in only one way", "Keep one of !, !!, !o and !p.")
            self.at += 1
            test = self.test() or Test("=", faces[-1])
            if not test.among(faces):
                self.fail(
                    f"A d{len(faces)} has no such face to explode on",
                    "To compare the total, add a space.",
                    here,
                )
            modifiers.append(Explode("!" if token == "x" else token, test))
        else:
            return False
        return True

    def x_explodes(self, faces: range, start: int) -> bool:
        after = self.tokens[self.at + 1]
        if not "0" <= after[:1] <= "9":
            return after not in ("(", "{")
        if len(after) > 15 or int(after) not in faces:
            return False
        dice = self.text[self.position(start) : self.position(self.at)].strip()
        return self.fail(
            f"'x{after}' could mean times {after} or explode on {after}",
            f"Write {dice}*{after} to multiply, or {dice}!{after} to explode.",
        )

    def check_counting(self, throw: Throw, counting: Test, start: int) -> None:
        top = throw.faces[-1]
        for modifier in throw.modifiers:
            if isinstance(modifier, Explode) and modifier.kind == "!!":
                top = 10**16
            elif isinstance(modifier, Clamp):
                top = modifier.apply(top)
        lowers = any(m.kind in ("!p", "max") for m in throw.modifiers if isinstance(m, Explode | Clamp))
        if not counting.among(range(min(throw.faces.start, 0) if lowers else throw.faces.start, top + 1)):
            test = f"{counting.sign} {counting.number}"
            self.fail(
                f"No single die can be {test}, so there is nothing to count",
                f"To compare the total, write {throw._replace(counting=None)} {test}.",
                start,
            )
        self.notes.append(f"Counted the dice that are {counting.sign} {counting.number}.")

    def hint_compounding(self, throw: Throw) -> None:
        for index, modifier in enumerate(throw.modifiers[:-1]):
            after = throw.modifiers[index + 1]
            if isinstance(modifier, Explode) and modifier.kind == "!" and after == Keep("kh", 1):
                meant = (
                    *throw.modifiers[:index],
                    modifier._replace(kind="!!"),
                    *throw.modifiers[index + 1 :],
                )
                self.notes.append(
                    f"{throw} can never pass {throw.faces[-1]}, as each extra die stands alone. "
                    f"You may mean {throw._replace(modifiers=meant)}."
                )


def _constant(node: Node) -> int | None:
    """The value of plain arithmetic, or None if dice are in it."""
    if isinstance(node, Number):
        return node.value
    if isinstance(node, Bracket | Labelled | Negative):
        value = _constant(node.inner)
        return -value if value and isinstance(node, Negative) else value
    if not isinstance(node, Chain):
        return None
    total = _constant(node.first)
    for sign, term in node.rest:
        value = _constant(term)
        if total is None or value is None:
            return None
        total = ARITHMETIC[sign](total, value)
    return total
