"""What a teacher has decided for one student or group: an extension, a mark, a comment."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta


@dataclass(frozen=True)
class Arrangement:
    place: str = ""
    """Its file and line."""
    extension: datetime | timedelta | None = None
    submitted: datetime | None = None
    files: tuple[str, ...] = ()
    adjust: float = 0
    mark: float | None = None
    comment: str = ""
    adjusts: bool = False
    """Whether `adjust` was written, even as 0."""

    def over(self, group: "Arrangement") -> "Arrangement":
        """A member's entry, with whatever it leaves unsaid taken from their group's."""
        mark, adjust = self.mark, self.adjust if self.adjusts else group.adjust
        if mark is None and group.mark is not None:
            mark = max(0, group.mark + adjust)
        return replace(
            self,
            extension=group.extension if self.extension is None else self.extension,
            submitted=self.submitted or group.submitted,
            files=self.files or group.files,
            adjust=adjust if mark is None else 0,
            mark=mark,
            comment="\n".join(filter(None, (group.comment, self.comment))),
        )
