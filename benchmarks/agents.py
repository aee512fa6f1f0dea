"""How the CPU time of JSON recovery and of checks on agents' turns grows at ten times the size.

python benchmarks/agents.py
"""

import json
import time
from collections.abc import Callable

from groundcritic import Critic, check
from groundcritic.text.json_recovery import recover_json


def recovery(text: str) -> float:
    start = time.process_time()
    recover_json(text)
    return time.process_time() - start


def rules(draft: object, evidence: list[object]) -> float:
    start = time.process_time()
    check(draft, evidence)
    return time.process_time() - start


def rows(size: int) -> list[dict[str, object]]:
    return [{"order": f"A-{n}", "total": n + 0.5} for n in range(size)]


def output(size: int) -> str:
    return "".join(f"t.py::test_n{n} PASSED\n" for n in range(size)) + f"{size} passed in 1s"


def calls(size: int) -> list[object]:
    return [{"tool": "send_email", "args": {"to": f"desk {n}"}, "json": {"ok": True}} for n in range(size)]


def conversation(size: int) -> float:
    messages: list[dict[str, object]] = []
    start = time.process_time()
    for n in range(size // 100):
        call = {
            "id": f"c{n}",
            "function": {"name": "get_order", "arguments": json.dumps({"order": f"A-{n}"})},
        }
        messages += [
            {"role": "user", "content": f"And order A-{n}?"},
            {"role": "assistant", "tool_calls": [call]},
        ]
        messages.append({"role": "tool", "tool_call_id": f"c{n}", "content": json.dumps(rows(n + 1)[-1])})
        messages.append({"role": "assistant", "content": f"Order A-{n} came to {n + 0.5}."})
        check(messages=messages)
    return time.process_time() - start


def stream(size: int) -> float:
    start = time.process_time()
    chunks = (f"Order A-{n % 20} came to {n % 20 + 0.5}. " for n in range(size // 50))
    assert len(list(Critic().stream(chunks, [{"json": rows(20)}]))) == size // 50
    return time.process_time() - start


SHAPES: dict[str, Callable[[int], float]] = {
    "a reply that needs a repair in every row": lambda n: recovery(json.dumps(rows(n)).replace('"', "'")),
    "prose full of cites and braces": lambda n: recovery("See [1], [2] and {x}, " * n + '{"a": 1}'),
    "brackets that never close": lambda n: recovery('[{"a": ' * n),
    "verbose test output": lambda n: rules("All tests pass, test_n7 too.", [{"json": output(n)}]),
    "a write of a tenth of the rows": lambda n: rules({"rows": rows(n // 10)}, [{"json": rows(n)}]),
    "many tool calls": lambda n: rules("I have sent the email. Done!", calls(n // 10)),
    "500 turns, each checked": conversation,
    "a stream of 1,000 sentences": stream,
    "many offers": lambda n: rules("I can offer you $20. " * (n // 10), [{"policy": {"cap": 50}}]),
}

if __name__ == "__main__":
    for name, seconds in SHAPES.items():
        seconds(100)
        small, large = seconds(5_000), seconds(50_000)
        print(f"{name:42} {small:6.2f} s  {large:6.2f} s  x{large / small:.1f}")
