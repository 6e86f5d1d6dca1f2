"""The text that PokerStars writes, and GGPoker after it."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache

from polarize.betting.line import Move
from polarize.core.board import parse_cards
from polarize.core.cards import Cards
from polarize.core.errors import InputError, quote
from polarize.histories.hand import ANONYMOUS_SITE
from polarize.histories.replay import Record, Written

# Files get joined with no line end between them, so a hand may start anywhere but in a chat line.
START = re.compile(
    r"""Poker(?:Stars[\w .]{0,24}? (?:Hand|Game)|(?<![A-Za-z]Poker) Hand) #(\w+):(?!.*"\s*$)""",
    re.M,
)

_NUMBER = r"\d+(?:,\d{3})*(?:\.\d+)?"
_CURRENCY = r"[^\d\s,()/-]{0,4}"
_AMOUNT = re.compile(rf"{_CURRENCY}({_NUMBER}){_CURRENCY}")
_STAKES = re.compile(
    rf"(?:\(|, ){_CURRENCY}{_NUMBER}{_CURRENCY}/{_CURRENCY}({_NUMBER})(?!,\d)(?!/\d\d )"
)
_SPACED_CURRENCY = re.compile(r"\(([^\d\s(),]{1,4}) \d[\d.,]*/\1|\d ([^\d\s(),]{1,4})/\d[\d.,]* \2")
_INDENT = re.compile(r".*\n+([ \t>]+)Table ")
_CAP = re.compile(r"- (\S+) Cap ")
_HOLDEM = re.compile(
    r"(?i)(?<!6\+ )(?<!split )(?<!swap )(?<!showtime )(hold.?em no limit|no limit hold.?em)"
)
_GAME = re.compile(r"(?i)(?:\S+ )?(?:omaha|hold.?em|stud|razz|draw|badugi|short ?deck|plo)[^(]*")
_BUTTON = re.compile(r"Seat #(\d{1,2}) is the button")
_SEAT = re.compile(r"Seat (\d{1,2}): (.+) \((\S*\d\S*)(?: in chips)?(?:, [^()]*)?\)(.*)")
_TOTAL = re.compile(r"\nTotal pot (\S+)")
_BOARD = re.compile(r"\n(?:FIRST )?Board \[(.*)\]")
_MUCKED = re.compile(r"\nSeat (\d{1,2}): .* mucked \[(.*?)\]")
_TWO_CARDS = re.compile(r"(?i) *(?:(?:10|[2-9tjqka])[cdhs][ ,]*){2}")
_STREET = re.compile(r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\*.*\[(.*)\]")
_AWAY = ("sitting out", "sits out", "out of hand", "leaves the table", "will be allowed", "removed")
_STRAY = re.compile(r"HOLE CARDS|: posts |: folds|Dealt to |Total pot ")
_SUMMARY = "*** SUMMARY ***"
_MOVES = {f"{move}s": move for move in Move}
_AND_MUCK = re.compile(r"(Bet|Call|Raise)s? & Muck")

_cards = lru_cache(maxsize=4096)(parse_cards)


def hand_id(text: str, file: str) -> str | None:
    found = START.match(text)
    return found[1] if found else None


def has_a_stray_hand(text: str) -> bool:
    """Whether some play lies outside any hand."""
    text = _without_chat(text)
    after = text.find("\n", text.find("Total pot ")) if START.match(text) else 0
    return after >= 0 and _STRAY.search(text, after) is not None


def record(text: str, hand_id: str) -> Record:
    play, _, summary = _plain(text).partition(_SUMMARY)
    header, *lines = play.split("\n")
    big_blind = _big_blind(header)
    if "Hand cancelled" in play:
        raise InputError("It was cancelled.")
    if not (total := _TOTAL.search(summary)):
        raise InputError('It is cut short, before its "Total pot".')
    if not (button := _BUTTON.search(play)):
        raise InputError("It does not say where the button is.")
    seats = [seat for line in lines if line[:5] == "Seat " and (seat := _SEAT.match(line))]
    seats.sort(key=lambda seat: (int(seat[1]) <= int(button[1]), int(seat[1])))
    found, posts = _played(hand_id, big_blind, seats, lines)
    if absent := _absent(found):
        for player in absent:
            _need_an_excuse(seats[player][2], lines)
        seats = [seat for player, seat in enumerate(seats) if player not in absent]
        found, posts = _played(hand_id, big_blind, seats, lines)
    if len(seats) < 2 or not any(found.blinds):
        raise InputError("Nobody posts a blind in it, as in a bomb pot.")
    found.site = "PokerStars" if header.startswith("PokerStars") else ANONYMOUS_SITE
    found.has_a_small_blind = _has_a_small_blind(found, posts)
    if (board := _BOARD.search(summary)) and _cards(board[1]) != found.board:
        raise InputError(f"Its summary has another board, {quote(board[1])}.")
    for number, cards in _MUCKED.findall(summary) if "mucked [" in summary else ():
        if hole := _hole(cards):
            found.shown |= {player: hole for player, seat in enumerate(seats) if seat[1] == number}
    if cap := _CAP.search(header):
        found.stacks = [min(stack, _amount(cap[1])) for stack in found.stacks]
    found.total = _amount(total[1])
    return found


def _plain(text: str) -> str:
    """Take off chat, an archive's indent, and a currency that stands apart from its amounts."""
    if indent := _INDENT.match(text):
        text = text.replace(f"\n{indent[1]}", "\n")
    if currency := _SPACED_CURRENCY.search(text, 0, text.find("\n")):
        word = re.escape(currency[1] or currency[2])
        text = re.sub(
            rf"(?<=[ (/]){word} ?(?=\d)" if currency[1] else rf"(?<=\d) ?{word}", "", text
        )
    return _without_chat(text)


def _without_chat(text: str) -> str:
    return re.sub(r'(?m)^.{1,80} said, ".*', "", text) if ' said, "' in text else text


def _big_blind(header: str) -> float:
    if not _HOLDEM.search(header):
        game = _GAME.search(header.partition(":")[2])
        named = f" but {quote(game[0].partition(' - ')[0].strip())}" if game else ""
        raise InputError(f"It is not no-limit hold'em{named}.")
    stakes = _STAKES.findall(header)  # a tournament's name comes first, and may look like some
    if not stakes or not _amount(stakes[-1]):
        raise InputError(f"Its first line has no blinds: {quote(header)}.")
    return _amount(stakes[-1])


def _played(
    hand_id: str, big_blind: float, seats: list[re.Match[str]], lines: list[str]
) -> tuple[Record, dict[str, int]]:
    """Return the record, and the first player to post each of the two blinds."""
    names = [seat[2] for seat in seats]
    player_of = {name: player for player, name in enumerate(names)}
    if len(player_of) < len(names):
        raise InputError("Two of its players have one name.")
    stacks, street = [_amount(seat[3]) for seat in seats], list[Written]()
    nothing = [0.0] * len(names)
    found = Record(hand_id, big_blind, names, stacks, nothing, [*nothing], [street], ())
    posts: dict[str, int] = {}
    for line in lines:
        name, _, said = line.rpartition(": ")  # a name may hold a colon, and an action does not
        if name in player_of:
            player = player_of[name]
            if action := _action(said):
                street.append((player, *action))
            elif said.startswith(("posts ", "straddle")):
                _post(found, player, said, posts)
            elif said.startswith("shows [") and (hole := _hole(said[7:].partition("]")[0])):
                found.shown[player] = hole
        elif line[:3] == "***":
            if cards_dealt := _STREET.match(line):
                found.board += _cards(cards_dealt[1])
                found.streets.append(street := [])
        elif line[:9] == "Dealt to ":
            name, _, cards_text = line[9:].rstrip().rpartition(" [")
            if name in player_of and line[9:].rstrip() not in player_of:
                found.dealt[player_of[name]] = _cards(cards_text.removesuffix("]"))
        elif line[:16] == "Cash Drop to Pot":
            found.gift += _amount(line.split()[-1])
    return found, posts


@lru_cache(maxsize=4096)
def _action(said: str) -> tuple[Move, float] | None:
    verb, _, rest = _AND_MUCK.sub(lambda word: f"{word[1].lower()}s", said).partition(" ")
    if (move := _MOVES.get(verb)) is None:
        return None
    if move in (Move.FOLD, Move.CHECK):
        return move, 0
    chips = rest.partition("to ")[2] if move is Move.RAISE else rest
    return move, _amount(chips.partition(" ")[0])


def _hole(text: str) -> Cards | None:
    """A player may show just one card, or a card may be hidden. That makes no hand."""
    return _cards(text) if _TWO_CARDS.fullmatch(text) else None


def _post(found: Record, player: int, said: str, posts: dict[str, int]) -> None:
    chips = _amount(said.partition(" and ")[0].split()[-1])
    if "small & big" in said:
        live = min(chips, found.big_blind)
    elif "small blind" in said:  # one that was missed, and is posted after the big blind, is dead
        live = 0 if any(found.blinds) else chips
    elif "straddle" in said:
        live = chips = chips - found.blinds[player]
    else:
        live = chips if "big blind" in said and "ante" not in said else 0
    if live and said.startswith("posts small blind"):
        posts["small blind"] = player
    elif live and said.startswith("posts big blind") and "big blind" not in posts:
        posts["big blind"] = player
        due = min(found.big_blind, found.stacks[player] - found.dead[player])
        is_short = "all-in" in said and live < due  # an ante may still be to come
        if not is_short and not math.isclose(live, due):
            raise InputError(
                f"Its first line has a big blind of {found.big_blind:,.10g}, but "
                f"{quote(found.names[player])} posts {live:,.10g}."
            )
    found.blinds[player] += live
    found.dead[player] += chips - live


def _has_a_small_blind(found: Record, posts: Mapping[str, int]) -> bool:
    """Go by who posted which blind. One who is all-in on the ante posts none."""
    big = posts.get("big blind")
    if len(found.names) == 2:
        return True
    small = posts.get("small blind")
    if small is None and big == 0:
        return False
    if small in (None, 0) and (big == 1 or found.stacks[1] <= found.dead[1]):
        return True
    raise InputError("Its blinds do not follow the button.")


def _absent(found: Record) -> set[int]:
    acting = {player for player, _, _ in found.streets[0]}
    return {
        player
        for player in range(len(found.names))
        if not (player in acting or found.blinds[player] or found.dead[player])
    }


def _need_an_excuse(name: str, lines: list[str]) -> None:
    """Leaving out a player who was dealt in would move the others' positions."""
    if not any(name in line and any(words in line for words in _AWAY) for line in lines):
        raise InputError(f"{quote(name)} has a seat, but never acts.")


@lru_cache(maxsize=4096)
def _amount(word: str) -> float:
    if not (found := _AMOUNT.fullmatch(word)) or len(word) > 30:
        raise InputError(f"{quote(word)} is not an amount such as $1,250.50.")
    return float(found[1].replace(",", ""))
