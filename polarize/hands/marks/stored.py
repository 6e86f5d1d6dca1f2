"""One player's marks in one hand, as the JSON that a store keeps."""

import json
from collections.abc import Iterable

from polarize.hands.marks.mark import Alternative, Circumstances, Mark


def marks_text(marks: Iterable[Mark]) -> str:
    return json.dumps([_record(mark) for mark in marks])


def read_marks(text: str) -> list[Mark]:
    return [
        Mark(
            Circumstances(one["spot"], one["story"], one["street"], one["kind"]),
            tuple(Alternative(o["action"], o["frequency"], o["loss"]) for o in one["options"]),
            one["taken"],
            one["best"],
        )
        for one in json.loads(text)
    ]


def _record(mark: Mark) -> dict[str, object]:
    setting = mark.setting
    return {
        "spot": setting.spot,
        "story": setting.story,
        "street": setting.street,
        "kind": setting.kind,
        "options": [
            {"action": one.action, "frequency": one.frequency, "loss": one.loss}
            for one in mark.options
        ],
        "taken": mark.taken,
        "best": mark.best,
    }
