"""The list of hands against plain Python, its losses against a review, and replays by the rules."""

from pathlib import Path

import pytest
from made_hands import preflop_hands
from played import written

import polarize
from polarize.hands.inputs.finding import read_sought
from polarize.hands.inputs.histories import Histories
from polarize.hands.inputs.importing import selected
from polarize.hands.inputs.marking import read_marking
from polarize.hands.marks.losses import Losses
from polarize.hands.marks.payoffs import HandPayoffs
from polarize.hands.store.listing import HandList
from polarize.hands.view.replay import replay_data


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    file = tmp_path_factory.mktemp("made") / "hands.txt"
    file.write_text(preflop_hands(polarize.solve_table(players=3, stack=30), 400, lambda *_: 1)[0])
    selection, (marker_for, given) = selected(file, {}, True).selection, read_marking({})
    payoffs = HandPayoffs(selection, given)
    return file, Losses(selection, lambda game: marker_for(selection, game), payoffs)


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("KK", lambda cards, board: cards.count("K") == 2),
        ("as", lambda cards, board: "As" in cards),
        ("A2s+", lambda cards, board: cards[0] == "A" and cards[1] == cards[3]),
        ("K K 2", lambda cards, board: board.count("K") > 1 and "2" in board),
        ("Monotone", lambda cards, board: len({*board[1:6:2]}) == 1),
        ("'; DROP TABLE hands; --", lambda cards, board: False),
    ],
)
def test_a_search_finds_just_its_hands(made, text, fits):
    file, losses = made
    hands = polarize.read_hands(file).hands.fillna("")
    wanted = {row.hand_id for row in hands.itertuples() if fits(row.cards, row.board)}
    found = HandList(losses.selection, read_sought(text), losses.table()).page(
        "cards", False, 0, 400
    )
    assert set(found.hand_id) == wanted
    assert wanted or "DROP" in text


def test_pages_are_in_order_and_their_losses_are_a_reviews(made):
    file, losses = made

    def listed():
        return HandList(losses.selection, read_sought(""), losses.table())

    _, quick = listed().waiting()
    list(losses.marking([], quick))
    first, second = (listed().page("lost", False, start, 10) for start in (0, 10))
    lost = [*first.lost, *second.lost]
    assert lost == sorted(lost, reverse=True)
    review = polarize.review_hands(file, hand_id=[*first.hand_id]).hands.set_index("hand_id")
    assert [*review.ev_lost[first.hand_id]] == pytest.approx(lost[:10])
    assert (lost[9] > 0, listed().waiting()[1]) == (True, [])


def test_no_scene_of_a_replay_makes_or_loses_a_chip(made, folder):
    for hand in Histories([made[0], "data/hands"]):
        *scenes, end = replay_data(hand, None)["scenes"]
        for scene in scenes:
            assert sum(scene["stacks"]) + scene["pot"] == pytest.approx(sum(hand.stacks), abs=0.03)
        assert end["stacks"] == pytest.approx(
            [*map(sum, zip(hand.stacks, hand.net, strict=True))], abs=0.01
        )


def test_a_replay_tells_of_a_side_pot_and_names_no_hand_by_one_of_two_boards(folder):
    boards = {"FIRST": "Ks 7s 2h 9d 4c", "SECOND": "Qh 8c 3d 3s 5h"}
    play = ["Button: raises $49 to $50", "Small: calls $9.50", "Big: calls $49"]
    for run, cards in boards.items():
        streets = {"FLOP": cards[:8], "TURN": cards[9:11], "RIVER": cards[12:]}
        play += [f"*** {run} {street} *** [{dealt}]" for street, dealt in streets.items()]
    play += ["Big: shows [Kh Kd]", "Button: shows [Qs Qd]"]
    play += [f"{name} collected $55 from pot" for name in ("Big", "Button")]
    Path("twice.txt").write_text(written("; ".join(play), 110, (10, 50, 50)))
    (hand,) = Histories("twice.txt")
    assert replay_data(hand, None)["scenes"][-1]["said"] == (
        "BB wins 55; BTN wins 55; the main pot is 30, with 80 on the side; "
        "it was run twice, and this is the first board"
    )
