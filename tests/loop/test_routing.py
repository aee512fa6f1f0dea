from collections import Counter
from functools import partial
from random import Random

from groundcritic import Case, repair
from groundcritic.llm import ModelError, ScriptedModel
from groundcritic.llm.sync import run_sync
from groundcritic.loop.plan import Plan
from groundcritic.loop.routing import COSTS, choose, learn
from groundcritic.loop.run import run_loop
from groundcritic.store import Store
from groundcritic.store.routes import all_conductances, update_conductances

HALL = ["The hall seats 140."]
WRONG, RIGHT = "The hall seats 410.", "The hall seats 140."
CHAINS = list(COSTS)
NO_EXPLORING = type("Fixed", (), {"random": lambda self: 1.0})()


def simulate(known, works, runs, chance):
    picks = []
    for _ in range(runs):
        picks.append(choose(known, CHAINS, chance).chain)
        tried = ["large"] if picks[-1] == "large" else CHAINS[: CHAINS.index(works) + 1]
        known = learn({chain: CHAINS.index(chain) >= CHAINS.index(works) for chain in tried}, known)
    return picks, known


def test_a_cold_start_is_always_the_cheapest():
    assert {choose({}, CHAINS, Random(seed)).chain for seed in range(100)} == {"draft"}


def test_a_failure_lowers_and_a_success_raises():
    assert learn({"draft": False, "repair": True}, {}) == {"draft": -0.4, "repair": 0.2, "large": 0}


def test_one_success_does_not_lock_in_the_large_model():
    known = learn({"draft": False, "repair": False, "large": True}, {})
    assert choose(known, CHAINS, NO_EXPLORING).chain == "draft"


def test_a_chain_that_keeps_failing_is_mostly_skipped_and_wins_back_once_it_works():
    picks, known = simulate({}, "large", 200, Random(1))
    assert 150 < Counter(picks)["large"] < 195
    picks, _ = simulate(known, "draft", 40, NO_EXPLORING)  # Decay alone is enough.
    assert set(picks[20:]) == {"draft"}


def test_learning_survives_restarts_and_is_kept_by_pattern(tmp_path):
    run = partial(repair, WRONG, HALL, model=lambda _: RIGHT, patch=False, store=tmp_path / "s")
    first, second, other = run(), run(), run(checklist={"known_names": ["Norpost"]})
    assert [o.steps[1].data["conductances"]["draft"] for o in (first, second, other)] == [0, -0.4, 0]
    assert second.steps[1].data["scores"]["repair"] > second.steps[1].data["scores"]["draft"]


def five_runs(store, case_for):
    """The tasks that went straight to the large model in the last run. Of the 30, three need it."""
    for _ in range(5):
        first = {}
        for task in range(30):
            small = ScriptedModel(WRONG if task in (3, 4, 20) else RIGHT)
            models = {"model": small, "large_model": ScriptedModel(RIGHT)}
            plan = Plan(**models, patch=False, store=store, chance=NO_EXPLORING)
            outcome = run_sync(run_loop(plan, Case(draft=WRONG, evidence=HALL, **case_for(task))))
            first[task] = next(step.data["role"] for step in outcome.steps if step.kind == "call")
    return [task for task, role in first.items() if role == "large"]


def test_the_few_tasks_that_need_the_large_model_are_learnt_and_no_others(tmp_path):
    with Store(tmp_path / "s") as store:
        assert five_runs(store, lambda task: {"question": f"How many fit in hall {task}?"}) == [3, 4, 20]
        assert len(all_conductances(store)) < 10


def test_a_case_s_own_pattern_is_the_one_learnt_under(tmp_path):
    with Store(tmp_path / "s") as store:
        assert 20 in five_runs(store, lambda task: {"pattern": "hard" if task in (3, 4, 20) else "easy"})
        assert set(all_conductances(store)) == {"hard", "easy"}


def test_an_outage_or_an_incurable_case_is_not_held_against_a_chain(tmp_path):
    options = {"patch": False, "store": tmp_path / "s"}
    repair(WRONG, HALL, model=ScriptedModel([ModelError("down")]), pattern="outage", **options)
    repair(WRONG, [], model=ScriptedModel(RIGHT), pattern="incurable", **options)
    with Store(tmp_path / "s") as store:
        assert all_conductances(store) == {"outage": {"draft": -0.4, "repair": 0, "large": 0}}


def test_a_run_starts_at_the_chosen_chain_and_a_bad_pick_loses_no_rescue(tmp_path):
    def roles(large, escalate=True):
        with Store(tmp_path / "s") as store:
            update_conductances(store, "p", lambda _: {"draft": -1, "repair": -1, "large": 1})
            models = {"model": ScriptedModel(RIGHT), "large_model": ScriptedModel(large)}
            plan = Plan(
                **models, escalate=escalate, patch=False, pattern="p", store=store, chance=NO_EXPLORING
            )
            outcome = run_sync(run_loop(plan, Case(draft=WRONG, evidence=HALL)))
        assert outcome.ok
        return [step.data["role"] for step in outcome.steps if step.kind == "call"]

    assert roles(RIGHT) == ["large"]
    assert roles(WRONG) == ["large", "repair"]
    assert roles(RIGHT, escalate=False) == ["repair"]
