"""The workloads in SimPy, one process per customer. Usage: with_simpy.py mm1|tandem|hold|job-shop|ward SIZE

SIZE is the expected number of arrivals. Prints the CPU seconds of the run, without the imports.
"""

import random
import sys
import time
from collections.abc import Callable, Generator

import simpy

Process = Generator[simpy.Event, None, None]

chance = random.Random(1)
draw = chance.expovariate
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


# Each step is a group of machines and its mean time.
ROUTES = [
    [(2, 0.5), (0, 0.6), (1, 0.85), (4, 0.5)],
    [(3, 1.1), (0, 0.8), (2, 0.75)],
    [(1, 1.2), (4, 0.25), (0, 0.7), (3, 0.9), (2, 1.0)],
]


def job(groups: list[simpy.Resource]) -> Process:
    global served, sojourn
    born = env.now
    for group, mean in chance.choices(ROUTES, [0.3, 0.5, 0.2])[0]:
        with groups[group].request() as turn:
            yield turn
            yield env.timeout(draw(2 / mean) + draw(2 / mean))
    served += 1
    sojourn += env.now - born


def patient(staff: list[simpy.Resource]) -> Process:
    """SimPy cannot claim two resources at once, so the doctor is taken first. That changes the waits a little."""
    global served, sojourn
    born = env.now
    beds, doctor, nurses = staff
    with beds.request() as bed:
        yield bed
        with nurses.request() as nurse:
            yield nurse
            yield env.timeout(draw(1 / 12))
        with doctor.request() as visit:
            yield visit
            with nurses.request() as nurse:
                yield nurse
                yield env.timeout(draw(1 / 18))
        yield env.timeout(chance.uniform(60, 120))
        with nurses.request() as nurse:
            yield nurse
            yield env.timeout(draw(1 / 8))
    served += 1
    sojourn += env.now - born


def source(gap: float, customer: Callable[[list[simpy.Resource]], Process], stations: list[simpy.Resource]) -> Process:
    while True:
        yield env.timeout(draw(1 / gap))
        env.process(customer(stations))


def main() -> None:
    workloads: dict[str, tuple[float, Callable[[list[simpy.Resource]], Process], list[int]]] = {
        "mm1": (125, mm1, [1]),
        "tandem": (1, tandem, [3] * 10),
        "hold": (1, hold, []),
        "job-shop": (0.3, job, [3, 2, 4, 3, 1]),
        "ward": (30, patient, [8, 1, 2]),
    }
    gap, customer, servers = workloads[sys.argv[1]]
    start = time.process_time()
    env.process(source(gap, customer, [simpy.Resource(env, count) for count in servers]))
    env.run(until=gap * float(sys.argv[2]))
    print(f"{time.process_time() - start:.4f}")


if __name__ == "__main__":
    main()
