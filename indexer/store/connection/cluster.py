"""Requests to an Elasticsearch or OpenSearch cluster: timed, retried, and never half successful."""

import json
from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, urlencode

from namesake.indexer.store.connection.address import Role, locate, number
from namesake.indexer.store.connection.failures import (
    READ_PATIENCE,
    WRITE_PATIENCE,
    no_answer,
    refusal,
    require_whole,
    retry,
    stranger,
)
from namesake.indexer.store.connection.transports import Answer, CallersClient, Nodes
from namesake.indexer.store.processes import PerProcess, fork_gate

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

Json = dict[str, Any]
Action = tuple[Json, Any]
"""A bulk request's action line, and its source or None. Bytes and `msgspec.Raw` go out as they are."""
Decode = Callable[[bytes], Any]

_TIMEOUT = 30
_JSON = {"accept": "application/json", "content-type": "application/json"}


def connect(url: str, role: Role = "DOCS", anonymous: bool = False) -> "Cluster":
    """The cluster at `url`, with the URL's credentials or else those of NAMESAKE_<role>_*, or with none."""
    address = locate(url, role)
    if anonymous:
        address = replace(address, authorization=None)
    return Cluster(Nodes(address), location=",".join(address.nodes), timeout=number(role, "TIMEOUT") or _TIMEOUT)


class Cluster:
    """Safe in many threads, after a fork and after pickling."""

    def __init__(
        self,
        client: Any,
        loop: "AbstractEventLoop | None" = None,
        location: str = "the client's cluster",
        timeout: float = _TIMEOUT,
    ) -> None:
        """`client` is a caller's Elasticsearch or OpenSearch client, or a Cluster. An async one needs its `loop`."""
        self.location, self._timeout = location, timeout
        self._transport: PerProcess[Nodes | CallersClient]
        if isinstance(client, Cluster):
            vars(self).update(vars(client))
        else:
            transport = client if isinstance(client, Nodes) else CallersClient(client, loop)
            self._transport = PerProcess(partial(copy, transport), transport)

    def forward(
        self, method: str, target: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> Answer:
        """One attempt, and the answer as it came, whatever its status. Header names are in lower case."""
        transport = self._transport.get()
        try:
            with fork_gate.working(False):
                return transport.send(method, target, body, {**_JSON, **(headers or {})}, self._timeout)
        except Exception as error:
            raise no_answer(self.location, error) from None

    def request(
        self,
        method: str,
        path: str,
        body: Any = None,
        params: Json | None = None,
        patience: float = READ_PATIENCE,
        decode: Decode = json.loads,
    ) -> Json:
        """A `body` of bytes goes as it is. An answer that is no success is an error."""
        content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        query = urlencode({name: _parameter(value) for name, value in (params or {}).items()})
        is_lines = path.partition("?")[0].endswith(("/_bulk", "/_msearch"))
        headers = {"content-type": "application/x-ndjson"} if is_lines else {}

        def attempt() -> Json:
            answer = self.forward(method, f"{path}?{query}" if query else path, content, headers)
            if answer.status >= 300:
                raise refusal(self.location, answer.status, _decoded(answer.body, json.loads))
            decoded = _decoded(answer.body, decode)
            if not isinstance(decoded, dict):
                raise stranger(self.location)
            return decoded

        return retry(attempt, patience)

    def search(
        self, index: str, bodies: Sequence[Json], params: Json | None = None, decode: Decode = json.loads
    ) -> list[Json]:
        """One response for each body, in one round trip. A shard that fails or times out is an error."""
        content = "".join([f"{{}}\n{json.dumps(body)}\n" for body in bodies]).encode()

        def attempt() -> list[Json]:
            answer = self.request("POST", f"/{quote(index, ',*:')}/_msearch", content, params, 0, decode)
            return [require_whole(f"{self.location}/{index}", response) for response in answer["responses"]]

        return retry(attempt, READ_PATIENCE)

    def bulk(
        self, index: str, actions: Iterable[Action], tolerate: Container[int] = (), params: Json | None = None
    ) -> Counter[int]:
        """Apply all actions and count their statuses. One that fails with a status not in `tolerate` is an error."""
        from namesake.indexer.store.connection.bulk import results

        def post(target: str, lines: bytes) -> Json:
            answer = self.request("POST", target, lines, patience=WRITE_PATIENCE)
            for result in (result for item in answer["items"] for result in item.values()):
                # The helper goes by status alone, and would take a full disk's 429 for a busy server's.
                if result["status"] == 429 and not (failure := refusal(self.location, 429, result)).transient:
                    raise failure
            return answer

        statuses: Counter[int] = Counter()
        for result in results(post, index, actions, params or {}):
            if "error" in result and result["status"] not in tolerate:
                raise refusal(self.location, result["status"], result)
            statuses[result["status"]] += 1
        return statuses


def _parameter(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _decoded(content: bytes, decode: Decode) -> Any:
    """None if it is no JSON, such as a proxy's error page."""
    try:
        return decode(content)
    except ValueError:
        return None
