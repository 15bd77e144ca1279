"""Turns your own copy of the fan card database for Finspan into a variant with the published deck.

    python examples/import_finspan_cards.py CARDS.json OUT_DIR
    boardwright run OUT_DIR/finspan-published.yaml

CARDS.json is `src/assets/cards.json` of https://github.com/navarog/finsearch. The cards belong to
their publisher, so keep the result for your own use. A card that cannot be translated is named and
left out, and the exit status is then 1. No file is ever overwritten.
"""

from __future__ import annotations

import argparse
import csv
import io
import json
import os
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any

Card = dict[str, Any]
Row = dict[str, object]

TABLE, RULES = "finspan-published.csv", "finspan-published.yaml"
VARIANT = f"""\
# Finspan with the published cards, imported from a fan database. They belong to Stonemaier Games.
extends: finspan
name: Finspan with the published deck

components:
  Fish:
    rows: {TABLE}
"""
HEADER = "id,name,group,points,length,lives,band,cost,tags,trigger,for_all,ability,bonus,bonus_if"
# The rules file gives these ids to the forage fish.
TAKEN_IDS = {"goby", "bristlemouth", "grenadier"}
LARGEST_NUMBER = 100_000

# The database's words, and those of games/finspan.yaml.
GROUPS = {"main": "main", "starter": "starter"}
BANDS = {None: "", "blue": "blue", "purple": "purple", "green": "green"}
TRIGGERS = {"WhenPlayed": "played", "IfActivated": "activated", "GameEnd": "game_end"}
COSTS = {
    "cardCost": "card",
    "eggCost": "egg",
    "youngCost": "young",
    "schoolFishCost": "school",
    "consuming": "consume",
}
TAGS = {
    tag: tag.lower() for tag in ("Predator", "Bioluminescent", "Camouflage", "Electric", "Venomous")
}
BENEFITS = {
    "DrawCard": "draw",
    "Discard": "recover",  # the icon shows the pile that a card comes back from
    "FishEgg": "egg",
    "FishHatch": "hatch",
    "YoungFish": "young",
    "SchoolFeederMove": "move",
    "ConsumeFish1": "tuck",
}
AIMED_BENEFITS = {"FishEgg": "eggs_on", "FishFromHand": "play_into"}
FILTERS = {
    "FlipperBlue": "blue",
    "FlipperPurple": "purple",
    "FlipperGreen": "green",
    "Estuary": "estuary",
    "PlayFishBottomRow": "bottom",
    "Sun": "sunlight",
    "FishLengthSmall": "small",
    "FishLengthMedium": "medium",
    "FishLengthLarge": "large",
    "Predator": "predator",
}
CONDITIONS = {
    "no tokens": "bare",
    "[SchoolFish]": "schooled",
    "[YoungFish][YoungFish]": "two_young",
    "[FishEgg] + [YoungFish] + [SchoolFish]": "family",
    "[PlayFishBottomRow]": "bottom",
    "[ConsumeFish1]": "ate_one",
    "[ConsumeFish2]": "ate_two",
    "[ConsumeFish3]": "ate_three",
}


class Untranslatable(Exception):
    """Says what is wrong with one card."""


def look_up(words: Mapping[Any, str], word: object, what: str) -> str:
    if isinstance(word, list | dict) or word not in words:
        raise Untranslatable(f"{what} {word!r} is not one that the rules know")
    return words[word]


def number(card: Card, column: str) -> int:
    """The database writes null for 0, and often 1.0 for 1."""
    value = card.get(column)
    if value is None:
        return 0
    if type(value) not in (int, float) or not 0 <= value <= LARGEST_NUMBER or value % 1:
        raise Untranslatable(
            f"its {column} is {value!r}, not a whole number up to {LARGEST_NUMBER}"
        )
    return int(value)


def tally(counts: Mapping[str, int]) -> str:
    """As in `2 card + egg`."""
    return " + ".join(word if n == 1 else f"{n} {word}" for word, n in counts.items() if n)


def depths(card: Card) -> str:
    lives = [depth for depth in ("sunlight", "twilight", "midnight") if number(card, depth)]
    if not lives:
        raise Untranslatable("it lives at no depth")
    if number(card, "midnight") == 2:
        lives[-1] = "bottom"
    return " + ".join(lives)


def ability(text: object, trigger: str) -> Row:
    if not isinstance(text, str):
        raise Untranslatable("it has no ability")
    text = " ".join(text.split())
    if scored := re.fullmatch(r"(\d{1,4}) \[Wave\] if (.+?)(?: on this fish| \(.*\))?", text):
        if trigger != "game_end":
            raise Untranslatable("only a game-end ability can give points")
        return {"bonus": scored[1], "bonus_if": look_up(CONDITIONS, scored[2], "the condition")}
    if shared := re.fullmatch(r"\(all players\) ?(.*?) ?\[AllPlayers\]", text):
        return {"for_all": "true", "ability": benefits(shared[1])}
    return {"ability": benefits(text)}


def benefits(text: str) -> str:
    # An aimed egg is laid on every such fish, whether or not the text says "on each".
    if aimed := re.fullmatch(r"\[(\w+)\]\[ArrowDown\]\[(\w+)\](?: on each)?", text):
        effect = look_up(AIMED_BENEFITS, aimed[1], "the aimed icon")
        return f"may {effect}({look_up(FILTERS, aimed[2], 'the target')})"
    if not re.fullmatch(r"(\[\w+\] ?)+", text):
        raise Untranslatable(f"its ability {text!r} has a form that the rules do not know")
    icons = re.findall(r"\w+", text)
    return "may " + tally(Counter(look_up(BENEFITS, icon, "the icon") for icon in icons))


def translate(card: Card) -> Row:
    name = card.get("name")
    # A spreadsheet would run a name that starts with a sign such as `=`.
    if not (isinstance(name, str) and name.strip()[:1].isalnum() and name.isprintable()):
        raise Untranslatable("its name must be one line that starts with a letter or a digit")
    if number(card, "coralCost"):
        raise Untranslatable("it costs coral, which the base game lacks")
    if not number(card, "length"):
        raise Untranslatable("it has no length")
    trigger = look_up(TRIGGERS, card.get("abilityType"), "the abilityType")
    return {
        "name": name.strip(),
        "group": look_up(GROUPS, card.get("group"), "the group"),
        "points": number(card, "points"),
        "length": number(card, "length"),
        "lives": depths(card),
        "band": look_up(BANDS, card.get("band"), "the band"),
        "cost": tally({word: number(card, column) for column, word in COSTS.items()}),
        "tags": tally({word: number(card, column) for column, word in TAGS.items()}),
        "trigger": trigger,
        **ability(card.get("ability"), trigger),
    }


def fresh_id(name: str, taken: set[str]) -> str:
    plain = unicodedata.normalize("NFKC", name).lower()
    stem = "_".join(re.findall(r"[^\W_]+", re.sub("['’]", "", plain)))
    stem = stem if stem.isidentifier() else f"fish_{stem}"
    candidate, copy = stem, 1
    while candidate in taken:
        copy += 1
        candidate = f"{stem}_{copy}"
    taken.add(candidate)
    return candidate


def read_cards(path: Path) -> list[Card]:
    try:
        cards = json.loads(path.read_bytes())
    except OSError as problem:
        sys.exit(f"{path} cannot be read: {problem.strerror}")
    except (ValueError, RecursionError) as problem:
        sys.exit(f"{path} is not JSON: {problem}")
    if not (isinstance(cards, list) and all(isinstance(card, dict) for card in cards)):
        sys.exit(f"{path} is not the card database, which is a list with an object for each card")
    return cards


def table_text(rows: list[Row]) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, HEADER.split(","), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def write_new(folder: Path, texts: dict[str, str]) -> None:
    for path in (folder / name for name in texts):
        if os.path.lexists(path):
            sys.exit(f"{path} already exists: move it, or choose another folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in texts.items():
            with open(folder / name, "x", encoding="utf-8", newline="") as file:
                file.write(text)
    except OSError as problem:
        sys.exit(f"{folder} cannot be written to: {problem.strerror}")


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cards", metavar="CARDS.json", type=Path, help="the card database")
    parser.add_argument("folder", metavar="OUT_DIR", type=Path, help="made if it is not there")
    given = parser.parse_args(arguments)

    cards = read_cards(given.cards)
    base = [card for card in cards if card.get("expansion", "base") == "base"]
    rows, taken = list[Row](), set(TAKEN_IDS)
    for card in base:
        try:
            row = translate(card)
            rows.append({"id": fresh_id(str(row["name"]), taken), **row})
        except Untranslatable as problem:
            print(
                f"left out {card.get('name')!r} (id {card.get('id')!r}): {problem}", file=sys.stderr
            )
    if not rows:
        sys.exit(f"{given.cards} has no base-game card that can be used, so nothing was written")

    write_new(given.folder, {TABLE: table_text(rows), RULES: VARIANT})
    print(f"Imported {len(rows)} of {len(base)} base-game cards into {given.folder / RULES}")
    if len(cards) > len(base):
        print(f"Skipped {len(cards) - len(base)} from expansions, whose rules are not included")
    if len(rows) < len(base):
        sys.exit(1)


if __name__ == "__main__":
    main()
