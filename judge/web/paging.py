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
    size: int

    @property
    def rows(self) -> slice:
        return slice((self.number - 1) * self.size, self.number * self.size)

    def link(self, number: int) -> str:
        return "?" + urlencode({**self.query, "page": number})


def paging(request: AnyRequest, count: int, size: int = ROWS_A_PAGE) -> Paging:
    last = max(1, -(-count // size))
    number = min(last, max(1, read_id(request.query("page"))))
    return Paging(number, last, dict(request.raw.query_params), size)
