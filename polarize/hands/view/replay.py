"""A played hand as the scenes of a table, from the first post to the showdown."""

import math
from collections.abc import Iterator

from polarize.betting.line import Move
from polarize.core.cards import COMBO_OF, STREETS, cards_text
from polarize.hands.hand import Act, Hand, Played
from polarize.hands.seating import seats_of
from polarize.hands.winnings import SLACK
from polarize.reports.packing import Data
from polarize.reports.words import amount, seat_label
from polarize.strength.kinds import hand_in_words


def replay_data(hand: Hand, hero: int | None) -> Data:
    """Return what the browser draws. The `hero` sits in front, and their cards are face up."""
    table, known = _Table(hand, hero), hand.shown | hand.dealt
    seats = [
        {
            "name": name,
            "seat": table.seats[player],
            "cards": cards_text(known.get(player, ())),
            "bounty": hand.bounties[player] if hand.bounties else None,
        }
        for player, name in enumerate(hand.names)
    ]
    return {"kind": "replay", "hero": hero, "seats": seats, "scenes": [*table.scenes()]}


def occasion_in_words(hand: Hand) -> str:
    site, time, game, currency, *_ = hand.occasion
    money = {Played.CASH: f" {currency}" if currency else "", Played.PLAY: " in play money"}
    stakes = f"a big blind of {amount(hand.big_blind)}{money.get(game, ' in a tournament')}"
    return ", ".join(filter(None, [site, time and time[:16], stakes]))


class _Table:
    """The chips and cards on the table, which change as the scenes are told."""

    def __init__(self, hand: Hand, hero: int | None) -> None:
        self.seats = [*map(seat_label, seats_of(hand.positions))]
        self._hand, self._hero, self._street = hand, hero, "preflop"
        self._stacks, self._bets = [*hand.stacks], [0.0] * len(hand.stacks)
        self._pot, self._folded, self._last = hand.end.stakes.dead, list[int](), dict[int, str]()
        self._face_up = set() if hero is None else {hero}

    def scenes(self) -> Iterator[Data]:
        hand = self._hand
        yield from self._posts()
        for street, acts, pot in zip(STREETS, hand.streets, hand.pots, strict=False):
            self._street = street
            if cards := hand.board[: STREETS[street]]:
                self._last.clear()
                if self._is_all_in():
                    self._face_up |= {*hand.end.live}
                yield self._scene(None, "", dealt=cards_text(cards[-1:] if cards[3:] else cards))
            yield from map(self._action, acts)
            self._gather(pot)
        yield self._result()

    def _is_all_in(self) -> bool:
        stacks = [stack for player, stack in enumerate(self._stacks) if player not in self._folded]
        return sum(stack > SLACK for stack in stacks) < 2

    def _posts(self) -> Iterator[Data]:
        hand = self._hand
        if any(hand.antes):
            self._stacks = [
                stack - ante for stack, ante in zip(hand.stacks, hand.antes, strict=True)
            ]
            self._pot += sum(hand.antes)
            yield self._scene(None, f"antes of {amount(sum(hand.antes))}")
        in_turn = range(len(self.seats)) if len(self.seats) > 2 else (1, 0)
        for player in filter(hand.posted.__getitem__, in_turn):
            self._bet(player, min(hand.posted[player], self._stacks[player]))
            is_a_straddle = hand.posted[player] > 1 + SLACK and hand.streets[0]
            verb = "straddles to" if is_a_straddle else "posts"
            yield self._scene(player, f"{verb} {amount(self._bets[player])}")

    def _action(self, act: Act) -> Data:
        player, move, total = act
        said, added = f"{move}s", total - self._bets[player]
        if move is Move.FOLD:
            self._folded.append(player)
        elif move is not Move.CHECK:
            self._bet(player, total)
            said += f" to {amount(total)}" if move is Move.RAISE else f" {amount(added)}"
            said += ", all-in" if self._stacks[player] < SLACK else ""
        return self._scene(player, said, move=move.value)

    def _bet(self, player: int, total: float) -> None:
        self._stacks[player] -= total - self._bets[player]
        self._bets[player] = total

    def _gather(self, pot: float) -> None:
        *_, called, most = sorted(self._bets)
        self._stacks[self._bets.index(most)] += most - called
        self._pot, self._bets = pot, [0.0] * len(self._bets)

    def _result(self) -> Data:
        hand, live = self._hand, self._hand.end.live
        known, said = hand.shown | hand.dealt, []
        self._street, self._face_up = "end", {*known}
        self._last.clear()
        for player in live:
            has = ""
            if player in known and live[1:] and not hand.is_run_twice:
                has = f" with {hand_in_words(hand.board, COMBO_OF[known[player]])}"
            if (won := hand.won(player)) > SLACK:
                self._last[player] = f"wins {amount(won)}"
            if has or player in self._last:
                verb = self._last.get(player, "loses" if hand.net else "shows down")
                said.append(f"{self.seats[player]} {verb}{has}")
        main, *sides = (amount(pot.amount) for pot in hand.end.pots)
        if sides:
            said.append(f"the main pot is {main}, with {' and '.join(sides)} on the side")
        if hand.is_run_twice:
            said.append("it was run twice, and this is the first board")
        if hand.net:
            self._stacks = [stack + net for stack, net in zip(hand.stacks, hand.net, strict=True)]
            rake, self._pot = (1 - hand.paid_out) * self._pot, 0.0
            said += [f"the rake is {amount(rake)}"] if rake >= 0.005 else []
        else:
            said.append("the history does not say who wins")
        return self._scene(None, "; ".join(said))

    def _scene(self, player: int | None, said: str, **more: str) -> Data:
        if player is not None:
            self._last[player] = said
        return {
            "street": self._street,
            "player": player,
            "said": said,
            "board": cards_text(self._hand.board[: STREETS.get(self._street)]),
            "pot": self._pot + sum(self._bets),
            "stacks": [None if math.isinf(one) else max(round(one, 2), 0) for one in self._stacks],
            "bets": [*self._bets],
            "last": [self._last.get(place, "") for place in range(len(self.seats))],
            "folded": [*self._folded],
            "face_up": sorted(self._face_up),
            **more,
        }
