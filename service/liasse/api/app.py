"""The application: every route, behind the same headers and the same authentication."""

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from liasse.api.auth import Auth, AuthMiddleware
from liasse.api.headers import DefaultHeaders
from liasse.api.responses import EXCEPTION_HANDLERS
from liasse.api.routes import ENDPOINTS
from liasse.api.routes.site import FRONTEND
from liasse.api.service import Service


def create_app(service: Service, *, is_exposed: bool) -> Starlette:
    """One that `is_exposed` beyond loopback stays closed even if its accounts are all lost."""
    routes = [endpoint.route() for endpoint in ENDPOINTS]
    public = {(each.method, each.path) for each in ENDPOINTS if each.needs == "anyone"}
    app = Starlette(
        routes=[*routes, Mount("/static", StaticFiles(directory=FRONTEND))],
        middleware=[Middleware(DefaultHeaders), Middleware(AuthMiddleware, public)],
        exception_handlers=EXCEPTION_HANDLERS,
    )
    app.state.service = service
    app.state.auth = Auth(service.data, service.settings.token, is_exposed=is_exposed)
    app.state.endpoints = ENDPOINTS
    return app
