"""The `display` section: its mistakes, its variants, and that play knows nothing of it."""

import pickle
import shutil
from pathlib import Path

import pytest

import boardwright
from boardwright.api import compiled
from boardwright.display.faces import faces_of
from boardwright.display.looks import looks_of
from boardwright.rules.check import analyse_file
from support import ROOT, bundled, cli, random_states

SAMPLE = ROOT / "tests" / "compat" / "display"
DRESSED = (SAMPLE / "fair.yaml").read_text("utf-8")
BARE = DRESSED.partition("\ndisplay:")[0] + "\n"


@pytest.fixture(autouse=True)
def _in_a_copy_of_the_sample(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(SAMPLE, tmp_path / "game"))
    (tmp_path / "outside.svg").write_text("<svg/>")
    Path("art/link.svg").symlink_to(tmp_path / "outside.svg")


def load(text, name="mine.yaml", **settings):
    Path(name).write_text(text, "utf-8")
    return boardwright.load(name, backend="python", **settings)


def summary(game, item, kind="Card"):
    return faces_of(game).face(compiled(game).rules.symbols.kinds[kind].items[item])["summary"]


@pytest.mark.parametrize(
    ("entry", "code", "at", "hint"),
    [
        ("phrases: {eran: x}", "unknown-name", "eran", "`earn`"),
        ('phrases: {earn: "take {m}"}', "unknown-name", 'm}"', "`n`"),
        ('phrases: {earn: "take {n + 1}"}', "bad-phrase", "{n +", "`{n}`"),
        ("phrases: {tip.stal: x}", "unknown-name", "tip.stal", "`tip.stall`"),
        ("labels: {Card.clwon: x}", "unknown-name", "Card.", "`Card.clown`"),
        ("colours: {mauve: tael}", "bad-colour", "tael", "`teal`"),
        ("colours: {mauve: b784a7}", "bad-colour", "b784", '"#b784a7"'),
        ("colours: {p7: red}", "unknown-name", "p7", ""),
        ("pictures: {clown: ../outside.svg}", "bad-picture", "../", "copy it"),
        ("pictures: {clown: /art/clown.svg}", "bad-picture", "/art", "copy it"),
        ("pictures: {clown: art/link.svg}", "bad-picture", "art/", "copy it"),
        ("pictures: {clown: fair.yaml}", "bad-picture", "fair", "`.svg`"),
        ('pictures: {clown: "art/{id}.svg"}', "bad-picture", "{id", "whole kind"),
        ('pictures: {Card: "art/{hew}.svg"}', "unknown-name", "hew", "`hue`"),
        ("pictures: {clown: art/clwn.svg}", "missing-picture", "art/", "`clown.svg`"),
        ('pictures: {Card: "arts/{id}.svg"}', "missing-picture", "arts/", "folder"),
        ("hidden: [turn]", "unknown-name", "turn", "`turns`"),
        ("layout: {Card: {left: [kost]}}", "unknown-name", "kost", "`cost`"),
        ("layout: {Card: {style: lines}}", "bad-layout", "style", "move it"),
        ("layout: {Plot: {bands: {3..1: red}}}", "bad-layout", "3..", "`1..3`"),
        ("layout: {Stall: {rows: [north nroth]}}", "unknown-name", "nroth", "`north`"),
        ("layout: {Stall: {rows: [south, . south ]}}", "duplicate", "south ]", "delete"),
        ("layout: {Stall: {shown_if: {day: not tips}}}", "unknown-name", "tips", "`dark`"),
        ("layout: {Plot: {origin: up}}", "bad-value", "up", "`top`"),
        ("colors: {mauve: red}", "unknown-key", "colors", "`colours`"),
    ],
)
def test_a_mistake_is_found_where_it_is(entry, code, at, hint):
    Path("mine.yaml").write_text(f"{BARE}display:\n  {entry}\n", "utf-8")
    (found,) = analyse_file("mine.yaml").diagnostics
    assert (found.code, found.line) == (code, BARE.count("\n") + 2)
    assert f"  {entry}"[found.column - 1 :].lstrip('"').startswith(at)
    assert hint in found.hint
    assert (found.severity == "warning") == (code == "missing-picture")


def test_a_name_with_two_meanings_is_warned_of():
    text = BARE.replace("turns: 0", "turns: 0\n  cost: 0").replace(
        "me.turns +=", "me.cost = 1; me.turns +="
    )
    Path("mine.yaml").write_text(text + "display: {icons: {cost: x}}\n", "utf-8")
    found = [d for d in analyse_file("mine.yaml").diagnostics if d.code == "ambiguous-name"]
    assert [d.hint for d in found] == ["write `player.cost` or `Card.cost`"]


def test_a_field_cannot_lead_a_picture_out_of_the_folder():
    text = BARE.replace("fields: {hue", "fields: {art: text, hue")
    text = text.replace("clown: {", "clown: {art: ../outside, ")
    text = text.replace("bear: {", "bear: {art: art/link, ").replace(
        "drum: {", "drum: {art: art/coin, "
    )
    game = load(text + 'display: {pictures: {Card: "{art}.svg"}}\n')
    assert [path.name for path in looks_of(game).pictures.values()] == ["coin.svg"]


def test_play_and_all_that_is_stored_know_nothing_of_it():
    def stored(text):
        game = load(text)
        *_, end = random_states(game, 5)
        inner = compiled(game)
        assert not compiled(pickle.loads(pickle.dumps(game))).rules.display.phrases
        return (
            inner.document.fingerprint,
            inner.executor.python_text,
            inner.program.tables,
            end.save(),
        )

    assert stored(DRESSED) == stored(BARE)


def test_a_variant_merges_it():
    game = load(
        "extends: fair.yaml\ndisplay:\n  phrases: {earn: 'pocket {n}', flag: remove}\n"
        "  layout: {Card: {if_blank: remove}}\n"
    )
    assert summary(game, "clown") == "Clown. Cost: 1. 3 m. Hue: Red. Pocket 1."
    assert summary(game, "flag").endswith("Pocket your luck.")


@pytest.mark.parametrize(
    ("change", "item", "gone", "said"),
    [
        ("effects: {earn: me.coins += 2 * n}", "clown", "Take 1 coin", "2 × 1"),
        ("formulas: {luck: 5}", "flag", "lucky", "your luck"),
        ("effects: {earn: value; me.turns += 0}", "flag", "lucky", "your luck"),
        ("components: {Card: {items: {flag: {power: earn(9)}}}}", "flag", "lucky", "Take 9 coins"),
        ("effects: {tip: {more after pick: earn(1)}}", "bear", "Tip North", "Take 1 coin"),
    ],
)
def test_a_phrase_lapses_when_what_it_rests_on_changes(change, item, gone, said):
    assert gone in summary(load(DRESSED), item)
    variant = load(f"extends: fair.yaml\n{change}\n")
    assert gone not in summary(variant, item)
    assert said.lower() in summary(variant, item).lower()
    assert summary(load(cli("show", "mine.yaml").stdout, "flat.yaml"), item) == summary(
        variant, item
    )


def test_a_phrase_follows_a_setting_or_lapses():
    assert "A lucky coin, or 7." in summary(load(DRESSED, options={"prize": 7}), "flag")
    assert "lucky" not in summary(load(DRESSED, options={"Card.flag.cost": 1}), "flag")


def test_a_variant_may_lack_what_its_base_dresses():
    change = (
        "components: {Card: {items: {flag: remove, clown: {size: remove}}, fields: {size: remove}}}"
    )
    game = load(f"extends: fair.yaml\n{change}\n")
    assert summary(game, "clown") == "Clown. Cost: 1. Free. Hue: Red. Take 1 coin."
    load(cli("show", "mine.yaml").stdout, "flat.yaml")


def test_a_copy_of_a_bundled_game_keeps_its_pictures():
    for name in "finspan.yaml", "finspan-fish.csv":
        shutil.copy(ROOT / "games" / name, name)
    assert analyse_file("./finspan.yaml").diagnostics == []
    assert len(looks_of(boardwright.load("./finspan.yaml")).pictures) > 138


@pytest.mark.parametrize(("name", "kinds"), [("finspan", "Fish"), ("louis14", "Board Mission")])
def test_the_flagships_cards_all_have_pictures(name, kinds):
    game = bundled(name)
    declared = compiled(game).rules.symbols.kinds
    items = [item for kind in kinds.split() for item in declared[kind].items.values()]
    assert [item.name for item in items if not looks_of(game).of(item).picture] == []


def test_every_bundled_picture_is_used():
    games = [bundled(name) for name in ("finspan", "louis14")]
    used = {path for game in games for path in looks_of(game).pictures.values()}
    assert used == {path.resolve() for path in (ROOT / "games" / "pictures").rglob("*.*")}


def test_colours_come_from_names_and_no_two_seats_share_one():
    game = load(BARE.replace("[ann, bo]", "[ann, blue, cy]"))
    looks, symbols = looks_of(game), compiled(game).rules.symbols
    assert len({looks.of(seat).colour for seat in symbols.seats}) == 3
    clown, _, drum, _ = map(looks.of, symbols.kinds["Card"].items.values())
    assert (clown.colour, clown.ink, drum.colour) == ("#c43a32", "#ffffff", None)
