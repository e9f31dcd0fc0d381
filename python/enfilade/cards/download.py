"""Fetches the one version of Legion HQ's card file that the supplement was written for."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence

import pooch

from enfilade._common import files
from enfilade.cards.card_set import CardSet
from enfilade.cards.loading import import_file
from enfilade.errors import Error, quoted

COMMIT = "e3f8b5faafddb3efac95cf20974a6229c96bbf54"
URL = f"https://raw.githubusercontent.com/TravisSClark/legion-hq-web/{COMMIT}/src/constants/cards.json"
SHA256 = "bb75edf37361e2071b08d25e5356918e026a8d1170697e0e9b80524bbebb34ed"
PATIENCE = 20  # seconds of silence from the server

_BY_HAND = "Nothing was imported. You can save the file yourself, and run `enfilade cards import FILE`"


def download(url: str, changes: Sequence[files.Path] = ()) -> CardSet:
    """Imports the file at this address, with a user's own changes on top, if it has the right hash."""
    if not url.lower().startswith(("https://", "http://")):
        raise Error(f"must start with https:// or http://, not {quoted(url)}", "url")
    pooch.get_logger().setLevel("WARNING")
    with tempfile.TemporaryDirectory() as folder:
        try:
            path = pooch.retrieve(
                url, SHA256, "cards.json", folder, downloader=pooch.HTTPDownloader(timeout=PATIENCE)
            )
        except OSError as error:
            why = "check your network"
            if (answer := getattr(error, "response", None)) is not None:
                why = f"the server answered {answer.status_code}"
                answer.close()
            raise Error(f"cannot be downloaded: {why}. {_BY_HAND}", source=url) from None
        except ValueError:
            cause = f"is not the card file that was expected: its hash differs. {_BY_HAND}"
            raise Error(cause, source=url) from None
        return import_file(path, *changes)
