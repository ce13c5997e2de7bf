"""Times what someone would write instead of Banditlab, and prints the figures as JSON."""

import json
import time
from collections.abc import Callable

import numba
import numpy as np

PASSKEY = np.array([[3244, 4625], [1433, 2100], [1396, 2022]])
RUNS, USERS = 400, 5000


@numba.njit(fastmath=True)
def thompson(rates: np.ndarray, generator: np.random.Generator) -> float:
    converted = 0.0
    for _ in range(RUNS):
        shapes = np.ones((rates.size, 2))
        for _ in range(USERS):
            choice, highest = 0, 0.0
            for arm in range(rates.size):
                sample = generator.beta(shapes[arm, 0], shapes[arm, 1])
                if sample > highest:
                    choice, highest = arm, sample
            shapes[choice, int(generator.random() >= rates[choice])] += 1
        converted += shapes[:, 0].sum()
    return converted


def monte_carlo(generator: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    conversions, visitors = PASSKEY.T
    samples = generator.beta(conversions + 1, visitors - conversions + 1, size=(10_000, len(PASSKEY)))
    best = samples.max(axis=1, keepdims=True)
    return (samples == best).mean(axis=0), (best - samples).mean(axis=0)


def fastest(task: Callable[[], object], repeats: int) -> float:
    timings = []
    for _ in range(repeats):
        began = time.process_time()
        task()
        timings.append(time.process_time() - began)
    return min(timings)


def main() -> None:
    generator = np.random.default_rng(0)
    rates = PASSKEY[:, 0] / PASSKEY[:, 1]
    loop = fastest(lambda: thompson(rates, generator), 4)
    analysis = fastest(lambda: monte_carlo(generator), 100)
    print(json.dumps({"numba": {"ns_per_user": loop / (RUNS * USERS) * 1e9},
                      "monte_carlo": {"us_per_analysis": analysis * 1e6}}))


if __name__ == "__main__":
    main()
