"""What files come wrapped in: folders, zips, e-mails and Word files."""

import io
import os
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from polarize.core.errors import InputError, printable
from polarize.core.limits import MAX_BYTES, MAX_UNPACKED
from polarize.files import paths
from polarize.files.report_folder import files_of_report
from polarize.files.workbook import ZIP

MOST_WRAPPINGS = 4


class Piece(NamedTuple):
    """One file that a student sent, once it is out of any zip or e-mail."""

    name: str
    data: bytes | InputError  # or why there is none
    sender: str | None = None  # as its wrapping says


_LITTER = re.compile(r"\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|~\$.*|\.~lock\..*|__MACOSX|\.git")
_MAIL = re.compile(rb"\A(?:[\w-]+: ?.*\n(?:[ \t].*\n)*)*?(?:MIME-Version|Content-Type): ", re.I)


def is_litter(name: str) -> bool:
    """Whether a system or a program, and no student, left this file."""
    return _LITTER.fullmatch(name) is not None


def unwrapped(name: str, data: bytes, sender: str | None = None, depth: int = 0) -> Iterator[Piece]:
    inside: Iterator[Piece] | None = None
    try:
        if data.startswith((ZIP, b"PK\x05\x06")):
            archive = zipfile.ZipFile(io.BytesIO(data))
            if "word/document.xml" in archive.namelist():
                data = _plain(_member(archive, archive.getinfo("word/document.xml")).decode())
            elif not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                inside = _members(name, archive)
        elif _MAIL.match(data[:50_000]):
            inside = _mail(name, data)
        if inside is None:
            moodle = re.search(r"([^/\\]+)_\d+_assignsubmission", name)
            yield Piece(name, data, sender or (moodle[1] if moodle else None))
        elif depth == MOST_WRAPPINGS:
            raise InputError("It is wrapped too many times. Unpack it first.")
        for piece in inside or ():
            if isinstance(piece.data, bytes):
                yield from unwrapped(piece.name, piece.data, piece.sender or sender, depth + 1)
            else:
                yield piece
    except InputError as error:
        yield Piece(name, InputError(error.reason, file=name))
    except MemoryError:
        raise
    except Exception:  # zipfile and email each have many errors of their own
        yield Piece(name, InputError("It is damaged, and cannot be unpacked.", file=name))


def _members(name: str, archive: zipfile.ZipFile) -> Iterator[Piece]:
    if sum(member.file_size for member in archive.filelist) > MAX_UNPACKED:
        raise InputError("Unpacked, this zip is over the limit of 4 GiB.")
    files = (member for member in archive.filelist if not member.is_dir())
    kept = [m for m in files if not any(map(is_litter, PurePosixPath(m.filename).parts))]
    if not kept:
        raise InputError("This zip is empty.")
    for member in sorted(kept, key=lambda member: member.filename):
        inner = f"{name}/{printable(member.filename)}"
        try:
            yield Piece(inner, _member(archive, member))
        except InputError as error:
            yield Piece(inner, InputError(error.reason, file=inner))


def _member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > MAX_BYTES:
        raise InputError("It is over the limit of 16 MiB.")
    try:
        return archive.read(member)
    except Exception:  # each way of compressing has errors of its own
        raise InputError("It is damaged or has a password, and cannot be unpacked.") from None


def _mail(name: str, data: bytes) -> Iterator[Piece]:
    """Yield the attachments, and the message itself unless it only covers them."""
    import email.policy

    message = email.message_from_bytes(data, policy=email.policy.default)
    sender = str(message["from"] or "") or None
    attached = [
        part for part in message.iter_attachments() if part.get_content_maintype() != "image"
    ]
    for part in attached:
        content = part.get_payload(decode=True)
        if isinstance(content, bytes):
            yield Piece(f"{name}/{printable(part.get_filename() or 'attachment')}", content, sender)
    body = message.get_body(("plain", "html"))
    text = "" if body is None else body.get_content()
    words = (
        _plain(text) if body is not None and body.get_content_subtype() == "html" else text.encode()
    )
    if not attached or re.search(rb"(?im)^\W*open\w*\W*[:=]", words):
        yield Piece(name, words, sender)


def _plain(markup: str) -> bytes:
    """Return the text of HTML or of a Word file: a line for each paragraph or row of a table."""
    from bs4 import BeautifulSoup  # slow to import, and few papers need it

    with warnings.catch_warnings(action="ignore"):  # that Word's XML is not HTML
        soup = BeautifulSoup(markup, "html.parser")
    for struck_out in soup.find_all(["w:strike", "w:dstrike", "w:deltext"]):
        if struck_out.get("w:val") not in ("0", "false") and (run := struck_out.find_parent("w:r")):
            run.extract()
    for tag in soup.find_all(["w:p", "w:tr", "w:br", "w:tab", "p", "div", "tr", "li", "br"]):
        ends_a_cell = tag.parent and tag.parent.name == "w:tc" and not tag.find_next_sibling("w:p")
        tag.append("\t" if tag.name == "w:tab" or ends_a_cell else "\n")
    return soup.get_text().encode()


def files_under(path: Path) -> list[Path]:
    """Return a file, or all in a folder at any depth but a report's own and a system's litter."""
    return list(_walk(path, set()))


def pieces_of(path: Path) -> Iterator[Piece]:
    name = printable(str(path))
    try:
        if os.path.isdir(path):  # noqa: PTH112
            raise InputError("This folder cannot be opened.", file=name)
        yield from unwrapped(name, paths.read(path).data)
    except InputError as error:
        yield Piece(name, error)


def _walk(path: Path, skipped: set[Path]) -> Iterator[Path]:
    try:
        inside = sorted(path.iterdir())
    except (OSError, ValueError):
        yield path
        return
    skipped |= {path.resolve(), *files_of_report(path)}  # a link may lead back here
    for entry in inside:
        is_special = entry.exists() and not (entry.is_file() or entry.is_dir())  # a pipe would wait
        if not (is_litter(entry.name) or is_special or Path(os.path.realpath(entry)) in skipped):
            yield from _walk(entry, skipped)
