"""One use of each extra with no test-only package, so that CI can run it at the oldest allowed versions."""

import json
import urllib.request

from groundcritic import Critic, check
from groundcritic.models.entailment.checkpoint import DEFAULT_MODEL, locate
from tests.models.conftest import model_folder  # noqa: F401 (a fixture)
from tests.serving import serving

CASE = {"draft": "The lake is 3 km long.", "evidence": ["The lake is 2,000 m long."]}


def test_the_service_answers_as_the_library_does():
    with serving() as url:
        request = urllib.request.Request(
            f"{url}/v1/check", json.dumps(CASE).encode(), {"Content-Type": "application/json"}
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            report = json.load(answer)
    assert report == check(CASE).model_dump(mode="json")
    assert [finding["rule"] for finding in report["findings"]] == ["number-mismatch"]


def test_the_deep_model_downloads_and_runs(model_folder, tmp_path, monkeypatch):  # noqa: F811
    model_folder(DEFAULT_MODEL)
    evidence = ["The falconer lent the museum a hawk."]
    verdicts = [
        Critic(deep=True).check(f"The museum borrowed a {what}.", evidence).verdict
        for what in ("hawk", "tapestry")
    ]
    assert verdicts == ["pass", "fail"]
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    assert locate(DEFAULT_MODEL, "config.json").is_relative_to(tmp_path)
