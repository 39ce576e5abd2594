"""JSON responses, and every failure in one shape, which Elasticsearch's clients understand too."""

import logging
from collections.abc import Mapping

import msgspec
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from namesake.indexer import exact_json
from namesake.indexer.errors import InputError, StoreError
from namesake.indexer.store.versions import BusyError
from namesake.service.queueing import Overloaded
from namesake.service.settings import MOST_BYTES
from namesake.service.validation import describe

_log = logging.getLogger("namesake")


class Failure(BaseModel):
    error: str
    status: int


class Refused(Exception):
    """A cluster answered with an error, which is the caller's to see."""

    def __init__(self, response: Response) -> None:
        self.response = response


def json_response(body: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """What it echoes of a user's JSON stays as it was written, numbers and lone surrogates included."""
    content = body if isinstance(body, bytes) else exact_json.dumps(body)
    return Response(content, status, headers, "application/json")


def result_response(result: object) -> Response:
    """Many times faster, for the linker's own results."""
    return json_response(msgspec.json.encode(result))


def error_response(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return json_response({"error": message, "status": status}, status, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        sentences = {
            "Not Found": f"There is nothing at {request.url.path}. The routes are listed at /docs.",
            "Method Not Allowed": f"{request.url.path} does not take {request.method}. See /docs.",
            "Content Too Large": f"The body is larger than the limit of {MOST_BYTES:,} bytes.",
        }
        return error_response(error.status_code, sentences.get(error.detail, error.detail), error.headers)

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, error: RequestValidationError) -> Response:
        if isinstance(error.body, bytes):
            return error_response(415, "Send JSON, with the header Content-Type: application/json.")
        return error_response(422, describe(error.errors()))

    @app.exception_handler(InputError)
    async def unusable(request: Request, error: InputError) -> Response:
        return error_response(400, str(error))

    @app.exception_handler(RecursionError)
    async def too_deep(request: Request, error: RecursionError) -> Response:
        return error_response(400, "The body is nested too deeply.")

    @app.exception_handler(Refused)
    async def relayed(request: Request, error: Refused) -> Response:
        return error.response

    @app.exception_handler(Overloaded)
    async def shed(request: Request, error: Overloaded) -> Response:
        return error_response(503, str(error), {"Retry-After": "1"})

    @app.exception_handler(BusyError)
    async def busy(request: Request, error: BusyError) -> Response:
        return error_response(409, "The knowledge base is being changed. Try again when that has ended.")

    @app.exception_handler(StoreError)
    async def unavailable(request: Request, error: StoreError) -> Response:
        # The cause names the operator's hosts and folders, and /readyz is open to all.
        _log.error("%s", error)
        return error_response(503, "The knowledge base is unavailable. The service's log has the cause.")
