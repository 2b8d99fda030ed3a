"""The keys that every server's YAML file has."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from judge.files.yaml import Node
from judge.languages import registry
from judge.model.errors import InputError
from judge.model.limits import KIB
from judge.service.service import Quotas


class ServerSettings(Struct, kw_only=True):
    title: str | None = None
    languages: list[str] = []
    url: str | None = None
    source_limit_kib: Annotated[int, Meta(ge=1, le=1024, title="from 1 to 1024")] = 256
    submissions_per_minute: Annotated[int, Meta(ge=1, title="1 or more")] = 30

    @property
    def quotas(self) -> Quotas:
        return Quotas(self.source_limit_kib * KIB, self.submissions_per_minute)

    def language_names(self, root: Node) -> tuple[str, ...]:
        names = []
        for index, each in enumerate(self.languages):
            try:
                names.append(registry.named(each).name)
            except InputError as error:
                raise root.at("languages", index).error(str(error)) from None
        return tuple(names)

    def checked_url(self, root: Node) -> str | None:
        if self.url and not re.fullmatch(r"https?://[^\s/]+/?", self.url):
            raise root.at("url").error("write the address as https://cup.example.org, with no path")
        return self.url or None


def identifier(text: str) -> str:
    """The nearest thing to the text that a cookie or the Contest API takes. It may be empty."""
    return re.sub(r"[^A-Za-z0-9_-]+", "-", text).strip("-")[:36]
