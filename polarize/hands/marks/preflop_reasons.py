"""Say why the best action before the flop is best."""

from polarize.hands.marks.mark import Alternative, Facing
from polarize.hands.marks.preflop import PreflopMark, Turn
from polarize.reports.words import to_do


def why(turn: Turn, marked: PreflopMark) -> str:
    mark, flop = marked.mark, marked.from_the_flop
    first, is_as_good = mark.options[0], lambda one: mark.best.ev - one.ev <= mark.margin
    best = max(filter(is_as_good, mark.options), key=lambda one: (one.frequency, one.ev))
    best = mark.best if mark.is_a_mistake else best  # which its loss is counted from
    others = [one for one in mark.options if one is not best]
    other = mark.did if mark.did is not best else first
    other = max(others, key=lambda one: one.ev) if other is best else other
    gain = best.ev - other.ev
    said = f"{to_do(best.action).capitalize()}: "
    if gain < 0.005:
        return f"{said}{_noun(other)} is worth about the same."
    said += f"it is worth {gain:.2f} bb more than {_noun(other)}."
    later = flop[mark.options.index(best)] - flop[mark.options.index(other)]
    if mark.setting.facing is Facing.ALL_IN and {best.action, other.action} == {"call", "fold"}:
        call = best if best.action == "call" else other
        equity, needed = (call.ev - first.ev + turn.to_call) / turn.pot, turn.to_call / turn.pot
        form = ".0%" if abs(equity - needed) > 0.02 else ".1%"
        wins = f"is worth {min(max(equity, 0), 1):{form}} of it"
        return f"{said} A call puts in {needed:{form}} of the pot, and this hand {wins}."
    if later > 0.005 and not flop[mark.options.index(best)]:  # which sees no flop
        return f"{said} {_noun(other).capitalize()} gives up {later:.2f} in the play of the flop."
    if later > gain:
        return f"{said} Raw equity says otherwise, but the play of the flop adds {later:.2f}."
    if later < -0.005:
        return f"{said} Raw equity gives {gain - later:.2f}, and the flop takes back {-later:.2f}."
    return f"{said} {later:.2f} of that comes from the play of the flop." if later > 0.005 else said


def _noun(option: Alternative) -> str:
    size = f" to {option.amount:.3g}" if option.action == "raise" else ""
    return "going all-in" if option.action == "allin" else f"a {option.action}{size}"
