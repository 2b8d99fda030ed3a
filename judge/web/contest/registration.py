"""The page on which a team registers."""

from starlette.responses import Response

from judge.model.errors import InputError
from judge.service.refusals import NotFound
from judge.web.contest.site import ContestRequest
from judge.web.login import sign_in
from judge.web.routing import Endpoint, status_of


async def register_form(request: ContestRequest) -> Response:
    if not request.site.contest.config.join_code:
        raise NotFound("registration is closed; ask the organiser for an account")
    return request.page("register.html", error="")


async def register(request: ContestRequest) -> Response:
    code, username, name, password = map(request.field, ("code", "username", "name", "password"))
    try:
        account = await request.site.registration.register(
            code, username, name, password, request.address
        )
    except InputError as error:
        return request.page("register.html", status_of(error), error=str(error))
    return sign_in(request, account)


ENDPOINTS = (
    Endpoint("GET", "/register", "anyone", register_form),
    Endpoint("POST", "/register", "anyone", register),
)
