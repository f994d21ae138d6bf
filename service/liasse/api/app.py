"""The application: every route, behind the same headers and the same authentication."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from liasse.api.auth import AuthMiddleware, TokenAuth
from liasse.api.headers import DefaultHeaders
from liasse.api.responses import EXCEPTION_HANDLERS
from liasse.api.routes import ENDPOINTS
from liasse.api.routes.site import FRONTEND
from liasse.api.service import Service


def create_app(service: Service) -> Starlette:
    routes = [endpoint.route() for endpoint in ENDPOINTS]
    public_paths = {endpoint.path for endpoint in ENDPOINTS if endpoint.needs == "anyone"}
    app = Starlette(
        routes=[*routes, Mount("/static", StaticFiles(directory=FRONTEND))],
        middleware=[Middleware(DefaultHeaders), Middleware(AuthMiddleware, public_paths)],
        exception_handlers=EXCEPTION_HANDLERS,
    )
    app.state.service = service
    app.state.auth = TokenAuth(service.settings.token)
    app.state.endpoints = ENDPOINTS
    return app
