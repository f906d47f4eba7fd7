//! Checks each use of the library against the model, and resolves the names in it.

use super::{Bindings, Reference, Target};
use crate::base::diagnostic::Diagnostic;
use crate::declaration::{Evaluation, Role, Side};
use crate::graph::Setting;
use crate::graph::{Attributes, Block, End, Graph};
use crate::names::compiled::{diagnose, setting_of};
use crate::script::library::{Action, Key, Past, Section, Subject};
use crate::script::{Argument, Part, ScriptError, Site};

pub(crate) const ONLY_IN_A_RUN: &str = "works only in a Function's code, a Flow's rate and a Stock's init";

/// `complaint` follows the function's name.
pub(crate) fn site_error(text: &str, block: &Block, site: &Site, complaint: &str) -> Diagnostic {
    let error = ScriptError::misuse(site.part, site.offset, format!("{} {complaint}", site.title()));
    diagnose(text, block, &error, "cannot run")
}

fn has_entity(block: &Block) -> bool {
    block.origin.map_or(matches!(block.role(), Role::Passage | Role::Population | Role::Transition), |origin| {
        origin.evaluation.has_entity()
    })
}

fn check_place(graph: &Graph, block: &Block, site: &Site) -> Result<(), String> {
    let has_runs = matches!(block.role(), Role::Function | Role::Flow | Role::Stock);
    let may_be_in_code = site.part == Part::Code || site.is_in_function;
    if site.function.section.needs_a_run() && !(has_runs && may_be_in_code) {
        Err(ONLY_IN_A_RUN.to_owned())
    } else if site.function.section == Section::Entity && !has_entity(block) {
        Err("works only in an Assign, and in a formula that is worked out for each entity, such as a Perform's duration"
            .to_owned())
    } else if site.function.section == Section::Memory
        && block.origin.is_some_and(|it| it.evaluation != Evaluation::Followed)
    {
        Err("needs to run at every step; put it into a Function, and read that by its id".to_owned())
    } else if matches!(site.function.action, Action::Figure)
        && !block
            .origin
            .is_some_and(|it| graph.blocks[it.block].declaration.reads_figures && it.evaluation == Evaluation::PerUse)
    {
        Err("is known only as a run ends; use it in the value of a Result without timeAverage".to_owned())
    } else if matches!(site.function.action, Action::EventFlow) && !(block.role() == Role::Flow && site.is_whole) {
        Err("must be the whole rate of a Flow; do any arithmetic in its quantity".to_owned())
    } else {
        Ok(())
    }
}

impl Bindings {
    pub(super) fn resolve_sites(&mut self, text: &str, graph: &Graph, errors: &mut Vec<Diagnostic>) {
        let (mut has_computed_names, has_states) =
            (false, graph.blocks.iter().any(|block| block.role() == Role::State));
        for (index, block) in graph.blocks.iter().enumerate() {
            self.check_curve(text, graph, index, errors);
            let program = self.programs[index].clone();
            let (mut targets, running) = (Vec::new(), self.running(graph, index));
            for (number, site) in program.iter().flat_map(|program| program.sites()).enumerate() {
                let running = &running[site.aggregate.unwrap_or(number)];
                // Suggesting a name takes a pass over all blocks.
                let target = match errors.len() < crate::base::limits::DIAGNOSTICS {
                    true => {
                        check_place(graph, block, site).and_then(|()| self.indexed_target(graph, index, site, running))
                    }
                    false => Ok(None),
                };
                let target = target.map_err(|it| errors.push(site_error(text, block, site, &it))).unwrap_or(None);
                has_computed_names |=
                    site.function.subject.is_some_and(|it| it != Subject::Population) && target.is_none();
                self.refer_to_names(text, graph, index, site);
                target.iter().for_each(|target| self.enter(graph, index, site, target));
                targets.push(target);
            }
            self.targets.push(targets.into());
            for (part, start, name) in
                program.iter().filter(|_| has_states).flat_map(|program| program.possible_states())
            {
                self.refer_to_state(text, graph, index, (part, start), name);
            }
        }
        if has_computed_names {
            self.watched = (0..graph.blocks.len()).collect();
        }
        self.watched.sort_unstable();
        self.watched.dedup();
    }

    pub(super) fn target(&self, graph: &Graph, block: &Block, site: &Site) -> Result<Option<Target>, String> {
        if matches!(site.function.action, Action::Span(_)) && self.unit.is_none() {
            return Err(
                "needs to know what model time counts; give Steering a unit, such as unit: \"minute\"".to_owned()
            );
        }
        let Some(subject) = site.function.subject else { return Ok(None) };
        match (site.function.action, site.text(0)) {
            (Action::Past(Past::TimeToTarget), _) => {
                let stock = self.track(graph, block, site.argument(0))?;
                let rate = Some(self.track(graph, block, site.argument(2))?);
                match &graph.blocks[stock.block] {
                    named if named.role() == Role::Stock => Ok(Some(Target { rate, ..Target::of(stock.block, 0) })),
                    other => Err(format!("needs a Stock, not the {} {}", other.declaration.name, other.id)),
                }
            }
            (Action::Past(_), _) => {
                self.track(graph, block, site.argument(0)).map(|end| Some(Target::of(end.block, end.port)))
            }
            (Action::EventFlow, None) => Err("needs the id of a block in quotes".to_owned()),
            (_, None) => Ok(None),
            (action, Some(name)) => {
                let target = self.resolve(graph, subject, name)?;
                if subject == Subject::Figure && site.argument(1).is_some() {
                    crate::names::figures::check_group(graph, &graph.blocks[target.end().block], name)?;
                }
                if let Some(table) = target.named.and_then(|end| self.tables[end.block].as_ref()) {
                    let checked = match (action, site.text(2)) {
                        (Action::Series, _) => table.check_times(),
                        (_, column) => column.map_or(Ok(()), |column| table.check_column(Key::Text(column))),
                    };
                    checked.map_err(|cause| format!("finds that {name} {cause}"))?;
                }
                Ok(Some(target))
            }
        }
    }

    /// A measure that has to be known before the run.
    fn track(&self, graph: &Graph, block: &Block, argument: Option<&Argument>) -> Result<End, String> {
        match argument {
            Some(Argument::Text(name, _)) => (self.resolve(graph, Subject::Measure, name)?.named)
                .ok_or_else(|| format!("needs a measure, and {name} is a constant")),
            Some(&Argument::Parameter(index)) => {
                let input = block.ports(Side::Input).iter().find(|port| port.index == Some(index));
                let wire = input.and_then(|port| port.links.first());
                Ok(graph.links[*wire.ok_or_else(|| format!("needs a wire into P[{index}]"))?].from)
            }
            _ => Err("needs the name of a measure, or an input such as P[0]; put a formula into a Function of its own"
                .into()),
        }
    }

    /// Also for a site with an error, so that renaming and pasting keep its names.
    fn refer_to_names(&mut self, text: &str, graph: &Graph, user: usize, site: &Site) {
        let setting = setting_of(&graph.blocks[user], site.part);
        for index in site.named_arguments() {
            let Some(&Argument::Text(ref name, start)) = site.argument(index) else { continue };
            let Some(used) = self.block_of(name) else { continue };
            self.refer(text, graph, [user, used], setting, start);
        }
        for (used, start) in self.dimensions_at(graph, user, site) {
            self.refer_by_own_id(text, graph, [user, used], setting, start);
        }
        if let Some(&Argument::Text(ref name, start)) =
            site.function.parameter("state").and_then(|state| site.argument(state))
        {
            self.refer_to_state(text, graph, user, (site.part, start), name);
        }
    }

    /// Only if the name is that of a State.
    fn refer_to_state(&mut self, text: &str, graph: &Graph, user: usize, (part, start): (Part, usize), name: &str) {
        let own =
            graph.blocks[user].scope.and_then(|scope| self.ids.get(&format!("{}.{name}", graph.blocks[scope].id)));
        if let Some(&used) = own.or(self.ids.get(name)).filter(|&&used| graph.blocks[used].role() == Role::State) {
            self.refer_by_own_id(text, graph, [user, used], setting_of(&graph.blocks[user], part), start);
        }
    }

    /// For an id that is not made whole inside an instance.
    fn refer_by_own_id(
        &mut self,
        text: &str,
        graph: &Graph,
        [user, used]: [usize; 2],
        setting: Option<&Setting>,
        start: usize,
    ) {
        let span = setting.and_then(|setting| setting.place_of(text, start, graph.blocks[used].own_id()));
        self.references.push(Reference { user: graph.owner(user), used, span });
    }

    /// Notes what a resolved site needs of the run.
    fn enter(&mut self, graph: &Graph, user: usize, site: &Site, target: &Target) {
        if site.function.subject == Some(Subject::Tag) {
            self.references.extend(target.related.iter().map(|&used| Reference {
                user: graph.owner(user),
                used: graph.owner(used),
                span: None,
            }));
        }
        if !matches!(site.function.action, Action::EventFlow | Action::Figure | Action::Agents(_)) {
            self.watched.extend(target.ends().map(|end| end.block));
        }
    }

    /// Notes each part of an id that begins at an offset in one of the user's settings.
    fn refer(&mut self, text: &str, graph: &Graph, [user, used]: [usize; 2], setting: Option<&Setting>, start: usize) {
        self.references.extend(graph.id_parts(used).map(|(used, offset, part)| {
            let span = setting.and_then(|setting| setting.place_of(text, start + offset, part));
            Reference { user: graph.owner(user), used, span }
        }));
    }

    fn check_curve(&mut self, text: &str, graph: &Graph, user: usize, errors: &mut Vec<Diagnostic>) {
        let flow = &graph.blocks[user];
        let (name, span) = (flow.text("curve"), flow.span_of("curve"));
        if name.is_empty() || errors.len() >= crate::base::limits::DIAGNOSTICS {
            return;
        }
        let checked = self.resolve(graph, Subject::Table, &name).and_then(|target| {
            let used = target.end().block;
            self.refer(text, graph, [user, used], flow.setting("curve"), 0);
            let fits = self.tables[used].as_ref().is_none_or(|table| table.is_curve());
            fits.then_some(())
                .ok_or(format!("needs ages as the keys of {name}, one value for each, and no exact match"))
        });
        errors.extend(checked.err().map(|it| Diagnostic::error(format!("the curve of {} {it}", flow.id)).at(span)));
    }
}
