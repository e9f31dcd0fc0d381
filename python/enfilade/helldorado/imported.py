"""The profiles that a user keeps in their data folder, for the command line."""

import json
import os

from enfilade._common import files, user_data
from enfilade.errors import Error
from enfilade.helldorado.file_shapes import FORMAT_VERSION
from enfilade.helldorado.library import Library, read_cards
from enfilade.helldorado.profiles import profile_data


def keep(paths: list[str]) -> Library:
    """Import the profiles in these files, in place of any earlier import."""
    library = read_cards(paths)
    data = {"version": FORMAT_VERSION, "cards": list(map(profile_data, library.values()))}
    files.write_json(user_data.path(user_data.PROFILES), json.dumps(data))
    return library


def kept() -> Library:
    path = user_data.path(user_data.PROFILES)
    try:
        return Library(read_cards(path).values() if os.path.exists(path) else (), _are_defaults=True)
    except Error as error:
        cause = f"{error.cause}. Import the profiles again, or run `enfilade profiles forget`"
        raise Error(cause, error.field, source=path) from None
