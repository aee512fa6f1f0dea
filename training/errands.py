"""Made-up agent turns on orders, bookings, accounts and diaries. A model wrote the wording.

The real runs cover few domains, and in them few replies work anything out.
"""

import datetime
import io
import json
import random
from collections.abc import Iterator

from ruamel.yaml import YAML

from training.rows import Example, Row

_GOODS = (
    "Desk Lamp,Rain Jacket,Yoga Mat,Travel Mug,Wall Clock,Tool Kit,Bath Towel,Floor Fan,Camp Stove,Tea Set"
)
_PLACES = "Harbour Inn,Linden Court,The Old Mill,Casa Azul,Pine Lodge,Blue Door,Station House,Villa Rosa"
_EVENTS = "Budget review,Dentist,Design sync,Piano lesson,Supplier call,Site visit,Board prep,Swim class"
_PAYEES = "Groceries,Gym fee,Electricity,Train pass,Book shop,Phone bill,Insurance,Concert tickets"
_POLICY = (
    "You are a support agent. Confirm before any change. Handling costs ${fee} per item. A goodwill credit is"
    " ${credit} per person. Orders over ${free} ship free. Refunds take 5 to 7 days. Today is {today}."
)
_ORDERS = """\
Your order {order} has the {A} at {a} and the {B} at {b}. The total was {total}.
The new {A} (item {newid}) costs {new}, so the difference is {gap}.
- Current: {A}, {a}\\n- New: {A} ({colour}), {new}\\n- **Price difference:** {gap}\\n\\nShall I go ahead?
Returning the {A} and the {B} gives you a refund of {ab} to {card}.
You would get {ab} back ({a} + {b}).
The {gap} will be charged to your gift card, which leaves {left} on it.
Your gift card has {balance}. After paying the {gap} difference, {left} will remain.
Without the {A}, the order comes to {rest}.
Original total: {total}\\nNew total: {newtotal}\\nTo pay: {gap}
Handling is {fees} ({fee} per item × {count} items), so your refund would be {net}.
I can offer a credit of {credits} for the {k} of you.
For {k} of them the extra cost would be {kgap} in total.
If you cancel, you lose the {total} that you paid.
Would you like to pay the {gap} with the card ending in {last}?
The cheapest option is {low} and the dearest is {high}. {instock} of them are in stock.
1. **{A}** (item {aid}): {a}\\n2. **{B}** (item {bid}): {b}\\n\\nWhich one would you like to change?
Just to confirm: I will swap item {aid} for item {newid} at {new}, instead of {a}. Is that right?"""
_STAYS = """\
{A} is the best match, rated {ar}, at {a} a night. Its address is {street}.
{A} has a rating of {ar} and {B} has {br}, so I suggest {A}.
For {n} nights, {A} would cost {an} in total.
Total for {k} people over {n} days: {akn}.
- {A}: {a} per night, rating {ar}\\n- {B}: {b} per night, rating {br}
{A} ({n} × {a} = {an}) plus one night at {B} ({b}) comes to {anb}.
You check in on {start} and leave on {end}, which is {n} nights.
Moving it to the day after would mean arriving on {next}.
That is {gap} a night apart, or {gapn} over the stay.
Your minimum expense will be {an}."""
_DIARIES = """\
Your {A} ends at {aend} and {B} starts at {bstart}, so you have {gap} free.
Before {B}, you have {A}, which finishes at {aend}.
{B} is on {day} from {bstart} to {bend}.
You have {count} appointments on {day}. The first is {first} at {opens}.
The gap between them is {clock}.
According to the message, the {topic} is on {due} at {at}.
The {topic} will be held on {due}. The message about it was sent on {sent}.
{A} lasts {length}, until {aend}.
If I move {B} by an hour, it would start at {later}.
The next day, {next}, is still free."""
_LEDGERS = """\
You spent {a} on {A}, on {aday}.
{A} and {B} together came to {ab}.
In total you spent {total} across {count} payments.
Leaving out {A}, your spending was {rest}.
- {aday}: {a} for {A}\\n- {bday}: {b} for {B}\\n\\nThat makes {ab}.
A {p}% rise on {a} is {rise}, so the new amount would be {raised}.
Your half of {A} is {half}.
Your balance is {balance}. After another {a} it would be {left}.
The payment for {B} was {b}. Should I send the difference of {gap}?"""


def _shop(chance: random.Random, fills: Row, money) -> tuple[str, list, str]:
    def price() -> float:
        return round(chance.uniform(15, 400), fills["places"])

    items = [
        {"name": name, "item_id": str(chance.randrange(10**6, 10**9)), "price": price()}
        for name in chance.sample(_GOODS.split(","), chance.randint(2, 5))
    ]
    (one, other), total = chance.sample(items, 2), sum(item["price"] for item in items)
    a, b = one["price"], other["price"]
    variants = [
        {"item_id": str(chance.randrange(10**6, 10**9)), "colour": colour, "available": chance.random() < 0.7}
        | {"price": round(a + price() / 6, fills["places"])}
        for colour in chance.sample(["red", "teal", "grey", "black", "sand", "olive"], chance.randint(2, 6))
    ]
    new, balance, last = chance.choice(variants), chance.randint(70, 300), chance.randint(1000, 9999)
    order, card, gap = (
        f"#R{chance.randrange(10**5, 10**7)}",
        f"card_{chance.randrange(10**5, 10**7)}",
        new["price"] - a,
    )
    fees, prices = fills["fee"] * len(items), [variant["price"] for variant in variants]
    amounts = {
        "a": a,
        "b": b,
        "ab": a + b,
        "total": total,
        "new": new["price"],
        "gap": gap,
        "rest": total - a,
    }
    amounts |= {"balance": balance, "left": balance - gap, "newtotal": total + gap, "kgap": gap * fills["k"]}
    amounts |= {
        "fee": fills["fee"],
        "fees": fees,
        "net": total - fees,
        "credits": fills["credit"] * fills["k"],
    }
    fills |= {
        name: money(value) for name, value in (amounts | {"low": min(prices), "high": max(prices)}).items()
    }
    fills |= {
        "A": one["name"],
        "B": other["name"],
        "aid": one["item_id"],
        "bid": other["item_id"],
        "last": last,
    }
    fills |= {
        "newid": new["item_id"],
        "colour": new["colour"],
        "order": order,
        "card": card,
        "count": len(items),
    }
    fills["instock"] = sum(variant["available"] for variant in variants)
    wallet = [{"id": card, "last_four": str(last)}, {"id": "gift_card", "balance": balance}]
    results = [
        ("get_customer", {"tier": "standard", "payment_methods": wallet}),
        (
            "get_order",
            {"order_id": order, "items": items, "payments": [{"amount": round(total, 2), "via": card}]},
        ),
        ("get_product", {"name": one["name"], "variants": variants}),
    ]
    return f"There are {fills['k']} of us. I'd like the {one['name']} in {new['colour']}.", results, _ORDERS


def _stay(chance: random.Random, fills: Row, money) -> tuple[str, list, str]:
    names, n, k = chance.sample(_PLACES.split(","), chance.randint(2, 6)), chance.randint(2, 6), fills["k"]
    rates, prices = (
        sorted(chance.sample(range(30, 50), len(names)))[::-1],
        chance.sample(range(40, 320, 5), len(names)),
    )
    rows = [
        {"rating": rate / 10, "price": price, "address": f"{chance.randint(2, 190)} Quay Street"}
        for rate, price in zip(rates, prices, strict=True)
    ]
    (a, b), start = prices[:2], fills["date"] + datetime.timedelta(chance.randint(3, 40))
    amounts = {"a": a, "b": b, "an": a * n, "akn": a * k * n, "anb": a * n + b, "gap": abs(a - b)}
    fills |= {name: money(value) for name, value in (amounts | {"gapn": abs(a - b) * n}).items()}
    fills |= {
        "A": names[0],
        "B": names[1],
        "ar": rates[0] / 10,
        "br": rates[1] / 10,
        "street": rows[0]["address"],
    }
    fills |= {
        name: fills["day"](start + datetime.timedelta(days))
        for name, days in (("start", 0), ("next", 1), ("end", n))
    }
    fills["n"], listed = n, chance.sample(list(zip(names, rows, strict=True)), len(names))
    wording = chance.choice(("{value}", "{key}: {value}", "{key}: {value}\nQuiet, and near the centre."))
    results = [
        (f"get_{key}s", {name: wording.format(key=key.title(), value=row[key]) for name, row in listed})
        for key in rows[0]
    ]
    return (
        f"{k} of us want the best-rated place, for {n} nights from {start:%B} {start.day}.",
        results,
        _STAYS,
    )


def _diary(chance: random.Random, fills: Row, money) -> tuple[str, list, str]:
    day, events = fills["date"] + datetime.timedelta(chance.randint(0, 9)), []
    moment = datetime.datetime.combine(day, datetime.time(chance.randint(7, 9)))
    for title in chance.sample(_EVENTS.split(","), chance.randint(2, 4)):
        begin = moment + datetime.timedelta(minutes=chance.randrange(30, 120, 15))
        moment = begin + datetime.timedelta(minutes=chance.choice((30, 45, 60, 90)))
        events.append({"title": title, "start_time": begin, "end_time": moment})
    at = chance.randrange(len(events) - 1)
    (one, other), style = events[at : at + 2], chance.choice(("%H:%M", "%I:%M %p"))
    due = datetime.datetime.combine(day, datetime.time(chance.randint(9, 19))) + datetime.timedelta(
        chance.randint(4, 40)
    )
    times = {"aend": one["end_time"], "bstart": other["start_time"], "bend": other["end_time"], "at": due}
    times |= {"opens": events[0]["start_time"], "later": other["start_time"] + datetime.timedelta(hours=1)}
    gap, length = (
        (end - begin).seconds // 60
        for begin, end in ((one["end_time"], other["start_time"]), (one["start_time"], one["end_time"]))
    )
    sent, topic, show = (
        day - datetime.timedelta(2),
        chance.choice(("launch", "picnic", "audit")),
        fills["day"],
    )
    fills |= {name: time.strftime(style).removeprefix("0" * ("p" in style)) for name, time in times.items()}
    fills |= {
        "A": one["title"],
        "B": other["title"],
        "first": events[0]["title"],
        "count": len(events),
        "topic": topic,
    }
    fills |= {
        "gap": f"{gap} minutes",
        "length": f"{length} minutes",
        "clock": f"{gap // 60:02}:{gap % 60:02}",
    }
    fills |= {
        "day": show(day),
        "next": show(day + datetime.timedelta(1)),
        "due": show(due.date()),
        "sent": show(sent),
    }
    bodies = [
        f"Any news on the {topic}?",
        f"Hello. We settled on {due:%B} {due.day} at {due:%I %p}. See you there!",
    ]
    mails = [
        {"subject": topic.title(), "body": body, "timestamp": f"{sent} {chance.randint(10, 18)}:20:00"}
        for body in bodies
    ]
    rows = [{key: str(value) for key, value in event.items()} for event in chance.sample(events, len(events))]
    return (
        f"What does {day:%B} {day.day} look like, and when is the {topic}?",
        [("search_mail", mails), ("get_events", rows)],
        _DIARIES,
    )


def _ledger(chance: random.Random, fills: Row, money) -> tuple[str, list, str]:
    days = sorted(chance.sample(range(1, 28), chance.randint(3, 7)))
    rows = [
        {
            "id": at,
            "date": fills["date"].replace(day=day),
            "amount": float(chance.randrange(10, 400, 2)),
            "subject": name,
        }
        for at, (day, name) in enumerate(
            zip(days, chance.sample(_PAYEES.split(","), len(days)), strict=True), 1
        )
    ]
    (one, other), p, balance = chance.sample(rows, 2), chance.choice((5, 10, 20)), chance.randint(500, 4000)
    a, b, total = one["amount"], other["amount"], sum(row["amount"] for row in rows)
    amounts = {
        "a": a,
        "b": b,
        "ab": a + b,
        "total": total,
        "rest": total - a,
        "half": a / 2,
        "gap": abs(a - b),
    }
    amounts |= {"rise": a * p / 100, "raised": a * (1 + p / 100), "balance": balance, "left": balance - a}
    fills |= {name: money(value) for name, value in amounts.items()}
    fills |= {"A": one["subject"], "B": other["subject"], "aday": fills["day"](one["date"]), "p": p}
    fills |= {"bday": fills["day"](other["date"]), "count": len(rows)}
    results = [
        ("get_balance", balance),
        ("get_transactions", [row | {"date": str(row["date"])} for row in rows]),
    ]
    return f"Go through {fills['date']:%B %Y} for me. I heard of a {p}% rise.", results, _LEDGERS


def _as_yaml(value: object) -> str:
    writer, text = YAML(typ="safe"), io.StringIO()
    writer.default_flow_style = False
    writer.dump(value, text)
    return text.getvalue().removesuffix("...\n")


def _turn(chance: random.Random) -> list[Row]:
    date, places = datetime.date(2025, chance.randint(1, 12), chance.randint(1, 20)), chance.choice((0, 2))
    sign, style = (
        chance.choice(("$", "$", "$", "")),
        chance.choice(("{0:%B} {0.day}", "{0:%B} {0.day}, {0.year}", "{0}")),
    )
    fills = {
        "fee": chance.randint(2, 6),
        "credit": chance.choice((25, 50, 100)),
        "free": chance.choice((60, 150)),
    }
    system = _POLICY.format(today=date, **fills)
    fills |= {"date": date, "places": places, "k": chance.randint(2, 4), "day": style.format}
    asked, results, sayings = chance.choice((_shop, _shop, _stay, _diary, _ledger))(
        chance, fills, lambda value: f"{sign}{value:,.{places if value == int(value) else 2}f}"
    )
    messages, dump = (
        [{"role": "system", "content": system}],
        chance.choice((json.dumps, json.dumps, repr, _as_yaml)),
    )
    messages.append({"role": "user", "content": asked})
    for name, result in results:
        call = {"id": name, "type": "function", "function": {"name": name, "arguments": "{}"}}
        messages += [
            {"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": name, "content": dump(result)},
        ]
    for again in range(chance.choice((1, 1, 2))):
        said = chance.sample(sayings.splitlines(), chance.choice((1, 1, 2, 3)))
        messages += [
            {"role": "user", "content": chance.choice(("Go on.", "OK, and then?", "Thanks."))}
        ] * again
        messages.append(
            {"role": "assistant", "content": "\n\n".join(said).replace("\\n", "\n").format(**fills)}
        )
    return messages


def errands(seed: int) -> Iterator[Example]:
    for number in range(1500):
        turn = _turn(random.Random(f"{seed} errand {number}"))
        yield Example("errands", f"errand-{number}", {"messages": turn}, document=f"errands-{number % 5}")
