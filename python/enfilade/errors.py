"""The one exception that Enfilade raises for input that it refuses."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Error(ValueError):
    """A refusal.

    `field` is the input at fault, such as "attacker.aim"; `suggestions` are the nearest valid names; and
    `source` is the file and the place in it, where there is one.
    """

    def __init__(
        self, cause: str, field: str | None = None, suggestions: Iterable[str] = (), source: str | None = None
    ) -> None:
        self.cause = cause
        self.field = field
        self.suggestions = list(suggestions)
        self.source = source
        super().__init__(cause, field, self.suggestions, source)

    def __str__(self) -> str:
        message = ": ".join(part for part in (self.source, self.field, self.cause) if part)
        if self.suggestions:
            message += f". Did you mean {' or '.join(map(repr, self.suggestions))}?"
        # A key or a file's name may hold escape codes, or bytes that no stream can encode.
        return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)

    def within(self, source: object) -> Error:
        """The same refusal, naming the file that it came from unless it names one already."""
        return Error(self.cause, self.field, self.suggestions, self.source or str(source))


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, int) and abs(value) > 10**30:
        return "a number this large"
    if not isinstance(value, str | int | float | None):
        return f"a value of type {type(value).__name__}"
    text = repr(value[:80] if isinstance(value, str) else value)
    return text if len(text) <= 80 else text[:77] + "..."


def unknown(what: str, given: object, known: Iterable[str], field: str | None = None) -> Error:
    """The refusal of a name that is not among `known`, with the nearest that are."""
    from difflib import get_close_matches

    names = {name.casefold(): name for name in known}
    close = get_close_matches(given[:80].casefold(), names) if isinstance(given, str) else []
    nearest = [names[name] for name in close] or (list(names.values()) if len(names) <= 6 else [])
    return Error(f"{quoted(given)} is not a known {what}", field, nearest)


def how_to_install(extra: str) -> str:
    """The advice that goes with a missing optional library."""
    return f"install it with `pip install '.[{extra}]'` in Enfilade's folder"
