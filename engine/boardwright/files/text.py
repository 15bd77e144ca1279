"""Bytes to text, as editors and spreadsheets save it, and the characters that mislead."""

from __future__ import annotations

import codecs
import os
import re
import unicodedata
from pathlib import Path

from boardwright import limits
from boardwright.diagnostics import RulesError, Source, Span, error, suggest
from boardwright.files import watched
from boardwright.files.nodes import Scalar

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u2060\ufeff"
_PLAIN = dict(zip("、。‘’“”–—−×≤≥≠", [*",.''\"\"---*", "<=", ">=", "!="], strict=True))
ODD_SPACES = "\u00a0\u2000-\u200a\u202f\u3000"
_LOOKALIKE = re.compile(f"[\uff01-\uff5e…{ODD_SPACES}{_INVISIBLE}{''.join(_PLAIN)}]")


def display_name(path: Path) -> str:
    """The path from the working folder if the file is under it, since that is shortest."""
    whole = Path(os.path.abspath(path))
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)


def read_bytes(
    path: Path, named_at: Span | None = None, most: int = limits.FILE_BYTES, any_size: bool = False
) -> bytes:
    name = display_name(path)
    watched.note(path)
    try:
        if not path.is_file():
            siblings = sorted(os.listdir(path.parent)) if path.parent.is_dir() else []
            hint = suggest(path.name, (s for s in siblings if s.endswith(path.suffix or ".yaml")))
            problem = "is not a file" if path.exists() else "does not exist"
            raise error("missing-file", f"`{name}` {problem}", named_at, hint or "check the path")
        with path.open("rb") as file:
            data = file.read(-1 if any_size else most + 1)
    except (OSError, ValueError) as problem:
        message = f"`{name}` cannot be read: {getattr(problem, 'strerror', problem)}"
        raise error("missing-file", message, named_at, "check the path") from None
    if not any_size:
        refuse_oversized(len(data), most, path, named_at)
    return data


def refuse_oversized(size: int, most: int, path: Path, named_at: Span | None) -> None:
    if size > most:
        name = display_name(path)
        message = f"`{name}` is over the file size limit of {most:,} bytes"
        raise error("limit", message, named_at or start_of(name), "split the file")


def start_of(name: str) -> Span:
    return Span(Source(name, ""), 1, 1)


def read_source(path: Path, named_at: Span | None = None) -> Source:
    return decode(read_bytes(path, named_at), display_name(path))


def decode(data: bytes | str, name: str) -> Source:
    if isinstance(data, str):
        return source_of(data.removeprefix("\ufeff"), name)
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif data[:2].count(0) == 1:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return source_of(data.decode(encoding), name)
    except UnicodeDecodeError:
        source = Source(name, _unix_lines(data.decode(encoding, "replace")))
        span = span_of(source, max(0, source.text.find("\ufffd")))
        hint = 'save it as UTF-8 (in a spreadsheet, as "CSV UTF-8")'
        raise error("encoding", "this file is not in UTF-8 or UTF-16", span, hint) from None


def source_of(text: str, name: str) -> Source:
    """Letters are composed, since a Mac may save `é` or `ガ` as two characters."""
    source = Source(name, unicodedata.normalize("NFC", _unix_lines(text)))
    if match := _CONTROL.search(source.text):
        message = f"the file holds the invisible control character U+{ord(match[0]):04X}"
        hint = "delete it. If this is not a text file, save it as UTF-8 text"
        raise error("odd-character", message, span_of(source, match.start()), hint)
    return source


def is_plain(text: str) -> bool:
    """Whether reading it from a file would neither change nor refuse it."""
    return unicodedata.is_normalized("NFC", text) and not _CONTROL.search(text)


def _unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def span_of(source: Source, offset: int) -> Span:
    line = source.text.count("\n", 0, offset) + 1
    return Span(source, line, offset - source.text.rfind("\n", 0, offset))


def find_lookalike(text: str) -> int | None:
    """The offset of the first character that only looks like plain punctuation or a digit."""
    match = _LOOKALIKE.search(text)
    return match.start() if match else None


def refuse_lookalikes(scalar: Scalar) -> None:
    if (at := find_lookalike(scalar.text)) is not None:
        raise odd_character(scalar.text[at], scalar.span_at(at))


def plain_form(char: str) -> str:
    return "" if char in _INVISIBLE else _PLAIN.get(char) or unicodedata.normalize("NFKC", char)


def odd_character(char: str, span: Span) -> RulesError:
    plain = plain_form(char)
    name = "tab" if char == "\t" else unicodedata.name(char, "character").lower()
    hint = "use plain spaces" if plain.isspace() else f"type `{plain}` instead"
    message = f"this {name} (U+{ord(char):04X}) cannot stand here"
    return error("odd-character", message, span, hint if plain else "it is invisible: delete it")
