"""A statement as LaTeX."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pylatexenc.latexencode import unicode_to_latex

_MARKUP = {
    "paragraph_close": "\n\n",
    "softbreak": "\n",
    "hardbreak": "\n\n",
    "list_item_open": "\\item ",
    "heading_open": "\\section*{",
    "heading_close": "}\n",
    "em_open": "\\emph{",
    "em_close": "}",
    "strong_open": "\\textbf{",
    "strong_close": "}",
    "bullet_list_open": "\\begin{itemize}\n",
    "bullet_list_close": "\\end{itemize}\n",
    "ordered_list_open": "\\begin{enumerate}\n",
    "ordered_list_close": "\\end{enumerate}\n",
    "tr_close": " \\\\\n",
    "table_close": "\\end{tabular}\n\n",
}


def as_latex(title: str, markdown: str, pictures: Collection[str]) -> str:
    """Any picture but those is left out."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin)
    return f"\\problemname{{{_escaped(title)}}}\n\n{_converted(parser.parse(markdown), pictures)}"


def _escaped(text: str) -> str:
    return str(unicode_to_latex(text, unknown_char_warning=False))


def _converted(tokens: Sequence[Token], pictures: Collection[str]) -> str:
    parts = []
    for index, token in enumerate(tokens):
        if token.type == "image":
            if (name := str(token.attrs["src"])) in pictures and re.fullmatch(r"[\w.-]+", name):
                parts.append(f"\\includegraphics[width=0.6\\textwidth]{{{name}}}")
        elif token.type == "table_open":
            row = takewhile(lambda each: each.type != "tr_close", tokens[index:])
            columns = "l" * sum(each.type == "th_open" for each in row)
            parts.append(f"\\begin{{tabular}}{{{columns}}}\n")
        elif token.type in ("th_open", "td_open"):
            parts.append(" & " * (tokens[index - 1].type != "tr_open"))
        elif token.children:
            parts.append(_converted(token.children, pictures))
        elif token.type.startswith("math_"):
            parts.append(
                f"${token.content}$" if "inline" in token.type else f"\\[{token.content}\\]"
            )
        elif token.type == "code_inline":
            parts.append(f"\\texttt{{{_escaped(token.content)}}}")
        elif token.type in ("fence", "code_block"):
            parts += [f"\\texttt{{{_escaped(line)}}}\n\n" for line in token.content.splitlines()]
        else:
            parts.append(_MARKUP.get(token.type) or _escaped(token.content))
    return "".join(parts)
