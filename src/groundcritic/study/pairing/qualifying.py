"""From loaded texts to the verdict on a pair. No file is read here."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from groundcritic.study.pairing.design import GATES, GateName, Landmark, LandmarkReview, PairDesign
from groundcritic.study.pairing.gates import count_gates, probes
from groundcritic.study.pairing.landmarks import check_landmarks, landmark_gate, probe
from groundcritic.study.pairing.lists import WordLists
from groundcritic.study.pairing.measuring import measure_witness, running_text
from groundcritic.study.pairing.results import Control, Gate, PairResult, Period, TextCounts
from groundcritic.study.predictions import Value, score_predictions
from groundcritic.study.witness import Witness

NO_CONTROLS = (
    "Not qualified: all six gates passed, but nothing shows that they reject an unmatched pair. "
    "Name two unlike texts under `negative_controls`."
)
MEASURES = {"qualified", "void", "period.separation", "period.sensitive"} | {
    f"gates.{gate}.{key}" for gate in GATES for key in ("passed", "value")
} - {"gates.form.value"}


@dataclass(frozen=True, slots=True)
class PairInputs:
    """All that a design names, loaded."""

    texts: list[Witness]
    landmarks: list[Landmark]
    lists: WordLists
    other_period: Witness | None
    controls: list[Witness]


def qualify(
    design: PairDesign, loaded: PairInputs, reviews: Sequence[LandmarkReview], need_controls: bool
) -> PairResult:
    limits, lists = design.thresholds, loaded.lists
    a, b = (measure_witness(text, lists) for text in loaded.texts)
    landmarks = check_landmarks(loaded.landmarks, loaded.texts, reviews)
    found = count_gates(a, b, limits, lists) | {"landmarks": landmark_gate(landmarks)}
    fired = probes(running_text(loaded.texts[0]), limits, lists)
    if loaded.landmarks:
        fired["landmarks"] = probe(loaded.landmarks, loaded.texts[0])
    gates: dict[GateName, Gate] = {}
    for name in GATES:
        how, can_fire = (None, None) if found[name].passed is None else fired[name]
        update = {"blind": name not in design.not_blind, "probe": how, "can_fire": can_fire}
        gates[name] = found[name].model_copy(update=update)

    control_texts = [measure_witness(text, lists) for text in loaded.controls]
    controls = [_control(one, other, design, lists) for one, other in combinations(control_texts, 2)]
    void = any(not control.fired for control in controls)
    passed = all(gate.passed for gate in gates.values())
    result = PairResult(
        qualified=passed and not void and bool(controls or not need_controls),
        void=void,
        controlled=bool(controls),
        summary=_summary(gates, controls),
        texts=[a, b],
        gates=gates,
        landmarks=landmarks,
        period=_period(a, b, loaded, limits.period_separation_per_1000),
        control_texts=control_texts,
        controls=controls,
    )
    return result.model_copy(update={"predictions": score_predictions(design.predictions, _measures(result))})


def _control(one: TextCounts, other: TextCounts, design: PairDesign, lists: WordLists) -> Control:
    # Landmarks are left out: they are facts of the pair's source, which any other text would lack.
    gates = count_gates(one, other, design.thresholds, lists)
    fired = [name for name, gate in gates.items() if gate.passed is False]
    return Control(texts=(one.name, other.name), fired=fired, gates=gates)


def _period(a: TextCounts, b: TextCounts, loaded: PairInputs, limit: float) -> Period | None:
    if loaded.other_period is None:
        return None
    third = measure_witness(loaded.other_period, loaded.lists)
    low, high = sorted(text.period_spellings_per_1000 for text in (a, b))
    rate = third.period_spellings_per_1000
    separation = max(low - rate, rate - high, 0.0)
    return Period(text=third, separation=separation, limit=limit, sensitive=separation >= limit)


def _summary(gates: dict[GateName, Gate], controls: Sequence[Control]) -> str:
    if passing := [" and ".join(control.texts) for control in controls if not control.fired]:
        return f"Void: the gates did not reject the negative controls {'; '.join(passing)}."
    passed = sum(gate.passed is True for gate in gates.values())
    if passed == len(gates):
        return "Qualified: all six gates passed." if controls else NO_CONTROLS
    remaining = [
        f"{name} {'did not run' if gate.passed is None else 'failed'}: {gate.message}."
        for name, gate in gates.items()
        if not gate.passed
    ]
    return " ".join([f"Not qualified: {passed} of six gates passed.", *remaining])


def _measures(result: PairResult) -> dict[str, Value | None]:
    period = result.period
    values: dict[str, Value | None] = {
        "qualified": result.qualified,
        "void": result.void,
        "period.separation": period.separation if period else None,
        "period.sensitive": period.sensitive if period else None,
    }
    for name, gate in result.gates.items():
        values |= {f"gates.{name}.passed": gate.passed, f"gates.{name}.value": gate.value}
    return {name: values[name] for name in MEASURES}
