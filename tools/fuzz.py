"""Fuzzes a parser: `python -m tools.fuzz TARGET --seconds N`. It needs Linux or macOS.

Only an enfilade.Error may come out, and quickly. The run lasts for N seconds of CPU time, is guided by
coverage if atheris is installed, and saves one input for each kind of fault.
"""

import argparse
import contextlib
import ctypes
import mmap
import os
import pkgutil
import random
import re
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import NoReturn

try:
    import atheris
except ImportError:
    atheris = None

TARGETS = {
    "lists": "tools.fuzz_text:Lists",
    "names": "tools.fuzz_text:Names",
    "abilities": "tools.fuzz_abilities:Abilities",
    "dice": "tools.fuzz_text:Dice",
    "replays": "tools.fuzz_saved:Replays",
    "states": "tools.fuzz_saved:States",
}
LONGEST = 8192  # bytes of input
SLOW = 3  # CPU seconds for one input; tracing coverage makes Python several times slower
HUNG = 20


class Progress(ctypes.Structure):
    """Shared with the worker, so that its count and its last input outlive a crash."""

    _fields_ = [
        ("executions", ctypes.c_uint64),
        ("accepted", ctypes.c_uint64),
        ("size", ctypes.c_uint32),
        ("last", ctypes.c_ubyte * LONGEST),
    ]


class Campaign:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self.faults, self.corpus = folder / "faults" / name, folder / "corpus" / name
        self.faults.mkdir(parents=True, exist_ok=True)
        self.corpus.mkdir(parents=True, exist_ok=True)
        self.progress = Progress.from_buffer(mmap.mmap(-1, ctypes.sizeof(Progress)))

    def run(self, seconds: float) -> float:
        """Keeps one worker going until the time is spent. Gives the CPU seconds that were used."""
        spent = 0.0
        while spent < seconds:
            before = self.progress.executions
            if not (worker := os.fork()):
                self._work(seconds - spent)
            _, status, usage = os.wait4(worker, 0)
            spent += usage.ru_utime + usage.ru_stime
            if not status:
                break
            if self.progress.executions == before:
                sys.exit("the worker failed before its first input")
            last = bytes(self.progress.last[: self.progress.size])
            self._save(f"died-{os.waitstatus_to_exitcode(status)}", last, "a crash or a hang")
        return spent

    def _work(self, seconds: float) -> NoReturn:
        with atheris.instrument_imports(include=["enfilade"]) if atheris else contextlib.nullcontext():
            self.target, self.seconds = pkgutil.resolve_name(TARGETS[self.name])(), seconds
            seeds = [seed[:LONGEST] for seed in self.target.seeds]
            if atheris:
                for number, seed in enumerate(seeds):
                    (self.corpus / f"seed-{number}").write_bytes(seed)
                options = [
                    f"-max_len={LONGEST}",
                    "-timeout=3600",
                    "-verbosity=0",
                    "-report_slow_units=3600",
                    f"-artifact_prefix={self.faults}/",
                ]
                atheris.Setup(
                    [sys.argv[0], *options, str(self.corpus)], self._try, custom_mutator=self._mutate
                )
                atheris.Fuzz()
            rng = random.Random()
            while True:
                data = rng.choice(seeds)
                for _ in range(rng.randint(1, 6)):
                    data = self.target.mutate(data, rng)[:LONGEST]
                self._try(data)

    def _mutate(self, data: bytes, most: int, seed: int) -> bytes:
        rng = random.Random(seed)
        if self.target.is_text and rng.random() < 0.4:
            return atheris.Mutate(data, most)
        return self.target.mutate(data, rng)[:most]

    def _try(self, data: bytes) -> None:
        started, progress = time.process_time(), self.progress
        if started > self.seconds:
            os._exit(0)
        progress.executions += 1
        progress.size = len(data)
        ctypes.memmove(progress.last, data, len(data))
        signal.setitimer(signal.ITIMER_VIRTUAL, HUNG)  # kills the worker, even inside the core
        try:
            progress.accepted += self.target.accepts(data)
        except Exception as fault:
            frames = traceback.extract_tb(fault.__traceback__)
            place = next((frame for frame in reversed(frames) if "/enfilade/" in frame.filename), frames[-1])
            kind = f"{type(fault).__name__}-{Path(place.filename).stem}-{place.name}"
            self._save(kind, data, traceback.format_exc())
        if (took := time.process_time() - started) > SLOW:
            self._save("slow", data, f"{took:.1f} s")

    def _save(self, kind: str, data: bytes, report: str) -> None:
        """Keeps the shortest input of each kind."""
        file = self.faults / re.sub(r"[^\w-]", "", kind)
        if not file.exists():
            print(f"{file}: {report}", flush=True)
        if not file.exists() or len(data) < file.stat().st_size:
            file.write_bytes(data)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--seconds", type=float, default=600, help="of CPU time")
    parser.add_argument(
        "--folder", type=Path, default=Path("build/fuzz"), help="for the corpus and the faults"
    )
    options = parser.parse_args()
    campaign = Campaign(options.target, options.folder)
    spent, faults = campaign.run(options.seconds), len(list(campaign.faults.iterdir()))
    print(
        f"{options.target}: {spent:.0f} s of CPU, {campaign.progress.executions:,} inputs "
        f"({campaign.progress.accepted:,} accepted), {faults} kinds of fault in {campaign.faults}, "
        f"{'guided by coverage' if atheris else 'unguided'}"
    )
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
