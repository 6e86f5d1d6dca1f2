"""The range advantage and the nut advantage, in a hand's reason; and who gains from a card."""

import polarize


def test_a_polar_range_that_bets_large_has_the_nut_advantage():
    game = {"oop": "AA,65s", "ip": "QQ", "pot": 10, "stack": 10, "tree": "pot"}
    why = polarize.solve("Ks7d2c3h9s", **game, hand="AhAd").summary["why"]
    assert "nut advantage" in why
    assert "60% of its hands are far ahead, against 0%" in why  # six aces beside four bluffs


def test_a_range_that_is_behind_checks_for_that_reason():
    game = {"oop": "QQ", "ip": "AA,65s", "pot": 10, "stack": 10, "tree": "pot"}
    why = polarize.solve("Ks7d2c3h9s", **game, hand="QhQd").summary["why"]
    assert "The other player has the range advantage, with 60% equity" in why


def test_ev_names_the_range_of_draws_as_gaining_from_the_next_card(cli):
    said = " ".join(
        cli("ev", "Qs9s4h2d", "--oop", "JsTs,8s7s,AsKs", "--ip", "QhJh,QdJd").stdout.split()
    )
    assert "OOP gains" in said
    assert "That card splits its range further" in said
