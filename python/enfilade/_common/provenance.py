"""What a result depends on besides its question."""

from __future__ import annotations

from enfilade import _core


def provenance(rules: str, switches: object, **more: object) -> dict[str, object]:
    """The record that every result carries. `more` adds such facts as the play, the seed or the cards."""
    return {
        "version": _core.VERSION,
        "rules": rules,
        "switches": switches,
        "dice_stream": _core.STREAM_VERSION,
        **more,
    }
