"""Runs the manual's examples, and follows its links."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", *MANUAL, *sorted((ROOT / "docs" / "spec").glob("*.md"))]


def blocks(page):
    return re.findall(
        r"^```(python|console)\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_examples_run(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, text in blocks(page):
        if language == "python":
            exec(compile(text, page.name, "exec"), names)
            continue
        for command, shown in re.findall(
            r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text.replace("\\\n", ""), re.MULTILINE
        ):
            program, *arguments = shlex.split(command, comments=True)
            assert program == "enfilade", "other programs go in a sh block"
            done = cli(*arguments)
            assert done.status == (1 if "# exits 1" in command else 0), f"{command}\n{done.err}"
            printed = [line.rstrip() for line in (done.out + done.err).splitlines()]
            assert not [line for line in shown.splitlines() if line not in ("", "...", *printed)], command


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page)], ids=lambda page: page.name)
def test_the_commands_run_with_the_full_cards_imported(page, cli, outside_data, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    consoles = "".join(text for language, text in blocks(page) if language == "console")
    commands = re.findall(r"^\$ enfilade (.*)", consoles.replace("\\\n", ""), re.MULTILINE)
    if commands:
        assert cli("cards", "import", outside_data / "cards/legionhq/cards.json").status == 0
    for command in commands:
        done = cli(*shlex.split(command, comments=True))
        assert done.status == (1 if "# exits 1" in command else 0), f"{command}\n{done.err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert not broken


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert not [page.name for page in MANUAL if f"docs/{page.name}" not in readme]
