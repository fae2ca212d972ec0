"""Odds the slow way: every sequence of faces, through the real rules."""

from collections import defaultdict
from fractions import Fraction

from tablewright.dice import Dice


class OutOfFacesError(Exception):
    pass


class Scripted(Dice):
    def __init__(self, faces):
        self.faces = iter(faces)

    def roll(self, sides, purpose):
        for face in self.faces:
            return face
        raise OutOfFacesError(sides)


def enumerate_faces(play, depth):
    """The chance of each result of play(dice) that needs at most `depth` dice, and the chance left over."""
    chances, left = defaultdict(Fraction), Fraction(0)
    waiting = [((), 1)]
    while waiting:
        faces, ways = waiting.pop()
        try:
            result = play(Scripted(faces))
        except OutOfFacesError as need:
            if len(faces) == depth:
                left += Fraction(1, ways)
            else:
                waiting += [((*faces, face), ways * need.args[0]) for face in range(1, need.args[0] + 1)]
        else:
            chances[result] += Fraction(1, ways)
    return dict(chances), left
