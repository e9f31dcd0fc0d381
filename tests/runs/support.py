import json
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq

ROOT = Path(__file__).parents[2]
BATTLE = ROOT / "examples/helldorado-battle.toml"
LEGION_BATTLE = ROOT / "examples/legion-2026-battle.toml"
EXCHANGE = ROOT / "examples/helldorado-exchange.toml"
FORMATS = ROOT / "tests/fixtures/formats"


def result_of(run):
    """A result without the parts that say how it was run."""
    data = json.loads(run) if isinstance(run, str) else run.to_dict()
    return {key: value for key, value in data.items() if key not in ("seconds", "resumed")}


def shard_files(folder):
    return sorted(Path(folder).glob("*.parquet"))


def assert_each_game_once(folder, run):
    rows = pq.read_table(folder)
    assert sorted(rows["game"].to_pylist()) == list(range(run.start, run.start + run.games))
    assert f"{sum(rows['hash'].to_pylist()) % 2**64:016x}" == run.signature


def start_command(*arguments):
    command = [sys.executable, "-m", "enfilade", *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
