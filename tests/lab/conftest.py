import textwrap
from pathlib import Path

import pytest

CARDS = Path(__file__).with_name("cards.yaml")


@pytest.fixture
def cards():
    return CARDS


@pytest.fixture
def variant(tmp_path):
    """Writes a variant of the small card game, or of another, and gives its path."""

    def write(text, name="variant.yaml", base=CARDS):
        path = tmp_path / name
        path.write_text(f"extends: {base}\n{textwrap.dedent(text)}", encoding="utf-8")
        return path

    return write
