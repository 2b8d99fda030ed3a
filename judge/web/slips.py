"""The slips to print, cut and hand out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from judge.service.accounts.directory import Accounts
from judge.service.accounts.slips import SLIPS, Slip
from judge.service.folder import write_private
from judge.web.rendering import Templates


@dataclass(frozen=True)
class SlipSheet:
    templates: Templates
    kind: str
    """contest or course."""
    keeper: str
    """The role of whoever hands them out."""
    folder: Path
    title: str

    def write(
        self,
        slips: Sequence[Slip],
        addresses: Sequence[str] = (),
        reset: Collection[str] = (),
        *,
        local: bool = False,
    ) -> None:
        said = {"slips": slips, "addresses": addresses, "reset": reset, "local": local}
        page = self.templates.render("slips.html", **vars(self), **said)
        write_private(self.folder / SLIPS, page.encode(errors="replace"))

    def renew(
        self,
        accounts: Accounts[Any],
        slips: Sequence[Slip] | None,
        addresses: Sequence[str],
        *,
        local: bool,
    ) -> list[str]:
        """Gives warnings. Slips that were deleted stay so, as they hold passwords."""
        if slips is None or not (path := self.folder / SLIPS).exists():
            return []
        reset = {key for key, each in accounts.items() if each.password_hash != each.listed_hash}
        try:
            self.write(slips, addresses, reset, local=local)
        except OSError as error:
            return [f"{path}: cannot be written ({error.strerror}), so it may be out of date"]
        return []
