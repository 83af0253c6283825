"""`check-game` for a `Rules` class. Rust's `Conformance` cannot see its objects, or its lines."""

from .search import check, checking, explain

__all__ = ["check", "checking", "explain"]
