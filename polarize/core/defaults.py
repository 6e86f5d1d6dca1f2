"""What each argument is when it is left out, for the library and the command alike."""

from typing import NamedTuple

HERO = IP = "btn-open"
VILLAIN = OOP = "bb-call"
BINS = 10
ENGINE = "fast"
SEED = 0

POT = 5.5
STACK = 97.5
BET = 1
TREE, ACCURACY = "sound", 0.005
FORMAT_1_TREE = "standard"  # the default when spot files of format 1 were written
EV_TREE, EV_ACCURACY = "pot", 0.0005
EV_FLOP_TREE, EV_FLOP_ACCURACY = "quick", 0.001
LEAST_MEMORY = 4  # GiB; the default is half of the machine's if that is more
ITERATIONS = 10_000
DEVICE = "auto"
HERO_SEAT = "ip"
BOUNTY_PAID = 0.5  # of a head, as in a progressive knockout
RULES = 5  # lines
FLOPS = "25"  # in a solved atlas
CACHE_GIB = 2

NUTS = 0.5
STREET = "full"
ZERO_ONE_BINS = 120
BETA_A = 0.1
BETA_BINS = 50
DECK = 13

PLAYERS, TABLE_STACK = 6, 100
TABLE_ACCURACY = 0.002  # big blinds a hand
TABLE_MEMORY = 2  # GiB

ANTE = 0
RAKE = 0
REALIZATION = 1
SPOT = "sb"
MODEL = "exact"
TOLERANCE = 0.1
# For each preflop spot, the preset that sits in each of the other seats.
VILLAINS = {"sb": {"villain": "example"}, "btn": {"sb": "example", "bb": "homework"}}


class SmallBlindSizes(NamedTuple):
    """The raises and the stack in the small blind's spot, in big blinds."""

    open_to: float = 3
    threebet_to: float = 10
    fourbet_to: float = 35
    stack: float = 100


class ButtonSizes(NamedTuple):
    """The raises and the stack in the button's spot, in big blinds."""

    open_to: float = 3
    threebet_to: float = 12
    squeeze_to: float = 15
    cold_fourbet_to: float = 40
    fourbet_to: float = 30
    fourbet_bb_to: float = 40
    stack: float = 100


SB, BTN = SmallBlindSizes(), ButtonSizes()

LEAK_MINUTES = 5
