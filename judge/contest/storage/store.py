"""contest.db"""

from pathlib import Path

from msgspec.structs import asdict

from judge.contest.records import Clarification, ContestAccount, ContestSubmission
from judge.contest.storage.tables import CLARIFICATIONS, TABLES
from judge.service.storage.store import ServiceStore

FILE_NAME = "contest.db"


class ContestStore(ServiceStore[ContestAccount, ContestSubmission]):
    migrations, revision = Path(__file__).with_name("migrations"), "3"
    tables, account_type, submission_type = TABLES, ContestAccount, ContestSubmission
    operator = "the organiser"

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME)

    def clarifications(self) -> list[Clarification]:
        return self._every(CLARIFICATIONS, Clarification)

    def add_clarification(self, clarification: Clarification) -> None:
        self._add(CLARIFICATIONS, [asdict(clarification)])
