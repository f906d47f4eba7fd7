//! The behaviour of every random block.

use std::cell::{Cell, RefCell, RefMut};
use std::hint::cold_path;
use std::sync::Arc;

use super::recipe::{self, Parameters, Recipe};
use crate::base::value::Value;
use crate::blocks::parts::whole;
use crate::declaration::Side;
use crate::engine::{Behaviour, BlockId, Computer, Detail, Input, Listener, Measure, Parts, Sim, Stage, facets};
use crate::math::random::{Distribution, Moments, Stream};

#[derive(Clone)]
struct Generator {
    me: BlockId,
    recipe: Arc<Recipe>,
    inputs: Box<[Input]>,
    seed_input: Input,
    has_wired_input: bool,
    /// Where a draw concerns nobody but a single reader: that one's wire, and the distribution.
    simple: Option<(u32, Distribution)>,
    parameters: Cell<Parameters>,
    /// `None` when the parameters have changed since it was made.
    distribution: RefCell<Option<Distribution>>,
    /// Worked out on demand, since a truncated distribution has to be integrated.
    moments: Cell<Option<Moments>>,
    has_sent_moments: Cell<bool>,
    /// `None` until its wire has supplied one.
    seed: Cell<Option<u64>>,
    has_own_stream: Cell<bool>,
    stream: RefCell<Stream>,
    is_busy: Cell<bool>,
    variate: Measure,
    mean: Measure,
    deviation: Measure,
}

pub(super) fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    let recipe = parts.prepared::<Recipe>();
    let mut inputs: Vec<Input> =
        parts.block.ports(Side::Input).iter().map(|port| parts.input(port.socket.name)).collect();
    let has_wired_input = inputs.iter().any(Input::is_wired);
    inputs.pop();
    Box::new(Generator {
        me: parts.me,
        inputs: inputs.into(),
        seed_input: parts.input("parameterSeed"),
        has_wired_input,
        simple: parts
            .only_wire(parts.measure("measureRandomVariate"))
            .filter(|_| !has_wired_input)
            .zip(recipe.fixed.clone()),
        parameters: Cell::new([f64::NAN; 4]),
        distribution: RefCell::new(recipe.fixed.clone()),
        recipe,
        moments: Cell::new(None),
        has_sent_moments: Cell::new(false),
        seed: Cell::new(None),
        has_own_stream: Cell::new(false),
        stream: RefCell::new(Stream::own(0, 0, 0)),
        is_busy: Cell::new(false),
        variate: parts.measure("measureRandomVariate"),
        mean: parts.measure("measureExpectedValue"),
        deviation: parts.measure("measureExpectedStdDev"),
    })
}

impl Generator {
    fn reset(&self, sim: &Sim) {
        self.seed.set(None);
        self.set_seed(sim, self.seed_input.initial());
        self.has_sent_moments.set(self.recipe.fixed.is_some());
        if self.recipe.fixed.is_none() {
            self.inputs
                .iter()
                .enumerate()
                .for_each(|(index, input)| self.set_parameter(index, input.initial().number()));
        } else if self.shows_moments() {
            let Moments { mean, deviation } = self.moments();
            sim.set_initial(self.me, self.mean, mean.into());
            sim.set_initial(self.me, self.deviation, deviation.into());
        }
    }

    /// The same seed again lets the stream go on.
    fn set_seed(&self, sim: &Sim, value: Value) {
        let seed = whole(value) as u64;
        if value.number() >= 0.0 && self.seed.replace(Some(seed)) != Some(seed) {
            self.has_own_stream.set(seed > 0);
            self.stream.replace(Stream::own(
                sim.graph.blocks[self.me.index()].own_seed(seed),
                sim.replication(),
                sim.options.reseed,
            ));
        }
    }

    fn read_seed(&self, sim: &Sim) {
        let value = sim.read(&self.seed_input);
        if !(0.0..f64::INFINITY).contains(&value.number()) {
            sim.reject(&self.seed_input, value, "a number from 0 up");
        }
        self.set_seed(sim, value);
    }

    fn set_parameter(&self, index: usize, number: f64) {
        let mut parameters = self.parameters.get();
        if parameters[index].to_bits() != number.to_bits() {
            parameters[index] = number;
            self.parameters.set(parameters);
            self.distribution.take();
            self.moments.set(None);
            self.has_sent_moments.set(false);
        }
    }

    /// Reads the wired inputs for a draw.
    #[inline(never)]
    fn prepare(&self, sim: &Sim) {
        sim.nested(self.me, || {
            if self.seed.get().is_none() {
                self.read_seed(sim);
            }
            // Each input keeps the answer it was given, whatever the later reads send to it.
            let mut answers = self.parameters.get();
            for (answer, input) in answers.iter_mut().zip(&self.inputs).filter(|(_, input)| input.is_wired()) {
                *answer = sim.read_number(input);
            }
            answers.into_iter().enumerate().for_each(|(index, answer)| self.set_parameter(index, answer));
        });
        if self.distribution.borrow().is_none() {
            match self.recipe.make(self.parameters.get()) {
                Ok(distribution) => drop(self.distribution.replace(Some(distribution))),
                Err(error) => {
                    let block = &sim.graph.blocks[self.me.index()];
                    let wire = block.wire_into(error.parameter).map(|wire| sim.graph.links[wire].span.clone());
                    sim.fail(
                        self.me,
                        recipe::diagnostic(block, &error).at(wire.unwrap_or_else(|| block.span_of(error.parameter))),
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn stream<'a>(&'a self, sim: &'a Sim) -> RefMut<'a, Stream> {
        (if self.has_own_stream.get() { &self.stream } else { sim.global_stream() }).borrow_mut()
    }

    #[inline(always)]
    fn draw(&self, sim: &Sim, distribution: &Distribution) -> Value {
        Value::plain(distribution.sample(&mut self.stream(sim)))
    }

    #[inline(never)]
    fn answer_only_reader(&self, sim: &Sim, distribution: &Distribution) -> Option<Value> {
        let variate = self.draw(sim, distribution);
        sim.store_draw(self.variate, variate);
        Some(variate)
    }

    #[inline(never)]
    fn answer_any(&self, sim: &Sim, measure: usize, wire: u32) -> Option<Value> {
        if measure > 0 {
            self.store_moments(sim);
            return None;
        }
        if self.is_busy.replace(true) {
            return None;
        }
        if self.has_wired_input {
            self.prepare(sim);
        }
        let variate =
            self.distribution.borrow().as_ref().map_or(Value::NAN, |distribution| self.draw(sim, distribution));
        sim.answer_with_draw(self.variate, variate, wire);
        self.is_busy.set(false);
        if self.has_wired_input {
            self.send_moments(sim);
        }
        Some(variate)
    }

    fn shows_moments(&self) -> bool {
        self.mean.is_wired() || self.deviation.is_wired()
    }

    /// NaN while the parameters give no distribution, which is an error only for a draw.
    fn moments(&self) -> Moments {
        let moments = self.moments.get().unwrap_or_else(|| {
            let parameters = self.parameters.get();
            let lacks_value =
                self.inputs.iter().zip(parameters).any(|(input, value)| input.is_wired() && value.is_nan());
            let made = || self.recipe.make(parameters).ok().filter(|_| !lacks_value);
            let distribution = self.recipe.fixed.clone().or_else(made);
            distribution.map_or(Moments { mean: f64::NAN, deviation: f64::NAN }, |distribution| distribution.moments())
        });
        self.moments.set(Some(moments));
        moments
    }

    fn store_moments(&self, sim: &Sim) {
        let Moments { mean, deviation } = self.moments();
        sim.store(self.mean, mean.into());
        sim.store(self.deviation, deviation.into());
    }

    /// Sends EV and ESD if the parameters have changed, and again if that changes them.
    #[inline(never)]
    fn send_moments(&self, sim: &Sim) {
        if !self.shows_moments() || self.is_busy.replace(true) {
            return;
        }
        while !self.has_sent_moments.replace(true) && sim.spend(self.me, 1) {
            self.store_moments(sim);
            if !self.moments().mean.is_nan() {
                sim.nested(self.me, || [self.mean, self.deviation].map(|measure| sim.send(measure)));
            }
        }
        self.is_busy.set(false);
    }
}

facets!(Generator: Listener, Computer);

impl Behaviour for Generator {
    fn stage(&self, sim: &Sim, stage: Stage) {
        match stage {
            Stage::Reset => self.reset(sim),
            Stage::Announce if self.has_wired_input => self.send_moments(sim),
            Stage::ReadStart if self.seed_input.is_wired() => self.read_seed(sim),
            Stage::Inspect => self.store_moments(sim),
            _ => {}
        }
    }
}

impl Listener for Generator {
    fn receive(&self, sim: &Sim, input: usize, value: Value) {
        self.store(sim, input, value);
        self.send_moments(sim);
    }

    fn store(&self, sim: &Sim, input: usize, value: Value) {
        if self.seed_input.is(input) { self.set_seed(sim, value) } else { self.set_parameter(input, value.number()) }
    }
}

impl Computer for Generator {
    fn answer(&self, sim: &Sim, measure: usize, wire: u32) -> Option<Value> {
        match &self.simple {
            Some((reader, distribution)) if wire == *reader && sim.detail() != Detail::All => {
                if let Some(mean) = distribution.exponential_mean()
                    && let Some(standard) = self.stream(sim).ready_exponential()
                {
                    sim.store_draw(self.variate, Value::plain(mean * standard));
                    return Some(Value::plain(mean * standard));
                }
                self.answer_only_reader(sim, distribution)
            }
            _ => {
                cold_path();
                self.answer_any(sim, measure, wire)
            }
        }
    }

    fn preview(&self, _: &Sim, _: usize) -> Option<Value> {
        None
    }
}
