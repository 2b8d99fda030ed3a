"""One request, with who made it, and the ways to answer it."""

import hashlib
import secrets
from typing import Any, Generic, TypeVar

from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from judge.service.records import A
from judge.service.refusals import NotSignedIn
from judge.web.site import ServiceSite

SiteT = TypeVar("SiteT", bound=ServiceSite[Any], covariant=True)
_COOKIE_SECONDS = 7 * 86400


class WebRequest(Generic[SiteT, A]):
    def __init__(self, site: SiteT, raw: Request) -> None:
        self.site, self.raw = site, raw
        self.viewer: A | None = None
        self.form = FormData()
        # Cookies are shared between ports, so two servers on one machine need two names.
        self._cookie = f"judge-{site.id}"
        self._sent_token = raw.cookies.get(self._cookie)
        self.token = self._sent_token or secrets.token_urlsafe(32)
        """The browser's own. It names a session once someone has signed in."""
        self.once = raw.headers.get("x-once") or secrets.token_hex(16)
        """The key of this page's forms. A page that asks for its live parts keeps its own."""
        self.changed_nothing = False
        """Set by a handler whose form may as well act again."""

    @property
    def account(self) -> A:
        if self.viewer is None:
            raise NotSignedIn("sign in first")
        return self.viewer

    @property
    def address(self) -> str:
        return self.raw.client.host if self.raw.client else ""

    @property
    def arrived(self) -> float:
        return float(self.raw.scope["arrived"])

    @property
    def csrf(self) -> str:
        return hashlib.sha256(b"csrf " + self.token.encode()).hexdigest()

    @property
    def is_live(self) -> bool:
        """Whether the page's script is asking, and wants only the parts that change."""
        return "x-live" in self.raw.headers

    @property
    def is_multipart(self) -> bool:
        kind = self.raw.headers.get("content-type", "")
        return kind.lower().startswith("multipart/form-data")

    def part(self, name: str) -> str:
        return str(self.raw.path_params[name])

    def query(self, name: str) -> str:
        return self.raw.query_params.get(name, "")

    def field(self, name: str) -> str:
        value = self.form.get(name, "")
        return value if isinstance(value, str) else ""

    def page(self, template: str, status: int = 200, **context: object) -> Response:
        html = self.site.render(template, request=self, viewer=self.viewer, **context)
        return self._with_cookie(HTMLResponse(html.encode(errors="replace"), status))

    def redirect(self, path: str) -> Response:
        return self._with_cookie(RedirectResponse(path, 303))

    def _with_cookie(self, response: Response) -> Response:
        if self.token != self._sent_token:
            secure = self.raw.scope["scheme"] == "https"
            response.set_cookie(
                self._cookie, self.token, _COOKIE_SECONDS, httponly=True, secure=secure
            )
        return response


AnyRequest = WebRequest[ServiceSite[Any], Any]
