"""A replay as one HTML page. Python draws every part of the table; the page's script only swaps them in."""

from __future__ import annotations

import base64
import hashlib
import html
import json
from importlib import resources
from string import Template
from typing import Any

from enfilade.play.drawing import SIDE_COLOURS, Canvas, escape
from enfilade.play.replay_file import Header
from enfilade.play.story import HEADINGS, INTERLUDES, Line


def page(header: Header, lines: list[Line]) -> str:
    canvas = Canvas(header.board, header.units)
    folder = resources.files(__package__) / "assets"
    frame, style, script = ((folder / f"replay.{kind}").read_text("utf-8") for kind in ("html", "css", "js"))
    frames = json.dumps([_frame(line, canvas) for line in lines], separators=(",", ":"))
    return Template(frame).substitute(
        title=escape(header.title),
        subtitle=escape(f"{header.provenance.get('rules')} \N{MIDDLE DOT} {lines[0].text}"),
        colours=f"--side-0:{SIDE_COLOURS[0]};--side-1:{SIDE_COLOURS[1]}",
        shape="wide" if canvas.width > 1.3 * canvas.height else "square",
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        view_box=f"0 0 {canvas.width} {canvas.height}",
        table=canvas.table(),
        minis="".join(f'<g id="pieces-{number}"></g>' for number in range(len(header.units))),
        rosters="".join(_roster(header, side) for side in (0, 1)),
        log="".join(_entry(line, header) for line in lines),
        last=len(lines) - 1,
        frames=frames.replace("<", "\\u003c"),
    )


def framed(document: str) -> str:
    """The page inside another, such as a notebook."""
    size = "width:100%;height:720px;border:0"
    return f'<iframe sandbox="allow-scripts" style="{size}" srcdoc="{html.escape(document)}"></iframe>'


def _frame(line: Line, canvas: Canvas) -> dict[str, Any]:
    """The units that a line names, and the new content of each element that it changes."""
    parts: dict[str, str] = {}
    for change in line.changes:
        parts |= {f"pieces-{unit}": canvas.unit(unit, pieces) for unit, pieces in change.pieces.items()}
        parts |= {f"note-{unit}": escape(note) for unit, note in change.notes.items()}
        if change.caption is not None:
            parts["caption"] = escape(change.caption)
        if change.areas is not None:
            parts["markers"] = canvas.areas(change.areas)
    return {"names": line.names, "parts": parts}


def _roster(header: Header, side: int) -> str:
    rows = "".join(
        f'<li id="unit-{number}"><b>{number}</b><span>{escape(unit.name)} <small id="note-{number}"></small>'
        "</span></li>"
        for number, unit in enumerate(header.units)
        if unit.side == side
    )
    return f'<section class="side-{side}"><h2>{escape(header.sides[side])}</h2><ul>{rows}</ul></section>'


def _entry(line: Line, header: Header) -> str:
    classes = [line.kind] if line.kind in ("start", "round", "activation", "end") else []
    classes += ["outer"] if line.kind in HEADINGS + INTERLUDES else []
    classes += [f"side-{header.units[unit].side}" for unit in line.names[:1] if 0 <= unit < len(header.units)]
    return f'<li class="{" ".join(classes)}">{escape(line.text)}</li>'
