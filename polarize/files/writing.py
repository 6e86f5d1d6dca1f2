"""Write files whole or not at all."""

import errno
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from polarize.core import job
from polarize.core.drafts import draft_in
from polarize.core.errors import InputError, quote
from polarize.files.paths import is_among, is_file

# These are the machine's failures, which another name would not mend.
_FAILURES = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.ENOMEM)


def write_files(
    folder: Path, contents: Mapping[str, bytes], moves: Mapping[str, str | None] | None = None
) -> None:
    """Write every file beside its place, and then swap them all in, or else change nothing.

    `moves` gives old files a new name first, or with None removes them.
    """
    leaving = dict.fromkeys(contents) | dict(moves or {})
    with ExitStack() as cleaning, ExitStack() as undoing:
        drafts = {}
        for name, content in contents.items():
            with _writing(folder / name):
                drafts[name] = cleaning.enter_context(_draft_of(folder / name))
                drafts[name].write_bytes(content)
        for name, new_name in leaving.items():
            if (old := folder / name).exists() or old.is_symlink():
                with _writing(old):
                    kept = (
                        folder / new_name
                        if new_name
                        else cleaning.enter_context(draft_in(old.parent))
                    )
                    if name in drafts and not new_name:
                        shutil.copymode(old, drafts[name])
                    old.replace(kept)  # which fails, in good time, if Excel has the file open
                undoing.callback(kept.replace, old)
        for name, draft in drafts.items():
            with _writing(folder / name):
                draft.replace(folder / name)
            undoing.callback((folder / name).unlink)
        undoing.pop_all()


def write_new(path: Path, content: bytes) -> None:
    with _writing(path):
        if path.exists() or path.is_symlink():
            raise InputError(f"{quote(path)} exists already. Choose another name.")
    write_files(path.parent, {path.name: content})


def check_writable(folder: Path) -> None:
    """Fail before the work, not after it."""
    with _writing(folder):
        nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
        with draft_in(nearest) as draft:
            draft.touch()


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    if target.is_dir():
        raise InputError(f"Cannot write {quote(target)}: it is a folder.")
    if is_among(target, job.current().inputs):
        raise InputError(f"Writing would replace the input {quote(target)}. Choose another place.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with draft_in(target.parent) as draft:
        yield draft


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in _FAILURES:
            raise OSError(error.errno, error.strerror, str(path)) from None
        in_use = isinstance(error, PermissionError) and is_file(path)
        advice = (
            "If it is open in Excel or elsewhere, close it." if in_use else "Choose another place."
        )
        raise InputError(
            f"Cannot write to {quote(path)}: {error.strerror}. Nothing was changed. {advice}"
        ) from None


def write_stored(path: Path, content: bytes) -> None:
    write_files(path.parent, {path.name: content})
    job.current().inputs.add(path.resolve())  # so that no report replaces it
