"""Two ways to send one request, bytes in and bytes out: our own connections, or a caller's client.

Copying or pickling either gives one with connections of its own.
"""

import inspect
import json
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from namesake.indexer.errors import InputError
from namesake.indexer.store.connection.address import Address

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_CONNECTIONS = 32
_NODE_MANAGEMENT = ("sniff", "get_connection", "mark_dead", "_async_call")
"""The methods by which the clients' transports find and choose nodes."""


class Answer(NamedTuple):
    status: int
    body: bytes
    headers: Mapping[str, str]


class Nodes:
    """The official transport, without the client's version and product checks: 8, 9 and OpenSearch take plain JSON."""

    def __init__(self, address: Address) -> None:
        from elastic_transport import Transport
        from elastic_transport.client_utils import url_to_node_config

        try:
            nodes = [url_to_node_config(url, use_default_ports_for_scheme=True) for url in dict.fromkeys(address.nodes)]
            tls = {"ca_certs": address.ca_certs} if nodes[0].scheme == "https" else {}
            nodes = [node.replace(connections_per_node=_CONNECTIONS, **tls) for node in nodes]
            self._transport = _verbatim(Transport(nodes, max_retries=0))
        except (ValueError, OSError) as error:
            raise InputError(f"Cannot connect to {address.nodes[0]}: {error}") from error
        self._address = address
        self._credentials = {"authorization": address.authorization} if address.authorization else {}

    def send(self, method: str, target: str, body: bytes | None, headers: dict[str, str], timeout: float) -> Answer:
        meta, content = self._transport.perform_request(
            method, target, body=body, headers=self._credentials | headers, request_timeout=timeout
        )
        return Answer(meta.status, content or b"", meta.headers)

    def __reduce__(self) -> tuple[Any, ...]:
        return Nodes, (self._address,)


class CallersClient:
    """An Elasticsearch or OpenSearch client. An async one's requests run on `loop`, while the calling thread waits."""

    def __init__(self, client: Any, loop: "AbstractEventLoop | None" = None) -> None:
        if not hasattr(client, "transport"):
            raise InputError(f"`client` must be an Elasticsearch or OpenSearch client, not {type(client).__name__}.")
        self._is_async = inspect.iscoroutinefunction(client.transport.perform_request)
        if self._is_async and loop is None:
            raise InputError("`client` is asynchronous: pass it to `namesake.load_async`.")
        self._client, self._loop = client, loop
        self._is_elastic = hasattr(client, "options")

    def send(self, method: str, target: str, body: bytes | None, headers: dict[str, str], timeout: float) -> Answer:
        transport = _verbatim(self._client.transport)
        try:
            if self._is_elastic:
                client = self._client.options(request_timeout=timeout, max_retries=0)
                client._transport = transport
                answer = client.perform_request(method, target, body=body, headers=headers)
            else:
                transport.max_retries = 0
                answer = transport.perform_request(method, target, body=body, headers=headers, timeout=timeout)
            if self._loop and self._is_async:
                from asyncio import run_coroutine_threadsafe

                answer = run_coroutine_threadsafe(answer, self._loop).result()
        except Exception as error:  # The two clients share no base class, but their errors have the same attributes.
            status = getattr(error, "status_code", None)
            if not isinstance(status, int):
                raise
            return Answer(status if status >= 400 else 406, _as_bytes(getattr(error, "info", None)), {})
        if self._is_elastic:
            return Answer(answer.meta.status, _as_bytes(answer.body), answer.meta.headers)
        return Answer(404 if answer is False else 200, _as_bytes(answer), {})  # HEAD gives a bool.

    def __reduce__(self) -> tuple[Any, ...]:
        if self._is_async:
            raise InputError("An asynchronous client belongs to its loop. Call `load_async` in each process.")
        kind: Callable[..., Any] = type(self._client)
        transport = self._client.transport
        if self._is_elastic:
            nodes = list(transport.node_pool.all())
            configs = [node.config for node in nodes]
            recipe = partial(kind, configs, node_class=type(nodes[0]), headers=dict(self._client._headers))
        else:
            recipe = partial(kind, transport.hosts, connection_class=transport.connection_class, **transport.kwargs)
        return _with_new_client, (recipe,)


def _with_new_client(recipe: Callable[[], Any]) -> CallersClient:
    return CallersClient(recipe())


class _Unchanged:
    def dumps(self, data: Any, mimetype: str | None = None) -> Any:
        return data

    loads = dumps


def _verbatim(transport: Any) -> Any:
    """A view of either client's transport that neither encodes nor decodes, so that numbers stay as written."""
    view = copy(transport)
    view.serializers = view.serializer = view.deserializer = _Unchanged()
    vars(view).update({name: getattr(transport, name) for name in _NODE_MANAGEMENT if hasattr(transport, name)})
    return view


def _as_bytes(content: Any) -> bytes:
    """opensearch-py hands over text, and decodes errors itself."""
    if isinstance(content, dict):
        content = json.dumps(content)
    if isinstance(content, str):
        content = content.encode(errors="surrogatepass")
    return content if isinstance(content, bytes) else b""
