"""A team makes its own account, with the join code."""

import hmac

from judge.contest.contest import Contest
from judge.contest.records import ContestAccount
from judge.contest.teams import add_team
from judge.service.accounts.authentication import Authenticator
from judge.service.refusals import NotAllowed
from judge.service.throttle import Throttle


class Registration:
    def __init__(self, contest: Contest, authenticator: Authenticator[ContestAccount]) -> None:
        self._contest, self._authenticator = contest, authenticator
        self._codes = Throttle("wrong join codes", 10)
        self._codes_by_address = Throttle("wrong join codes", 300)

    async def register(
        self, code: str, username: str, name: str, password: str, address: str
    ) -> ContestAccount:
        wanted = self._contest.config.join_code
        if wanted is None:
            raise NotAllowed("registration is closed; ask the organiser for an account")
        self._codes.check(place := (address, username.lower()[:64]))
        self._codes_by_address.check(address)
        if not hmac.compare_digest(code.strip().casefold().encode(), wanted.casefold().encode()):
            self._codes.count(place)
            self._codes_by_address.count(address)
            raise NotAllowed("that is not the join code; ask the organiser for it")
        return add_team(self._contest, username, name, await self._authenticator.hash(password))
