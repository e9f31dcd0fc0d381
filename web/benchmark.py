"""Times W2's exact odds in Node and in the Python package, turn about, and weighs the module.

Run `python web/benchmark.py` after web/build. Each side's figure is its fastest batch of calls.
"""

import gzip
import json
import subprocess
import timeit
import tomllib
from pathlib import Path

import enfilade

ROOT = Path(__file__).parents[1]
MODULE = ROOT / "web/dist/enfilade.mjs"
W2 = tomllib.loads((ROOT / "examples/attack.toml").read_text())
CALLS, BATCHES, TURNS = 20, 100, 3
IN_NODE = f"""
const engine = await (await import("{MODULE.as_uri()}")).default();
let fastest = Infinity;
for (let batch = 0; batch < {BATCHES}; batch++) {{
  const start = performance.now();
  for (let call = 0; call < {CALLS}; call++) engine.odds({json.dumps(W2)});
  fastest = Math.min(fastest, performance.now() - start);
}}
console.log(fastest / 1000);
"""


def turn() -> tuple[float, float, float]:
    """Seconds for a batch in Node, for the same call in Python, and for Python's solve of a loaded attack."""
    node = [ROOT / "build/web/emscripten/bin/node", "--input-type=module", "--eval", IN_NODE]
    attack = enfilade.load(W2)
    return (
        float(subprocess.run(node, check=True, capture_output=True).stdout),
        min(timeit.repeat(lambda: enfilade.odds(W2).to_dict(), number=CALLS, repeat=BATCHES)),
        min(timeit.repeat(lambda: enfilade.odds(attack).wounds, number=CALLS, repeat=BATCHES)),
    )


if __name__ == "__main__":
    node, whole, solve = (
        1e6 * min(times) / CALLS for times in zip(*(turn() for _ in range(TURNS)), strict=True)
    )
    print(f"enfilade.mjs: {len(gzip.compress(MODULE.read_bytes())) / 1000:.0f} KB with gzip")
    print(f"W2 in Node, from a scenario to every key: {node:.0f} µs")
    print(f"The same in Python {enfilade.__version__}: {whole:.0f} µs, a ratio of {node / whole:.2f}")
    print(f"Python's solve alone: {solve:.0f} µs, a ratio of {node / solve:.2f}")
