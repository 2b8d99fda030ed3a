"""A declared input in words, for a statement's Input section."""

from collections.abc import Iterator

from judge.values.layout.layout import CHAR, DECIMAL, TEXT, WHOLE, WORD, Layout, LayoutStep
from judge.values.wording import code

_NOUNS = {
    WHOLE: "integer",
    DECIMAL: "number",
    WORD: "word",
    TEXT: "text",
    CHAR: "character",
}


def input_section(layout: Layout) -> str:
    """A Markdown list, of the lines in their order."""
    return "\n".join(_items(layout, layout.steps))


def _items(layout: Layout, steps: tuple[LayoutStep, ...]) -> Iterator[str]:
    for step in steps:
        if not step.options:
            yield f"- {_line(layout, step)}."
        elif len(step.options) == 1:
            yield f"- {_times(step)}:"
            yield from _indented(_items(layout, step.options[0]))
        else:
            yield f"- {_times(step)}, one of:".replace("Once, one", "One")
            for first, *rest in step.options:
                yield f"  - {_line(layout, first)}{', and then:' if rest else '.'}"
                yield from _indented(_indented(_items(layout, tuple(rest))))


def _indented(lines: Iterator[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def _times(step: LayoutStep) -> str:
    assert step.times
    if step.until is None:
        return "Once" if step.times.text == "1" else f"{code(step.times.text)} times"
    end = f"a line {code(step.until)}" if step.until else "the input ends"
    return f"{code(step.times.text)} times, until {end}"


def _line(layout: Layout, step: LayoutStep) -> str:
    if not step.tokens:
        return "An empty line"
    variables = [layout.variables[name] for name in step.names]
    if variables and variables[0].is_table:
        rows = code(variables[0].dimensions[0].text)
        return f"{rows} lines, each with {_row(layout, step.names[0])}: {code(step.names[0])}"
    if any(each.dimensions for each in variables):
        parts = (code(t.text) if t.is_literal else _one(layout, t.text) for t in step.tokens)
        return f"A line with {', then '.join(parts)}"
    written = "".join(" " * (not t.is_glued) + t.text for t in step.tokens).strip()
    forms = {each.forms[0] for each in variables}
    if len(forms) == 1 and len(variables) == len(step.tokens):
        noun = _NOUNS[forms.pop()] + "s" * bool(variables[1:])
        return f"A line with the {noun} {code(written)}"
    return f"A line {code(written)}"


def _one(layout: Layout, name: str) -> str:
    variable = layout.variables[name]
    if variable.dimensions:
        return f"{code(name)}: {_row(layout, name)}"
    return f"the {_NOUNS[variable.forms[0]]} {code(name)}"


def _row(layout: Layout, name: str) -> str:
    variable = layout.variables[name]
    noun = _NOUNS[variable.forms[0]] if len(set(variable.forms)) == 1 else "value"
    size = variable.dimensions[-1].text
    return f"{code(size)} {noun}{'s' * (size != '1')}{', with no spaces' * variable.is_unspaced}"
