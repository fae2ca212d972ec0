"""A chat bot. Call `reply` from any chat library, or try it here: python chat_bot.py game.db Bron"""

import sys

from tablewright import Campaign, Limits, TablewrightError, roll


def reply(table: Campaign, player: str, message: str, message_id: str | None = None) -> str:
    # A player acts only for their own character, reads no secrets, and a message sent twice acts once.
    asking = {"by": player, "request_id": message_id}
    try:
        match message.split(maxsplit=1):
            case ["!roll", dice]:
                return roll(dice, limits=Limits(dice=100)).markdown()
            case ["!check", name]:
                return table.do("check", who=player, name=name, **asking).markdown()
            case ["!attack", target]:
                return table.do("attack", who=player, targets=target, **asking).markdown()
            case ["!done"]:
                return table.do("next", **asking).markdown()
    except TablewrightError as error:
        return error.markdown()
    return "Try !roll 2d6, !check wisdom, !attack goblin 1 or !done."


if __name__ == "__main__":
    with Campaign(sys.argv[1]) as campaign:
        for line in sys.stdin:
            print(reply(campaign, sys.argv[2], line.strip()))
