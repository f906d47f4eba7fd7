"""The workloads in SimPy, one process per customer. Usage: with_simpy.py mm1|tandem|hold SIZE

SIZE is the expected number of arrivals. Prints the CPU seconds of the run, without the imports.
"""

import random
import sys
import time
from collections.abc import Callable, Generator

import simpy

Process = Generator[simpy.Event, None, None]

draw = random.Random(1).expovariate
env = simpy.Environment()
served = 0
sojourn = wait = busy = 0.0


def mm1(stations: list[simpy.Resource]) -> Process:
    global served, sojourn, wait, busy
    born = env.now
    with stations[0].request() as turn:
        yield turn
        began = env.now
        yield env.timeout(draw(1 / 100))
    served += 1
    wait += began - born
    busy += env.now - began
    sojourn += env.now - born


def tandem(stations: list[simpy.Resource]) -> Process:
    global served, sojourn
    born = env.now
    for station in stations:
        with station.request() as turn:
            yield turn
            yield env.timeout(draw(1 / 2.4))
    served += 1
    sojourn += env.now - born


def hold(_: list[simpy.Resource]) -> Process:
    global served, sojourn
    born = env.now
    yield env.timeout(draw(1 / 100_000))
    served += 1
    sojourn += env.now - born


def source(gap: float, customer: Callable[[list[simpy.Resource]], Process], stations: list[simpy.Resource]) -> Process:
    while True:
        yield env.timeout(draw(1 / gap))
        env.process(customer(stations))


def main() -> None:
    workloads = {"mm1": (125, mm1, [1]), "tandem": (1, tandem, [3] * 10), "hold": (1, hold, [])}
    gap, customer, servers = workloads[sys.argv[1]]
    start = time.process_time()
    env.process(source(gap, customer, [simpy.Resource(env, count) for count in servers]))
    env.run(until=gap * float(sys.argv[2]))
    print(f"{time.process_time() - start:.4f}")


if __name__ == "__main__":
    main()
