"""Fonts for the scripts that Matplotlib's own font lacks."""

from collections.abc import Iterator
from pathlib import Path

from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

from conceptree.errors import warn

_USUAL = "DejaVu Sans"


def add_fonts(figure: Figure) -> bool:
    """Give the figure's labels the fonts that their letters need, and say whether any did."""
    for ax in figure.axes:  # Ticks get their labels only when someone asks for them.
        ax.get_xticklabels()
        ax.get_yticklabels()
    labels = figure.findobj(Text)
    letters = {ord(c) for label in labels for c in label.get_text() if c.isprintable()}
    usual = font_manager.get_font(font_manager.findfont(_USUAL))
    if not (missing := letters - set(usual.get_charmap())):
        return False
    families = [_USUAL]
    for path in _font_files():
        font = font_manager.get_font(path)
        if font.scalable and (found := missing & set(font.get_charmap())):
            if all(known.fname != path for known in font_manager.fontManager.ttflist):
                font_manager.fontManager.addfont(path)
            families.append(font.family_name)
            if not (missing := missing - found):
                break
    else:
        shown = " ".join(map(chr, sorted(missing)[:5]))
        warn(f"No font on this machine has {shown}. Install one that does, such as Google's Noto.")
    for label in labels:
        if not all(usual.get_char_index(ord(c)) for c in label.get_text() if c.isprintable()):
            label.set(fontfamily=families, fontweight="normal")  # These fonts have no bold.
    return True


def _font_files() -> Iterator[str]:
    """The fonts that come with conceptree, and then those of the machine."""
    from noto_cjk_sans_jp_regular import FONT_PATH

    yield from map(str, sorted(Path(__file__).with_name("fonts").glob("*.ttf")))
    yield str(FONT_PATH)
    for font in list(font_manager.fontManager.ttflist):
        if Path(font.fname).is_file() and "Last Resort" not in font.name:
            yield font.fname
