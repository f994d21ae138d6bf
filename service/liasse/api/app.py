"""The route table."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from liasse.api import (
    claude,
    documents,
    door,
    exports,
    folders,
    intake,
    monitoring,
    openapi,
    pages,
    results,
    search,
    site,
)
from liasse.api.headers import DefaultHeaders
from liasse.api.replies import REFUSALS
from liasse.api.service import Service
from liasse.exports.style import MEDIA_TYPES

FOLDER = "/api/folders/{folder}"
DOCUMENT = FOLDER + "/files/{hash}"

ROUTES = [
    Route("/", site.page),
    Route("/docs", site.reference),
    Route("/openapi.json", openapi.description),
    Route("/health", monitoring.health),
    Route("/metrics", monitoring.metrics),
    Route("/api/session", door.sign_in, methods=["POST"]),
    Route("/api/session", door.sign_out, methods=["DELETE"]),
    Route("/api/ai/enqueue", claude.enqueue, methods=["POST"]),
    Route("/api/ai/poll", claude.poll),
    Route("/api/fetch", intake.fetch, methods=["POST"]),
    Route("/api/config", site.config),
    Route("/api/extract", documents.upload, methods=["POST"]),
    Route("/api/folders", folders.list_all),
    Route("/api/folders", folders.create, methods=["POST"]),
    Route("/api/sample", folders.sample, methods=["POST"]),
    Route(FOLDER, folders.get),
    Route(FOLDER, folders.change, methods=["PATCH"]),
    Route(FOLDER, folders.erase, methods=["DELETE"]),
    Route(FOLDER + "/results", results.results),
    Route(FOLDER + "/events", results.events),
    Route(FOLDER + "/feeds", intake.feeds),
    Route(FOLDER + "/feeds", intake.subscribe, methods=["POST"]),
    Route(FOLDER + "/feeds", intake.unsubscribe, methods=["DELETE"]),
    Route(FOLDER + "/checks", folders.checks),
    *(Route(f"{FOLDER}/export.{kind}", exports.folder) for kind in MEDIA_TYPES),
    Route("/api/search", search.search),
    Route(DOCUMENT, documents.get),
    Route(DOCUMENT, documents.delete, methods=["DELETE"]),
    Route(DOCUMENT + "/retry", documents.retry, methods=["POST"]),
    Route(DOCUMENT + "/cancel", documents.cancel, methods=["POST"]),
    Route(DOCUMENT + "/fields", documents.correct, methods=["PATCH"]),
    Route(DOCUMENT + "/analysis", claude.analyze, methods=["POST"]),
    Route(DOCUMENT + "/analysis", claude.withdraw, methods=["DELETE"]),
    Route(DOCUMENT + "/pdf", exports.document),
    Route(DOCUMENT + "/original", documents.original),
    Route(DOCUMENT + "/text", documents.text),
    Route(DOCUMENT + "/pages/{number:int}/image", pages.image),
    Route(DOCUMENT + "/pages/{number:int}/words", pages.words),
]


def create_app(service: Service) -> Starlette:
    app = Starlette(
        routes=[*ROUTES, Mount("/static", StaticFiles(directory=site.FRONTEND))],
        middleware=[Middleware(DefaultHeaders), Middleware(door.Door)],
        exception_handlers=REFUSALS,
    )
    app.state.service = service
    app.state.keeper = door.Keeper(service.settings.token)
    return app
