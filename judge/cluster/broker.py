"""The connection to Redis, and the names of what we keep there."""

import ssl
from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from judge.model.errors import InputError, JudgeError
from judge.version import __version__

try:
    import redis
except ImportError:
    raise InputError(
        "--broker needs Redis's client; in the judge's checkout, run: pip install '.[cluster]'"
    ) from None

RedisError = redis.RedisError
KEPT_SECONDS = 60
"""How long a judge's keys outlast the judge."""

_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


def queue_for(languages: Iterable[str]) -> str:
    """A list of jobs' ids. A worker of another version listens to other queues."""
    return f"judge.{__version__}.{'+'.join(sorted(languages))}"


def job_id(client: str, number: int) -> str:
    return f"{client}-{number}"


def client_of(job: str) -> str:
    return job.partition("-")[0]


def orders_key(client: str) -> str:
    """A hash from each job that a judge still waits for to its order."""
    return f"judge:orders:{client}"


def replies_key(client: str) -> str:
    return f"judge:replies:{client}"


class Broker:
    def __init__(self, url: str, patience: float = 20) -> None:
        """`patience` is the seconds to wait for an answer."""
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
        self.url = url
        tls: dict[str, Any] = dict(parse_qsl(parts.query))
        if unknown := tls.keys() - set(_TLS_FILES if parts.scheme == "rediss" else ()):
            raise InputError(
                f"the broker's option {min(unknown)} is unknown; "
                f"rediss:// takes {', '.join(_TLS_FILES)}"
            )
        if parts.scheme == "rediss":
            tls |= {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
        self.redis: Any = redis.Redis.from_url(
            parts._replace(query="").geturl(),
            socket_timeout=patience,
            socket_connect_timeout=5,
            **tls,
        )

    def check(self) -> None:
        try:
            self.redis.ping()
        except redis.AuthenticationError:
            raise InputError(f"{self.shown} refuses the password; check the broker's URL") from None
        except RedisError as error:
            raise JudgeError(f"cannot reach Redis at {self.shown}: {error}") from None

    def trouble(self, error: Exception) -> str:
        """What to wait for after this error, in words that stay the same while it lasts."""
        if isinstance(error, redis.AuthenticationError):
            cause = "refuses the password"
        elif isinstance(error, redis.ConnectionError | redis.TimeoutError):
            cause = "does not answer"
        else:
            # A pipeline's error quotes its command, and so a source, before the cause.
            cause = f"says: {str(error).rpartition('caused error: ')[2][:200].rstrip('.')}"
        return f"Redis at {self.shown}, which {cause}"
