"""The connection to Redis, and Celery's settings."""

import os
import ssl
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from judge.model.errors import InputError, JudgeError
from judge.version import __version__

try:
    import celery
    import redis
    from kombu.exceptions import KombuError
except ImportError:
    raise InputError(
        "--broker needs Celery and Redis's client; in the judge's checkout, run: "
        "pip install '.[cluster]'"
    ) from None

TASK = "judge.work"
RedisError = redis.RedisError
OUTAGES = (RedisError, KombuError, OSError)
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_TIMEOUTS = {"socket_timeout": 20, "socket_connect_timeout": 5}


def queue_for(languages: Iterable[str]) -> str:
    """A worker of another version listens to other queues, so it never takes our work."""
    return f"judge.{__version__}.{'+'.join(sorted(languages))}"


def wanted_key(client: str) -> str:
    """A hash from each job that a judge waits for to the worker that has started it."""
    return f"judge:wanted:{client}"


class Broker:
    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            self.shown = f"{parts.scheme}://{parts.hostname}:{parts.port or 6379}"
            """Without the password."""
            sound = parts.scheme in ("redis", "rediss") and parts.hostname
        except ValueError:
            sound = False
        if not sound or not (parts.path.strip("/") or "0").isdecimal():
            raise InputError(
                "the broker must be written redis://:PASSWORD@HOST:PORT, or rediss://… for TLS, "
                "with any punctuation in the password percent-encoded"
            )
        self._url = parts._replace(query="").geturl()
        self._tls: dict[str, Any] = dict(parse_qsl(parts.query))
        if unknown := self._tls.keys() - set(_TLS_FILES if parts.scheme == "rediss" else ()):
            raise InputError(
                f"the broker's option {min(unknown)} is unknown; "
                f"rediss:// takes {', '.join(_TLS_FILES)}"
            )
        if parts.scheme == "rediss":
            # Left to itself, Celery would accept any certificate.
            self._tls |= {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
        self.redis: Any = redis.Redis.from_url(self._url, **_TIMEOUTS, **self._tls)

    def check(self) -> None:
        try:
            self.redis.ping()
        except redis.AuthenticationError:
            raise InputError(f"{self.shown} refuses the password; check the broker's URL") from None
        except OUTAGES as error:
            raise JudgeError(f"cannot reach Redis at {self.shown}: {error}") from None

    def celery(self, for_worker: bool) -> Any:
        # These would silently override the URL that we were given.
        for name in [name for name in os.environ if name.startswith("CELERY_")]:
            del os.environ[name]
        # A judge listens for all of its results at once, and not through Celery, one by one.
        backend = self._url if for_worker else None
        app = celery.Celery(
            "judge", broker=self._url, backend=backend, set_as_current=False, fixups=[]
        )
        app.conf.update(
            accept_content=["json"],
            task_serializer="json",
            result_serializer="json",
            result_expires=3600,
            task_publish_retry=False,
            broker_use_ssl=self._tls or None,
            redis_backend_use_ssl=self._tls or None,
            broker_transport_options={"priority_steps": [0], "health_check_interval": 10},
            broker_connection_retry_on_startup=True,
            broker_connection_max_retries=None,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_cancel_long_running_tasks_on_connection_loss=False,
            worker_redirect_stdouts=False,
            worker_lost_wait=1.0,
        )
        return app
