"""Signing in and out."""

import re

from starlette.responses import Response

from judge.model.errors import InputError
from judge.service.records import Account
from judge.web.request import AnyRequest
from judge.web.routing import Endpoint, status_of


async def login_form(request: AnyRequest) -> Response:
    return request.redirect("/") if request.viewer else request.page("login.html", error="")


async def login(request: AnyRequest) -> Response:
    username, password = request.field("username"), request.field("password")
    try:
        return sign_in(
            request, await request.site.authenticator.check(username, password, request.address)
        )
    except InputError as error:
        return request.page("login.html", status_of(error), error=str(error))


def sign_in(request: AnyRequest, account: Account) -> Response:
    request.site.sessions.close(request.token)
    request.token = request.site.sessions.open(account)
    wanted = request.query("next")
    own_page = re.fullmatch(r"(/[\w-]+)+", wanted, re.ASCII) and wanted != "/events"
    return request.redirect(wanted if own_page else request.site.home_of(account))


async def logout(request: AnyRequest) -> Response:
    request.site.sessions.close(request.token)
    return request.redirect("/login")


ENDPOINTS = (
    Endpoint("GET", "/login", "anyone", login_form),
    Endpoint("POST", "/login", "anyone", login),
    Endpoint("POST", "/logout", "anyone", logout),
)
