"""Write files whole or not at all."""

import uuid
from collections.abc import Mapping
from pathlib import Path

from polarize.core import job
from polarize.core.errors import InputError, quote
from polarize.storage.paths import is_file


def write_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write every file beside its place first, and move them all in only when all are whole."""
    drafts: dict[Path, Path] = {}
    try:
        for name, content in contents.items():
            target = folder / name
            if target.is_dir():
                raise InputError(f"Cannot write {quote(target)}: it is a folder.")
            if target.resolve() in job.current().inputs:
                raise InputError(
                    f"Writing would replace the input {quote(target)}. Choose another folder."
                )
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = _draft_in(target.parent)
            drafts[target].write_bytes(content)
        for target, draft in drafts.items():
            draft.replace(target)
    except OSError as error:
        raise cannot_write(folder, error) from None
    finally:
        for draft in filter(is_file, drafts.values()):
            draft.unlink()


def check_writable(folder: Path) -> None:
    """Fail before the work, not after it."""
    try:
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        (draft := _draft_in(nearest)).touch()
        draft.unlink()
    except OSError as error:
        raise cannot_write(folder, error) from None


def _draft_in(folder: Path) -> Path:
    return folder / f".{uuid.uuid4().hex}.part"


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write to {quote(path)}: {error.strerror}. Choose another place.")
