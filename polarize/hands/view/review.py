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
from polarize.hands.marks.mark import Alternative, Mark, Unmarked, Why
from polarize.hands.marks.marker import MarkedHand, Marker
from polarize.hands.marks.payoffs import GivenPayoffs
from polarize.hands.marks.postflop import ReviewedDecision
from polarize.hands.marks.preflop import PreflopMark, Turn
from polarize.hands.marks.preflop_reasons import why
from polarize.hands.review import Review, kind_of
from polarize.hands.seating import seats_of
from polarize.hands.view.hands import skipped_blocks
from polarize.hands.view.payoffs import (
    KNOWN_PRIZES,
    UNKNOWN_PRIZES,
    left_unmarked,
    rake_fact,
    ranges_fact,
)
from polarize.hands.view.replay import replay_data
from polarize.ranges.view import as_read
from polarize.reports.blocks import (
    Block,
    Explorer,
    Facts,
    Heading,
    Report,
    Step,
    Steps,
    Table,
    Text,
)
from polarize.reports.dispatch import view
from polarize.reports.grids import weight_grid
from polarize.reports.packing import Data
from polarize.reports.page import block_data
from polarize.reports.words import amount, counted, figure, percent, seat_label, to_do
from polarize.solver.margins import PART_OF_THE_MIX
from polarize.spots.view import fast_facts, rule_facts
from polarize.strength.kinds import hand_in_words

MOST_LISTED = 15
LONGEST_NUMBER = 20  # of a hand, that leaves room for its board

_VERBS = {move: f"{move}s" for move in Move} | {Move.BET: "bets {}", Move.RAISE: "raises to {}"}


@view.register
def report(result: Review) -> Report:
    first, *others = result.reviewed
    end: list[Block] = [_method(result.reviewed, result.marker, result.given)]
    end += skipped_blocks(result.left_out)
    if result.undone:
        end.append(Text(f"It was stopped with {counted(result.undone, 'flop')} to go."))
    tables = "preflop", "decisions"
    if not others:
        verdict, *facts, _ = blocks = [*one_hand(first, _in_chips([first], result.given))]
        replay = Explorer(lambda: replay_data(first.hand, first.player) | marks_data(first))
        page = [verdict, replay, *facts, *end]
        return Report(_title(first), [*blocks, *end], sortable=tables, page=page)
    told = [one for one in result.reviewed if one.decisions or one.mistakes]
    return Report(
        f"Review of {counted(len({id(one.hand) for one in result.reviewed}), 'hand')}",
        [*_costliest(result), *end],
        details=[b for one in told for b in (Heading(_title(one)), *one_hand(one))],
        sortable=tables,
        hint=f"Next: --hand-id {first.hand.hand_id} for that hand, or --open to step through all.",
    )


def about_one_hand(one: MarkedHand, marker: Marker, given: GivenPayoffs) -> list[Block]:
    """Return its verdict, and then what its marks rest on."""
    verdict, *facts, _ = one_hand(one, _in_chips([one], given))
    return [verdict, Heading("What the marks rest on"), *facts, _method([one], marker, given)]


def _method(reviewed: Sequence[MarkedHand], marker: Marker, given: GivenPayoffs) -> Facts:
    facts = [ranges_fact(marker.against)] if not marker.given else []
    if any(one.decisions for one in reviewed):
        tree = dict(rule_facts(marker.rules[-1]._replace(rake=Rake()), {}))["Tree"]
        added = "The real bets are added, and each street is solved with the flop's raises."
        facts += [("Tree", f"{tree}. {added}"), *fast_facts(marker.goal.fast, marker.goal.accuracy)]
    is_a_tournament = [one.hand.occasion.game is Played.TOURNAMENT for one in reviewed]
    if not all(is_a_tournament):
        facts.append(rake_fact(Counter(one.played_for.rake for one in reviewed), given))
    if any(is_a_tournament):
        facts.append(("Prizes", KNOWN_PRIZES if given.payouts else UNKNOWN_PRIZES))
    return Facts(facts)


def _in_chips(reviewed: Sequence[MarkedHand], given: GivenPayoffs) -> str:
    """Return the first sentence, where a tournament's chips are not money."""
    has_a_tournament = any(one.hand.occasion.game is Played.TOURNAMENT for one in reviewed)
    return "Marked in chips, not prizes. " if has_a_tournament and not given.payouts else ""


def _started(start: str, sentence: str) -> str:
    return f"{start}{sentence[0].lower()}{sentence[1:]}" if start else sentence


def _title(one: MarkedHand) -> str:
    hand = one.hand
    seat = f"{shortened(hand.names[one.player], 24)} ({_seat(hand, one.player)})"
    board = f" on {cards_text(hand.board)}" if hand.board and one.player in hand.behind else ""
    return f"Hand {hand.hand_id}: {seat} with {_cards(one)}{board}"


def _seat(hand: Hand, player: int) -> str:
    return seat_label(seats_of(hand.positions)[player])


def _cards(one: MarkedHand) -> str:
    return COMBO_NAMES[COMBO_OF[one.cards]]


def _costliest(result: Review) -> Iterator[Block]:
    lost, mistakes = result.summary["ev_lost"] or 0, counted(result.summary["mistakes"], "mistake")
    found = f"{mistakes} lost {lost:.2f} bb" if lost else "no decision that is marked is a mistake"
    said = f"In {counted(len(result.reviewed), 'hand')}, {found}.{left_unmarked(result.unmarked)}"
    if len({id(one.hand) for one in result.reviewed}) < len(result.reviewed):
        said += " Each player's part in a hand counts by itself."
    if result.without_decisions:
        said += f" In {result.without_decisions:,} the player has no decision."
    yield Text(_in_chips(result.reviewed, result.given) + said)
    rows = [
        [one.hand.hand_id, _cards(one), cards_text(one.hand.board), _lost_in(one), _worst(one)]
        for one in result.reviewed[:MOST_LISTED]
    ]
    headers = ["hand", "cards", "board", "in all, bb", "costliest mistake"]
    if max(len(row[0]) for row in rows) <= LONGEST_NUMBER:
        yield Table(headers, rows, "<<<><")
    else:
        yield Table(headers[:2] + headers[3:], [row[:2] + row[3:] for row in rows], "<<><")


def _lost_in(one: MarkedHand) -> str:
    return "0" if one.ev_lost == 0 else figure(one.ev_lost, ".2f")


def _worst(one: MarkedHand) -> str:
    if not one.mistakes:
        if one.unmarked:
            return "not all marked"
        return "none sure; one in doubt" if any(d.is_in_doubt for d in one.decisions) else ""
    mark = max(one.mistakes, key=lambda mistake: mistake.ev_lost)
    return mistake_in_words(mark) + (f" ({mark.ev_lost:.2f} bb)" if len(one.mistakes) > 1 else "")


def mistake_in_words(mark: Mark) -> str:
    did = _named(mark.did)
    if mark.setting.table and mark.did.action == "raise":  # whose size is the table's
        did = "that size" if mark.best.action == "raise" else "raise"
    return f"{mark.setting.street}: should {_named(mark.best)}, not {did}"


def _named(option: Alternative) -> str:
    size = {"bet": f" {amount(option.amount)}", "raise": f" to {amount(option.amount)}"}
    return to_do(option.action) + size.get(option.action, "")


def _verdict(one: MarkedHand) -> str:
    doubts = [
        f"The {mark.setting.street} {mark.did.action} may lose {mark.ev_lost:.2f} bb."
        for decision in one.decisions
        if decision.is_in_doubt and isinstance(mark := decision.mark, Mark)
    ]
    lacking = Counter(decision.reason for decision in one.unmarked).items()
    unmarked = [f"There is no mark for {counted(n, 'decision')} {where}." for where, n in lacking]
    worst = f"on the {_worst(one)}".replace("on the preflop", "before the flop")
    if len(one.mistakes) == 1:
        said = [f"One mistake lost {one.ev_lost:.2f} bb, {worst}."]
    elif one.mistakes:
        lost = f"{len(one.mistakes)} mistakes lost {one.ev_lost:.2f} bb in all"
        said = [f"{lost}. The costliest is {worst}."]
    elif unmarked:
        said = [] if np.isnan(one.ev_lost) else ["The choices that are marked seem sound."]
    elif doubts:
        said = ["No sure mistake."]
    else:
        said = ["No mistake: each choice is in the solution's mix, or too close to call."]
    return " ".join([*said, *unmarked, *doubts])


def one_hand(one: MarkedHand, start: str = "") -> Iterator[Block]:
    hand, facts = one.hand, []
    yield Text(" ".join([start + _verdict(one), *one.notes]))
    if one.decisions:
        entered = [act for act in hand.streets[0] if act.move is not Move.FOLD]
        stakes = f"pot {amount(hand.pots[0])} bb, {amount(hand.effective_stack)} bb behind"
        facts = [("Preflop", f"{_story(hand, entered) or 'No betting'}: {stakes}")]
        facts += [(_seat(hand, p), as_read(held)) for p, held in one.ranges.items()]
    shown = [f"{_seat(hand, p)} {cards_text(c)}" for p, c in hand.shown.items() if p != one.player]
    facts += [("Shown", ", ".join(shown))] if shown else []
    yield from [Facts(facts)] if facts else []
    losses = [
        (mark.is_a_mistake, mark.beyond_the_mix) if isinstance(mark, Mark) else (False, 0)
        for mark in one.all_decisions
    ]
    yield Steps(_steps(one), losses.index(max(losses)))


def marks_data(one: MarkedHand) -> Data:
    """Return a mark for each of the player's actions, for a replay to show in its place."""
    marks = [
        {
            "grade": _grade(mark, is_in_doubt),
            "lost": mark.ev_lost if isinstance(mark, Mark) else None,
            "blocks": [*map(block_data, step.blocks)],
            "details": [*map(block_data, step.details)],
        }
        for mark, step, is_in_doubt in zip(
            one.all_decisions,
            _steps(one),
            [False] * len(one.preflop) + [decision.is_in_doubt for decision in one.decisions],
            strict=True,
        )
    ]
    return {"marks": marks}


def _grade(mark: Mark | Unmarked, is_in_doubt: bool) -> str:
    if not isinstance(mark, Mark):
        return "unmarked"
    if mark.is_a_mistake or is_in_doubt:
        return "mistake" if mark.is_a_mistake else "doubt"
    return "sound" if mark.did.frequency >= PART_OF_THE_MIX or not mark.ev_lost else "close"


def _steps(one: MarkedHand) -> list[Step]:
    preflop = [_preflop_step(one, *turn) for turn in one.preflop]
    return [*preflop, *(_step(one, decision) for decision in one.decisions)]


def _story(hand: Hand, acts: Sequence[Act]) -> str:
    return ", ".join(
        f"{_seat(hand, player)} {_VERBS[move].format(amount(total))}"
        for player, move, total in acts
    )


def _preflop_step(one: MarkedHand, turn: Turn, marked: PreflopMark | Why) -> Step:
    *before, own = one.hand.streets[0][: len(turn.acts)]
    story = _story(one.hand, [*(act for act in before if act.move is not Move.FOLD), own])
    name, title = f"Preflop: {own.move}", f"Preflop: {story}"
    if not isinstance(marked, PreflopMark):
        return Step(name, [Text(f"There is no mark {marked}.", quiet=True)], title)
    mark = marked.mark
    said = [_started(f"For {mark.setting.table}, ", _judgement(mark))]
    if own.move is Move.RAISE and mark.did.action == "call":
        said.append(f"At that depth the raise to {amount(own.total)} counts as a call.")
    elif own.move is Move.RAISE and abs(own.total - mark.did.amount) > 0.05:
        said.append(f"The raise to {amount(own.total)} counts as one to {amount(mark.did.amount)}.")
    said += ["Another range here is a guess at how this pool plays."] if mark.is_a_guess else []
    if marked.is_spared:
        prizes = ", ".join(map(amount, one.played_for.likely_prizes))
        said.append(
            f"It looks worse in chips, so it is judged by the prizes that are likely: {prizes}."
        )
    blocks = Text(" ".join(said)), _options(mark), Text(why(turn, marked))
    return Step(name, blocks, title, (), mark.is_a_mistake)


def _step(one: MarkedHand, decision: ReviewedDecision) -> Step:
    hand, street, mark = one.hand, POSTFLOP[decision.street - 1], decision.mark
    board, acts = hand.board[: decision.street + 2], hand.streets[decision.street]
    story = _story(hand, acts[: decision.step + 1])
    blocks: list[Block] = [
        Text(f"Pot {amount(round(decision.pot, 2))} bb. {_holding(one, decision)}")
    ]
    details: list[Block] = []
    if not isinstance(mark, Mark):
        blocks += [Text(f"There is no mark {mark}.", quiet=True)]
    elif len(mark.options) == 1:
        blocks += [Text("The tree has no bet here, so there is nothing to mark.", quiet=True)]
    else:
        blocks += [Text(_after_the_flop(decision, mark)), _options(mark)]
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
    made = hand_in_words(board, COMBO_OF[one.cards])
    if np.isnan(equity):
        return f"{_cards(one)} has {made}."
    kind = kind_of(decision)
    swing = "" if np.isnan(volatility) else f", volatility {volatility:.2f}"
    return f"{_cards(one)} has {made}. It is {kind}: equity {percent(equity, 0)}{swing}."


def _judgement(mark: Mark, doubt: str = "") -> str:
    taken = mark.did
    alike = sum(o.frequency for o in mark.options if o.action == taken.action) - taken.frequency
    other = f", and picks another size {percent(alike, 0)}" if alike >= 0.005 else ""
    said = f"The solution does that {percent(taken.frequency, 0)} of the time{other}."
    if mark.is_a_mistake:
        return f"{said} It loses {mark.ev_lost:.2f} bb: best is to {_named(mark.best)}."
    if doubt or taken.frequency >= PART_OF_THE_MIX:
        return f"{said} {doubt}".strip()
    return f"{said} It is too close to call: one hand's EV can be {mark.margin:.2f} bb out."


def _after_the_flop(decision: ReviewedDecision, mark: Mark) -> str:
    doubt, loses = "", f"{mark.ev_lost:.2f} bb against a {mark.best.action}"
    if decision.is_in_doubt and decision.is_for_prizes:
        doubt = f"In chips it loses {loses}, but with prizes that much caution may be right."
    elif decision.is_in_doubt:
        doubt = (
            f"It seems to lose {loses}, but this solve is too rough here to be sure: one hand's "
            f"EV can be {mark.margin:.2f} bb out."
        )
    said = _judgement(mark, doubt)
    if mark.is_a_guess:
        said += " The solution hardly takes this line, so the other range here is a guess."
    if decision.lacks_a_raise:
        said += " The tree has no raise here, so that was not weighed."
    return said


def _options(mark: Mark) -> Table:
    rows = [
        [
            _named(option),
            percent(option.frequency, 0),
            figure(option.ev, ".2f"),
            ("played" if k == mark.taken else ""),
        ]
        for k, option in enumerate(mark.options)
    ]
    return Table(["action", "solution", "EV, bb", " "], rows, "<>><")
