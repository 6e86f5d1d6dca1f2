"""Read histories into a store, and select the hands that a call is about."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count, islice
from typing import Any, NamedTuple

from polarize.core.errors import InputError, did_you_mean, listing, quote, warn
from polarize.files import paths
from polarize.hands.hand import Hand, Played, Skipped
from polarize.hands.inputs.filters import filters_of, names_of
from polarize.hands.inputs.histories import Histories, HistoryPaths
from polarize.hands.store.adding import Added
from polarize.hands.store.file import files_of_store
from polarize.hands.store.rows import rows_of
from polarize.hands.store.selection import CAN_BE_MARKED, Filters, Selection
from polarize.hands.store.tables import HandStore

HANDS_A_BATCH = 8_000
MOST_NAMES = 5000  # that are looked through, to suggest one


class Reading(NamedTuple):
    """The hands that a call is about, and what became of those that it read."""

    selection: Selection
    skipped: list[Skipped]
    added: Added


def selected(
    sources: HistoryPaths | None, given: Mapping[str, Any], keeps_all_text: bool = False
) -> Reading:
    """A store in memory `keeps_all_text` only if asked to, and else that of the flops."""
    filters, names, db = filters_of(given), names_of(given), given.get("db")
    if not sources and db is None:
        problem = "There are no hands. Give some files, or a `db` that has them."
        raise InputError(problem, arguments=["db"])
    file = None if db is None else paths.locate(db)
    # Closing any file of the store, as reading it for hands would, lets go of its lock.
    histories = Histories(sources, files_of_store(file) if file else ()) if sources else None
    hands = _owned(histories or (), names)
    first = [*islice(hands, 1)]  # so that files with no hand leave no new store behind
    store, added = HandStore(file, may_create=histories is not None), Added(0, 0)
    with store.opened(to_write=bool(first)):
        if first and histories:
            added = _imported(chain(first, hands), store, histories.named, keeps_all_text)
        selection = Selection(store, filters, names)
        _check(selection, added)
    return Reading(selection, histories.skipped if histories else [], added)


def _owned(hands: Iterable[Hand], names: tuple[str, ...]) -> Iterator[Hand]:
    files = set()
    for hand in hands:
        if hand.unowned and (owned := hand.owned_by(names)) is not hand:
            if hand.file not in files:
                whose = quote(owned.names[owned.heroes[0]])
                warn(f"{quote(hand.file)} does not say whose it is, so its cards go to {whose}.")
            files.add(hand.file)
            hand = owned
        yield hand


def _check(selection: Selection, added: Added) -> None:
    for name in selection.names if selection.stored else ():
        if not selection.has(name):
            names = selection.commonest_names(MOST_NAMES)
            advice = did_you_mean(name, names) or f"They have {listing(map(quote, names), 6)}."
            raise InputError(f"Nobody in these hands is called {quote(name)}. {advice}")
    if (selection.filters.since or selection.filters.before) and (undated := selection.undated()):
        warn(f"The dates leave out each hand that has no date: {undated:,} here.")
    if selection.stored and selection.games.empty:
        raise _none_pass(Selection(selection.store, Filters()), added)


def _imported(hands: "chain[Hand]", store: HandStore, named: str, keeps_all_text: bool) -> Added:
    """The store takes each batch on another core, while the next is read."""
    with store.adding() as adding, ThreadPoolExecutor(1) as beside:
        numbered, last = zip(count(adding.next_hand), hands), beside.submit(lambda: None)
        for first in numbered:
            batch = chain([first], islice(numbered, HANDS_A_BATCH - 1))
            rows = rows_of(batch, keeps_all_text or store.file is not None)
            last.result()
            last = beside.submit(adding.add, rows)
        last.result()
        adding.note(named)
    return adding.added


def _none_pass(whole: Selection, added: Added) -> InputError:
    games = whole.games
    query = "SELECT big_blind FROM chosen WHERE game = 'cash' GROUP BY 1 ORDER BY count(*) DESC"
    said = [f"from {listing(dict.fromkeys(games.site), 15)}"]
    if games["first"].notna().any():
        said.append(
            f"played from {games['first'].min():%Y-%m-%d} to {games['last'].max():%Y-%m-%d}"
        )
    if blinds := [f"{blind:g}" for (blind,) in whole.rows(query)]:
        said.append(f"with big blinds of {listing(blinds, 5)}")
    sizes = whole.rows("SELECT DISTINCT players FROM chosen ORDER BY 1")
    kinds, counts = listing(dict.fromkeys(games.game), 2), listing((str(n) for (n,) in sizes), 9)
    said.append(f"in {kinds} games of {counts} players")
    kept = (
        f" The {added.hands:,} new ones are in the store."
        if added.hands and whole.store.file
        else ""
    )
    return InputError(f"No hand passes the filters. The hands are {', '.join(said)}.{kept}")


def of_one_game(selection: Selection, has_prizes: bool) -> tuple[Selection, int]:
    """Keep the hands of the commonest kind of game, or of tournaments, and count the others."""
    hands = selection.games.groupby("game").hands.sum()
    if hands.empty:
        return selection, 0
    game = Played.TOURNAMENT if has_prizes and Played.TOURNAMENT in hands else hands.idxmax()
    kept = Selection(selection.store, selection.filters._replace(game=str(game)), selection.names)
    return kept, int(hands.sum() - hands[game])


def hands_to_review(reading: Reading, ids: set[str]) -> tuple[dict[int, Hand], int]:
    """Return the hands to review by their rows, and how many others were asked for."""
    selection = reading.selection
    asked = selection.rows(
        f"""SELECT hand, any_value(hand_id), bool_or({CAN_BE_MARKED})
        FROM seated WHERE len($ids) = 0 OR list_contains($ids, hand_id)
        GROUP BY hand ORDER BY hand""",
        ids=[*ids],
    )
    reasons = {skipped.hand_id: skipped.reason for skipped in reading.skipped}
    for missing in sorted(ids - {hand_id for _, hand_id, _ in asked}):
        if missing in reasons:
            raise InputError(f"The hand {quote(missing)} cannot be read. {reasons[missing]}")
        met = [one for (one,) in selection.rows("SELECT hand_id FROM chosen ORDER BY 1 LIMIT 5000")]
        advice = did_you_mean(missing, met) or f"They have {listing(met, 4)}."
        where = "that passes the filters" if any(selection.filters) else "in these files"
        raise InputError(f"There is no hand {quote(missing)} {where}. {advice}")
    if not asked:
        raise InputError(f"No hand can be read. {next(iter(reasons.values()), '')}")
    if not (chosen := [hand for hand, _, can_be in asked if can_be]):
        who = listing(map(quote, selection.names))
        raise InputError(
            f"{f'The cards of {who} are not' if who else 'No cards are'} known in a hand with a "
            "decision. Pick other hands, or name a `player` who showed down.",
            arguments=["player"],
        )
    return dict(zip(chosen, selection.read(chosen), strict=True)), len(asked) - len(chosen)
