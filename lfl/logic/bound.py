"""The size at which the user wants a bounded search to stop."""

from contextvars import ContextVar

search_bound: ContextVar[int | None] = ContextVar("search_bound", default=None)
