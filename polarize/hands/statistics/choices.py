"""The preflop choices in a hand, and the preset spot that they make."""

from collections.abc import Sequence

from polarize.betting.line import Move
from polarize.betting.preset_spots import SPOTS, spot_name
from polarize.hands.hand import Hand
from polarize.ranges.presets import RAISES, Situation


def choices_in(hand: Hand) -> Sequence[tuple[int, Situation, str]]:
    """Return each player, situation and action, until a third player or a limp is in the pot."""
    positions, choices = hand.positions, []
    entered: list[int] = []
    for player, move, _ in () if hand.straddled else hand.streets[0]:
        is_a_third = len(entered) >= 2 and player not in entered
        if (
            move is Move.CHECK
            or len(entered) > len(RAISES)
            or (is_a_third and move is not Move.FOLD)
        ):
            break
        if not is_a_third:
            raiser = positions[entered[-1]] if entered else ""
            choices.append((player, Situation(positions[player], raiser, len(entered)), move.value))
        if move is Move.CALL:
            break
        if move is Move.RAISE:
            entered.append(player)
    return choices


def spot_of(hand: Hand) -> str | None:
    """Name the preset spot, if two players saw the flop and nobody else had entered."""
    entering = [act for act in hand.streets[0] if act.move is not Move.FOLD]
    players = list(dict.fromkeys(act.player for act in entering))
    if hand.straddled or len(players) != 2 or set(players) != set(hand.behind):
        return None
    if any(act.move is not Move.RAISE for act in entering[:-1]):
        return None
    name = spot_name(hand.positions[players[0]], hand.positions[players[1]], len(entering) - 1)
    return name if name in SPOTS else None
