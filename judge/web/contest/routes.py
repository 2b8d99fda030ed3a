"""Every page of a contest."""

from judge.web import assets, login
from judge.web.contest import clarifications, organiser, registration, scoreboard, teams

PAGES = (
    *assets.ENDPOINTS,
    *login.ENDPOINTS,
    *scoreboard.ENDPOINTS,
    *registration.ENDPOINTS,
    *teams.ENDPOINTS,
    *clarifications.ENDPOINTS,
    *organiser.ENDPOINTS,
)
