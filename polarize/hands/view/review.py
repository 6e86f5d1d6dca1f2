"""`polarize review`."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from polarize.betting.line import Move
from polarize.betting.payoffs import Rake
from polarize.betting.rules import POSTFLOP
from polarize.core.cards import COMBO_NAMES, COMBO_OF, cards_text, unblocked
from polarize.core.errors import shortened
from polarize.hands.hand import Act, Hand, Played
from polarize.hands.marks.marker import MarkedHand
from polarize.hands.marks.postflop import ReviewedAction, ReviewedDecision
from polarize.hands.review import Review, kind_of
from polarize.hands.view.hands import skipped_blocks
from polarize.hands.view.payoffs import CAUTION_AFTER_THE_FLOP, rake_fact
from polarize.ranges.view import as_read
from polarize.reports.blocks import Block, Facts, Heading, Report, Step, Steps, Table, Text
from polarize.reports.dispatch import view
from polarize.reports.grids import weight_grid
from polarize.reports.words import amount, counted, figure, percent
from polarize.solver.margins import PART_OF_THE_MIX
from polarize.spots.view import fast_facts, rule_facts
from polarize.strength.kinds import kinds

MOST_LISTED = 15

_VERBS = {move: f"{move}s" for move in Move} | {Move.BET: "bets {}", Move.RAISE: "raises to {}"}


@view.register
def report(result: Review) -> Report:
    first, *others = result.reviewed
    added = "The real bets are added, and each street is solved with the flop's raises."
    rules = dict(rule_facts(result.marker.rules[-1]._replace(rake=Rake()), {}))
    assumed = [("Ranges", _whose_ranges(result))] if others else []
    fast = fast_facts(result.marker.goal.fast, result.marker.goal.accuracy)
    tree = Facts([*assumed, ("Tree", f"{rules['Tree']}. {added}"), *fast, *_payoffs(result)])
    end: list[Block] = [] if result.summary["ev_lost"] is None else [tree]
    end += skipped_blocks(result.left_out)
    if result.undone:
        end.append(Text(f"It was stopped with {counted(result.undone, 'hand')} to go."))
    if not others:
        return Report(
            _title(first), [*one_hand(first, _in_chips(result)), *end], sortable=("decisions",)
        )
    return Report(
        f"Review of {counted(len({id(one.hand) for one in result.reviewed}), 'hand')}",
        [*_costliest(result), *end],
        details=[b for one in result.reviewed for b in (Heading(_title(one)), *one_hand(one))],
        sortable=("decisions",),
        hint=f"Next: --hand-id {first.hand.hand_id} for that hand, or --open to step through all.",
    )


def _payoffs(result: Review) -> Iterator[tuple[str, str]]:
    is_a_tournament = [one.hand.occasion.game is Played.TOURNAMENT for one in result.reviewed]
    rakes = Counter(one.played_for.rake for one in result.reviewed)
    if not all(is_a_tournament):
        yield rake_fact(rakes, result.given)
    if any(is_a_tournament):
        known = "The ranges are from a table with your prizes."
        unknown = "The payouts were not given."
        yield "Prizes", f"{known if result.given.payouts else unknown} {CAUTION_AFTER_THE_FLOP}"


def _in_chips(result: Review) -> str:
    """Return the start of the first sentence, where a tournament's chips are not money."""
    has_a_tournament = any(one.hand.occasion.game is Played.TOURNAMENT for one in result.reviewed)
    return "Marked in chips, not prizes: " if has_a_tournament else ""


def _started(start: str, sentence: str) -> str:
    return f"{start}{sentence[0].lower()}{sentence[1:]}" if start else sentence


def _whose_ranges(result: Review) -> str:
    sources = {
        "table": "those of each hand's own table, solved with modelled flops",
        "preset": "model-made presets",
    }
    used = {
        sources.get(h.format, "those given") for one in result.reviewed for h in one.ranges.values()
    }
    return ", or else ".join(one for one in ("those given", *sources.values()) if one in used)


def _title(one: MarkedHand) -> str:
    hand = one.hand
    seat = f"{shortened(hand.names[one.player], 24)} ({_seat(hand, one.player)})"
    return f"Hand {hand.hand_id}: {seat} with {_cards(one)} on {cards_text(hand.board)}"


def _seat(hand: Hand, player: int) -> str:
    """Of several who are under the gun, the later ones are UTG+1 and so on."""
    later = hand.positions[:player].count(hand.positions[player])
    seat = hand.positions[player].upper()
    return f"{seat}+{later}" if later else seat


def _cards(one: MarkedHand) -> str:
    return COMBO_NAMES[COMBO_OF[one.cards]]


def _costliest(result: Review) -> Iterator[Block]:
    solved = [one for one in result.reviewed if not np.isnan(one.ev_lost)]
    lost = result.summary["ev_lost"] or 0
    mistakes = counted(result.summary["mistakes"], "mistake")
    found = f"{mistakes} lost {lost:.2f} bb" if lost else "there is no mistake"
    said = f"In {counted(len(solved), 'solved hand')}, {found}."
    if unsolved := len(result.reviewed) - len(solved):
        said = (
            f"{said} {unsolved:,} more could not be solved." if solved else "None could be solved."
        )
    if len({id(one.hand) for one in result.reviewed}) < len(result.reviewed):
        said += " Each player's part in a hand counts by itself."
    if result.without_decisions:
        said += f" In {result.without_decisions:,} the player has no decision after the flop."
    yield Text(_started(_in_chips(result), said))
    rows = [
        [one.hand.hand_id[:20], _cards(one), cards_text(one.hand.board), _lost_in(one), _worst(one)]
        for one in result.reviewed[:MOST_LISTED]
    ]
    yield Table(["hand", "cards", "board", "in all, bb", "costliest mistake"], rows, "<<<><")


def _lost_in(one: MarkedHand) -> str:
    return "0" if one.ev_lost == 0 else figure(one.ev_lost, ".2f")


def _worst(one: MarkedHand) -> str:
    if np.isnan(one.ev_lost):
        return "not solved"
    if not one.mistakes:
        return "none sure; one in doubt" if any(d.is_in_doubt for d in one.decisions) else ""
    decision = max(one.mistakes, key=lambda mistake: mistake.ev_lost)
    choice = f"should {_named(decision.best)}, not {_named(decision.options[decision.taken])}"
    own_loss = f" ({decision.ev_lost:.2f} bb)" if len(one.mistakes) > 1 else ""
    return f"{POSTFLOP[decision.street - 1]}: {choice}{own_loss}"


def _named(option: ReviewedAction) -> str:
    size = {"bet": f" {amount(option.amount)}", "raise": f" to {amount(option.amount)}"}
    return option.action + size.get(option.action, "")


def one_hand(one: MarkedHand, start: str = "") -> Iterator[Block]:
    hand = one.hand
    doubts = [
        f"The {POSTFLOP[d.street - 1]} {d.options[d.taken].action} may lose {d.ev_lost:.2f} bb."
        for d in one.decisions
        if d.is_in_doubt
    ]
    if np.isnan(one.ev_lost):
        verdict = "This hand is not solved."
    elif len(one.mistakes) == 1:
        verdict = f"One mistake lost {one.ev_lost:.2f} bb, on the {_worst(one)}."
    elif one.mistakes:
        lost = f"{len(one.mistakes)} mistakes lost {one.ev_lost:.2f} bb in all"
        verdict = f"{lost}. The costliest is on the {_worst(one)}."
    elif doubts:
        verdict = "No sure mistake."
    else:
        verdict = "No mistake: each choice is in the solution's mix, or too close to call."
    yield Text(" ".join([_started(start, verdict), *doubts, *one.notes]))
    entered = [act for act in hand.streets[0] if act.move is not Move.FOLD]
    stakes = f"pot {amount(hand.pots[0])} bb, {amount(hand.effective_stack)} bb behind"
    facts = [("Preflop", f"{_story(hand, entered)}: {stakes}")]
    facts += [(_seat(hand, p), as_read(held)) for p, held in one.ranges.items()]
    shown = [f"{_seat(hand, p)} {cards_text(c)}" for p, c in hand.shown.items() if p != one.player]
    if shown:
        facts.append(("Shown", ", ".join(shown)))
    yield Facts(facts)
    losses = [
        (d.is_a_mistake, d.ev_lost if d.is_a_mistake or d.is_in_doubt else 0) for d in one.decisions
    ]
    costliest = losses.index(max(losses)) if losses else 0
    yield Steps([_step(one, decision) for decision in one.decisions], costliest)


def _story(hand: Hand, acts: Sequence[Act]) -> str:
    return ", ".join(
        f"{_seat(hand, player)} {_VERBS[move].format(amount(total))}"
        for player, move, total in acts
    )


def _step(one: MarkedHand, decision: ReviewedDecision) -> Step:
    hand, street = one.hand, POSTFLOP[decision.street - 1]
    board, acts = hand.board[: decision.street + 2], hand.streets[decision.street]
    story = _story(hand, acts[: decision.step + 1])
    blocks: list[Block] = [
        Text(f"Pot {amount(round(decision.pot, 2))} bb. {_holding(one, decision)}")
    ]
    details: list[Block] = []
    if len(decision.options) == 1:
        blocks += [Text("The tree has no bet here, so there is nothing to mark.", quiet=True)]
    elif decision.options:
        blocks += [Text(_judgement(decision)), _options(decision)]
        blocks += [Text(decision.why)] if decision.why else []
    if decision.facing is not None:
        left = unblocked((*board, *one.cards))
        details = [
            Heading("The range that you faced"),
            weight_grid(decision.facing.round(2) * left, left * 1.0),
        ]
    name = f"{street.capitalize()}: {acts[decision.step].move}"
    title = f"{street.capitalize()} {cards_text(board)}: {story}"
    return Step(name, blocks, title, details, decision.is_a_mistake)


def _holding(one: MarkedHand, decision: ReviewedDecision) -> str:
    board, (equity, volatility, _) = one.hand.board[: decision.street + 2], decision.outlook
    hit = kinds(board).columns(COMBO_OF[one.cards])
    made = hit["category"] if hit["draw"] == "none" else f"{hit['category']} + {hit['draw']}"
    if np.isnan(equity):
        return f"{_cards(one)} is {made}."
    kind = kind_of(decision)
    swing = "" if np.isnan(volatility) else f", volatility {volatility:.2f}"
    return f"{_cards(one)} is {made}, and {kind}: equity {percent(equity, 0)}{swing}."


def _judgement(decision: ReviewedDecision) -> str:
    taken = decision.options[decision.taken]
    alike = sum(o.frequency for o in decision.options if o.action == taken.action) - taken.frequency
    other = f", and picks another size {percent(alike, 0)}" if alike >= 0.005 else ""
    said = f"The solution does that {percent(taken.frequency, 0)} of the time{other}."
    if decision.is_a_mistake:
        said += f" It loses {decision.ev_lost:.2f} bb: best is to {_named(decision.best)}."
    elif decision.is_in_doubt and decision.is_for_prizes:
        said += (
            f" In chips it loses {decision.ev_lost:.2f} bb against a {decision.best.action}, but "
            "with prizes at stake that much caution may be right."
        )
    elif decision.is_in_doubt:
        said += (
            f" It seems to lose {decision.ev_lost:.2f} bb against a {decision.best.action}, but "
            f"this solve is too rough here to be sure: one hand's EV can be {decision.margin:.2f} "
            "bb out. A finer accuracy settles it."
        )
    elif taken.frequency < PART_OF_THE_MIX:
        said += f" It is too close to call: one hand's EV can be {decision.margin:.2f} bb out."
    if decision.is_a_guess:
        said += " The solution hardly takes this line, so the other range here is a guess."
    if decision.lacks_a_raise:
        said += " The tree has no raise here, so that was not weighed."
    return said


def _options(decision: ReviewedDecision) -> Table:
    rows = [
        [
            _named(option),
            percent(option.frequency, 0),
            figure(option.ev, ".2f"),
            ("played" if k == decision.taken else ""),
        ]
        for k, option in enumerate(decision.options)
    ]
    return Table(["action", "solution", "EV, bb", " "], rows, "<>><")
