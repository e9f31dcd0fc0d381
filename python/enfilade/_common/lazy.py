"""Package attributes that import their module on first use, which keeps `import enfilade` cheap."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def exports(package: str, path: str) -> tuple[Callable[[str], object], Callable[[], list[str]], list[str]]:
    """The `__getattr__`, `__dir__` and `__all__` of the package whose `__init__.py` is at `path`.

    The public names are listed once, where type checkers see them: each is a line
    `from module import name as name` in that file's `if TYPE_CHECKING:` block.
    """
    with open(path, encoding="utf-8") as file:
        block = file.read().partition("if TYPE_CHECKING:\n")[2].partition("\n\n")[0]
    words = block.translate(str.maketrans("", "", "(),")).split()
    homes = dict(zip(words[3::6], words[1::6], strict=True))

    def get(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = f"{package}.{name}" if homes[name] == package else homes[name]
        __import__(home)
        value = sys.modules[home] if homes[name] == package else getattr(sys.modules[home], name)
        setattr(sys.modules[package], name, value)
        return value

    return get, lambda: sorted(homes), sorted(homes)
