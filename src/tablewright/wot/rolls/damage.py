"""Damage and effect dice, which surge, are summed and never fail on 1s."""

from tablewright.dice.measure import measure
from tablewright.dice.tree import (
    Chain,
    Compare,
    Explode,
    Expression,
    Group,
    Node,
    Number,
    Reroll,
    Test,
    Throw,
)


def surging(expression: Expression) -> Expression:
    """The same expression with its dice surging: 1d8+2 becomes 1d8!! + 2."""
    tree = _surging(expression.tree)
    return expression._replace(tree=tree, reading=str(tree), dice=measure(tree)[0])


def _surging(node: Node) -> Node:
    if isinstance(node, Number):
        return node
    if isinstance(node, Throw):
        return _surging_throw(node)
    if isinstance(node, Chain):
        return Chain(_surging(node.first), tuple((sign, _surging(term)) for sign, term in node.rest))
    if isinstance(node, Group):
        return node._replace(members=tuple(map(_surging, node.members)))
    if isinstance(node, Compare):
        return Compare(_surging(node.left), node.sign, _surging(node.right))
    return node._replace(inner=_surging(node.inner))


def _surging_throw(throw: Throw) -> Throw:
    sides, written = len(throw.faces), throw.modifiers
    # A d1 would never stop, and an explosion that is written out is what its author wants.
    if sides == 1 or throw.fudge or any(isinstance(each, Explode) for each in written):
        return throw
    # A die is rerolled before it surges, and kept or dropped by its whole value.
    at = next((index for index, each in enumerate(written) if not isinstance(each, Reroll)), len(written))
    return throw._replace(modifiers=(*written[:at], Explode("!!", Test("=", sides)), *written[at:]))
