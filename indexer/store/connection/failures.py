"""What can go wrong with a request: how to say it, and whether to try again."""

import random
import time
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from namesake.indexer.errors import StoreError

T = TypeVar("T")

READ_PATIENCE = 1.5
"""Seconds of retries. Someone waits for a read."""
WRITE_PATIENCE = 90.0
"""Long enough for a server to restart."""
FIRST_PAUSE, LONGEST_PAUSE = 0.02, 5.0
"""Seconds between attempts. Each pause is twice the last."""
TRANSIENT_STATUSES = (429, 500, 502, 503, 504)

_MOVING_SHARDS = ("shard_not_found", "illegal_index_shard_state", "search_context_missing")
_HINTS = {
    401: "Check the user and password, or the API key.",
    403: "The user lacks a privilege.",
    406: "For OpenSearch, pass an opensearch-py client or a URL.",
}


class ClusterError(StoreError):
    """`status` is None if no answer came. `kind` is the server's type of error."""

    def __init__(self, message: str, status: int | None = None, kind: str = "", transient: bool = False) -> None:
        super().__init__(message)
        self.status, self.kind, self.transient = status, kind, transient


def refusal(location: str, status: int, answer: Any) -> ClusterError:
    """The error for an answer, or for an item in one."""
    error = answer.get("error") if isinstance(answer, dict) else None
    if not isinstance(error, dict):
        error = {"reason": error or "no reason given"}
    cause = (error.get("root_cause") or [error])[0]
    kind, reason = cause.get("type", ""), str(cause.get("reason") or error.get("reason"))[:400]
    hint = _HINTS.get(status, "")
    if kind == "media_type_header_exception":
        hint = "An Elasticsearch 8 server needs the 8.x client: pip install 'elasticsearch<9', or pass a URL."
    message = f"{location} answered {status} {kind}".strip() + f": {reason.rstrip('.;')}. {hint}"
    full_disk = (status, kind) == (429, "cluster_block_exception")
    transient = (status in TRANSIENT_STATUSES or kind.startswith(_MOVING_SHARDS)) and not full_disk
    return ClusterError(message.strip(), status, kind, transient)


def stranger(location: str) -> ClusterError:
    """Transient, since a proxy can answer so while the server behind it restarts."""
    return ClusterError(f"{location} does not answer like Elasticsearch or OpenSearch.", transient=True)


def require_whole(location: str, response: dict[str, Any]) -> dict[str, Any]:
    """A search's response, unless it failed or lacks a shard's hits."""
    if "error" in response:
        raise refusal(location, response.get("status", 500), response)
    shards = response["_shards"]
    if response.get("timed_out") or shards["successful"] < shards["total"]:
        reasons = [failure["reason"] for failure in shards.get("failures", [])] or ["it did not answer"]
        raise ClusterError(f"A shard of {location} failed: {reasons[0]}", 503, transient=True)
    return response


def no_answer(location: str, error: Exception) -> ClusterError:
    """Each client has exceptions of its own, but the standard library's lie beneath them all."""
    import ssl
    from http.client import RemoteDisconnected

    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            hint = "Name a private CA in NAMESAKE_KB_CA_CERTS or NAMESAKE_DOCS_CA_CERTS."
            return ClusterError(f"TLS with {location} failed: {cause}. {hint}")
        if isinstance(cause, ssl.SSLError) and not isinstance(cause, ssl.SSLEOFError):
            return ClusterError(f"TLS with {location} failed: {cause}.")
        if isinstance(cause, RemoteDisconnected) and location.startswith("http:"):
            detail = "it closed the connection. If it uses TLS, write https://."
            break
        detail = str(cause)[:300] or type(cause).__name__
    return ClusterError(f"Cannot reach {location}: {detail}", transient=True)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error, and then each that led to it."""
    while error:
        yield error
        error = error.__cause__ or (None if isinstance(error, OSError) else error.__context__)


def retry(attempt: Callable[[], T], patience: float) -> T:
    """Repeat after transient errors, with growing pauses, for `patience` seconds."""
    deadline, pause = time.monotonic() + patience, FIRST_PAUSE
    while True:
        try:
            return attempt()
        except ClusterError as error:
            if not error.transient or time.monotonic() + pause > deadline:
                raise
        time.sleep(pause * random.uniform(0.5, 1))
        pause = min(pause * 2, LONGEST_PAUSE)
