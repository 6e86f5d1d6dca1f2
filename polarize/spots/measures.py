"""What best responses found in some games, as one line of JSON for the cache."""

import json

import numpy as np

from polarize.solver.driver import Measure


def measures_bytes(*measures: Measure) -> bytes:
    records = [
        {
            "hand_best": [row.tolist() for row in one.hand_best],
            "best": list(one.best),
            "exploitability": one.exploitability,
        }
        for one in measures
    ]
    return json.dumps(records).encode()


def read_measures(stored: bytes) -> list[Measure]:
    return [
        Measure((np.array(oop), np.array(ip)), tuple(record["best"]), record["exploitability"])
        for record in json.loads(stored)
        for oop, ip in [record["hand_best"]]
    ]
