"""A document is read through a provider, and knows its files."""

from pathlib import Path

import pytest

from boardwright import RulesError
from boardwright.files.document import load_document
from boardwright.files.sources import Recording, Unsaved
from validation.kit import write

BASE = "players: 1\ncomponents: {Card: {fields: {points: int}, rows: cards.csv}}\n"


def test_a_document_lists_its_rules_bases_and_tables():
    write(BASE, "base/game.yaml")
    write("id,points\na,1\n", "base/cards.csv")
    files = load_document(write("extends: base/../base/game.yaml", "mine.yaml")).files
    names = "mine.yaml", "base/game.yaml", "base/cards.csv"
    assert files == tuple(Path(name).resolve() for name in names)


def test_unsaved_text_stands_in_for_a_file_whether_or_not_it_exists():
    write("id,points\na,1\n", "cards.csv")
    unsaved = Unsaved({Path("new.yaml"): BASE, Path("cards.csv").resolve(): "id,points\na,7\n"})
    document = load_document("new.yaml", provider=unsaved)
    assert document.meaning["components"]["Card"]["items"] == {"a": {"points": "7"}}


def test_a_recording_has_the_files_of_a_load_that_failed():
    files = Recording()
    with pytest.raises(RulesError):
        load_document(write(BASE), provider=files)
    assert [path.name for path in files.paths] == ["game.yaml", "cards.csv"]
