"""`polarize hands`."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from polarize.betting.preset_spots import NEAR_THE_STACK
from polarize.core.cards import CLASS_NAMES
from polarize.core.errors import listing, shortened
from polarize.hands.hand import Skipped
from polarize.hands.played_hands import PlayedHands
from polarize.hands.statistics.habits import FEWEST_DEALS, Habit
from polarize.hands.store.adding import Added
from polarize.hands.view.results import graphs, results
from polarize.ranges.presets import ACTIONS, PRESET_LABEL
from polarize.reports.blocks import (
    Block,
    Deferred,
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
from polarize.reports.grids import share_grid
from polarize.reports.words import counted, percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_SPOTS, MOST_SKIPPED, MOST_CLASSES = 20, 10, 4
MOST_IMPORTS = 5
MOST_HANDS = 20_000  # that a page lists
NOTABLE = 1.5  # deals more or fewer than the preset's

Naming = Callable[[Habit], str]


@view.register
def report(result: PlayedHands, closely: Sequence[Habit] = ()) -> Report:
    with result.selection.store.opened():
        return _report(result, closely)


def _report(result: PlayedHands, closely: Sequence[Habit]) -> Report:
    said = [
        Text(text) for text in (_verdict(result) + _of_the_presets(result), result.note) if text
    ]
    close = [b for habit in closely for b in (Heading(habit.situation.name), *_close(habit))]
    skipped = [*_imports(result), *skipped_blocks(result.left_out)]
    listed = ("hands",) if result.summary["hands"] <= MOST_HANDS else ()
    return Report(
        "Played hands",
        [*said, *(close or [*results(result), *_before_the_flop(result, _code)]), *skipped],
        figures=lambda: _figures(result),
        page=Deferred(lambda: [*said, *_figures_and_ranges(result), *close, *skipped]),
        extra_files=lambda: {"ranges.ini": ranges_ini(result)} if result.ranges else {},
        sortable=("choices", *listed, "skipped"),
        hint="" if closely else _hint(result),
    )


def results_page(result: PlayedHands) -> list[Block | Explorer]:
    """Return what a page has, for a reader who knows which hands these are."""
    caveat = _of_the_presets(result).strip()
    return [*_figures_and_ranges(result), *([Text(caveat, quiet=True)] if caveat else [])]


def _figures_and_ranges(result: PlayedHands) -> Iterator[Block | Explorer]:
    yield from (*results(result), *graphs(result))
    if steps := [
        Step(_story(h), [*_close(h)], f"{_story(h)} ({h.situation.name})")
        for h in result.habits.values()
        if h.deals.any()
    ]:
        yield from (Heading("Your ranges beside the presets"), Steps(steps))
    yield from _before_the_flop(result, _story)


def _commonest(result: PlayedHands) -> list[Habit]:
    return sorted(result.habits.values(), key=lambda habit: -habit.counts.sum())[:MOST_SPOTS]


def _before_the_flop(result: PlayedHands, named: Naming) -> Iterator[Block]:
    habits, common = [*result.habits.values()], _commonest(result)
    if shown := [habit for habit in habits if any(habit is one for one in common)]:
        yield from (*_choices(shown, len(habits), named), *_differences(habits, named))


def _of_the_presets(result: PlayedHands) -> str:
    if not (result.habits and result.unlike_the_presets):
        return ""
    return (
        f" The presets are not for play heads-up or under {NEAR_THE_STACK[0]} bb, "
        f"as in {result.unlike_the_presets:,} of the hands."
    )


def _imports(result: PlayedHands) -> Iterator[Block]:
    if len(result.imports) > 1:
        rows = [
            [str(number), str(time or "")[:16], shortened(paths, 40), f"{hands:,}"]
            for number, time, paths, hands in result.imports[-MOST_IMPORTS:].fillna("").to_numpy()
        ]
        yield Heading("The latest imports, which --forget undoes")
        yield Table(["import", "time", "of", "hands"], rows, "><<>")


def _figures(result: PlayedHands) -> dict[str, "Figure"]:
    from polarize.hands.plots import winnings_graph

    has_a_graph = result.curves and not result.pools_opponents
    return {"winnings_graph": winnings_graph(result)} if has_a_graph else {}


def _code(habit: Habit) -> str:
    """Return the name that `--choice` takes."""
    return habit.situation.name


def _story(habit: Habit) -> str:
    seat, raiser, raises = habit.situation
    last_raise = ("open", "3-bet", "4-bet")[raises - 1]
    return f"{seat.upper()} " + (
        f"against {raiser.upper()}'s {last_raise}" if raises else "first in"
    )


def what_was_read(added: Added, skipped: int) -> str:
    said = f"Read {counted(added.hands, 'hand')}"
    if skipped:
        said += f", and skipped {skipped:,}"
    return said + (f"; {counted(added.repeats, 'repeat')} counted once" if added.repeats else "")


def _whence(result: PlayedHands) -> str:
    selection, count, said = result.selection, result.summary["hands"], []
    if selection.store.file is None or any(result.added) or result.left_out:
        said.append(what_was_read(result.added, len(result.left_out)))
    if selection.store.file is not None:
        said.append(f"The store holds {counted(selection.stored, 'hand')}")
    if count < selection.stored:
        said.append(f"The filters keep {count:,}")
    return ". ".join(said)


def what_there_is(result: PlayedHands, is_kept: bool) -> str:
    hands, names = counted(result.selection.stored, "hand"), [*result.heroes]
    said = f"You have {hands}." if is_kept else f"These {hands} are not kept."
    if len(names) == 1:
        own = result.heroes.total()
        some = f", in {own:,} of them" if own < result.selection.stored else ""
        return f"{said} The player is {shortened(names[0], 60)}{some}."
    if names:
        return f"{said} {len(names):,} players are pooled. Add your own names to see just yours."
    return (
        f"{said} Nobody's cards are dealt, so nothing can be marked. Add a name to follow that "
        "player; for a log of your own that does not say whose it is, then drop it in again."
    )


def _verdict(result: PlayedHands) -> str:
    count, said = result.summary["hands"], _whence(result)
    names = [shortened(name, 30) for name, _ in result.heroes.most_common()]
    if not names:
        blind = " Nobody's cards are dealt, so there are no ranges." if count else ""
        return f"{said}.{blind}"
    if len(names) > 1:
        return f"{said}. The choices of {len(names):,} players are pooled: {listing(names, 4)}."
    some = f", in {result.heroes.total():,} of them" if result.heroes.total() < count else ""
    said += f". The player is {names[0]}{some}."
    if result.habits and not result.ranges:
        said += " None of those hands is dealt face up, so there are no ranges."
    return said


def _choices(habits: list[Habit], count: int, named: Naming) -> Iterator[Block]:
    rows = [
        [
            named(habit),
            f"{habit.counts.sum():,}",
            *(
                percent(share, 0)
                for action in ACTIONS[1:]
                for share in (habit.share(action), habit.preset_share(action))
            ),
            str(habit.seldom),
        ]
        for habit in habits
    ]
    some = f", at the commonest {len(habits)} of {count} spots" if len(habits) < count else ""
    yield Heading(f"Before the flop{some}")
    yield Table(
        ["spot", "deals", "call", "preset", "raise", "preset", "classes seen\ntoo seldom"], rows
    )
    yield Text(
        f"A class that was dealt fewer than {FEWEST_DEALS} times in a spot is seen too seldom to "
        f"trust. Each preset is a {PRESET_LABEL}.",
        quiet=True,
    )


def _differences(habits: list[Habit], named: Naming) -> Iterator[Block]:
    found = [
        (np.abs(habit.differences(action)).max(), f"{named(habit)}, {action}", text)
        for habit in habits
        for action in ACTIONS[1:]
        if (text := _difference(habit, action))
    ]
    if found:
        yield Heading("Where the classes differ most from the presets")
        yield Facts([row[1:] for row in sorted(found, reverse=True)[:6]])


def _difference(habit: Habit, action: str) -> str:
    more, taken = habit.differences(action), habit.counts[ACTIONS.index(action)]
    parts = []
    for word, sign in (("more", 1), ("less", -1)):
        cells = [c for c in np.argsort(-sign * more, kind="stable") if sign * more[c] >= NOTABLE]
        named = (f"{CLASS_NAMES[c]} {taken[c]}/{habit.deals[c]}" for c in cells[:MOST_CLASSES])
        if cells:
            parts.append(f"{word}: {', '.join(named)}")
    return "; ".join(parts)


def _close(habit: Habit) -> Iterator[Block]:
    shares = ", ".join(f"{action} {percent(habit.share(action), 0)}" for action in ACTIONS)
    seldom = f"{habit.seldom} of the classes were seen too seldom to trust."
    yield Text(f"{counted(habit.counts.sum(), 'deal')}: {shares}. {seldom}")
    if rows := [(action, text) for action in ACTIONS[1:] if (text := _difference(habit, action))]:
        yield Facts(rows)
    for action in ACTIONS[:0:-1] if habit.deals.any() else ():
        preset = habit.preset_shares(action)
        if preset is not None or habit.share(action):
            yield share_grid(
                habit.shares(action), f"How often you {action}, in %. A dot was never dealt."
            )
        if preset is not None:
            preset = np.where(habit.can_come > 0, preset, np.nan)
            yield share_grid(preset, f"The same by the preset {habit.situation.preset(action)}.")


def skipped_blocks(skipped: list[Skipped]) -> Iterator[Block]:
    if not skipped:
        return
    yield Heading("Skipped")
    for file, hand_id, reason in skipped[:MOST_SKIPPED]:
        yield Text(f"{file}, hand {hand_id}: {reason}" if hand_id else f"{file}: {reason}")
    if more := skipped[MOST_SKIPPED:]:
        yield Text(f"The table skipped has these and {len(more):,} more.", quiet=True)


def _hint(result: PlayedHands) -> str:
    if not result.ranges:
        return (
            "--player NAME counts one player's choices."
            if not result.heroes and result.summary["hands"]
            else ""
        )
    pooled = " --player NAME picks one player." if len(result.heroes) > 1 else ""
    spot = _commonest(result)[0].situation.name
    return f"Next: --choice {spot} for its grids, --out DIR for ranges.ini, or leaks.{pooled}"


def ranges_ini(result: PlayedHands) -> str:
    lines = ["; A weight is the share of a class's deals in that spot which took the action."]
    for habit in result.habits.values():
        spot = habit.situation.name
        own = {n.partition("/")[2]: r for n, r in result.ranges.items() if n.startswith(f"{spot}/")}
        if own:
            lines += ["", f"[{spot}]", f"; classes seen too seldom to trust: {habit.seldom}"]
            lines += [f"{action} = {held}" for action, held in own.items()]
    return "\n".join(lines)
