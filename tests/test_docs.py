"""The manual: its Python runs, its links lead somewhere, and it names every command and flag."""

import doctest
import re
from pathlib import Path

import pytest
import typer

from smartcube.cli.app import app

ROOT = Path(__file__).parents[1]
PAGES = [
    "README.md",
    *(it.relative_to(ROOT).as_posix() for it in sorted(ROOT.glob("docs/**/*.md"))),
]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)


def links(page):
    """The file and the anchor of each relative link or picture."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def commands_and_flags(command, name=""):
    yield name
    for parameter in command.params:
        yield from (flag for flag in parameter.opts if flag.startswith("-"))
    for word, each in getattr(command, "commands", {}).items():
        yield from commands_and_flags(each, f"{name} {word}".strip())


@pytest.mark.parametrize("page", ["README.md", "docs/reference/python.md"])
def test_the_python_runs_as_shown(page):
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("page", PAGES)
def test_every_link_and_picture_resolves(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(ROOT / page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links(ROOT / page)}
    files = {it.resolve() for it in ROOT.glob("docs/**/*") if it.suffix in (".md", ".png", ".gif")}
    assert not files - linked


def test_every_command_and_flag_is_documented():
    text = (ROOT / "docs/reference/commands.md").read_text("utf-8")
    names = set(commands_and_flags(typer.main.get_command(app))) - {""}
    assert not {it for it in names if not re.search(rf"(?<![\w-]){it}(?![\w-])", text)}
