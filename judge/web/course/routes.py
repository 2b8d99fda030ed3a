"""Every route of a course."""

from judge.web import assets, login
from judge.web.course import accounts, api, marking, students, teaching

ENDPOINTS = (
    *assets.ENDPOINTS,
    *login.ENDPOINTS,
    *students.ENDPOINTS,
    *teaching.ENDPOINTS,
    *marking.ENDPOINTS,
    *accounts.ENDPOINTS,
    *api.ENDPOINTS,
)
