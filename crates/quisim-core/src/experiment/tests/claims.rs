//! Random networks that share Resources, and what must hold of their units after every event.

use std::fmt::Write;

use super::networks::{check_conservation, check_explanations, check_rest};
use super::*;
use crate::math::random::Stream;

const NETWORKS: u64 = 120;
const RESOURCES: [&str; 3] = ["r0", "r1", "r2"];

struct Builder {
    stream: Stream,
    text: String,
    blocks: usize,
}

impl Builder {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[(self.stream.uniform() * choices.len() as f64) as usize]
    }

    /// Gives the new block's id.
    fn add(&mut self, kind: &str, attributes: &[&[&'static str]]) -> String {
        let chosen: Vec<&str> =
            attributes.iter().map(|choices| self.pick(choices)).filter(|it| !it.is_empty()).collect();
        self.blocks += 1;
        writeln!(self.text, "{kind} {{ id: b{}; {} }}", self.blocks, chosen.join("; ")).unwrap();
        format!("b{}", self.blocks)
    }

    fn add_downtime(&mut self, target: &str, may_be_single: bool) {
        let together = self.pick(if may_be_single { &["false", "false", "true"] } else { &["true"] });
        let clock = self.pick(&["calendar", "busy", "jobs"]);
        let (rule, uses) = (self.pick(&["halt", "finish"]), self.pick(&["[]", "[]", "['crew']", "['r0']"]));
        let times = self.pick(&["uptime: 3; downtime: 2", "uptime: 'UNIF(1, 6)'; downtime: 'EXPO(1)'"]);
        let attributes = format!("together: {together}; clock: '{clock}'; rule: '{rule}'; uses: {uses}; {times}");
        writeln!(self.text, "Downtime {{ target: '{target}'; {attributes} }}").unwrap();
    }

    fn add_resource(&mut self, id: &str) {
        let capacity =
            self.pick(&["1", "2", "3", "'3 - 2 * PULSETRAIN(4, 3, 7, 99)'", "'2 * PULSETRAIN(0, 5, 8, 99)'"]);
        let rules = self.pick(&["", "", "preemptive: true", "haltExcess: true", "haltExcess: true; preemptive: true"]);
        writeln!(self.text, "Resource {{ id: {id}; capacity: {capacity}; {rules} }}").unwrap();
        while self.pick(&["fails", "", ""]) == "fails" {
            self.add_downtime(id, capacity.len() == 1);
        }
    }

    fn add_step(&mut self) -> String {
        let priority: &[_] = &["", "priority: 1", "priority: 'floor(UNIF(0, 3))'"];
        match self.pick(&["Queue", "Queue", "Seize", "Release", "Perform", "Perform", "Perform"]) {
            "Queue" => {
                let id = self.add("Queue", &[&["", "", "capacity: 0", "capacity: 2"], &["", "renegeDuration: 4"]]);
                self.text += &pipes(&[&format!("{id}.outRenege > exit")]);
                id
            }
            "Seize" => {
                let claims: &[_] =
                    &["resources: ['r0']", "resources: ['r1', 'r2']", "resources: ['r2', 'r0']; any: true"];
                self.add("Seize", &[claims, priority])
            }
            "Release" => self.add("Release", &[&["", "resources: ['r0']"]]),
            _ => {
                let uses: &[_] = &[
                    "",
                    "uses: ['r0']",
                    "uses: ['r1']; amounts: ['DISC(1, .5, 2, .5)']",
                    "uses: ['r0', 'r2']",
                    "uses: ['r1', 'r2']; any: true",
                ];
                let capacity = self.pick(&["capacity: 1", "capacity: 2", "capacity: Infinity"]);
                let rules: &[_] = &["", "", "", "preemptive: true"];
                let id =
                    self.add("Perform", &[uses, priority, &[capacity], rules, &["duration: 1", "duration: 'EXPO(2)'"]]);
                if self.pick(&["evicts", "", ""]) == "evicts" {
                    self.text += &pipes(&[&format!("{id}.outEvict > exit")]);
                }
                if self.pick(&["fails", "", "", ""]) == "fails" {
                    self.add_downtime(&id, capacity.len() < "capacity: Infinity".len());
                }
                id
            }
        }
    }
}

fn network(seed: u64) -> String {
    let text = format!("Steering {{ duration: 30; seed: {seed} }} Leave {{ id: exit }} Resource {{ id: crew }}\n");
    let mut builder = Builder { stream: Stream::own(seed, 0, 0), text, blocks: 0 };
    RESOURCES.iter().for_each(|id| builder.add_resource(id));
    for _ in 0..2 + seed % 2 {
        let mut chain = vec![builder.add("Arrive", &[&["duration: 2", "duration: 3", "duration: 'EXPO(3)'"]])];
        chain.extend((0..2 + seed % 4).map(|_| builder.add_step()));
        builder.text += &pipes(&[&(chain.join(" > ") + " > exit")]);
    }
    builder.text
}

#[test]
fn units_are_conserved_and_no_claim_that_could_be_met_waits() {
    let mut grants = 0.0;
    // In the further ones a move itself brings down what it was promised, or claims follow one another in one offer.
    for seed in (1..=NETWORKS).chain([691, 794, 822, 1661]) {
        let text = network(seed);
        let (model, options) = (load(&text), Options { overview: Some(Default::default()), ..Options::default() });
        let mut experiment = Experiment::new(&model, &options);
        experiment.set_detail(Detail::All);
        experiment.step();
        while experiment.state() == State::Running {
            let sim = &experiment.sim;
            let checks = check_conservation(sim).and(sim.audit_claims()).and(check_rest(&experiment));
            assert_eq!(checks.and(check_explanations(&experiment)), Ok(()), "seed {seed} at {}\n{text}", sim.now());
            grants += RESOURCES
                .map(|id| experiment.measure(model.diagram().find(id).unwrap(), 0).number())
                .iter()
                .sum::<f64>();
            experiment.step();
            experiment.take_journal();
        }
        assert_eq!(experiment.failure(), None, "{text}");
        assert_eq!(fingerprint(&experiment.outcome()), fingerprint(&model.run(&options).unwrap()), "{text}");
    }
    assert!(grants > 50.0 * NETWORKS as f64, "the networks are too dull to show anything: {grants} units held");
}
