"""A statement in LaTeX as Markdown. Mathematics stays as it is, between dollar signs."""

import re
from pathlib import Path
from typing import Any

from pylatexenc import latex2text, latexwalker, macrospec

PICTURES = (".png", ".jpg", ".jpeg", ".svg")
_DROPPED = ("problemname", "label", "nextsample", "remainingsamples", "displaysample")


def as_markdown(latex: str, pictures: list[Path], notes: list[str]) -> str:
    """A picture that cannot be shown is named in `notes`."""

    def argument(node: Any, index: int, l2tobj: Any) -> str:
        given = node.nodeargd.argnlist if node.nodeargd else []
        return str(l2tobj.node_arg_to_text(node, index)).strip() if given else ""

    def picture(name: str, caption: str = "") -> str:
        for file in pictures:
            if name in (file.name, file.stem):
                return f"\n\n![]({file.name.replace(' ', '%20')})\n\n{caption}\n\n"
        notes.append(f"the statement's picture {name}: it is not a PNG, JPEG or SVG file")
        return ""

    def table(node: Any, l2tobj: Any) -> str:
        body = re.sub(r"\\hline", "", "".join(each.latex_verbatim() for each in node.nodelist))
        rows = [
            [
                " ".join(l2tobj.latex_to_text(cell, latex_context=parsing).split())
                for cell in row.split("&")
            ]
            for row in body.split("\\\\")
            if row.strip()
        ]
        rows.insert(1, ["---"] * len(rows[0]) if rows else [])
        return "\n\n" + "".join(f"| {' | '.join(row)} |\n" for row in rows) + "\n"

    parsing = latexwalker.get_default_latex_context_db()
    shapes = {
        "illustration": "{{{",
        "href": "{{",
        "caption": "[{",
        "problemname": "{",
        "texttt": "{",
    }
    parsing.add_context_category(
        "icpc", prepend=True, macros=[macrospec.MacroSpec(*shape) for shape in shapes.items()]
    )
    replacements: dict[str, Any] = {
        **dict.fromkeys(_DROPPED, ""),
        "illustration": lambda n, l2tobj: picture(argument(n, 1, l2tobj), argument(n, 2, l2tobj)),
        "includegraphics": lambda n, l2tobj: picture(argument(n, 1, l2tobj)),
        "section": lambda n, l2tobj: f"\n\n## {argument(n, 2, l2tobj)}\n\n",
        "subsection": lambda n, l2tobj: f"\n\n### {argument(n, 2, l2tobj)}\n\n",
        "verb": lambda n: f"`{n.nodeargd.verbatim_text}`" if n.nodeargd else "",
        "href": "[%(2)s](%(1)s)",
        "caption": "\n\n%(2)s\n\n",
        "item": "\n- ",
        "ref": "",
        "texttt": "`%s`",
        "emph": "*%s*",
        "textit": "*%s*",
        "textbf": "**%s**",
    }
    environments: dict[str, Any] = {
        "verbatim": lambda n: f"\n\n```{n.nodeargd.verbatim_text}```\n\n" if n.nodeargd else "",
        "tabular": table,
        **{name: f"\n\n## {name}\n\n%(body)s" for name in ("Input", "Output", "Interaction")},
    }
    writing = latex2text.get_default_latex_context_db()
    writing.add_context_category(
        "icpc",
        prepend=True,
        macros=[latex2text.MacroTextSpec(*each) for each in replacements.items()],
        environments=[latex2text.EnvironmentTextSpec(*each) for each in environments.items()],
    )
    for old, new in ((r"\[", "$$"), (r"\]", "$$"), (r"\(", "$"), (r"\)", "$")):
        latex = re.sub(r"(?<!\\)" + re.escape(old), new, latex)
    latex = re.sub(r"\\ifplastex(.*?)(\\else.*?)?\\fi\b", r"\1", latex, flags=re.DOTALL)
    converter = latex2text.LatexNodes2Text(
        writing, math_mode="verbatim", strict_latex_spaces="based-on-source"
    )
    text = converter.latex_to_text(latex, latex_context=parsing)
    # In Markdown, an indented line is code.
    parts = text.split("```")
    parts[::2] = [re.sub(r"(?m)^[ \t]+", "", part) for part in parts[::2]]
    return re.sub(r"\n{3,}", "\n\n", "```".join(parts)).strip() + "\n"
