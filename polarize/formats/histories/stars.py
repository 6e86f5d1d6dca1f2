"""The text that PokerStars writes, and GGPoker after it."""

import re
from functools import lru_cache

from polarize.betting.line import Move
from polarize.core.board import parse_cards
from polarize.core.errors import InputError, quote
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
_STREET = re.compile(r"\*\*\* (?:FIRST )?(?:FLOP|TURN|RIVER) \*\*\*.*\[(.*)\]")
_AWAY = ("sitting out", "sits out", "out of hand", "leaves the table", "will be allowed", "removed")
_STRAY = re.compile(r"HOLE CARDS|: posts |: folds|Dealt to |Total pot ")
_SUMMARY = "*** SUMMARY ***"
_MOVES = {"calls": Move.CALL, "bets": Move.BET, "raises": Move.RAISE}
_FOLD, _CHECK = Move.FOLD, Move.CHECK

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
    play, _, summary = _without_chat(text).partition(_SUMMARY)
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
    found = _played(hand_id, big_blind, seats, lines)
    if absent := _absent(found):
        for player in absent:
            _need_an_excuse(seats[player][2], lines)
        seats = [seat for player, seat in enumerate(seats) if player not in absent]
        found = _played(hand_id, big_blind, seats, lines)
    if len(seats) < 2 or not any(found.blinds):
        raise InputError("Nobody posts a blind in it, as in a bomb pot.")
    if (board := _BOARD.search(summary)) and _cards(board[1]) != found.board:
        raise InputError(f"Its summary has another board, {quote(board[1])}.")
    for number, cards in _MUCKED.findall(summary) if "mucked [" in summary else ():
        found.shown |= {p: _cards(cards) for p, seat in enumerate(seats) if seat[1] == number}
    if cap := _CAP.search(header):
        found.stacks = [min(stack, _amount(cap[1])) for stack in found.stacks]
    found.total = _amount(total[1])
    return found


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


def _played(hand_id: str, big_blind: float, seats: list[re.Match[str]], lines: list[str]) -> Record:
    names = [seat[2] for seat in seats]
    player_of = {name: player for player, name in enumerate(names)}
    if len(player_of) < len(names):
        raise InputError("Two of its players have one name.")
    stacks, street = [_amount(seat[3]) for seat in seats], list[Written]()
    found = Record(
        hand_id, big_blind, names, stacks, [0] * len(names), [0] * len(names), [street], ()
    )
    for line in lines:
        name, _, said = line.rpartition(": ")  # a name may hold a colon, and an action does not
        if (player := player_of.get(name)) is not None:
            verb, _, rest = said.partition(" ")
            if verb == "folds":
                street.append((player, _FOLD, 0))
            elif verb == "checks":
                street.append((player, _CHECK, 0))
            elif move := _MOVES.get(verb):
                chips = rest.partition(" to ")[2] if verb == "raises" else rest
                street.append((player, move, _amount(chips.partition(" ")[0])))
            elif verb in ("posts", "straddle", "straddles"):
                _post(found, player, said)
            elif verb == "shows" and len(cards := _cards(rest[1:].partition("]")[0])) == 2:
                found.shown[player] = cards
        elif line[:9] == "Dealt to ":
            name, _, cards_text = line[9:].rstrip().rpartition(" [")
            if name in player_of and line[9:].rstrip() not in player_of:
                found.dealt[player_of[name]] = _cards(cards_text.removesuffix("]"))
        elif line[:3] == "***" and (cards_dealt := _STREET.match(line)):
            found.board += _cards(cards_dealt[1])
            found.streets.append(street := [])
        elif line.startswith("Cash Drop to Pot"):
            found.gift += _amount(line.split()[-1])
    return found


def _post(found: Record, player: int, said: str) -> None:
    chips = _amount(said.partition(" and ")[0].split()[-1])
    if "small & big" in said:
        live = min(chips, found.big_blind)
    elif "small blind" in said:  # one that was missed, and is posted after the big blind, is dead
        live = 0 if any(found.blinds) else chips
    elif "straddle" in said:
        live = chips = chips - found.blinds[player]
    else:
        live = chips if "big blind" in said and "ante" not in said else 0
    found.blinds[player] += live
    found.dead[player] += chips - live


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
