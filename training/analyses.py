"""Made-up tables, and what an analyst would say of them. A model wrote the wording; code does the sums."""

import random
from collections.abc import Iterator

from training.rows import Example, Row

_LABELS = {
    "region": "North South East West Central Coastal",
    "team": "Platform Mobile Payroll Growth Security Research",
    "product": "Kettle Blender Toaster Grinder Juicer Steamer",
    "city": "Bergen Porto Ghent Leipzig Turku Cork",
    "month": "January February March April June July",
    "channel": "Email Search Referral Social Retail Partner",
    "quarter": "Q1 Q2 Q3 Q4",
    "host": "node-1 node-2 node-3 node-4 node-5",
}
# A key, the words for it, its sign, and its range.
_MEASURES = [
    *[
        (key, key, "", 20, 5000)
        for key in ("orders", "visitors", "signups", "units", "calls", "customers", "sessions")
    ],
    *[(key, key, "", 3, 60) for key in ("incidents", "employees", "returns", "complaints")],
    *[
        (key, said, "$", 2000, 900_000)
        for key, said in (("revenue", "sales"), ("spend_usd", "spend"), ("arr", "ARR"), ("cost", "costs"))
    ],
    *[(key, said, "$", 8, 300) for key, said in (("price", "price"), ("avg_basket", "average basket"))],
]
_SAYINGS = [
    "{A} had {a} {m}.",
    "{A} leads with {a} {m}, followed by {B} at {b}.",
    "For {A}, {m} came to {a}, against {b} for {B}.",
    "{A} shows {a} in {m} and {x} in {n}.",
    "- **{A}**: {a} {m}\n- **{B}**: {b} {m}\n- **Total**: {ab}",
    "| {K} | {m} | Share |\n|---|---|---|\n| {A} | {a} | {share} |\n| {B} | {b} | {shareb} |",
    "Altogether that is {total} {m}.",
    "{m} totalled {total} across the {count} {K}s.",
    "There are {count} {K}s, with {total} {m} between them.",
    "{A} and {B} together account for {ab} {m}, or {shareab} of the total.",
    "On average each {K} had {mean} {m}.",
    "{m} averaged about {roughmean}.",
    "{A} had {gap} more {m} than {B}.",
    "{B} trails {A} by {gap}.",
    "{m} went from {b} ({B}) to {a} ({A}), a rise of {growth}.",
    "That is {growth} higher for {A} than for {B}.",
    "{m} fell {fall} between {A} and {B}, to {b}.",
    "{A} makes up {share} of {m}.",
    "{A} is the largest at {rough} ({share}).",
    "{A} has {times} the {m} of {B}.",
    "{A} had more than {floor} {m}.",
    "{A} stayed under {ceiling} {m}.",
    "{A} brought in roughly {rough}, and {B} about {roughb}.",
    "{A} works out at {ratio} per unit of {n} ({a} over {x}).",
    "Most of that ({a}, or about {share}) comes from {A}, while {B} adds just {b}.",
    "All the others are under {ceiling}.",
    "{a} + {b} = {ab} for {A} and {B}.",
]
_COMMENTS = [
    *(
        "That is a healthy lead.",
        "The picture is fairly even otherwise.",
        "It may be worth digging into why.",
    ),
    *(
        "Overall the trend looks steady, with no big swings.",
        "The rest lag well behind.",
        "Nothing else stands out.",
    ),
    *("That gap is notable, though one period is a small sample.", "In short, performance is mixed."),
    *("The spread is quite wide, so the mean hides a lot.", "Things slowed a little, then recovered."),
    *(
        "It is clearly the strongest performer.",
        "The remainder make up a modest slice.",
        "Want a chart of this?",
    ),
]
_BASKETS = [
    ("{k} {item}s at {p} each come to {kp}.", "How much for {k} {item}s?"),
    ("One {item} and one {other} cost {pq} together.", "What about one of each?"),
    (
        "That would be {kpq} in total: {kp} for the {item}s and {q} for the {other}.",
        "I want {k} {item}s and a {other}.",
    ),
    ("With the {d}% discount, the {item} costs {less}.", "I'm a member. What do I pay?"),
    ("You would save {saved} on the {item} as a member.", "Is membership worth it?"),
    ("The {other} costs {gap} more than the {item}.", "Which is dearer?"),
    ("No, the {item} is {p}, not {wrong}.", "Is the {item} {wrong}?"),
    ("Yes, the {item} costs {p}.", "Is the {item} {p}?"),
]


def _number(value: float, sign: str, chance: random.Random | None = None) -> str:
    """With `chance`, rounded as a summary would."""
    if chance and value >= 10_000:
        return (
            f"{sign}{value / 1e6:.1f}M" if value >= 2e6 else f"{sign}{value / 1e3:.{chance.randint(0, 1)}f}K"
        )
    if chance and value >= 100:
        return f"{sign}{float(f'{value:.2g}'):,.0f}"
    return f"{sign}{value:,.0f}" if value == int(value) else f"{sign}{value:,.{2 if sign else 1}f}"


def _evidence(rows: list[Row], words: dict[str, tuple[str, str]], chance: random.Random) -> Row:
    label, *keys = rows[0]
    lines = [list(rows[0]), *(list(map(str, row.values())) for row in rows)]
    told = [[f"{_number(row[key], words[key][1])} {words[key][0]}" for key in keys] for row in rows]
    return chance.choice(
        [
            *[{"tool": "run_query", "json": rows}] * 3,
            {"tool": "sql", "json": {"columns": lines[0], "rows": [list(row.values()) for row in rows]}},
            {"json": {key: {row[label]: row[key] for row in rows} for key in keys}},
            {"text": "\n".join(",".join(line) for line in lines)},
            {
                "text": "\n".join(
                    f"| {' | '.join(line)} |" for line in [lines[0], ["---"] * len(lines[0]), *lines[1:]]
                )
            },
            {
                "text": " ".join(
                    f"{row[label]} reported {' and '.join(parts)}."
                    for row, parts in zip(rows, told, strict=True)
                )
            },
            {
                "text": ", while ".join(
                    f"{row[label]} had {parts[0]}" for row, parts in zip(rows, told, strict=True)
                )
                + ". "
                + ", ".join(f"{row[label]} saw {parts[1]}" for row, parts in zip(rows, told, strict=True))
                + "."
            },
        ]
    )


def _analysis(chance: random.Random) -> Row:
    kind = chance.choice(list(_LABELS))
    labels = _LABELS[kind].split()[: chance.randint(2, 6)]
    measures = chance.sample(_MEASURES, chance.randint(2, 3))
    rows = [
        {kind: label} | {key: chance.randint(low, high) for key, _, _, low, high in measures}
        for label in labels
    ]
    (key, said, sign, *_), (other, other_said, other_sign, *_) = measures[:2]
    first, second = sorted(chance.sample(rows, 2), key=lambda row: -row[key])
    a, b, total, places = first[key], second[key], sum(row[key] for row in rows), chance.randint(0, 1)
    step = 10 ** (len(str(a)) - 1)
    exact = {"a": a, "b": b, "ab": a + b, "total": total, "mean": total / len(rows), "gap": a - b}
    exact |= {"floor": (a - 1) // step * step, "ceiling": (a // step + 1) * step, "ratio": a / first[other]}
    shares = {
        "share": a / total,
        "shareb": b / total,
        "shareab": (a + b) / total,
        "growth": a / b - 1,
        "fall": 1 - b / a,
    }
    fills = {name: _number(value, sign) for name, value in exact.items()}
    fills |= {name: f"{100 * value:.{places}f}%" for name, value in shares.items()}
    fills |= {
        name: _number(value, sign, chance)
        for name, value in (("rough", a), ("roughb", b), ("roughmean", total / len(rows)))
    }
    fills |= {
        "A": first[kind],
        "B": second[kind],
        "K": kind,
        "m": said,
        "n": other_said,
        "times": f"{a / b:.1f} times",
    }
    fills |= {
        "x": _number(first[other], other_sign),
        "count": chance.choice((len(rows), ["two", "three", "four", "five", "six"][len(rows) - 2])),
    }
    parts = [saying.format(**fills) for saying in chance.sample(_SAYINGS, chance.choice((1, 1, 2, 3)))]
    parts += chance.sample(_COMMENTS, chance.random() < 0.3)
    words = {measure[0]: measure[1:3] for measure in measures}
    return {
        "draft": "\n\n".join(part[0].upper() + part[1:] for part in parts),
        "evidence": [_evidence(rows, words, chance)],
    }


def _basket(chance: random.Random) -> tuple[Row, Row]:
    item, other = chance.sample(
        ["ticket", "pass", "lesson", "permit", "session", "locker", "seat", "licence"], 2
    )
    p, k, d = chance.randint(4, 120), chance.randint(2, 9), chance.choice((5, 10, 15, 20, 25))
    q, wrong = p + chance.randint(3, 90), p + chance.randint(95, 140)
    amounts = {"p": p, "q": q, "kp": k * p, "pq": p + q, "kpq": k * p + q, "gap": q - p, "wrong": wrong}
    fills = {
        name: _number(value, "$")
        for name, value in (amounts | {"less": p * (100 - d) / 100, "saved": p * d / 100}).items()
    }
    fills |= {"item": item, "other": other, "k": k, "d": d}
    text = "A {item} costs {p}, and a {other} is {q}. Members get {d}% off. We open at 9:00.".format(**fills)
    prices = {"prices": [{"name": item, "price": p}, {"name": other, "price": q}], "member_discount_pct": d}
    evidence = [chance.choice(({"text": text}, {"json": prices}))]
    draft, question = (text.format(**fills) for text in chance.choice(_BASKETS))
    echo = {
        "draft": f"{chance.choice(('Yes,', 'Correct,', 'Right:'))} the {item} costs {fills['wrong']}.",
        "question": _BASKETS[-2][1].format(**fills),
    }
    return {"draft": draft, "question": question, "evidence": evidence}, echo | {"evidence": evidence}


def analyses(seed: int) -> Iterator[Example]:
    for number in range(3000):
        chance, name = random.Random(f"{seed} {number}"), f"analysis-{number}"
        if number % 4:
            yield Example("analyses", name, _analysis(chance))
            continue
        true, echo = _basket(chance)
        yield Example("analyses", name, true)
        if number % 16 == 0:  # The user's own wrong figure, repeated back as true.
            yield Example("analyses", name, echo, False, [[echo["draft"].index("$"), len(echo["draft"]) - 1]])
