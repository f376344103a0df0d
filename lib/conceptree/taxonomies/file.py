"""A taxonomy's file as bytes or text, and the same file with some of its text replaced."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from conceptree.errors import InputError
from conceptree.io.decode import InputFile

#: How workbooks and Parquet files start.
BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1")
#: The start and end of a stretch of text, and what takes its place.
Splice = tuple[int, int, str]
_MARK = "\ufeff"


class TaxonomyFile(InputFile):
    """A file that can be written again, in its own encoding and with its own line ends."""

    @cached_property
    def encoding(self) -> str:
        """The one that the user names, that an XML file declares, or that is detected."""
        declared = re.match(rb"""<\?xml[^>]*encoding *= *["'](?!(?i:utf))([\w-]+)""", self.head)
        if declared and not self.stated_encoding:
            self.stated_encoding = declared[1].decode()
        return super().encoding

    @cached_property
    def raw(self) -> str:
        """Its text, with its own line ends."""
        return self.data.decode(self.encoding).removeprefix(_MARK)

    def encoded(self, text: str) -> bytes:
        """Another text, in this file's encoding and with its byte-order mark."""
        mark = _MARK * self.data.decode(self.encoding).startswith(_MARK)
        try:
            return (mark + text).encode(self.encoding)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            problem = f'{self.name}: its encoding, {self.encoding}, has no "{letter}"'
            raise InputError(f"{problem}. Save it as UTF-8 first.") from None

    def with_lines(self, edits: Mapping[int, Sequence[str]], added: Sequence[str] = ()) -> bytes:
        """The file with other lines in place of some, counted from 1, and more at its end."""
        lines = re.findall(r"([^\r\n]*)(\r{0,2}\n|\r|\Z)", self.raw)[:-1]
        usual = lines[0][1] or "\n"
        ended = [
            (new, end or usual)
            for number, (old, end) in enumerate(lines, 1)
            for new in edits.get(number, [old])
        ]
        text = "".join(line + end for line, end in [*ended, *((line, usual) for line in added)])
        return self.encoded(text if lines[-1][1] else text.removesuffix(usual))


def spliced(text: str, splices: Iterable[Splice]) -> str:
    """Replace stretches of a text that do not overlap. New lines end as the text's first does.

    >>> spliced("a b c", [(4, 5, "C"), (0, 2, ""), (5, 5, "!")])
    'b C!'
    """
    line_end = "\r\n" if re.match(r"[^\n]*\r\n", text) else "\n"
    parts, done = [], 0
    for start, end, new in sorted(splices, key=lambda splice: splice[:2]):
        parts += [text[done:start], re.sub(r"\r?\n", line_end, new)]
        done = end
    return "".join(parts) + text[done:]
