"""Turning bytes into text, however they were saved."""

import codecs
import io
from collections.abc import Iterable, Iterator

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def _decoder(sample: bytes, legacy: str = "cp1252") -> codecs.IncrementalDecoder:
    import chardet  # not at the top, so that a learner's notebook need not wait for it

    found = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=(*_UNICODE, legacy),
        no_match_encoding=legacy,
    )
    return codecs.getincrementaldecoder(found["encoding"] or legacy)("replace")


def decode(content: bytes, legacy: str = "cp1252") -> str:
    """Text saved as UTF-8, UTF-16 or the `legacy` encoding, without DOS's end-of-file mark."""
    return _decoder(content, legacy).decode(content, final=True).rstrip("\x1a")


def with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def lines(chunks: Iterable[bytes]) -> Iterator[str]:
    """Each line of a stream, as soon as it has arrived. The first chunk tells the encoding."""
    decoder, unfinished = None, ""
    for chunk in chunks:
        decoder = decoder or io.IncrementalNewlineDecoder(_decoder(chunk), translate=True)
        *finished, unfinished = (unfinished + decoder.decode(chunk)).split("\n")
        yield from finished
    if decoder:
        yield (unfinished + decoder.decode(b"", final=True)).rstrip("\n\x1a")
