"""The callback by which slow work reports how far it has got."""

from collections.abc import Callable

OnStatus = Callable[[str, int, int], None]  # what is being done, how much is done, and of how much


def no_status(message: str, done: int, total: int) -> None:
    """The no-op, for callers that show nothing."""
