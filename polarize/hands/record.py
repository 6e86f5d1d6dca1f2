"""What a history says of a hand, as events in the site's own chips. Every reader fills one in."""

import math
from collections.abc import Mapping
from enum import Enum

from polarize.betting.line import Move
from polarize.core.cards import Cards
from polarize.core.errors import InputError
from polarize.hands.hand import Occasion


class BareAmount(Enum):
    """An action that is written just as an amount. The rules say if it calls or raises."""

    ADDED = "added"
    TOTAL = "total"  # on this street


class Post(Enum):
    """Chips that go in before the deal."""

    DEAD = "dead"  # an ante, or a missed blind that does not count toward a call
    SMALL = "small"
    BIG = "big"
    LIVE = "live"  # a newcomer's blind, or what a straddle adds
    LIVE_AND_DEAD = "both"  # a big blind, and a dead rest
    TOTAL = "total"  # all that is then live, as of a straddle


# A player, a move, and what a call adds or a bet goes to. A call of None is a check or a call.
Written = tuple[str, Move | BareAmount, float | None]


class Record:
    """Players go by their names. A reader sets what its layout states, and leaves the rest."""

    big_blind = 0.0  # or else it is the first that is posted
    button: int | None = None  # a seat's number; or else it is the seat before the blinds
    unposted_blinds: tuple[float, float] | None = None  # where the layout lists none
    hero: str | None = None  # where cards are dealt face up to others too
    total: float | None = None  # the pot, with its rake
    rake: float | None = None
    finishing: list[float] | None = None  # the stacks, in the order of the seats
    cap = math.inf  # on what a player can lose in the hand
    capper: str | None = None  # whose bets, each written as the chips added, came to the cap
    bounties: Mapping[str, float] = {}  # on each head, in the prizes' money
    unowned: Cards = ()  # dealt to whoever saved the history, where it does not say who that is
    gift = 0.0  # from the site
    is_a_bomb_pot = False  # in which the posts are all the betting before the flop
    is_run_twice = False
    trims_antes = True
    wins_hold_the_uncalled_bet = False
    may_lack_winnings = False  # which the rules then work out, if the cards are known
    short_blind_is_the_price = False  # whether a call matches just what was posted
    all_are_dealt_in = False  # or else a seat that neither posts nor acts is left out

    def __init__(self, hand_id: str, occasion: Occasion) -> None:
        self.hand_id, self.occasion = hand_id, occasion
        self.seats: dict[str, tuple[int, float]] = {}  # each one's number and stack
        self.posts: list[tuple[str, Post, float]] = []
        self.street: list[Written] = []
        self.streets = [self.street]
        self.board: Cards = ()
        self.dealt: dict[str, Cards] = {}
        self.shown: dict[str, Cards] = {}
        self.won: dict[str, float] = {}
        self.cashed_out: dict[str, float] = {}  # what the site paid, in place of any of the pot
        self.side_payments: dict[str, float] = {}  # beside the pot
        self.mucked: list[str] = []  # in turn, and so gave up the pot

    def seat(self, name: str, number: int, stack: float) -> None:
        if name in self.seats:
            raise InputError("Two of its players have one name.")
        self.seats[name] = number, stack

    def post(self, name: str, kind: Post, chips: float) -> None:
        self.posts.append((name, kind, chips))

    def act(self, name: str, move: Move | BareAmount, chips: float | None = 0.0) -> None:
        self.street.append((name, move, chips))

    def deal(self, cards: Cards) -> None:
        """Start the next street. Of a board that is run twice, the first counts."""
        if len(self.board) < 5:
            self.board += cards
            self.street = []
            self.streets.append(self.street)
        else:
            self.run_twice()

    def run_twice(self) -> None:
        self.is_run_twice = True

    def hole(self, name: str, cards: Cards) -> None:
        if cards:
            self.dealt[name] = self.dealt.get(name, ()) + cards

    def show(self, name: str, cards: Cards) -> None:
        """Note a player's cards.

        A player may show just one card, or a card may be hidden. That makes no hand.
        """
        if len(cards) > 1:
            self.shown[name] = cards

    def win(self, name: str, chips: float) -> None:
        self.won[name] = self.won.get(name, 0.0) + chips

    def cash_out(self, name: str, chips: float) -> None:
        self.cashed_out[name] = self.cashed_out.get(name, 0.0) + chips

    def receive(self, name: str, chips: float) -> None:
        """Be paid beside the pot, as a bounty or by an insurance."""
        self.side_payments[name] = self.side_payments.get(name, 0.0) + chips

    def pay(self, name: str, chips: float) -> None:
        self.receive(name, -chips)

    def add_to_the_pot(self, chips: float) -> None:
        self.gift += chips
