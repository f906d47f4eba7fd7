use std::cell::Cell;

use super::branching;
use super::finality::Finality;
use crate::base::diagnostic::Diagnostic;
use crate::base::value::{Survivors, Value};
use crate::blocks::BlockType;
use crate::blocks::parts::{Kept, selection};

use crate::declaration::{Attribute, Declaration, Evaluation, Group, Kind, Look, Preset, Role, Socket};
use crate::engine::{
    Behaviour, BlockId, Entity, Entrance, Entry, Keeper, Listener, Outlet, Parts, Passage, Sim, Stage, Verdict, facets,
};

const LOOK: Look =
    Look { size: [110, 80], lines: "M1 8H6L13.5 2.8 M6 8L13.5 13.2 M9.5 2H14V6.2 M9.5 14H14V9.8", dots: &[] };

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        summary: "Sends each entity to one of its outlets: by chance, by condition, or as S says.",
        help: "Set chances or conditions, or give S a formula or a wire. An entity keeps its draw while it waits, so \
               the shares hold even when a branch is busy. S is rounded down. While it is negative, as it is by \
               default, entities wait in front: that makes a gate. An S past the last outlet stops the run, unless it \
               is a constant or its wire may yet change it.",
        keywords: &["branch", "switch", "if", "gate", "chance", "probability", "condition", "select output"],
        attributes: &[
            Attribute::number("numOutlets", Kind::PositiveInt, 2.0, "How many outlets it has."),
            Attribute::number("selectedOutlet", Kind::Int, -1.0, "The outlet to take, counted from 0."),
            Attribute::new(
                "chances",
                Kind::Numbers,
                Preset::None,
                "The share of entities for each outlet, such as [0.3, 0.7]. They add up to 1.",
            )
            .added_as("[0.5, 0.5]"),
            Attribute::new(
                "conditions",
                Kind::Formulas,
                Preset::None,
                "A formula for each outlet; the first that is true picks it. One more outlet takes the rest.",
            )
            .evaluated(Evaluation::PerOffer),
        ],
        sockets: &[
            Socket::INLET,
            Socket::outlet("outlets", "O", "Entities go on from here when its number is chosen.")
                .counted_by("numOutlets"),
            Socket::input("parameterSelectedOutlet", "S", "selectedOutlet").read_per_use(),
        ],
        implied: branching::implied,
        ..Declaration::new("Decide", Group::Entity, Role::Passage, LOOK)
    },
    check: branching::check,
    build,
};

/// One whose S is a constant or comes by wire.
#[derive(Clone)]
struct Decide {
    me: BlockId,
    selector: Kept,
    /// The last value that was sent to S or read from it.
    latest: Cell<Value>,
    outlets: Box<[Outlet]>,
    finality: Finality,
}

fn build(parts: &mut Parts) -> Box<dyn Behaviour> {
    if let Some(branching) = branching::build(parts) {
        return branching;
    }
    Box::new(Decide {
        me: parts.me,
        selector: Kept::new(parts, "parameterSelectedOutlet"),
        latest: Cell::new(Value::UNDEFINED),
        outlets: parts.outlets("outlets").into(),
        finality: Finality::of(parts),
    })
}

impl Decide {
    #[cold]
    fn fail_for_good(&self, sim: &Sim, entity: Entity, selector: Value) {
        let (id, number, last) = (sim.title(self.me), sim.entities.number(entity), self.outlets.len() - 1);
        let selector = sim.pool.datum(selector).rounded().chars().take(40).collect::<String>();
        let error = Diagnostic::error(format!(
            "#{number} would wait before {id} for good: its S is {selector}, which names no outlet and cannot change"
        ));
        let help = format!("outlets count from 0, so give S a value from 0 to {last}, or raise numOutlets");
        sim.fail(self.me, error.help(help));
    }
}

facets!(Decide: Listener, Entrance, Passage, Keeper);

impl Behaviour for Decide {
    fn stage(&self, _: &Sim, stage: Stage) {
        if stage == Stage::Reset {
            self.selector.void();
            self.latest.set(self.selector.input.initial());
        }
    }
}

impl Listener for Decide {
    fn receive(&self, sim: &Sim, _: usize, value: Value) {
        // Only an S that is itself drawn ignores the draws of others. A sum of them, say, is news.
        if sim.is_echo() && self.selector.has_kept() {
            return;
        }
        let has_changed = !self.latest.replace(value).same(value);
        if self.selector.void() || has_changed {
            sim.may_have_opened(self.me);
        }
    }

    fn store(&self, _: &Sim, _: usize, _: Value) {}
}

impl Entrance for Decide {
    fn is_open(&self, sim: &Sim, _: usize) -> bool {
        sim.is_open_behind(self.me, &self.outlets)
    }

    fn is_transparent(&self) -> bool {
        true
    }

    fn accept(&self, sim: &Sim, _: usize, entity: Entity) -> Verdict {
        let (selector, is_drawn) = self.selector.read(sim, entity);
        self.latest.set(selector);
        let choice = selection(selector, self.outlets.len());
        if choice.is_none() && self.finality.holds(is_drawn) {
            self.fail_for_good(sim, entity, selector);
        }
        let way = choice.and_then(|index| sim.offer(self.outlets[index], entity));
        if way.is_none() && !is_drawn {
            self.selector.remember_refusal(sim, entity, selector);
        }
        way.into()
    }

    fn entry(&self, sim: &Sim, _: usize, entity: Entity) -> Entry {
        let id = sim.title(self.me);
        let (selector, is_drawn) = match self.selector.last_for(sim, entity) {
            // With every outlet closed there are no offers, so an old refusal says nothing about S as it is now.
            Some((selector, is_drawn)) if is_drawn || sim.without_failing(|| self.is_open(sim, 0)) => {
                (selector, is_drawn)
            }
            _ if self.selector.input.is_wired() => {
                return Entry::Leads(Some(format!("every outlet of {id} is closed")), self.outlets.to_vec());
            }
            _ => (self.selector.input.initial(), false),
        };
        match selection(selector, self.outlets.len()) {
            Some(index) => {
                let verb = if is_drawn { "drew" } else { "selects" };
                Entry::Leads(Some(format!("{id} {verb} outlet {index} for it")), vec![self.outlets[index]])
            }
            None => Entry::Closed(format!("{id} selects no outlet: S is {}", sim.pool.datum(selector).rounded())),
        }
    }
}

impl Passage for Decide {
    fn pass(&self, _: &Sim, _: Entity) {}
}

impl Keeper for Decide {
    fn keep_values(&self, survivors: &mut Survivors) {
        survivors.keep(self.latest.get());
    }
}
