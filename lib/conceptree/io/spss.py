"""An SPSS file as a frame, with labels in place of the codes that have one."""

import io
from typing import Any

from conceptree.errors import InputError
from conceptree.io.limits import check_shape


def read_spss(data: bytes, source: str, encoding: str | None) -> Any:
    """Read a .sav or .zsav file. A value that it declares as missing is a gap."""
    import pyreadstat

    try:
        _, about = pyreadstat.read_sav(io.BytesIO(data), metadataonly=True, encoding=encoding)
        check_shape(source, about.number_rows or 0, about.number_columns or 0)
        return pyreadstat.read_sav(
            io.BytesIO(data), apply_value_formats=True, formats_as_category=False, encoding=encoding
        )[0]
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        problem = f"{source}: this SPSS file cannot be read ({error})"
        raise InputError(f"{problem}. If it is whole, name its encoding with --encoding.") from None
