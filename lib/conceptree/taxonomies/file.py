"""A taxonomy's file as bytes, text or JSON, and the same file with other lines."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from conceptree.errors import InputError
from conceptree.io.decode import decode, detect_encoding
from conceptree.io.records import parse_json

#: How workbooks and Parquet files start.
BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1")


@dataclass
class TaxonomyFile:
    """A file's bytes and text."""

    name: str
    data: bytes
    stated_encoding: str | None = None

    @cached_property
    def encoding(self) -> str:
        if self.stated_encoding:
            return self.stated_encoding
        found = detect_encoding(self.data, self.name)
        # Plain ASCII fits any code page, and a label that is added may need more.
        return "utf-8" if self.data.isascii() and not found.startswith("utf") else found

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.name, self.encoding)

    @cached_property
    def json(self) -> Any:
        """Its JSON, or a list of those of JSON Lines, with numbers as numbers."""
        count = len(parse_json(self.text, self.name))  # Refuses what is invalid or too deep.
        listed = "[" + re.sub(r"(?<=[}\]])\s*\n\s*(?=[{\[])", ",", self.text) + "]"
        return json.loads(self.text if count == 1 else listed, strict=False)

    def with_lines(self, edits: Mapping[int, Sequence[str]], added: Sequence[str] = ()) -> bytes:
        """The file with other lines in place of some, counted from 1, and more at its end."""
        raw = self.data.decode(self.encoding)
        lines = re.findall(r"([^\r\n]*)(\r{0,2}\n|\r|\Z)", raw)[:-1]
        usual = lines[0][1] or "\n"
        ended = [
            (new, end or usual)
            for number, (old, end) in enumerate(lines, 1)
            for new in edits.get(number, [old])
        ]
        text = "".join(line + end for line, end in [*ended, *((line, usual) for line in added)])
        try:
            return (text if lines[-1][1] else text.removesuffix(usual)).encode(self.encoding)
        except UnicodeEncodeError as error:
            problem = f'{self.name}: its encoding, {self.encoding}, has no "{text[error.start]}"'
            raise InputError(f"{problem}. Save it as UTF-8 first.") from None

    def with_text(self, text: str) -> bytes:
        """Another text, with this file's encoding and line ends."""
        old = range(1, self.text.count("\n") + 2)
        return self.with_lines(dict.fromkeys(old, ()), text.rstrip("\n").split("\n"))
