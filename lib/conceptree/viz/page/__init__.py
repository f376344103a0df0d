"""What the HTML pages share: one file that needs no network, in which users' text stays text."""

import base64
import hashlib
import json
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

from conceptree.errors import InputError
from conceptree.io.folding import fold
from conceptree.io.writing import replacing

_FOLDER = Path(__file__).parents[1]
_SHARED_SCRIPTS = ("elements", "address", "spelling", "saving")
#: Chromium holds no string of more than 536 million characters, and the data is one.
MOST_CHARACTERS = 500_000_000


def write_page(
    page: str,
    scripts: Sequence[str],
    path: str | PathLike[str],
    data: dict[str, Any],
    apart: Sequence[str],
    **values: Any,
) -> None:
    """Fill the template `page/page.html` with `values`. Its `scripts` run in order, on `data`.

    The large items of `data` that are named in `apart` are parsed only when a script needs them.
    """
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from jinja2.utils import htmlsafe_json_dumps

    sources = [f"page/scripts/{name}.js" for name in _SHARED_SCRIPTS]
    sources += [f"{page}/scripts/{name}.js" for name in scripts]
    codes = ((_FOLDER / source).read_text("utf-8") for source in sources)
    script = "\n".join(['"use strict";', *codes, "start();"])
    templates = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    items = {f"data-{name}": data[name] for name in apart if data[name] is not None}
    items["data"] = {k: v for k, v in data.items() if k not in apart} | {"folding": _folding()}
    html = templates.get_template(f"{page}/{page}.html").render(
        data=data,
        parts={name: htmlsafe_json_dumps(item, _as_json) for name, item in items.items()},
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        **values,
    )
    if len(html) > MOST_CHARACTERS:
        raise InputError(
            f"{path}: the page would have {len(html):,} characters, and browsers open up to "
            f"{MOST_CHARACTERS:,}. Leave out the texts, or take fewer rows."
        )
    with replacing(path, "report") as temporary:
        temporary.write_bytes(html.encode("utf-8", "replace"))


def _as_json(value: Any) -> str:
    """JSON in ASCII, which a browser reads faster, unless the escapes make it much longer."""
    plain = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    escaped = plain if plain.isascii() else json.dumps(value, separators=(",", ":"))
    return escaped if len(escaped) < 1.2 * len(plain) else plain


def _folding() -> dict[str, str]:
    """What `fold` does to a character beyond taking it apart and lowering it, as a script can."""
    characters = (c for c in map(chr, range(0x2300)) if not c.isspace())
    return {c: fold(c) for c in characters if fold(c) != c.lower() and c == normalize("NFKD", c)}
