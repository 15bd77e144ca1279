"""Writes well-typed code by filling the holes in the forms of `grammar.py`.

| Hole | Is filled with |
|---|---|
| `{a|b}` | One of those |
| `{Card}`, `{Card?}`, `{Card*}` | A value, an optional value, a collection |
| `{Card.}` | A value that can follow a verb or stand before `=` |
| `{in Card}`, `{in! Card}` | `v1 in …`, which brings the name into reach; `!` forces a `where` |
| `{for Card}` | The same, filled first, since a query's value stands before it |
| `{pick}`, `{die Card}`, `{rays!}` | The same, for `choose`, for `chance`, and along rays |
| `{let Card}` | A `let`, whose name lasts to the end of the block |
| `{them}`, `{it}`, `{each}` | The latest name; a number made from it; `v2 in` that name |
| `{change}`, `{block}`, `{branch}`, `{else}` | Statements. A branch may open with `require`. |

`+me` or `-calls` in a hole gives or takes away one of the `PERMITS` while it is filled.
"""

import re
from functools import cache

from oracle.generator import grammar

# A form can be used only where there is a permit for each of these words in it. The permit for a
# piece of named code comes once that is written, so nothing calls itself by accident.
NAMED = (
    "worth price tax bulk cheap e0 e1 e2 dig power gift rang laid use tend store neutral0 teller"
)
PERMITS = {word: {word} for word in NAMED.split()} | {
    "me": {"me"},
    "possible": {"me", "calls"},
    "tend": {"tend", "me", "decisions"},
    **{word: {"me", "decisions"} for word in ("choose", "either", "may", "offer")},
    **{word: {"shared"} for word in ("chance", "shuffle", "draw", "move", "note")},
    **{word: {"shared"} for word in ("each", "as", "together")},
    "fuel": {"fuel", "shared"},
}
for word in ("e0", "e1", "e2", "dig", "power", "gift", "rang", "laid", "use"):
    PERMITS[word] |= {"me", "calls"}


@cache
def permits_for(form):
    return frozenset().union(*(PERMITS.get(word, ()) for word in re.findall(r"\w+", form)))


@cache
def parts_of(form):
    """Each stretch of plain text, with the hole that follows it."""
    parts = re.split(r"\{([^{}]+)\}", form)
    return list(zip(parts[::2], [*parts[1::2], ""], strict=True))


class Writer:
    """`source` makes the choices: `below(n)` gives a number, and `part(write)` calls `write`."""

    def __init__(self, source):
        self.source = source
        self.permits = frozenset()
        self.locals = []  # (name, type), the latest last
        self.names = 0
        self.nesting = 0  # how many more levels of blocks the present statement may have

    def one_of(self, options):
        return options[self.source.below(len(options))] if len(options) > 1 else options[0]

    def happens(self, times, out_of):
        return self.source.below(out_of) >= out_of - times

    def write(self, forms, depth, wanted=None):
        """Fills one of the forms that are permitted here."""
        return self.fill(
            self.one_of([form for form in forms if permits_for(form) <= self.permits]),
            depth,
            wanted,
        )

    def fill(self, form, depth, wanted=None):
        types, reach, filled = {"A": wanted}, len(self.locals), {}
        parts = parts_of(form)
        for index in sorted(range(len(parts)), key=lambda i: not parts[i][1].startswith("for ")):
            if hole := parts[index][1]:
                if hole == "else":
                    del self.locals[reach:]
                filled[index] = self.hole(hole, depth, types)
        del self.locals[reach + form.startswith("{let") :]
        written = ""
        for index, (text, _) in enumerate(parts):
            written += text
            indent = "\n  " if written.endswith("\n  ") else "\n"
            written += filled.get(index, "").replace("\n", indent)
        return written.rstrip()

    def hole(self, hole, depth, types):
        if "|" in hole:
            return self.one_of(hole.split("|"))
        before, words = self.permits, hole.split()
        while words[-1][0] in "+-":
            word = words.pop()
            self.permits = (
                self.permits | {word[1:]} if word[0] == "+" else self.permits - {word[1:]}
            )
        if (letter := words[-1].rstrip("*?.")) in ("A", "B", "C"):
            types[letter] = types.get(letter) or self.one_of(grammar.TYPES)
            words[-1] = types[letter] + words[-1][1:]
        try:
            return self.contents(words, depth)
        finally:
            self.permits = before

    def contents(self, words, depth):
        match words:
            case ["in" | "for" | "in!" as word, type]:
                return self.binder(type, depth, has_where=word == "in!" or self.happens(2, 5))
            case ["pick"]:
                type = self.one_of(["small", "Card", "Card", "Colour", "Player", "Cell", "Slot"])
                type = self.one_of(["bool", "name"]) if self.happens(1, 12) else type
                return self.binder(type, min(depth, 1), has_where=self.happens(1, 2))
            case ["die", type]:
                type = "small" if type == "int" else type
                members = self.write([grammar.LEAVES[type + "*"][0], "({A*} + {A})"], 1, type)
                return f"{self.bind(type)} in {members}"
            case ["rays!"]:
                return self.along_rays(depth)
            case ["let", type]:
                value = self.value(type, depth)
                return f"let {self.bind(type)} = {value}"
            case ["them"]:
                return self.locals[-1][0]
            case ["it"]:
                return self.number_from(*self.locals[-1])
            case ["each"]:
                name, type = self.locals[-1]
                return f"{self.bind(type[:-1])} in {name}"
            case ["change"]:
                return self.change(1)
            case ["block" | "branch" as word]:
                return self.block(self.nesting - 1, may_require=word == "branch")
            case ["else"]:
                if not self.happens(2, 5):
                    return ""
                return self.fill("else\n  {block}", depth)
        type = " ".join(words)
        if not type.endswith("."):
            return self.value(type, depth)
        value = self.value(type[:-1], 0 if type == "zone." else depth)
        return f"first([{value}])" if value[0] in "([-" else value

    def bind(self, type):
        self.names += 1
        self.locals.append((f"v{self.names}", type))
        return self.locals[-1][0]

    def binder(self, type, depth, has_where):
        if type == "Cell" and self.happens(1, 3):
            return self.along_rays(depth)
        source = self.value(type + "*", depth)
        return f"{self.bind(type)} in {source}" + (self.test("where", depth) if has_where else "")

    def along_rays(self, depth):
        source = self.fill(self.one_of(grammar.SPREADS), max(0, depth - 1))
        text = f"{self.bind('Cell')} in {source}" + self.test(self.one_of(["while", "until"]), 0)
        return text + (self.test("where", 0) if self.happens(1, 3) else "")

    def test(self, word, depth):
        return f" {word} {self.value('bool', depth)}"

    # Expressions

    def value(self, type, depth):
        return self.source.part(lambda: self.any_value(type, depth))

    def any_value(self, type, depth):
        forms = grammar.EXPRESSIONS.get(type, [])
        if type.rstrip("*?") in grammar.TYPES:
            general = {"*": grammar.ANY_COLLECTION, "?": grammar.ANY_OPTIONAL}
            forms = forms + general.get(type[-1], grammar.ANY_VALUE)
        if depth and forms and self.happens(15 if depth > 1 else 12, 16):
            return self.write(forms, depth - 1, type.rstrip("*?"))
        return self.from_local(type) or self.write(grammar.LEAVES[type], 0)

    def from_local(self, type):
        fitting = [
            (name, held)
            for name, held in self.locals[::-1]
            if held == type or (held in grammar.TO_NUMBER and type in grammar.FROM_NUMBER)
        ]
        if not fitting or not self.happens(2, 3):
            return None
        name, held = self.one_of(fitting[:1] * len(fitting) + fitting)
        if held == type:
            return name
        return self.one_of(grammar.FROM_NUMBER[type]).replace("@", self.number_from(name, held))

    def number_from(self, name, type):
        return self.one_of(grammar.TO_NUMBER[type]).replace("@", name)

    # Statements

    def change(self, depth):
        if "shared" in self.permits:
            return self.write(grammar.CHANGES, depth)
        return self.fill(self.one_of(grammar.OWN_CHANGES), depth)

    def statement(self, nesting):
        self.nesting = nesting
        if "risks" in self.permits and self.happens(1, 60 if "shared" in self.permits else 10):
            if "shared" in self.permits:
                return self.write(grammar.RISKS, 1)
            return self.fill(self.one_of(grammar.RISKS_TOGETHER), 0)
        lists = [grammar.OBSERVATIONS, None, None, grammar.CALLS]
        if nesting > 0:
            lists += [grammar.CONTROL, grammar.CONTROL, grammar.DECISIONS, grammar.DECISIONS]
        forms = [f for f in self.one_of(lists) or [] if permits_for(f) <= self.permits]
        if not forms:
            return self.change(1)
        return self.write(forms, 2 if forms[0].startswith("note") else 1)

    def block(self, nesting, may_require=False, length=2):
        """`length` is the usual number of statements."""
        reach, outer, lines = len(self.locals), self.nesting, []
        if may_require and self.happens(1, 4):
            lines.append(self.write(["require {bool}", "{let B}\nrequire {bool}"], 1))

        def another(odds):
            return self.statement(nesting) if self.happens(*odds) else None

        for index in range(length + 1):
            odds = (9, 10) if index < length - 1 or not index else (2, 5)
            if line := self.source.part(lambda odds=odds: another(odds)):
                lines.append(line)
        del self.locals[reach:]
        self.nesting = outer
        return "\n".join(lines) or "nothing"
