"""The terms on which a course takes work, and what it tells of it before the marks are out."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

Counts = Literal["latest", "best"]
FeedbackLevel = Literal["input", "tests", "none"]
HiddenResults = Literal["published", "deadline", "always"]


@dataclass(frozen=True)
class HandInTerms:
    opens: datetime | None = None
    closes: datetime | None = None
    counts: Counts = "latest"
    attempts: int | None = None
    """At each problem."""
    feedback: FeedbackLevel = "input"
    hidden_results: HiddenResults = "published"
