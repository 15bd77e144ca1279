"""A table's bytes to text. A spreadsheet's plain "CSV" is in its system's own encoding."""

from __future__ import annotations

import codecs
import re

from boardwright.diagnostics import Report, RulesError, Source, error, suggest
from boardwright.files.nodes import Scalar
from boardwright.files.text import decode, source_of, span_of

# Python's codec for each name. Windows adds characters to the two Asian standards.
_COMMON = {"windows-1252": "cp1252", "shift-jis": "cp932", "gbk": "gb18030"}
_RARER = {"windows-1250": "cp1250", "windows-1251": "cp1251", "big5": "cp950", "euc-kr": "cp949"}
_NAMES = _COMMON | _RARER
_SUPERSETS = {"shift_jis": "cp932", "gbk": "gb18030", "gb2312": "gb18030", "euc_kr": "cp949"}
_ENOUGH_BYTES = 24  # outside ASCII; with fewer, a guess among many encodings is a toss-up
# Any bytes can be read as Western, but no Western word looks like these.
_NOT_WESTERN = re.compile(r"[À-ÖØ-öø-ÿ]{4}|[ƒˆ‰‹][A-Za-z]?[^\0-\x7f›]")
_SAMPLE_BYTES = 20_000


def decode_table(data: bytes | str, name: str, named: Scalar | None, report: Report) -> Source:
    """A file that is Unicode is read as such, so saving it again never outdates `named`."""
    codec = _codec(named) if named else None
    try:
        return decode(data, name)
    except RulesError as problem:
        refusal = problem
    if isinstance(data, str) or _is_unicode(data):
        raise refusal
    if named and codec:
        return _decode_as(data, name, codec, named)
    if refusal.diagnostics[0].code != "encoding" or _is_mostly_utf8(data):
        raise refusal
    if not (guess := _guess(data)):
        raise refusal
    source = source_of(data.decode(_NAMES[guess]), name)
    sample = re.search(r"\w{0,12}[^\0-\x7f][^,;\t\n\"]{0,12}", source.text)
    assert sample
    message = f"this file is not in UTF-8, and is read as {guess}, which gives `{sample[0]}`"
    hint = (
        f"to confirm or correct that, write `rows: {{file: …, encoding: {guess}}}`, "
        'or save it as "CSV UTF-8"'
    )
    report.remark("encoding", message, span_of(source, sample.start()), hint)
    return source


def guessed_encoding(data: bytes) -> str | None:
    """The name of the encoding that a table is read in, unless that is Unicode."""
    try:
        data.decode()
    except UnicodeDecodeError:
        return None if _is_unicode(data) else _guess(data)
    return None


def _is_unicode(data: bytes) -> bool:
    marks = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE
    return data.startswith(marks) or b"\0" in data


def _is_mostly_utf8(data: bytes) -> bool:
    """Rows pasted together from two encodings have no one right reading."""
    whole = broken = 0
    for line in data[: 50 * _SAMPLE_BYTES].splitlines():
        text = line.decode(errors="replace")
        if "\ufffd" in text:
            broken += 1
        else:  # two bytes of Chinese are now and then valid UTF-8, but seldom for these letters
            whole += bool(re.search("[\xc0-\xff\u2000-\ud7ff]", text))
    return whole >= max(1, broken)


def _codec(named: Scalar) -> str:
    text = named.text.strip().lower()
    try:
        found = codecs.lookup(_NAMES.get(text, text)).name
        # Python also has codecs that are not encodings, such as `zlib` and `unicode_escape`.
        if "escape" not in found and found not in ("idna", "punycode") and "a,\n".encode(found):
            return _SUPERSETS.get(found, found)
    except (LookupError, ValueError):
        pass
    hint = suggest(text, ["utf-8", *_NAMES])
    raise error("encoding", f"no encoding is called `{named.text}`", named.span, hint)


def _decode_as(data: bytes, name: str, codec: str, named: Scalar) -> Source:
    try:
        return source_of(data.decode(codec), name)
    except UnicodeError:
        guess = _guess(data)
        hint = f"it looks like `{guess}`" if guess else 'save it as "CSV UTF-8"'
        raise error("encoding", f"`{name}` is not in {named.text}", named.span, hint) from None


def _guess(data: bytes) -> str | None:
    import chardet

    # Headings and numbers are the same in every encoding, and would only dilute the evidence.
    cells = (cell for cell in re.split(rb'[,;\t\r\n"]', data) if not cell.isascii())
    sample = b" ".join(dict.fromkeys(cells))[:_SAMPLE_BYTES] + b" "
    fitting = {codec: name for name, codec in _NAMES.items() if _fits(data, codec)}
    if len(fitting) > 1 and _NOT_WESTERN.search(sample.decode("cp1252", "replace")):
        fitting.pop("cp1252", None)
    if sum(byte > 127 for byte in sample) < _ENOUGH_BYTES:
        fitting = {codec: name for codec, name in fitting.items() if name in _COMMON} or fitting
    if len(fitting) < 2:
        return next(iter(fitting.values()), None)
    first = next(iter(fitting))
    guess = chardet.detect(sample, include_encodings=list(fitting), no_match_encoding=first)
    found = guess["encoding"] or first
    found = codecs.lookup(found).name
    found = _SUPERSETS.get(found, {"big5": "cp950", "big5hkscs": "cp950"}.get(found, found))
    return fitting.get(found) or fitting[first]


def _fits(data: bytes, codec: str) -> bool:
    try:
        return not re.search("[\x80-\x9f\ue000-\uf8ff]", data.decode(codec))
    except UnicodeDecodeError:
        return False
