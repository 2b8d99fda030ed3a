"""One page of a long list."""

from dataclasses import dataclass
from urllib.parse import urlencode

from judge.service.index import read_id
from judge.web.request import AnyRequest

ROWS_A_PAGE = 100


@dataclass(frozen=True)
class Paging:
    number: int
    last: int
    query: dict[str, str]

    @property
    def rows(self) -> slice:
        return slice((self.number - 1) * ROWS_A_PAGE, self.number * ROWS_A_PAGE)

    def link(self, number: int) -> str:
        return "?" + urlencode({**self.query, "page": number})


def paging(request: AnyRequest, count: int) -> Paging:
    last = max(1, -(-count // ROWS_A_PAGE))
    number = min(last, max(1, read_id(request.query("page"))))
    return Paging(number, last, dict(request.raw.query_params))
