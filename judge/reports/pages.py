"""Renders the templates. Whatever is put in a page is escaped unless it is `Markup`."""

import base64
import hashlib
from functools import cache
from pathlib import Path

import jinja2
from markupsafe import Markup

from judge.problem.drawing import draw_case, draw_failure
from judge.reports.cases import shade, subject
from judge.reports.frames import frame_lines
from judge.reports.growth import growth_plot, growth_sentence
from judge.reports.highlight import highlighted

_TEMPLATES = Path(__file__).with_name("templates")


def environment(*folders: Path) -> jinja2.Environment:
    """Templates in `folders` may extend base.html, and import parts.html and cases.html."""
    made = jinja2.Environment(
        loader=jinja2.FileSystemLoader([*folders, _TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    made.globals.update(asset=asset, asset_hash=_asset_hash, highlighted=highlighted)
    made.globals.update(
        frame_lines=frame_lines,
        growth_plot=growth_plot,
        growth_sentence=growth_sentence,
        draw_case=draw_case,
        draw_failure=draw_failure,
        shade=shade,
        subject=subject,
    )
    made.filters.update(number=_number, sentence=_sentence)
    return made


def render(template: str, **context: object) -> bytes:
    return _own_environment().get_template(template).render(context).encode(errors="replace")


@cache
def asset(name: str) -> Markup:
    """A style sheet or a script, to be put in the page itself."""
    return Markup((_TEMPLATES / name).read_text("utf-8"))


@cache
def _own_environment() -> jinja2.Environment:
    return environment()


def _asset_hash(name: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(asset(name).encode()).digest()).decode()


def _number(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}".rstrip("0").rstrip(".")


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
