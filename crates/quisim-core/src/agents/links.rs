//! The links between the agents of one Population, and the networks that it can start with.

use crate::base::limits;
use crate::graph::{Attributes, Block};
use crate::math::random::SmallStream;

/// Agents are known by their slots.
#[derive(Clone, Default)]
pub(super) struct Links {
    is_directed: bool,
    /// Those that each agent has a link to, and only if links are directed, those that have one to it.
    lists: [Vec<Vec<u32>>; 2],
    pub count: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Ring,
    Random,
    ScaleFree,
}

#[derive(Clone, Copy)]
pub(super) struct Network {
    shape: Shape,
    degree: usize,
    rewire: f64,
}

impl Links {
    pub fn new(is_directed: bool) -> Self {
        Self { is_directed, ..Self::default() }
    }

    /// It keeps its allocations for the next run.
    pub fn reset(&mut self) {
        self.lists.iter_mut().flatten().for_each(Vec::clear);
        self.count = 0;
    }

    #[inline]
    pub fn from(&self, slot: usize) -> &[u32] {
        self.lists[0].get(slot).map_or(&[], Vec::as_slice)
    }

    #[inline]
    pub fn to(&self, slot: usize) -> &[u32] {
        self.lists[usize::from(self.is_directed)].get(slot).map_or(&[], Vec::as_slice)
    }

    pub fn has(&self, from: usize, to: usize) -> bool {
        let (out, back) = (self.from(from), self.to(to));
        if out.len() <= back.len() { out.contains(&(to as u32)) } else { back.contains(&(from as u32)) }
    }

    #[inline]
    fn list(&mut self, is_back: bool, slot: usize) -> &mut Vec<u32> {
        let lists = &mut self.lists[usize::from(is_back && self.is_directed)];
        if slot >= lists.len() {
            lists.resize(slot + 1, Vec::new());
        }
        &mut lists[slot]
    }

    /// There must be no such link yet.
    #[inline]
    pub fn add(&mut self, from: usize, to: usize) {
        self.list(false, from).push(to as u32);
        self.list(true, to).push(from as u32);
        self.count += 1;
    }

    /// There must be such a link.
    pub fn remove(&mut self, from: usize, to: usize) {
        for (is_back, slot, other) in [(false, from, to), (true, to, from)] {
            let list = self.list(is_back, slot);
            list.iter().rposition(|&it| it == other as u32).into_iter().for_each(|place| _ = list.swap_remove(place));
        }
        self.count -= 1;
    }

    pub fn isolate(&mut self, slot: usize) {
        while let Some(&other) = self.from(slot).last() {
            self.remove(slot, other as usize);
        }
        while let Some(&other) = self.to(slot).last() {
            self.remove(other as usize, slot);
        }
    }

    #[inline]
    fn join(&mut self, a: usize, b: usize) {
        self.add(a, b);
        if self.is_directed {
            self.add(b, a);
        }
    }
}

impl Network {
    pub fn of(population: &Block) -> Option<Self> {
        let shape = match &*population.text("network") {
            "ring" => Shape::Ring,
            "random" => Shape::Random,
            "scaleFree" => Shape::ScaleFree,
            _ => return None,
        };
        Some(Self { shape, degree: population.count("degree"), rewire: population.number("rewire") })
    }

    /// The complaint follows "the network of people".
    pub fn check(&self, agents: usize) -> Result<(), (String, &'static str)> {
        match self.degree {
            degree if degree % 2 == 1 => Err((format!("has the odd degree {degree}"), "make degree even")),
            degree if degree >= agents && agents > 0 => {
                Err((format!("has the degree {degree}, but only {agents} agents"), "make degree less than count"))
            }
            degree if agents.saturating_mul(degree / 2) > limits::LINKS => {
                Err((format!("is past the limit of {} links", limits::LINKS), "lower degree or count"))
            }
            _ => Ok(()),
        }
    }

    /// The agents are in the first slots, and have no links.
    pub fn weave(&self, links: &mut Links, agents: usize, stream: &mut SmallStream) {
        match self.shape {
            _ if agents == 0 || self.degree == 0 => {}
            Shape::Ring => self.ring(links, agents, stream),
            Shape::Random => self.random(links, agents, stream),
            Shape::ScaleFree => self.scale_free(links, agents, stream),
        }
    }

    /// After Watts and Strogatz.
    fn ring(&self, links: &mut Links, agents: usize, stream: &mut SmallStream) {
        let far = |near: usize, step: usize| if near + step >= agents { near + step - agents } else { near + step };
        let pairs = || (0..agents).flat_map(|near| (1..self.degree / 2 + 1).map(move |step| (near, far(near, step))));
        pairs().for_each(|(near, far)| links.join(near, far));
        for (near, far) in pairs().take_while(|_| self.rewire > 0.0) {
            if stream.uniform() < self.rewire && links.from(near).len() + 1 < agents {
                let new =
                    std::iter::repeat_with(|| stream.below(agents)).find(|&new| new != near && !links.has(near, new));
                links.remove(near, far);
                if links.is_directed {
                    links.remove(far, near);
                }
                links.join(near, new.unwrap_or(far));
            }
        }
    }

    /// Leaps from each link to the next, as Batagelj and Brandes do, and so takes no time for the pairs between.
    fn random(&self, links: &mut Links, agents: usize, stream: &mut SmallStream) {
        let rate = -(-(self.degree as f64) / (agents - 1) as f64).ln_1p();
        let (mut later, mut earlier) = (1, 0_usize);
        loop {
            earlier = earlier.saturating_add((stream.exponential() / rate) as usize);
            while earlier >= later && later < agents {
                (earlier, later) = (earlier - later, later + 1);
            }
            if later == agents {
                return;
            }
            links.join(later, earlier);
            earlier += 1;
        }
    }

    /// After Barabási and Albert. Each agent stands among the `ends` once for each of its links.
    fn scale_free(&self, links: &mut Links, agents: usize, stream: &mut SmallStream) {
        let (each, mut ends, mut chosen_by) = (self.degree / 2, Vec::<u32>::new(), vec![0; agents]);
        for new in each..agents {
            let (known, mut made) = (ends.len(), 0);
            while made < each {
                let old = if known == 0 { made } else { ends[stream.below(known)] as usize };
                if std::mem::replace(&mut chosen_by[old], new) != new {
                    links.join(new, old);
                    ends.extend([old as u32, new as u32]);
                    made += 1;
                }
            }
        }
    }
}
