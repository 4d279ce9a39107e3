"""What the report's page and the explorer's have in common."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from mvso_kg.base.errors import needs_extra
from mvso_kg.base.languages import language_name

with needs_extra("web"):
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup, escape

STYLE = Path(__file__).with_name("style.css")


def cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:.3f}".replace("-", "−")
    return ", ".join(map(cell, value)) if isinstance(value, list) else str(value or "")


def signed(value: float | None) -> str:
    if value is None:
        return "–"
    return f"{value:+.2f}".replace("-", "−") if round(value, 2) else "0.00"


def with_code(text: str) -> Markup:
    """Our messages put commands between backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def templates(folder: Path) -> Environment:
    """Everything is escaped unless a template says otherwise."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "cell": cell,
        "signed": signed,
        "with_code": with_code,
        "language": cache(language_name),
    }
    return environment
