"""A Sphinx extension that draws formulas as SVG at build time, so that they need no network."""

import html
from typing import Any

import ziamath
from docutils import nodes


def _svg(tex: str, *, inline: bool) -> str:
    # Glyphs are drawn in place: shared definitions would repeat their ids across a page.
    ziamath.config.svg2 = False
    ziamath.config.precision = 2
    formula = ziamath.Latex(" ".join(tex.split()), size=17, inline=inline, color="currentColor")
    drop = f"vertical-align:{formula.getyofst() - formula.margin:.1f}px" if inline else ""
    label = f'<svg role="img" aria-label="{html.escape(tex)}" style="{drop}" '
    return str(formula.svg()).replace("<svg ", label, 1)


def _inline(translator: Any, node: nodes.math) -> None:
    translator.body.append(f'<span class="math">{_svg(node.astext(), inline=True)}</span>')
    raise nodes.SkipNode


def _block(translator: Any, node: nodes.math_block) -> None:
    translator.body.append(translator.starttag(node, "div", CLASS="math"))
    translator.body.append(f"{_svg(node.astext(), inline=False)}</div>")
    raise nodes.SkipNode


def setup(app: Any) -> dict[str, bool]:
    app.add_html_math_renderer("svg", (_inline, None), (_block, None))
    return {"parallel_read_safe": True, "parallel_write_safe": True}
