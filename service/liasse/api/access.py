"""The one place where a request's caller is held to what its route needs."""

from typing import Literal

Needs = Literal["anyone", "signed-in", "reader", "editor", "maker", "admin"]
"""A `maker` is an editor of the folder, or is about to make it."""
