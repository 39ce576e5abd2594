"""Who may call the service."""

import hmac
import ipaddress
import re
from functools import lru_cache

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from namesake.service.page import asks_for_page
from namesake.service.responses import error_response

KEY_HEADER = "X-Namesake-Key"

# A step that starts with an underscore is the drop-in's: /static/_search searches an index named "static".
_OPEN = re.compile(r"/(healthz|readyz|docs|openapi\.json|static(-offline-docs)?/[a-z][\w./-]*)")
_TAKES_BEARER = re.compile(r"/(metrics|v[12]/[a-z].*)")
"""On the other routes, `Authorization` is the cluster's."""


@lru_cache(16)
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Access:
    """Turns a request away before its body is read."""

    def __init__(self, app: ASGIApp, api_key: str | None) -> None:
        self._app = app
        self._api_key = api_key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(HTTPConnection(scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send)

    def _refusal(self, request: HTTPConnection) -> Response | None:
        if not self._api_key:
            # Any web page can point its own host name at 127.0.0.1, and then read the answers in a browser.
            if is_loopback(re.sub(r":\d+$", "", request.headers.get("host", "")).strip("[]")):
                return None
            return error_response(403, "Without an API key, the service answers only to a loopback host name.")
        path = request.scope["path"]
        if _OPEN.fullmatch(path) or asks_for_page(request.scope):
            return None
        keys, ways = [request.headers.get(KEY_HEADER, "")], f"in the header {KEY_HEADER}"
        if _TAKES_BEARER.fullmatch(path):
            scheme, _, token = request.headers.get("authorization", "").partition(" ")
            keys.append(token.strip() if scheme.lower() == "bearer" else "")
            ways += ", or as Authorization: Bearer"
        if any(hmac.compare_digest(key.encode("latin-1"), self._api_key.encode()) for key in keys):
            return None
        message = f"The API key is {'wrong' if any(keys) else 'missing'}. Send it {ways}."
        return error_response(401, message, {"WWW-Authenticate": KEY_HEADER})
