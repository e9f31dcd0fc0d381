"""The folder where imported cards and profiles are kept."""

import os

from enfilade.errors import Error

CARDS, PROFILES = "imported-cards.json", "imported-profiles.json"


def path(name: str) -> str:
    """A file under $ENFILADE_DATA, or else in the platform's folder for user data."""
    from platformdirs import user_data_dir

    return os.path.join(os.environ.get("ENFILADE_DATA") or user_data_dir("enfilade", appauthor=False), name)


def remove(name: str) -> bool:
    """Remove a file, and say whether it was there."""
    try:
        os.unlink(path(name))
    except FileNotFoundError:
        return False
    except OSError as error:
        raise Error(f"cannot be removed: {error.strerror}", source=path(name)) from None
    return True
