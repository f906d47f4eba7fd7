//! Random networks of blocks, and what must hold in each after every event.

use std::collections::HashSet;
use std::fmt::Write;

use super::*;
use crate::blocks::types;
use crate::engine::{BlockId, Entity};
use crate::graph::Attributes;
use crate::math::random::Stream;

const NETWORKS: u64 = 150;

struct Network {
    stream: Stream,
    text: String,
    /// By block, in the direction of the flow.
    inlets: Vec<Vec<String>>,
    outlets: Vec<Vec<String>>,
    /// Only what takes time may lead backwards, or the clock would stall.
    delays: Vec<usize>,
}

impl Network {
    fn below(&mut self, count: usize) -> usize {
        (self.stream.uniform() * count as f64) as usize
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.below(choices.len())]
    }

    fn add(&mut self, kind: &str, attributes: &[&[&'static str]], inlets: &[&str], outlets: &[&str]) -> String {
        let id = format!("b{}", self.inlets.len());
        let chosen: Vec<&str> =
            attributes.iter().map(|choices| self.pick(choices)).filter(|it| !it.is_empty()).collect();
        writeln!(self.text, "{kind} {{ id: {id}; {} }}", chosen.join("; ")).unwrap();
        self.inlets.push(inlets.iter().map(|socket| format!("{id}.{socket}")).collect());
        self.outlets.push(outlets.iter().map(|socket| format!("{id}.{socket}")).collect());
        id
    }

    fn maybe_wire(&mut self, sources: &[&'static str], id: &str, input: &str) {
        let source = self.pick(sources);
        if !source.is_empty() {
            writeln!(self.text, "Wire {{ from: {source}; to: {id}.{input} }}").unwrap();
        }
    }

    fn add_block(&mut self) {
        let (shift, dice, time) = ("shift.measures[0]", "dice.measureRandomVariate", "time.measureRandomVariate");
        let capacity: &[_] = &["", "capacity: 0", "capacity: 1", "capacity: 2", "capacity: 3"];
        let order: &[_] = &[
            "",
            "criterion: 'key'",
            "criterion: 'key'; ascending: false",
            "criterion: 'lastEntryTime'; ascending: false",
        ];
        match self.below(19) {
            0..=2 => {
                let modes: [&[_]; 3] =
                    [&["", "renegeDuration: 2"], &["", "evictExcess: true"], &["", "", "preemptive: true"]];
                let id = self.add(
                    "Queue",
                    &[&[capacity, order], &modes[..]].concat(),
                    &["inlet"],
                    &["outlet", "outRenege", "outEvict"],
                );
                self.maybe_wire(&["", "", shift], &id, "parameterCapacity");
            }
            3..=5 => {
                self.delays.push(self.inlets.len());
                let modes: [&[_]; 3] =
                    [&["duration: 1", "duration: 2.5"], &["", "haltExcess: true"], &["", "", "preemptive: true"]];
                let id = self.add(
                    "Perform",
                    &[&[capacity, order], &modes[..]].concat(),
                    &["inlet"],
                    &["outlet", "outEvict"],
                );
                self.maybe_wire(&["", "", shift], &id, "parameterCapacity");
                self.maybe_wire(&["", time], &id, "parameterDuration");
            }
            6 => {
                let id = self.add("Decide", &[], &["inlet"], &["outlets[0]", "outlets[1]"]);
                self.maybe_wire(&[shift, dice], &id, "parameterSelectedOutlet");
            }
            7 => {
                let id = self.add("Select", &[], &["inlets[0]", "inlets[1]"], &["outlet"]);
                self.maybe_wire(&[shift], &id, "parameterSelectedInlet");
            }
            8 => {
                let id = self.add("Meter", &[capacity], &["inlet"], &["outlet"]);
                self.maybe_wire(&["", shift], &id, "parameterReset");
                self.maybe_wire(&["", shift], &id, "parameterActive");
            }
            9 => {
                let kind = self.pick(&["Set", "Get"]);
                let id = self.add(kind, &[&["attribute: 'key'"]], &["inlet"], &["outlet"]);
                self.maybe_wire(
                    if kind == "Set" { &["time.measureRandomVariate"] } else { &[""] },
                    &id,
                    "parameterValue",
                );
            }
            10 => {
                drop(self.add("Pack", &[&capacity[2..], &["", "sufficiency: 1"]], &["inlet", "inPacket"], &["outlet"]))
            }
            11 => drop(self.add(
                "Unpack",
                &[capacity, &["", "renegeDuration: 1"]],
                &["inlet"],
                &["outlet", "outRenege", "outPack"],
            )),
            12..=17 => self.add_process_block(),
            _ => drop(self.add(
                "Lineup",
                &[&["", "neededEntities: 1"]],
                &["inlets[0]", "inlets[1]"],
                &["outlets[0]", "outlets[1]"],
            )),
        }
    }

    fn add_process_block(&mut self) {
        let key: &[_] = &["", "key: 'Math.floor(UNIF(0, 2))'"];
        let (kind, attributes, outlets): (_, &[&[_]], &[_]) = match self.below(6) {
            0 => {
                let rules: &[_] = &[
                    "chances: [0.3, 0.7]",
                    "conditions: ['UNIF(0, 3) < VAR(\"shift\")']",
                    "selectedOutlet: 'VAR(\"shift\") % 3 - 1'",
                ];
                return drop(self.add("Decide", &[rules], &["inlet"], &["outlets[0]", "outlets[1]"]));
            }
            1 => (
                "Route",
                &[&["routes: [[0, 1], [1], []]"], &["", "by: 'UNIF(0, 3)'"], &["", "times: [[1, 'EXPO(1)'], [2], []]"]],
                &["outlets[0]", "outlets[1]", "outDone"],
            ),
            2 => ("Split", &[&["", "copies: 'UNIF(0, 3)'"]], &["outlet", "outCopies"]),
            3 => ("Join", &[key], &["outlet"]),
            4 => ("Batch", &[key, &["", "size: 3"], &["", "timeout: 0", "timeout: 1.5"]], &["outlet"]),
            _ => {
                let sizes: &[_] = &["length: 2", "length: 2.5; speed: 2", "length: 1; spacing: 0.3"];
                let id = self.add("Conveyor", &[sizes, &["", "accumulating: false"]], &["inlet"], &["outlet"]);
                return self.maybe_wire(&["", "shift.measures[0]"], &id, "parameterActive");
            }
        };
        self.add(kind, attributes, &["inlet"], outlets);
    }

    fn add_pipes(&mut self) {
        for block in 0..self.outlets.len() {
            for (nth, outlet) in self.outlets[block].clone().into_iter().enumerate() {
                for _ in 0..=self.below(2) {
                    let may_go_back = nth == 0 && self.delays.contains(&block) && self.below(4) == 0;
                    let ahead = if may_go_back { 0 } else { block + 1 };
                    let inlets: Vec<String> = self.inlets[ahead..].iter().flatten().take(5).cloned().collect();
                    let inlet = &inlets[self.below(inlets.len())];
                    writeln!(self.text, "Pipe {{ from: {outlet}; to: {inlet} }}").unwrap();
                }
            }
        }
    }
}

fn network(seed: u64) -> String {
    let text = format!(
        "Steering {{ duration: 40; seed: {seed} }}
         RandomUniform {{ id: dice; upper: 2 }} RandomUniform {{ id: time; lower: 1; upper: 4; floor: true }}
         Arrive {{ id: clock; duration: 3 }} Leave {{ id: ticks }} Pipe {{ from: clock.outlet; to: ticks.inlet }}
         Function {{ id: shift; code: 'M[0] = [1, 2, 0, 1, 3, 0, 1][P[0] % 7]' }}
         Wire {{ from: clock.measureNumPassed; to: shift.parameters[0] }}\n"
    );
    let mut network =
        Network { stream: Stream::own(seed, 0, 0), text, inlets: vec![], outlets: vec![], delays: vec![] };
    for _ in 0..=network.below(3) {
        let gaps: &[_] = &["duration: 1", "duration: 0.7", "duration: 2", "rate: 'VAR(\"shift\")'"];
        let amounts: &[_] = &["", "", "", "batchSize: 'UNIF(0, 3)'", "limit: 12"];
        network.add("Arrive", &[gaps, amounts], &[], &["outlet"]);
    }
    for _ in 0..3 + network.below(10) {
        network.add_block();
    }
    network.add("Leave", &[], &["inlet"], &[]);
    network.add_pipes();
    network.text
}

pub(super) fn check_conservation(sim: &Driver) -> Result<(), String> {
    let mut entities: Vec<Entity> =
        (0..sim.graph.blocks.len()).flat_map(|block| sim.held(block, usize::MAX).1).map(|held| held.0).collect();
    let mut numbers = HashSet::new();
    while let Some(entity) = entities.pop() {
        if !numbers.insert(sim.entities.number(entity)) {
            return Err(format!("#{} is in two places", sim.entities.number(entity)));
        }
        sim.entities.contents(entity, |items| entities.extend(items.iter().map(|item| item.entity)));
    }
    if numbers.len() == sim.entities.live() { Ok(()) } else { Err("an entity is in no block".to_owned()) }
}

fn check_capacities(sim: &Driver) -> Result<(), String> {
    for (index, block) in sim.graph.blocks.iter().enumerate() {
        let is_hard =
            block.attribute("capacity").is_some() && block.wire_into("capacity").is_none() && !block.is(types::PACK);
        let (count, held) = sim.held(index, usize::MAX);
        let halted = held.iter().filter(|held| matches!(held.1, Activity::Halted { .. })).count();
        if count != held.len() {
            return Err(format!("{} counts {count} and lists {}", block.id, held.len()));
        } else if is_hard && sim.measure_value(index, 0).number() - halted as f64 > block.number("capacity") {
            return Err(format!("{} is past its capacity", block.id));
        }
    }
    Ok(())
}

/// Wakes every block of a copy: nothing may move.
pub(super) fn check_rest(experiment: &Experiment) -> Result<(), String> {
    // The start of a Conveyor is free from the instant at which its event is due to wake the senders.
    let sim = &experiment.sim;
    let mut due = sim.scheduled(usize::MAX).into_iter().take_while(|event| event.time - sim.now() < 1e-12);
    if due.any(|event| sim.graph.blocks[event.block].is(types::CONVEYOR)) {
        return Ok(());
    }
    let copy = experiment.snapshot().unwrap();
    copy.set_detail(Detail::Moves);
    copy.take_journal();
    (0..copy.sim.graph.written().len()).for_each(|block| copy.sim.wake(BlockId::new(block)));
    copy.sim.settle();
    copy.take_journal().first().map_or(Ok(()), |moved| Err(format!("left waiting: {moved:?}")))
}

pub(super) fn check_explanations(experiment: &Experiment) -> Result<(), String> {
    for block in 0..experiment.sim.graph.blocks.len() {
        for (tag, _) in experiment.holding(block, 2).entities {
            if experiment.explain(block, tag.number).is_empty() {
                return Err(format!("#{} waits for no reason", tag.number));
            }
        }
    }
    Ok(())
}

#[test]
fn random_networks_keep_the_rules_after_every_event() {
    let mut moves = 0;
    for seed in 1..=NETWORKS {
        let text = network(seed);
        let model = load(&text);
        let mut experiment = Experiment::new(&model, &Options::default());
        experiment.set_detail(Detail::All);
        experiment.step();
        let (mut time, mut midway) = (0.0, None);
        while experiment.state() == State::Running {
            let sim = &experiment.sim;
            let checks = check_conservation(sim).and(check_capacities(sim)).and(check_rest(&experiment));
            assert_eq!(checks.and(check_explanations(&experiment)), Ok(()), "seed {seed} at {}\n{text}", sim.now());
            assert!(sim.now() >= time, "seed {seed}: the clock goes back");
            time = sim.now();
            experiment.step();
            if experiment.sim.event_count() == 30 {
                midway = experiment.snapshot();
            }
            moves +=
                experiment.take_journal().iter().filter(|entry| matches!(entry.1, Happening::Moved { .. })).count();
        }
        assert_eq!(experiment.failure(), None, "{text}");
        // Watched and questioned at every step, it gives what a plain run gives.
        assert_eq!(fingerprint(&experiment.outcome()), fingerprint(&model.run(&Options::default()).unwrap()), "{text}");
        if let Some(mut copy) = midway {
            while copy.state() == State::Running {
                copy.step();
            }
            assert_eq!(fingerprint(&copy.outcome()), fingerprint(&experiment.outcome()), "a snapshot of\n{text}");
        }
    }
    assert!(moves > 50 * NETWORKS as usize, "the networks are too dull to show anything: {moves} moves");
}
