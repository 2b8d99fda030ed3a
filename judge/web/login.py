"""Signing in and out, and registering."""

import re

from starlette.responses import Response

from judge.contest.records import Account
from judge.contest.refusals import NotFound
from judge.model.errors import InputError
from judge.web.routing import Endpoint, status_of
from judge.web.visit import Visit


async def login_form(visit: Visit) -> Response:
    return visit.redirect("/") if visit.viewer else visit.page("login.html", error="")


async def login(visit: Visit) -> Response:
    username, password = visit.field("username"), visit.field("password")
    try:
        return _enter(
            visit, await visit.site.authenticator.check(username, password, visit.address)
        )
    except InputError as error:
        return visit.page("login.html", status_of(error), error=str(error))


def _enter(visit: Visit, account: Account) -> Response:
    visit.site.authenticator.close_session(visit.token)
    visit.token = visit.site.authenticator.open_session(account)
    wanted = visit.query("next")
    own_page = re.fullmatch(r"(/[\w-]+)+", wanted, re.ASCII) and wanted != "/events"
    return visit.redirect(wanted if own_page else "/admin" if account.is_admin else "/")


async def logout(visit: Visit) -> Response:
    visit.site.authenticator.close_session(visit.token)
    return visit.redirect("/login")


async def register_form(visit: Visit) -> Response:
    if not visit.contest.config.join_code:
        raise NotFound("registration is closed; ask the organiser for an account")
    return visit.page("register.html", error="")


async def register(visit: Visit) -> Response:
    code, username, name, password = map(visit.field, ("code", "username", "name", "password"))
    try:
        account = await visit.site.authenticator.register(
            code, username, name, password, visit.address
        )
    except InputError as error:
        return visit.page("register.html", status_of(error), error=str(error))
    return _enter(visit, account)


ENDPOINTS = (
    Endpoint("GET", "/login", "anyone", login_form),
    Endpoint("POST", "/login", "anyone", login),
    Endpoint("POST", "/logout", "anyone", logout),
    Endpoint("GET", "/register", "anyone", register_form),
    Endpoint("POST", "/register", "anyone", register),
)
