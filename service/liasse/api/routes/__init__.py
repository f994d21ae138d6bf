"""The routes, in the order of the API's reference."""

from liasse.api.routes import (
    accounts,
    bins,
    checks,
    claude,
    corrections,
    documents,
    exports,
    folders,
    history,
    intake,
    members,
    monitoring,
    pages,
    reconciliation,
    results,
    sale,
    search,
    session,
    site,
    tokens,
    uploads,
    users,
)

_MODULES = (
    *(uploads, results, documents, corrections, pages, folders, bins, checks, exports, search),
    *(reconciliation, accounts, sale, intake, claude),
    *(session, users, tokens, members, history, monitoring, site),
)

ENDPOINTS = [endpoint for module in _MODULES for endpoint in module.router.endpoints]
