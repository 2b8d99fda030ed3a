"""A site's templates and static files: its own, and then the common ones."""

import hashlib
import re
from pathlib import Path

from markupsafe import Markup

from judge.languages.rules.rule import rule_sentences
from judge.model.limits import format_seconds, format_size
from judge.problem import wording
from judge.reports import pages
from judge.reports.visibility import failing_lines
from judge.web.statements import statement_html

_HERE = Path(__file__).parent


class Templates:
    def __init__(self, home: Path) -> None:
        """`home` has `templates/`, with a layout.html that extends shell.html, and may have
        `static/`. A site.css there adds to the common one."""
        self.static_files = {"site.css": pages.asset("style.css").encode()}
        for path in (*_HERE.glob("static/*"), *home.glob("static/*")):
            self.static_files[path.name] = self.static_files.get(path.name, b"") + path.read_bytes()
        urls = {
            name: f"/static/{name}?v={hashlib.sha256(content).hexdigest()[:10]}"
            for name, content in self.static_files.items()
        }
        self.environment = made = pages.environment(home / "templates", _HERE / "templates")
        made.globals.update(static=urls.__getitem__, wording=wording, markdown=statement_html)
        made.globals.update(rule_sentences=rule_sentences)
        made.globals.update(failing_lines=failing_lines)
        made.globals.update(whole_style=lambda: Markup(self.static_files["site.css"].decode()))
        made.filters.update(seconds=format_seconds, size=format_size, refusal=refusal_sentence)

    def compile_all(self) -> None:
        """So that no request waits for it."""
        for name in self.environment.list_templates(["html"]):
            self.environment.get_template(name)

    def render(self, template: str, **context: object) -> str:
        return self.environment.get_template(template).render(context)


def refusal_sentence(message: str) -> str:
    """One that begins with a file's name keeps its case."""
    is_name = re.match(r"\S*[._/]\w", message)
    return f"{message if is_name else message[:1].upper() + message[1:]}."
