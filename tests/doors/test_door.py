"""Observing, recording and reporting, through `guard` and streams."""

import subprocess
import sys
import threading

import pytest
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import InMemoryLogRecordExporter, SimpleLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from typer.testing import CliRunner

from groundcritic import Critic, check, guard
from groundcritic.cli.main import app
from groundcritic.doors import recording, telemetry
from groundcritic.store import Store, StoreError
from groundcritic.store.checks import Label, load_checks, save_label
from groundcritic.types.errors import InputError

ORDER = [{"id": "order", "json": {"order": "A-17", "paid": 40}}]
CAP = {"limits": [{"field": "/amount", "max": 50}]}
FERRY = ["The ferry leaves from the north pier. A ticket costs $12."]
CHUNKS = ["The ferry leaves from", " the north pier. A ticket", " costs $15. Enjoy the trip!"]
MEMO = {"id": "memo", "text": "The vault code is ZEBRA-7731.", "private": True}


def refund(evidence=lambda: ORDER, **options):
    return guard(evidence, **options)(lambda order, amount, note="": "paid")


def recorded(path):
    for thread in threading.enumerate():
        if thread.name == "groundcritic-store":
            thread.join()
    with Store(path) as store:
        return list(load_checks(store))


def test_observing_runs_a_failing_call_and_records_its_true_verdict(tmp_path):
    reports = []
    pay = refund(checklist=CAP, observe=True, store=tmp_path / "s", on_report=reports.append)
    assert [bool(pay(*args)) for args in (("A-17", 40), ("Z-99", 40), ("A-17", 80))] == [True, True, False]
    checks = recorded(tmp_path / "s")
    assert [(one.report.verdict, one.stopped) for one in checks] == [
        ("pass", False),
        ("fail", False),
        ("fail", True),
    ]
    assert [one.report for one in checks] == reports == [check(one.case) for one in checks]


def test_observing_enforces_a_policy_and_private_evidence_and_keeps_no_leak(tmp_path):
    pay = refund(lambda: [*ORDER, MEMO, {"policy": {"cap": 50}}], observe=True, store=tmp_path / "s")
    assert not pay("A-17", 80) and not pay("A-17", 40, MEMO["text"]) and pay("Z-99", 40)
    assert "ZEBRA" not in repr(recorded(tmp_path / "s"))


def test_while_observing_a_check_that_cannot_run_stops_only_what_has_a_limit():
    assert refund(lambda: 1 / 0, observe=True)("A-17", 80) == "paid"
    assert not refund(lambda: 1 / 0, observe=True, checklist=CAP)("A-17", 40)
    assert not refund(lambda: [{"policy": {"cap": 50}}], observe=True)(object(), 80)


def test_a_guards_fallback_is_still_read_as_a_call_that_did_not_run():
    answer = refund(fallback="Ask a person.", raises=True)("Z-99", 40)
    assert not answer and answer.endswith("did not run.\n- Ask a person.")


def test_an_observed_stream_passes_each_chunk_at_once():
    reports = []
    stream = Critic().stream(CHUNKS, FERRY, observe=True, on_report=reports.append)
    assert (list(stream), reports, stream.report.verdict) == (CHUNKS, [stream.report], "fail")


def test_an_observed_stream_holds_back_a_leak_and_nothing_else():
    chunks = [*CHUNKS, " The vault code", " is ZEBRA-7731. Goodbye."]
    stream = Critic().stream(chunks, [*FERRY, MEMO], observe=True, fallback="(cut)")
    assert "".join(stream) == "".join(CHUNKS) + " (cut)"


def test_the_reply_does_not_wait_for_the_store(tmp_path):
    pay = refund(store=tmp_path / "s")
    with Store(tmp_path / "s") as other, other.writing():
        assert [pay("A-17", 40) for _ in range(3)] == ["paid"] * 3
    assert len(recorded(tmp_path / "s")) == 3


def test_checks_are_written_before_python_exits(tmp_path):
    program = (
        f"import groundcritic as g; list(g.Critic().stream(['Hi'], ['Hi'], store={str(tmp_path / 's')!r}))"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
    assert [one.door for one in recorded(tmp_path / "s")] == ["stream"]


def test_a_broken_listener_or_store_is_logged_and_changes_no_reply(tmp_path, caplog, monkeypatch):
    pay = refund(store=tmp_path / "s", on_report=lambda report: 1 / 0)
    (tmp_path / "s").write_text("my notes\n" * 500)
    assert pay("A-17", 40) == "paid"
    with pytest.raises(StoreError):
        recorded(tmp_path / "s")
    monkeypatch.setattr(recording, "MAX_WAITING", 0)
    assert not pay("Z-99", 40)
    assert all(words in caplog.text for words in ("ZeroDivisionError", "not recorded: 1", "already waiting"))


@pytest.mark.parametrize("option", [{"observe": "false"}, {"obsreve": True}, {"on_report": "print"}])
def test_a_wrong_option_is_refused(option):
    with pytest.raises(InputError, match=next(iter(option))):
        refund(**option)


def test_the_opentelemetry_event_has_the_verdict_and_no_text_unless_asked(monkeypatch):
    exporter, provider = InMemoryLogRecordExporter(), LoggerProvider()
    provider.add_log_record_processor(SimpleLogRecordProcessor(exporter))
    assert telemetry._logger() is not None
    monkeypatch.setattr(telemetry, "_logger", lambda: provider.get_logger("groundcritic"))
    with TracerProvider().get_tracer("app").start_as_current_span("chat") as span:
        refund(observe=True)("Z-99", 40)
    monkeypatch.setenv("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "true")
    refund(observe=True)("Z-99", 40)
    plain, full = (one.log_record for one in exporter.get_finished_logs())
    assert (plain.event_name, plain.span_id) == ("gen_ai.evaluation.result", span.get_span_context().span_id)
    assert plain.attributes["gen_ai.evaluation.score.label"] == "fail"
    assert (
        "Z-99" not in str(dict(plain.attributes))
        and "Z-99" in full.attributes["gen_ai.evaluation.explanation"]
    )


def test_pruning_says_which_checks_it_kept_for_their_labels(tmp_path):
    pay = refund(store=tmp_path / "s")
    pay("A-17", 40), pay("Z-99", 40)
    with Store(tmp_path / "s") as store:
        save_label(store, recorded(store.path)[1].id, Label("right"))
    prune = ["trace", "prune", "--store", str(tmp_path / "s"), "--older-than"]
    assert [CliRunner().invoke(app, prune + more).stdout for more in (["1"], ["0"], ["0", "--labelled"])] == [
        "deleted 0 runs\n",
        "deleted 0 runs and 1 check\nkept 1 labelled check; --labelled deletes those too\n",
        "deleted 0 runs and 1 check\n",
    ]
