"""The application: its routes, and the guards around them."""

from importlib.metadata import version

from fastapi import APIRouter, FastAPI, Response, Security
from fastapi.middleware.cors import CORSMiddleware
from fastapi.security import APIKeyHeader
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from namesake.api.linker import Linker
from namesake.service import metrics, page
from namesake.service.access import KEY_HEADER, Access
from namesake.service.api import cohere, corrections, entities, grouping, linking
from namesake.service.dropin import routes as dropin
from namesake.service.dropin.indices import Indices
from namesake.service.page import routes as page_routes
from namesake.service.responses import Failure, handle_errors
from namesake.service.settings import MOST_BYTES, Settings


def create_app(linker: Linker, settings: Settings) -> FastAPI:
    app: FastAPI = FastAPIOffline(
        title="Namesake",
        summary="Group and rerank search results by the entity that a name means.",
        version=version("namesake"),
        redoc_url=None,
        max_body_size=MOST_BYTES,
        responses={"4XX": {"model": Failure}, 503: {"model": Failure}},
        swagger_ui_parameters={"tryItOutEnabled": True},
    )
    handle_errors(app)

    # A request passes these from last to first. A browser's preflight has no key, so CORS comes before `Access`.
    app.add_middleware(page.FrontPage)
    app.add_middleware(Access, api_key=settings.api_key)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=[origin.lower().rstrip("/") for origin in settings.origins],
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After", "X-Elastic-Product"],
        )
    app.add_middleware(metrics.Timing)

    indices = Indices(settings.docs)
    # `Access` checks the key. This puts it into the OpenAPI document.
    keyed = [Security(APIKeyHeader(name=KEY_HEADER, auto_error=False))] if settings.api_key else []
    for tag, routes in [  # Each request tries them in this order.
        ("hits", cohere.router(linker, settings)),
        ("hits", grouping.router(linker)),
        ("text", linking.router(linker)),
        ("entities", entities.router(linker)),
        ("corrections", corrections.router(linker, settings)),
    ]:
        app.include_router(routes, tags=[tag], dependencies=keyed)
    app.include_router(_probes(linker))
    app.get("/metrics", tags=["operating"], dependencies=keyed, response_class=Response)(prometheus)
    app.include_router(page_routes.router(linker, indices, settings), include_in_schema=False)
    searches = dropin.router(linker, indices, settings)
    app.include_router(searches, dependencies=keyed, include_in_schema=bool(indices.names))
    app.mount("/static", page.files())
    return app


def _probes(linker: Linker) -> APIRouter:
    routes = APIRouter(tags=["operating"])

    @routes.get("/healthz")
    async def health() -> dict[str, str]:
        """The process is alive."""
        return {"status": "alive"}

    @routes.get("/readyz")
    def readiness() -> dict[str, str]:
        """The knowledge base answers. `created` is when its live version was built."""
        return {"status": "ready", "created": linker.manifest().created}

    return routes


def prometheus() -> Response:
    """Metrics of all workers, in Prometheus's text format."""
    return Response(metrics.report(), media_type=CONTENT_TYPE_PLAIN_0_0_4)
