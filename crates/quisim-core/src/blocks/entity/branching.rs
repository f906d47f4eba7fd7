//! A Decide that chooses for itself: by chances, by conditions, or by a formula for S.

use crate::base::diagnostic::Diagnostic;
use crate::base::value::Datum;
use crate::blocks::Check;
use crate::blocks::parts::{Choice, Dice, await_change};
use crate::declaration::Written;
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Input, Outlet, Parts, Passage, Sim, Stage, Verdict, facets,
};
use crate::graph::Attributes;

/// Lets thirds be written as 0.333333.
const SUM_TOLERANCE: f64 = 1e-5;

pub(super) fn implied(attribute: &str, written: &Written) -> Option<Datum> {
    match (attribute, written("chances"), written("conditions")) {
        ("numOutlets", Some(Datum::List(chances)), _) => Some((chances.len().max(1) as f64).into()),
        ("numOutlets", _, Some(Datum::List(conditions))) => Some((conditions.len() as f64 + 1.0).into()),
        _ => None,
    }
}

pub(super) fn check(check: &mut Check) {
    let (block, id) = (check.block, &check.block.id);
    let is_set = |attribute: &&str| block.setting(attribute).is_some() || block.wire_into(attribute).is_some();
    let rules: Vec<&str> = ["chances", "conditions", "selectedOutlet"].into_iter().filter(is_set).collect();
    let (chances, implied) = (block.numbers("chances"), block.default_of("numOutlets"));
    let sum: f64 = chances.iter().sum::<f64>() + 0.0;
    let (attribute, message, help) = match rules[..] {
        [] | ["selectedOutlet"] => return,
        [first, second, ..] => (first, format!("{id} has both {first} and {second}"), "keep one way of choosing"),
        _ if chances.iter().any(|&chance| chance < 0.0) => {
            ("chances", format!("chances of {id} has a negative number"), "give each outlet a share from 0 to 1")
        }
        ["chances"] if (sum - 1.0).abs() > SUM_TOLERANCE => (
            "chances",
            format!("chances of {id} must sum to 1, not {}", Datum::from(sum).rounded()),
            "give each outlet its share, such as [0.3, 0.7] for 30 % and 70 %",
        ),
        [rule] if block.constant("numOutlets") != implied => (
            "numOutlets",
            format!("numOutlets of {id} is {}, but its {rule} make {implied}", block.count("numOutlets")),
            "leave numOutlets out",
        ),
        [_] => return,
    };
    check.report(attribute, Diagnostic::error(message).help(help));
}

#[derive(Clone)]
struct Branching {
    me: BlockId,
    rule: Rule,
    choice: Choice,
    outlets: Box<[Outlet]>,
}

#[derive(Clone)]
enum Rule {
    /// The running sums of the chances, of which the last is exactly 1.
    Chances(Box<[f64]>, Dice),
    Conditions(Box<[Input]>),
    Formula(Input),
}

/// `None` for a Decide whose S is a constant or comes by wire.
pub(super) fn build(parts: &mut Parts) -> Option<Box<dyn Behaviour>> {
    let block = parts.block;
    let rule = if block.setting("chances").is_some() {
        let add = |sum: &mut f64, chance: f64| {
            *sum += chance;
            Some(*sum)
        };
        let sums: Vec<f64> = block.numbers("chances").into_iter().scan(0.0, add).collect();
        let bounds = sums.iter().map(|sum| sum / sums[sums.len() - 1]).collect();
        Rule::Chances(bounds, Dice::for_attribute(parts, "chances", true))
    } else if block.setting("conditions").is_some() {
        Rule::Conditions(parts.formulas("conditions").into())
    } else {
        parts.graph.formulas_of(parts.me.index()).next()?;
        Rule::Formula(parts.input("parameterSelectedOutlet"))
    };
    let outlets: Box<[Outlet]> = parts.outlets("outlets").into();
    Some(Box::new(Branching { me: parts.me, rule, choice: Choice::new(parts.me, "outlet", outlets.len()), outlets }))
}

impl Branching {
    /// The outlet, and the formulas that it took to find it.
    fn choose(&self, sim: &Sim, entity: Entity) -> (Option<usize>, &[Input]) {
        match &self.rule {
            Rule::Chances(bounds, dice) => {
                dice.begin();
                let draw = sim.handling(entity, || dice.kept(sim, 0, || dice.uniform(sim).into())).raw();
                let outlet = bounds.partition_point(|&bound| bound <= draw);
                sim.say(self.me, || format!("has drawn outlet {outlet} for #{}", sim.entities.number(entity)));
                (Some(outlet), &[])
            }
            Rule::Conditions(conditions) => {
                match sim.handling(entity, || conditions.iter().position(|it| sim.is_true(sim.read(it)))) {
                    Some(first) => (Some(first), &conditions[..=first]),
                    None => (Some(conditions.len()), conditions),
                }
            }
            Rule::Formula(formula) => (self.choice.read(sim, formula, entity), std::slice::from_ref(formula)),
        }
    }
}

facets!(Branching: Entrance, Passage);

impl Behaviour for Branching {
    fn stage(&self, _: &Sim, stage: Stage) {
        if let (Stage::Reset, Rule::Chances(_, dice)) = (stage, &self.rule) {
            dice.reset();
        }
    }
}

impl Entrance for Branching {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &self.outlets)
    }

    fn is_transparent(&self) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let (outlet, formulas) = self.choose(sim, entity);
        let way = outlet.filter(|_| !sim.has_failed()).and_then(|index| sim.offer(self.outlets[index], entity));
        if way.is_none() {
            self.choice.note_refusal(sim, entity, outlet);
            formulas.iter().for_each(|formula| await_change(sim, formula));
        }
        way.into()
    }

    fn entry(&self, sim: &Sim, _: usize, entity: Entity) -> Entry {
        let (id, is_drawn) = (sim.title(self.me), matches!(self.rule, Rule::Chances(..)));
        // With every outlet closed there are no offers, so an old refusal says nothing about a formula as it is now.
        let is_open = sim.without_failing(|| self.is_open(sim, 0));
        match self.choice.at_last_refusal(sim, entity).filter(|_| is_drawn || is_open) {
            None => Entry::Leads((!is_open).then(|| format!("every outlet of {id} is closed")), self.outlets.to_vec()),
            Some(None) => Entry::Closed(format!("{id} selects no outlet: its formula is negative")),
            Some(Some(index)) => {
                let text = match &self.rule {
                    Rule::Chances(..) => format!("{id} drew outlet {index} for it"),
                    Rule::Conditions(all) if index == all.len() => {
                        format!("it meets no condition of {id}, which leaves outlet {index}")
                    }
                    Rule::Conditions(_) => {
                        let condition = &sim.graph.blocks[self.me.index()].list("conditions")[index];
                        format!("{id} selects outlet {index} for it, since {condition}")
                    }
                    Rule::Formula(_) => format!("{id} selects outlet {index} for it"),
                };
                Entry::Leads(Some(text), vec![self.outlets[index]])
            }
        }
    }
}

impl Passage for Branching {
    fn pass(&self, _: &Sim, _: Entity) {}
}
