"""Write a file under another name first, so that its own name never holds half of it."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DRAFT = "part"  # the ending of a draft's name


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """Give a new path in the folder, and remove whatever is still there at the end."""
    draft = folder / f".polarize.{uuid.uuid4().hex}.{DRAFT}"
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def write_whole(path: Path, content: bytes) -> None:
    with draft_in(path.parent) as draft:
        draft.write_bytes(content)
        draft.replace(path)
