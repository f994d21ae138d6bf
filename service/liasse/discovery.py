"""Finding what a package's modules declare, so that adding a module is enough."""

import importlib
import pkgutil
from typing import TypeVar

Declaration = TypeVar("Declaration")


def declared_in(package: str, declaration: type[Declaration]) -> list[Declaration]:
    """Each instance of that class at the top level of the package's modules, once."""
    found: dict[int, Declaration] = {}
    for module in pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}."):
        values = vars(importlib.import_module(module.name)).values()
        found |= {id(value): value for value in values if isinstance(value, declaration)}
    return list(found.values())
