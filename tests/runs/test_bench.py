import json

import numpy as np
import pytest

import enfilade
from enfilade import benchmark
from tests.runs.support import ROOT

COMMITTED = (ROOT / "benchmarks/signatures.txt").read_text()
ADVICE = "If a rule changed on purpose, run `enfilade bench --signatures > benchmarks/signatures.txt`"


@pytest.mark.bulk
def test_the_signatures_are_those_committed(cli):
    assert cli("bench", "--signatures").out == COMMITTED, ADVICE


@pytest.mark.bulk
@pytest.mark.threads
def test_threads_change_the_rates_alone(cli):
    printed = json.loads(cli("bench", "--threads", 3, "--json").out)
    assert f"{printed['signature']}  Signature" in COMMITTED, ADVICE
    assert all(row["rate"] == row["items"] / row["seconds"] for row in printed["workloads"])


def test_the_signature_notices_a_changed_answer_but_not_rounding(cli, monkeypatch):
    def signature(chances):
        monkeypatch.setattr(
            benchmark, "_workloads", lambda threads: [("Odds", 1, "attacks", lambda: [chances])]
        )
        return enfilade.bench().signature

    chances = np.array([0, 1 / 1024, 1023 / 1024])
    assert signature(chances - 1e-15) == signature(chances + 1e-15) != signature(chances + 2e-9)
    assert f"Signature {signature(chances)}" in cli("bench").out
