from hypothesis import given, settings
from hypothesis import strategies as st

from groundcritic.study.panel.loading import load_study
from groundcritic.study.panel.plan import plan
from tests.study.panel import kit


def orders(folder, **keys):
    calls = plan(load_study(kit.write(folder, **keys)))
    return [[ask.id for ask in call.asks] for call in calls if call.kind == "claim"]


@settings(max_examples=40)
@given(st.integers(), st.integers(1, 40), st.lists(st.integers(0, 11), min_size=12, max_size=12))
def test_every_item_is_asked_once_each_way_and_never_beside_a_twin(tmp_path_factory, seed, size, twins):
    controls = [{**c, "twin": f"t{twins[int(c['id'][1:])]}"} if "twin" in c else c for c in kit.controls()]
    calls = orders(tmp_path_factory.getbasetemp(), seed=seed, claims_per_call=size, controls=controls)
    assert [call[::-1] for call in calls[::2]] == calls[1::2]
    assert sorted(item for call in calls[::2] for item in call) == sorted(
        ["c1", *(c["id"] for c in controls)]
    )
    for call in calls:
        families = [f"t{twins[int(item[1:])]}" if item[0] == "d" else item for item in call]
        assert len(set(families)) == len(call) <= size


def test_the_seed_sets_the_order(tmp_path):
    assert orders(tmp_path, seed=1) == orders(tmp_path, seed=1, controls=kit.controls()[::-1])
    assert orders(tmp_path, seed=1) != orders(tmp_path, seed=2)


def test_what_a_judge_sees_and_when(tmp_path):
    prompts = []
    header = "Source: a secret archive\n=== TEXT BEGINS ===\n"
    judges = {"a": kit.model(prompts=prompts), "b": kit.model()}
    kit.run(tmp_path, judges, open_questions=[kit.OPEN], witnesses={"log": {"text": header + kit.TEXT}})
    screen, opened, *claims = prompts
    assert "childs" in screen and "barge" not in screen
    assert kit.TEXT in opened and "Claims:" not in opened
    assert all(kit.TEXT in prompt and "Claims:" in prompt for prompt in claims)
    assert not any(
        word in prompt for prompt in prompts for word in ("decoy", "d1", "held-out", "secret", "geese")
    )
