"""Neighbours, regions, distances, trails, edges and corners, and shapes."""

import pytest

from language.box import ANN, fault, finish, refusal, table, trace

GRID = """
components:
  Cell:
    grid: {x: 1..4, y: 1..3}
    fields: {exits: set of Step}
    state: {wall: false}
    items:
      cell_2_1: {wall: true}
      cell_2_2: {wall: true}
      cell_1_1: {exits: "step(0, 1)"}
      cell_1_2: {exits: "step(1, 1) + step(0, -1)"}
"""
#  a - b - c - d      f
#       \\ /
#        e
ROUTES = """
components:
  City:
    fields: {ferry: optional City}
    items: {a: {ferry: f}, b: {}, c: {}, d: {}, e: {}, f: {ferry: d}}
  Route:
    fields: {ends: set of City, length: int}
    items:
      ab: {ends: a + b, length: 1}
      bc: {ends: b + c, length: 9}
      cd: {ends: c + d, length: 1}
      be: {ends: b + e, length: 2}
      ce: {ends: c + e, length: 3}
table:
  built: {zone: Route, starts_with: [ab, be]}
"""
MAP = """
components:
  Land: {%s}
  Path: {edges_of: Land}
  Town: {corners_of: Land}
"""
ISLAND = MAP % "radius: 2, hexagons: true"
FIELDS = MAP % "grid: {x: 1..3, y: 1..2}"


def told(expression, *more):
    state = finish(f'let found = {expression}\nlog "{{found}}"', *more)
    return state.log(ANN)[-1].replace("cell_", "").replace(",", "")


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("offset(cell_1_1, step(1, 2))", "2_3"),
        ("offset(cell_1_1, step(1, 0), 3)", "4_1"),
        ("offset(cell_1_1, step(1, 0), 4)", "none"),
        ("offset(cell_3_3, step(1, 1), n - 2)", "1_1"),
        ("offset(cell_3_3, step(1, 1), n)", "3_3"),
        ("neighbours(cell_1_1)", "2_1 1_2"),
        ("neighbours(cell_2_2, diagonal)", "3_3 1_3 1_1 3_1"),
        ("neighbours(cell_2_2, hexagonal)", "3_2 2_3 1_3 1_2 2_1 3_1"),
        ("neighbours([cell_1_1, cell_2_2], [step(0, 1), step(-1, 0)])", "1_2 2_3"),
        ("neighbours(cell_1_1, [step(n, 1), step(0, 1), step(0, n)])", "1_2 1_1"),
        ("c in region(cell_2_1) while c.wall", "2_1 2_2"),
        ("c in region(cell_1_1) while c.wall", "nothing"),
        ("c in region(cell_1_1) while not c.wall and c.x < 4", "1_1 1_2 1_3 2_3 3_3 3_2 3_1"),
        ("c in region(cell_1_1) until c.wall or c.y == 3", "1_1 2_1 1_2 2_2 1_3"),
        ("c in region(cell_1_1, around) while c.y == 1 where c.wall", "2_1"),
        ("region(cell_1_1, exits)", "1_1 1_2 2_3"),
        ("region(cell_2_3, exits)", "2_3"),
        ("distance(cell_1_1, cell_3_1)", "2"),
        ("distance(cell_1_1, cell_3_1, open(4))", "6"),
        ("distance(cell_1_1, cell_3_1, open(2))", "none"),
        ("distance([cell_1_1, cell_4_3], (c in Cell where c.x == 3), around)", "1"),
        ("distance(cell_1_1, cell_1_1)", "0"),
    ],
)
def test_on_a_grid(expression, expected):
    open = "formulas: {'open(c Cell, top int)': d in neighbours(c) where not d.wall and d.y <= top}"
    assert told(expression, GRID, open) == expected


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("neighbours(b, Route)", "a c e"),
        ("region(a, Route)", "a b c e d"),
        ("region(a, built)", "a b e"),
        ("region(d, Route - built)", "d c b e"),
        ("region(a, ferry)", "a f d"),
        ("distance(a, d, Route)", "3"),
        ("distance(a, d, (r in Route where r.length < 9))", "4"),
        ("distance(a, f, Route)", "none"),
        ("longest_trail(Route)", "4"),
        ("longest_trail(r.length for r in Route)", "15"),
        ("longest_trail(Route, e)", "3"),
        ("longest_trail(Route, [b, c])", "2"),
        ("longest_trail([ab, ab, cd])", "1"),
        ("longest_trail(built - built)", "0"),
    ],
)
def test_along_links(expression, expected):
    assert told(expression, ROUTES) == expected


@pytest.mark.parametrize(
    ("rules", "expression", "expected"),
    [
        (ISLAND, "[count(Land), count(Path), count(Town)]", "19 72 54"),
        (ISLAND, "count(t in Town where count(t.edges) == 2)", "18"),
        (ISLAND, "count(p in Path where count(p.cells) == 1)", "30"),
        (ISLAND, "town_0_0_n.cells", "land_m1_1 land_0_0 land_0_1"),
        (ISLAND, "path_0_0_ne.ends", "town_0_0_ne town_0_0_n"),
        (ISLAND, "neighbours(land_0_0, Path) == neighbours(land_0_0)", "true"),
        (ISLAND, "longest_trail(land_0_0.edges + land_1_0.edges)", "11"),
        (ISLAND, "distance(Land(-2, 0), Land(2, -2))", "4"),
        (FIELDS, "[count(Path), count(Town)]", "17 12"),
        (FIELDS, "land_2_2.edges", "path_1_2_e path_2_1_n path_2_2_e path_2_2_n"),
        (FIELDS, "p in town_1_1_ne.edges where p.crossing == step(0, 1)", "path_1_1_n path_2_1_n"),
        (FIELDS, "path_1_1_w.crossing == step(1, 0)", "true"),
        (MAP % "radius: 3", "count(Land)", "25"),
    ],
)
def test_edges_and_corners(rules, expression, expected):
    assert told(expression, rules) == expected


def test_an_edge_can_be_taken_out():
    river = "components: {Path: {items: {path_1_1_e: remove}}}"
    assert told("distance(land_1_1, land_2_1, Path)", FIELDS, river) == "3"


def test_each_player_has_their_own_map():
    mats = """
    components:
      Land: {per_player: mat, grid: {x: 1..2, y: 1..2}, state: {mark: 0}}
      Path: {per_player: paths, edges_of: Land}
    """
    code = """
    for land in region(bob.land_1_1, bob.paths) do land.mark += 1
    for land in neighbours(cat.land_1_1, around) do land.mark += 1
    for p in players do note(sum(land.mark for land in p.mat))
    """
    assert trace(code, mats) == 43


SHAPES = """
components:
  Tile: {fields: {shape: set of Step}, items: {hook: {shape: X./X./XX}, ring: {shape: .X./.oX}}}
"""


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("neighbours(cell_1_3, hook.shape)", "1_1 1_2 1_3 2_1"),
        ("neighbours(cell_3_3, turned(hook.shape, 1))", "1_3 2_3 3_3 1_2"),
        ("neighbours(cell_3_3, turned(hook.shape, n - 3))", "1_3 2_3 3_3 1_2"),
        ("neighbours(cell_2_3, mirrored(hook.shape))", "2_1 2_2 2_3 1_1"),
        ("neighbours(cell_4_2, hook.shape)", "4_1 4_2"),
        ("neighbours(cell_1_1, ring.shape)", "1_2 2_1"),
        ("turned(step(0, 1), 1) == step(1, 0)", "true"),
        ("turned(ring.shape, 4) == ring.shape and turned(ring.shape, 2) != ring.shape", "true"),
        ("all(turned(hexagonal[i], i, hexagonal) == step(1, 0) for i in 0..5)", "true"),
        ("mirrored(step(0, 1), hexagonal) == step(-1, 1)", "true"),
    ],
)
def test_shapes(expression, expected):
    assert told(expression, GRID, SHAPES) == expected


@pytest.mark.parametrize(
    ("code", "more", "expected"),
    [
        ("n = count(region(a))", ROUTES, "wrong-type"),
        ("n = count(region(a, around))", ROUTES, "wrong-type"),
        ("n = count(region(a, City))", ROUTES, "wrong-type"),
        ("n = count(region(a, Card))", ROUTES, "wrong-type"),
        ("n = count(region(3))", ROUTES, "wrong-type"),
        ("n = count(region(a, Route, 1))", ROUTES, "argument-count"),
        ("n = longest_trail(City)", ROUTES, "wrong-type"),
        ("n = longest_trail(1..3)", ROUTES, "wrong-type"),
        ("n = longest_trail(Route)", ROUTES.replace("a + b", "a + b + c"), "bad-value"),
        ("n = count(turned(around, 1, straight))", GRID, "wrong-type"),
        ("n = count(region(cell_1_1))", GRID + "    copies: 2", "wrong-type"),
        ("nothing", "table: {shape: set of Step}", "bad-type"),
        ("nothing", SHAPES.replace("X./X./XX", "XY"), "bad-value"),
        ("nothing", MAP % "grid: {x: 1..3}", "bad-type"),
        ("nothing", MAP % "grid: {x: 1..3, y: 1..3}, radius: 1", "unknown-key"),
        ("nothing", "components: {Land: {radius: -1}}", "out-of-range"),
        ("nothing", "components: {Land: {edges_of: Land}}", "bad-type"),
        ("nothing", "components: {Land: {edges_of: Sea}}", "unknown-name"),
    ],
)
def test_mistakes(code, more, expected):
    if "grid: {x: 1..3}" in more:
        more = more.replace("  Town: {corners_of: Land}\n", "")
    assert refusal(code, more) == expected


def test_a_trail_over_a_whole_dense_map_meets_the_limit():
    assert fault("n = longest_trail(Path)", ISLAND).code == "endless-loop"


@pytest.mark.parametrize("word", ["diagonal", "hexagonal"])
def test_a_games_own_word_wins(word):
    own = f"enums: {{Move: [plain, {word}]}}\ntable: {{way: Move}}"
    assert table(f"for m in [{word}] do way = m", own)["way"] == word


NAMES = (
    "offset neighbours region distance longest_trail turned mirrored after repetitions shortfall"
)


@pytest.mark.parametrize("name", NAMES.split())
def test_a_games_own_name_wins(name):
    formula = f"formulas: {{'{name}(a int, b int)': a + b}}\neffects: {{'{name}(a int)': note(a)}}"
    assert trace(f"{name}({name}(1, 2)); note(n.{name}(4))", formula) == 34
    assert (
        trace(f"{name} += 2; let diagonal = 1; note({name} + diagonal)", f"table: {{{name}: 3}}")
        == 6
    )
