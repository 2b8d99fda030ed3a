"""A statement's Markdown as safe HTML, with its maths as MathML and its pictures within it."""

import base64
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from judge.files.text import read_bytes
from judge.model.errors import InputError
from judge.model.limits import MIB

_PICTURES = {
    ".svg": "svg+xml",
    ".png": "png",
    ".jpg": "jpeg",
    ".jpeg": "jpeg",
    ".gif": "gif",
    ".webp": "webp",
}
_PICTURE_LIMIT = 8 * MIB
_MATHML = {
    *("math", "mi", "mn", "mo", "ms", "mtext", "mspace", "mrow", "mfrac", "msqrt", "mroot"),
    *("mstyle", "mpadded", "mphantom", "msub", "msup", "msubsup", "munder", "mover"),
    *("munderover", "mtable", "mtr", "mtd", "menclose"),
}
_MATHML_ATTRIBUTES = {
    *("display", "displaystyle", "mathvariant", "stretchy", "fence", "form", "accent", "width"),
    *("linethickness", "columnalign", "lspace", "rspace", "minsize", "maxsize", "movablelimits"),
}


def statement_html(text: str, folder: str = "") -> Markup:
    def attribute(tag: str, name: str, value: str) -> str | None:
        return _picture(Path(folder), value) if (tag, name) == ("img", "src") else value

    html = nh3.clean(
        _parser().render(text),
        tags=nh3.ALLOWED_TAGS | _MATHML,
        attributes=nh3.ALLOWED_ATTRIBUTES | dict.fromkeys(_MATHML, _MATHML_ATTRIBUTES),
        attribute_filter=attribute,
    )
    return Markup(html)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return parser.use(dollarmath_plugin, allow_space=False, double_inline=True, renderer=_maths)


def _maths(latex: str, options: Mapping[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter has an exception of its own for each slip.
        return f"<code>{escape(latex)}</code>"


def _picture(folder: Path, source: str) -> str | None:
    """Inlined, so that no route serves files from a folder that also holds the answers."""
    with suppress(InputError, OSError, ValueError):
        path = (folder / unquote(source)).resolve()
        if (kind := _PICTURES.get(path.suffix.lower())) and path.is_relative_to(folder.resolve()):
            data = base64.b64encode(read_bytes(path, _PICTURE_LIMIT)).decode()
            return f"data:image/{kind};base64,{data}"
    return None
