"""Figures as SVG and PNG, and the script that draws them in a browser. None needs a network."""

from functools import cache
from html import escape

from mvso_kg.base.errors import needs_extra
from mvso_kg.web.figures.style import Spec

with needs_extra("web"):
    import vl_convert

_NO_CHARACTER = "\U0010fffd"


def svg(spec: Spec) -> str:
    return vl_convert.vegalite_to_svg(spec, allowed_base_urls=[])


def png(drawing: str) -> bytes:
    return vl_convert.svg_to_png(drawing, scale=2)


@cache
def script() -> str:
    return vl_convert.javascript_bundle(None)  # type: ignore[arg-type]


def undrawable(drawing: str) -> str:
    """The letters that none of this machine's fonts has."""
    letters = sorted(letter for letter in set(drawing) if letter > "ӿ" and letter.isalpha())
    return "".join(letter for letter in letters if _glyph(letter) == _glyph(_NO_CHARACTER))


@cache
def _glyph(letter: str) -> bytes:
    text = f'<text y="16" font-family="sans-serif">{escape(letter)}</text>'
    return png(f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{text}</svg>')
