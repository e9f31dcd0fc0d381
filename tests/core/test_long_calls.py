"""Memory, timeouts, Ctrl-C, threads and fork, mostly in processes of their own."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import enfilade
from enfilade._common import cores, values
from tests.legion.scenarios import W2, attack, having

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, fork or getrusage")
unsanitized = pytest.mark.skipif("LD_PRELOAD" in os.environ, reason="a sanitizer's own memory would count")

LARGEST = {
    "attacker": {"dice": "7r 7b 7w", "aim": 4, "surge_tokens": 1, **having(precise=2, critical=1)},
    "defender": {"defense": "red", "cover": "heavy", "dodge": 1},
}
FORTY = {"attacker": LARGEST["attacker"] | {"dice": "40 black"}, "defender": LARGEST["defender"]}
# The rows differ, since a batch solves equal ones once.
ROWS = """{
    'attacker.dice.red': [20 + i % 20 for i in range(16000)], 'attacker.aim': 9, 'defender.cover': 1,
    'defender.dodge': [i // 20 % 20 for i in range(16000)],
    'defender.minis': [1 + i // 400 for i in range(16000)],
}"""
VOLLEYS = {"attackers": [FORTY["attacker"]] * 12, "defender": FORTY["defender"]}
EXCHANGE = {"attacker": {"cbt": 3, "defense": 4, "damage": [1] * 5}, "defender": {"defense": 4}}
LONG_CALLS = [
    f"while True: enfilade.odds({LARGEST}, at_least=9, timeout=TIMEOUT)",
    f"enfilade.roll({str(W2)!r}, 10**9, timeout=TIMEOUT)",
    f"enfilade.roll({FORTY}, 10**9, play='quick', lanes='scalar', timeout=TIMEOUT)",
    f"enfilade.odds_many({ROWS}, timeout=TIMEOUT)",
    f"enfilade.focus({VOLLEYS}, timeout=TIMEOUT)",
]


def run(code):
    done = subprocess.run([sys.executable, "-c", f"import enfilade\n{code}"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def peak_mebibytes(code):
    if sys.platform != "linux":
        pytest.skip("reads /proc")
    status = run(f"{code}\nprint(open('/proc/self/status').read())")
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


@unsanitized
@pytest.mark.parametrize("scenario", [LARGEST, FORTY], ids=["7 of each", "40 of one"])
def test_the_largest_promised_pools_fit_in_a_gibibyte(scenario):
    code = f"assert abs(sum(enfilade.odds({scenario}, at_least=9).wounds.pmf) - 1) < 1e-12"
    assert peak_mebibytes(code) < 1024


@unsanitized
def test_a_pool_too_large_is_refused_before_it_takes_memory():
    scenario = {"attacker": LARGEST["attacker"] | {"dice": "30r 30b 30w"}, "defender": LARGEST["defender"]}
    with pytest.raises(enfilade.Error, match=r'attacker\.dice: .*roll\(play="quick"\)'):
        enfilade.odds(scenario)
    assert peak_mebibytes(f"try: enfilade.odds({scenario})\nexcept enfilade.Error: pass") < 50
    assert enfilade.roll(scenario, 10, play="quick").wounds.min() > 0


@unsanitized
def test_quick_rolls_need_only_their_output():
    def peak(n):
        return peak_mebibytes(f"enfilade.roll({str(W2)!r}, {n}, play='quick')")

    assert peak(40 * 2**20) - peak(1) < 45


@pytest.mark.threads
@pytest.mark.parametrize("call", LONG_CALLS, ids=lambda call: call.partition("enfilade.")[2][:10])
def test_a_timeout_ends_a_long_call(call):
    with pytest.raises(enfilade.Error) as refusal:
        exec(call, {"enfilade": enfilade, "TIMEOUT": 0.02})
    assert refusal.value.field == "timeout"


@posix
@pytest.mark.parametrize("call", LONG_CALLS, ids=lambda call: call.partition("enfilade.")[2][:10])
def test_ctrl_c_ends_a_long_call(call):
    # The timer is a Python thread, so it fires only if the call has let go of the GIL.
    interrupt = f"threading.Timer(0.3, os.kill, (os.getpid(), {signal.SIGINT:d})).start()"
    start = "import os, signal, threading, numpy\nsignal.signal(2, signal.default_int_handler)\nTIMEOUT = 30"
    assert (
        run(f"{start}\n{interrupt}\ntry:\n {call}\nexcept KeyboardInterrupt: print('stopped')") == "stopped\n"
    )


@pytest.mark.threads
def test_one_attack_serves_several_threads():
    shared = attack("3r 3w", {"aim": 2}, {"cover": "light"})

    def ask(_):
        return enfilade.odds(shared).wounds, enfilade.roll(shared, 5000, seed=1, threads=2).wounds.tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(ask, range(16))) == {ask(0)}


@posix
def test_threaded_calls_work_after_a_fork():
    code = f"""
import os, warnings
warnings.simplefilter("ignore")
total = lambda: int(enfilade.roll({str(W2)!r}, 10**5, seed=1, play="quick", threads=2).wounds.sum())
before = total()
if os.fork() == 0:
    os._exit(total() != before)
print(os.wait()[1])
"""
    assert run(code) == "0\n"


@pytest.mark.parametrize(
    "question",
    [
        "{'attacker': {'dice': {'black': 4}}}",
        repr(str(W2)),
        "enfilade.legion.attack('Stormtroopers + DLT-19', 'Rebel Troopers', range=3)",
        repr({"rules": "helldorado-1635", **EXCHANGE}),
    ],
    ids=["dict", "file", "cards", "hell dorado"],
)
def test_a_first_answer_loads_no_heavy_library(question):
    loaded = run(f"enfilade.odds({question}).to_dict()\nimport sys\nprint(*sys.modules)").split()
    assert not {"numpy", "msgspec", "typer", "rich", "matplotlib", "platformdirs"} & set(loaded)


ENV = f"""
battle = {str(W2.with_name("legion-2026-battle.toml"))!r}
def env(size):
    return enfilade.envs.VectorEnv(battle, size, seed=1, players=(None, "heuristic"), threads=2)
"""


@posix
def test_ctrl_c_ends_a_step_of_a_vector_environment_and_a_reset_mends_it():
    code = f"""{ENV}
import os, signal, sys, threading
signal.signal(2, signal.default_int_handler)
games = env(1000)
first = games.reset().offered.tolist()
# With no turns to take, the other thread runs only when the step lets go of the GIL.
sys.setswitchinterval(1000)
go = threading.Lock()
go.acquire()
threading.Thread(target=lambda: go.acquire() and os.kill(os.getpid(), 2)).start()
try:
    go.release()
    for _ in range(100):
        games.step([0] * 1000)
except KeyboardInterrupt:
    print(games.reset().offered.tolist() == first)
"""
    assert run(code) == "True\n"


@posix
def test_a_vector_environment_plays_on_alike_after_a_fork():
    code = f"""{ENV}
import os, warnings
warnings.simplefilter("ignore")
games = env(64)
games.reset()
child = os.fork()
offered = sum(int(games.step([0] * 64).offered.sum()) for _ in range(20))
os.write(1, b"%d " % offered)
os.wait() if child else os._exit(0)
"""
    parent, child = run(code).split()
    assert parent == child


@pytest.mark.parametrize(
    "call",
    [
        f"enfilade.roll({FORTY}, 10**8, play='quick', lanes='scalar', threads=2)",
        f"while True: enfilade.odds({FORTY})",
        f"enfilade.simulate({str(W2.with_name('helldorado-battle.toml'))!r}, 10**8, threads=1)",
    ],
    ids=["one long call", "many short calls", "games"],
)
def test_python_exits_cleanly_while_a_daemon_thread_is_in_the_core(call):
    run(f"""
import numpy, threading, time
enfilade.simulate, enfilade.odds({FORTY})

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.3)

def work():
    {call}

enfilade.slow_exit = SlowExit()
threading.Thread(target=work, daemon=True).start()
time.sleep(0.5)
""")


@pytest.mark.parametrize(
    ("quota", "threads"),
    [
        ({"cpu.max": "250000 100000"}, 3),
        ({"cpu.max": "max 100000"}, 64),
        ({"cpu/cpu.cfs_quota_us": "50000", "cpu/cpu.cfs_period_us": "100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 64),
    ],
)
def test_the_usual_threads_keep_to_a_container_s_quota(tmp_path, monkeypatch, quota, threads):
    (tmp_path / "cpu").mkdir()
    for name, text in quota.items():
        (tmp_path / name).write_text(f"{text}\n")
    monkeypatch.setattr(cores, "CGROUPS", str(tmp_path))
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: range(64), raising=False)
    assert values.threads(None) == threads
