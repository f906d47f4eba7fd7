//! The floor: each agent workload as a program written for it alone. Build: `rustc -O agents.rs` (64-bit Linux).
//! Usage: `agents schelling|flocking|sir-network REPLICATIONS`
//!
//! Prints the mean and the standard error of the figure that the .qml file of that name expects, and the CPU time.
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// PCG64 (MCG, XSL-RR output).
struct Rng(u128);

impl Rng {
    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645);
        ((self.0 >> 64) as u64 ^ self.0 as u64).rotate_right((self.0 >> 122) as u32)
    }

    fn unit(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn below(&mut self, n: usize) -> usize {
        ((u128::from(self.bits()) * n as u128) >> 64) as usize
    }

    fn wait(&mut self, rate: f64) -> f64 {
        -(1.0 - self.unit()).ln() / rate
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// The mean number of neighbours of its own group that an agent had at its last turn.
fn schelling(rng: &mut Rng) -> f64 {
    const SIDE: usize = 100;
    const AGENTS: usize = 8000;
    const RADIUS: usize = 2;
    // A margin of empty cells spares the tests for the edge.
    const ROW: usize = SIDE + 2 * RADIUS;
    let mut free: Vec<usize> = (0..SIDE * SIDE).map(|i| (i / SIDE + RADIUS) * ROW + i % SIDE + RADIUS).collect();
    rng.shuffle(&mut free);
    let mut agents: Vec<(usize, u8)> = free.drain(..AGENTS).zip([1, 2].iter().copied().cycle()).collect();
    let mut grid = vec![0u8; ROW * ROW];
    agents.iter().for_each(|&(cell, group)| grid[cell] = group);
    let mut total = 0;
    for _ in 0..20 {
        rng.shuffle(&mut agents);
        total = 0;
        for (cell, group) in &mut agents {
            let corner = *cell - RADIUS * ROW - RADIUS;
            let row = |y| grid[corner + y * ROW..][..2 * RADIUS + 1].iter().filter(|&other| other == group).count();
            let alike = (0..=2 * RADIUS).map(row).sum::<usize>() - 1;
            total += alike;
            if alike < 8 {
                let choice = rng.below(free.len());
                grid[*cell] = 0;
                std::mem::swap(cell, &mut free[choice]);
                grid[*cell] = *group;
            }
        }
    }
    total as f64 / AGENTS as f64
}

#[derive(Clone, Copy)]
struct Bird {
    id: usize,
    at: [f64; 2],
    velocity: [f64; 2],
}

/// The mean number of birds that a bird saw at its last turn.
fn flocking(rng: &mut Rng) -> f64 {
    const BIRDS: usize = 400;
    const SIDE: f64 = 150.0;
    const VISION: f64 = 15.0;
    const BINS: usize = (SIDE / VISION) as usize;
    let bin_of = |at: [f64; 2]| at.map(|v| ((v / VISION) as usize).min(BINS - 1));
    let mut bins: [[Vec<Bird>; BINS]; BINS] = Default::default();
    let mut birds: Vec<Bird> = (0..BIRDS)
        .map(|id| {
            let (sin, cos) = (rng.unit() * std::f64::consts::TAU).sin_cos();
            Bird { id, at: [rng.unit() * SIDE, rng.unit() * SIDE], velocity: [cos, sin] }
        })
        .collect();
    for bird in &birds {
        let [x, y] = bin_of(bird.at);
        bins[x][y].push(*bird);
    }
    // The bins around one, each with the shift that brings it alongside.
    let around = |bin: usize| {
        let before = if bin == 0 { (BINS - 1, -SIDE) } else { (bin - 1, 0.0) };
        [before, (bin, 0.0), if bin == BINS - 1 { (0, SIDE) } else { (bin + 1, 0.0) }]
    };
    let mut seen = 0.0;
    for _ in 0..100 {
        rng.shuffle(&mut birds);
        seen = 0.0;
        for bird in &mut birds {
            let [x, y] = bin_of(bird.at);
            let slot = bins[x][y].iter().position(|other| other.id == bird.id).expect("a bird is in its bin");
            bins[x][y].swap_remove(slot);
            let (mut count, mut pull) = (0.0_f64, [0.0; 2]);
            for (x, east) in around(x) {
                for (y, north) in around(y) {
                    for other in &bins[x][y] {
                        let offset = [other.at[0] + east - bird.at[0], other.at[1] + north - bird.at[1]];
                        let square = offset[0] * offset[0] + offset[1] * offset[1];
                        if square <= VISION * VISION {
                            let draw = if square <= 1.0 { 0.03 - 0.015 } else { 0.03 };
                            count += 1.0;
                            pull = [0, 1].map(|k| pull[k] + draw * offset[k] + 0.05 * other.velocity[k]);
                        }
                    }
                }
            }
            let wish = [0, 1].map(|k| bird.velocity[k] + pull[k] / count.max(1.0));
            let length = (wish[0] * wish[0] + wish[1] * wish[1]).sqrt();
            bird.velocity = wish.map(|v| v / length);
            let wrap = |v: f64| v + if v < 0.0 { SIDE } else if v >= SIDE { -SIDE } else { 0.0 };
            bird.at = [0, 1].map(|k| wrap(bird.at[k] + bird.velocity[k]));
            let [x, y] = bin_of(bird.at);
            bins[x][y].push(*bird);
            seen += count;
        }
    }
    seen / BIRDS as f64
}

/// The share of the agents that fell sick.
fn sir_network(rng: &mut Rng) -> f64 {
    const AGENTS: usize = 20_000;
    const HALF: usize = 5;
    let ring = |i: usize| (1..=HALF).flat_map(move |d| [(i + d) % AGENTS, (i + AGENTS - d) % AGENTS]);
    let mut links: Vec<Vec<u32>> = (0..AGENTS).map(|i| ring(i).map(|j| j as u32).collect()).collect();
    for (near, far) in (1..=HALF).flat_map(|d| (0..AGENTS).map(move |i| (i, (i + d) % AGENTS))) {
        if rng.unit() < 0.1 {
            let mut draws = std::iter::repeat_with(|| rng.below(AGENTS));
            let new = draws.find(|&j| j != near && !links[near].contains(&(j as u32))).expect("draws never end");
            links[near].retain(|&j| j != far as u32);
            links[far].retain(|&j| j != near as u32);
            links[near].push(new as u32);
            links[new].push(near as u32);
        }
    }
    // Each new case draws its recovery and its contacts at once. Times are positive, so their bits sort as they do.
    let mut due = vec![f64::INFINITY; AGENTS];
    let mut events = BinaryHeap::new();
    for first in (0..AGENTS).step_by(200) {
        due[first] = 0.0;
        events.push(Reverse((0u64, first as u32)));
    }
    let mut cases = 0;
    while let Some(Reverse((bits, agent))) = events.pop() {
        let now = f64::from_bits(bits);
        if now > due[agent as usize] {
            continue;
        }
        cases += 1;
        let recovery = now + rng.wait(1.0);
        for &other in &links[agent as usize] {
            if due[other as usize] > now {
                let contact = now + rng.wait(0.4);
                if contact < recovery.min(due[other as usize]) {
                    due[other as usize] = contact;
                    events.push(Reverse((contact.to_bits(), other)));
                }
            }
        }
    }
    f64::from(cases) / AGENTS as f64
}

fn cpu_seconds() -> f64 {
    unsafe extern "C" {
        safe fn clock() -> i64;
    }
    clock() as f64 / 1e6
}

fn main() {
    const USAGE: &str = "usage: agents schelling|flocking|sir-network REPLICATIONS";
    let name = std::env::args().nth(1).expect(USAGE);
    let runs: u32 = std::env::args().nth(2).and_then(|text| text.parse().ok()).expect(USAGE);
    let workload = match name.as_str() {
        "schelling" => schelling,
        "flocking" => flocking,
        "sir-network" => sir_network,
        _ => panic!("{}", USAGE),
    };
    let mut rng = Rng(0xcafe_f00d_d15e_a5e5);
    let results: Vec<f64> = (0..runs).map(|_| workload(&mut rng)).collect();
    let (cpu, n) = (cpu_seconds(), f64::from(runs));
    let mean = results.iter().sum::<f64>() / n;
    let error = (results.iter().map(|v| (v - mean).powi(2)).sum::<f64>() / (n - 1.0) / n).sqrt();
    println!("{name} runs={runs} mean={mean:.5} error={error:.5} cpu_s={cpu:.3} cpu_ms_per_run={:.3}", 1e3 * cpu / n);
}
