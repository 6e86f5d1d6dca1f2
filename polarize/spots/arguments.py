"""Read a spot from a named tree, then a spot file, then a call's own arguments."""

import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from polarize.betting.line import ALL_IN, Line, Move
from polarize.betting.loose_locks import LooseLock
from polarize.betting.payoffs import Rake
from polarize.betting.preset_spots import SPOTS, seat_names
from polarize.betting.prizes import Prizes
from polarize.betting.rules import (
    POSTFLOP,
    SEATS,
    THREE_SEATS,
    TREES,
    Betting,
    Change,
    seats_of,
    streets_of,
)
from polarize.betting.spot import Spot
from polarize.betting.tree import Node, Tree, build_tree, resumed
from polarize.core import checks, defaults
from polarize.core.board import Board
from polarize.core.errors import InputError, InputWarning, in_file, listing, quote, warn
from polarize.equity.deal_checks import no_deal, unblocked_weights
from polarize.equity.narrowing import narrowed
from polarize.files import paths
from polarize.files.decoding import decode
from polarize.ranges.filters import Recipe
from polarize.ranges.presets import POSITIONS
from polarize.solver.backend import CPU, GPU
from polarize.solver.driver import GIB, Goal
from polarize.spots.locks import (
    LOCK_KINDS,
    LOOSE_KINDS,
    WrittenLocks,
    read_locks,
    read_loose_locks,
    warn_of_idle_locks,
)
from polarize.spots.ranges import as_recipe
from polarize.spots.spot_files import read_spot_file
from polarize.spots.spot_files.settings import Settings, changes_in
from polarize.spots.stakes import PRIZE_KEYS, read_prizes, read_stacks
from polarize.spots.tables.ranges import table_flop

Value = TypeVar("Value")

COARSE = 0.1  # other solvers take an accuracy in percent
_REPLACED = {"stack": ("stacks",), "stacks": ("stack",)}  # in a spot, by each argument


class Setup(NamedTuple):
    """A spot but for its board."""

    recipes: tuple[Recipe, ...]
    tree: Tree
    locks: Mapping[Line, Recipe]
    loose_locks: tuple[LooseLock, ...]

    def on(self, board: Board) -> Spot:
        return Spot(
            board, tuple(narrowed(self.recipes, board)), self.tree, self.locks, self.loose_locks
        )


class SpotArguments:
    """`given` has a call's arguments by name, with None for those that were left out."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self._given = {key: value for key, value in given.items() if value is not None}
        self._file, self._saved = None, Settings()
        if preset := SPOTS.get(str(self._given.get("spot")).strip().lower()):
            self._saved.values = dict(zip(SEATS, preset.ranges, strict=True))
            self._saved.values |= {"pot": preset.pot, "stack": preset.stack}
            if self._saved.values.keys() <= self._given.keys():
                problem = "`spot` does nothing, since both ranges, the pot and the stack are given."
                raise InputError(f"{problem} Leave it out.", arguments=["spot"])
        elif "spot" in self._given and (flop := table_flop(self._given["spot"])):
            self._saved.values = flop.settings
            if "payouts" in self._given and not flop.rules.tournament:
                self._saved.values["others"] = [stack for stack in flop.out.values() if stack]
        elif "spot" in self._given:
            self._file = _spot_file(self._given["spot"])
            document = decode(*paths.read(self._file))
            with in_file(self._file):
                self._saved = read_spot_file(document)
            if missing := [key for key in self._saved.missing if key not in self._given]:
                document.warn(0, f"It does not set {listing(missing)}, so the defaults are used.")
        for key, others in _REPLACED.items():
            if key in self._given:
                self._saved.values = {
                    k: v for k, v in self._saved.values.items() if k not in others
                }
        if str(self._given.get("payouts", "")).strip().lower() == "none":
            del self._given["payouts"]
            self._play_for_chips()

    def for_two(self, job: str) -> Self:
        """Refuse three players or prizes, for a `job` that is only for two who play for chips."""
        if len(self.seats) > 2:
            problem = f"{job} is for two players, and the `spot` has three."
            raise InputError(f"{problem} Choose a heads-up one.", arguments=["spot"])
        if self.sets("payouts") and self._file:
            raise InputError(f"{job} is for chips, and {quote(self._file)} has payouts.")
        if self.sets("payouts"):
            warn("The ranges are those under ICM, but the flop is solved for chips.")
        self._play_for_chips()
        return self

    def _play_for_chips(self) -> None:
        self._saved.values = {k: v for k, v in self._saved.values.items() if k not in PRIZE_KEYS}

    @property
    def seats(self) -> tuple[str, ...]:
        return THREE_SEATS if self.sets("mid") else SEATS

    @cached_property
    def board(self) -> Board:
        if self._file and not self.sets("board"):
            raise InputError(f"{quote(self._file)} has no board. Give one, such as 9s7s4h.")
        return self._value("board", None, _board)

    def spot(self, tree: str = defaults.TREE, board: Board | None = None) -> Spot:
        board = board or self.board
        self.refuse_idle_arguments(6 - len(board), tree)
        spot = self.setup(6 - len(board), tree).on(board)
        if not spot.can_be_dealt:
            seats = dict(zip(map(str.upper, spot.seats), spot.ranges, strict=True))
            unblocked_weights(seats, board)  # which names a range that is empty
            raise no_deal(seats, board)
        warn_of_idle_locks(spot)
        return spot

    def setup(self, streets: int, tree: str = defaults.TREE) -> Setup:
        built = build_tree(self.betting(streets, tree))
        _warn_of_poor_poker(built)
        locks = read_locks(built, self._written("lock"))
        names = seat_names([recipe.whole for recipe in self.recipes])
        loose = [
            one
            for kind in LOOSE_KINDS
            for one in read_loose_locks(built, names, kind, self._written(kind))
        ]
        return Setup(self.recipes, built, locks, tuple(loose))

    def _written(self, kind: str) -> list[WrittenLocks]:
        saved = WrittenLocks(self._saved.locks.get(kind, {}), self._file)
        return [saved, WrittenLocks(self._given.get(kind, ()))]

    def sets(self, key: str) -> bool:
        """Whether an argument or the spot gives this, and it is not left to a default."""
        return key in self._given | self._saved.values

    @property
    def has_locks(self) -> bool:
        return any(one.given for kind in LOCK_KINDS for one in self._written(kind))

    def tree_from(self, earlier: Tree, start: Node, tree: str) -> Tree:
        """Return a tree for chips and no rake, from the start of another's later street."""
        betting = self.betting(len(earlier.streets) - start.street, tree)
        built = build_tree(resumed(betting, earlier, start)._replace(rake=Rake(), prizes=None))
        _warn_of_poor_poker(built)
        return built

    @cached_property
    def recipes(self) -> tuple[Recipe, ...]:
        def recipe(seat: str) -> Recipe:
            default = defaults.OOP if seat == "oop" else defaults.IP
            return self._value(seat, default, lambda source: as_recipe(source, self._folder(seat)))

        return tuple(map(recipe, self.seats))

    def goal(self, accuracy: float = defaults.ACCURACY, fast: bool = False) -> Goal:
        """Return the goal that was asked for. The arguments are the defaults of the call.

        A flop for three is fast unless that is ruled out.
        """
        share = partial(checks.positive, "The accuracy, a share of the pot,", high=1)
        count = partial(checks.whole, "The number of iterations", low=1, high=10**7)
        if (accuracy := self._value("accuracy", accuracy, share)) >= COARSE:
            warn(
                f"An accuracy of {accuracy:.0%} of the pot is very coarse. Was {accuracy:g}% meant?"
            )
        device = self._value("device", defaults.DEVICE, _device)
        if device != CPU and self._given.get("fast"):
            raise InputError(
                "A `fast` solve runs on the processor alone. Leave out either it or the `device`.",
                arguments=("fast", "device"),
            )
        return Goal(
            accuracy,
            self._value("iterations", defaults.ITERATIONS, count),
            self._value("memory", None, _memory),
            device,
            self.may_be_fast and (fast or self.sets("fast") or len(self.seats) > 2),
        )

    @property
    def may_be_fast(self) -> bool:
        """Whether neither `fast` nor a graphics card rules out a fast solve."""
        allowed = self._value("fast", True, partial(checks.switch, "fast"))
        return allowed and self._value("device", defaults.DEVICE, _device) == CPU

    def _value(self, key: str, default: object, read: Callable[[Any], Value]) -> Value:
        if key in self._given or key not in self._saved.values or not self._file:
            return read(self._given.get(key, self._saved.values.get(key, default)))
        with in_file(self._file):
            return read(self._saved.values[key])

    def _folder(self, key: str) -> Path | None:
        """A file's paths are relative to it."""
        return self._file.parent if self._file and key not in self._given else None

    def betting(self, streets: int, tree: str = defaults.TREE, players: int = 0) -> Betting:
        """Return the rules. They are for as many `players` as there are ranges, unless given."""
        given, value, players = self._given, self._value, players or len(self.seats)
        if tree == defaults.TREE:
            tree = self._saved.default_tree
        preset = TREES[value("tree", tree, partial(checks.choice, "a tree", choices=tuple(TREES)))]
        changes = self._saved.changes + changes_in({**given, "raise": given.get("raise_")})
        for street in POSTFLOP:
            changes += changes_in({"bet": given.get(f"{street}_bet")}, street)
        if "donk" in given:
            changes.append(Change("donk_sizes", None))
        share = partial(checks.positive, "The all-in threshold, a share of the stack,", high=1)
        pot = value("pot", defaults.POT, partial(checks.big_blinds, "The pot"))
        stacks = self._stacks(players)
        rake = Rake(value("rake", defaults.RAKE, checks.rake), value("rake_cap", None, _rake_cap))
        if players == 2 and any(change.seat == "mid" for change in changes):
            raise InputError(f"{quote(self._file)} has sizes for mid, and there is no such range.")
        threshold = value("allin_threshold", preset.allin_threshold, share)
        if self._saved.threshold_counts_the_pot and "allin_threshold" not in given:
            threshold = max(threshold - (1 - threshold) * pot / 2 / min(stacks), 0.0)
        return Betting(
            streets=streets_of(preset, streets, changes, players),
            pot=pot,
            stacks=stacks,
            donk=value("donk", preset.donk, partial(checks.switch, "donk")),
            allin_threshold=threshold,
            rake=rake,
            prizes=self._prizes(players, rake),
            allin_raise=value(
                "allin_raise", preset.allin_raise, partial(checks.switch, "allin_raise")
            ),
        )

    def _stacks(self, players: int) -> tuple[float, ...]:
        if self.sets("stacks") and self.sets("stack"):
            problem = "`stack` and `stacks` both say what is behind. Keep one."
            raise InputError(problem, arguments=("stack", "stacks"))
        saved = self._saved.values.keys() - self._given.keys()
        if "stacks" in saved and "mid" in self._given and "mid" not in self._saved.values:
            problem = "The `spot` has two players' stacks. With `mid`, give all three `stacks`."
            raise InputError(problem, arguments=("spot", "mid", "stacks"))
        if self.sets("stacks"):
            return self._value("stacks", None, partial(read_stacks, seats_of(players)))
        stack = self._value("stack", defaults.STACK, partial(checks.big_blinds, "The stack"))
        return (stack,) * players

    def _prizes(self, players: int, rake: Rake) -> Prizes | None:
        written = {
            key: self._value(key, None, lambda one: one) for key in PRIZE_KEYS if self.sets(key)
        }
        is_the_files = self._file and not written.keys() & self._given.keys()
        with in_file(self._file) if self._file and is_the_files else nullcontext():
            return read_prizes(written, players, rake)

    def idle_arguments(self, streets: int, tree: str = defaults.TREE) -> dict[str, str]:
        """Return each argument that changes nothing in the last so many streets, with why."""
        betting, given = self.betting(streets, tree), self._given
        over, left = (
            [f"{s}_bet" for s in some] for some in (POSTFLOP[:-streets], POSTFLOP[-streets:])
        )
        idle = {name: f"the {name.removesuffix('_bet')} is over" for name in over}
        if all(name in given for name in left):
            idle["bet"] = "each street has its own sizes"
        if not any(options.raises for both in betting.streets for options in both):
            idle |= dict.fromkeys(("raise_", "allin_raise"), "this tree has no `raises`")
        if not any(options.bets for both in betting.streets for options in both):
            idle |= dict.fromkeys(("raise_", "raises", "allin_raise"), "nobody bets in this tree")
        if streets == 1:
            idle["donk"] = "no street follows a call on the river"
        if not betting.rake.share:
            idle["rake_cap"] = "there is no `rake`"
        return {name: why for name, why in idle.items() if given.get(name, False) is not False}

    def refuse_idle_arguments(self, streets: int, tree: str = defaults.TREE) -> None:
        for name, why in self.idle_arguments(streets, tree).items():
            problem = f"`{name}` does nothing, since {why}. Leave it out."
            raise InputError(problem, arguments=(name, "raises", "rake"))
        if "rake" not in self._given:
            checks.need_a_rake(*self.betting(streets, tree).rake, is_given=False)


def _spot_file(spot: paths.FilePath) -> Path:
    if not paths.is_file(path := paths.locate(spot)) and "." not in path.name:
        seats = re.findall("|".join(POSITIONS), path.name.lower())
        if len(set(seats)) == len(seats) == 2:  # the opener comes first
            rest = "".join(re.findall("-[34]bet", path.name.lower())[:1])
            meant = "-vs-".join(sorted(seats, key=POSITIONS.index)) + rest
            raise InputError(f"{quote(spot)} is no preset spot. Did you mean {quote(meant)}?")
        raise InputError(
            f"{quote(spot)} is no preset spot and no file. Write the opener and a later seat, "
            "as in co-vs-bb, co-vs-bb-3bet or co-vs-bb-4bet."
        )
    return path


def _board(text: Any) -> Board:
    if text is None:
        raise InputError(
            "There is no board. Give one such as 9s7s4h, or a `spot` file that has one.",
            arguments=["spot"],
        )
    return Board.parse(text)


def _rake_cap(value: object) -> float | None:
    return None if value is None else checks.big_blinds("The rake cap", value, may_be_zero=True)


def _memory(gib: object) -> float:
    if gib is None:
        import psutil

        return max(psutil.virtual_memory().total / 2, defaults.LEAST_MEMORY * GIB)
    return checks.gibibytes(gib)


def _device(name: object) -> str:
    """`auto` keeps to the processor, as no real GPU has yet been measured to be faster."""
    kind, _, adapter = (part.strip() for part in str(name).partition(":"))
    if kind.lower() == GPU and adapter:
        return f"{GPU}:{adapter}"
    return GPU if checks.choice("a device", name, ("auto", CPU, GPU)) == GPU else CPU


def _warn_of_poor_poker(tree: Tree) -> None:
    bets = [
        n for nodes in tree.streets for n in nodes if n.share > 0 and n.line[-1].move is Move.BET
    ]
    bets = [node for node in bets if ALL_IN not in node.labels]
    if unraised := [
        n
        for n in bets
        if n.street == 0 and n.share < 1 - 1e-9 and len(n.children) == 2 and n.state.legal.raise_to
    ]:
        problem = (
            f"A bet of {unraised[0].share:.0%} cannot be raised here, which makes small bets look "
            "far better than they are. To allow a raise, set `raises` to 1."
        )
        warn(InputWarning(problem, arguments=["raises"]))
    if (least := min((max(node.put_in) - node.earlier for node in bets), default=1)) < 1 - 1e-9:
        warn(f"The tree has a bet of {least:.2g} bb, and a real one is at least a big blind.")


def can_be_split(game: Spot | Setup) -> bool:
    return not game.locks and not game.loose_locks and not game.tree.betting.rake.share


def refuse_rake_and_locks(game: Spot | Setup) -> None:
    if not can_be_split(game):
        raise InputError(
            "The parts of EV take no `rake`, and no `lock`, `only` or `always`. Those may just "
            "shape the flop's solve, for `after`.",
            arguments=("rake", "lock", *LOOSE_KINDS, "after"),
        )
