//! Holds each use of an agent function against the model, as far as that is written out.

use super::{AgentPlan, Reader};
use crate::base::diagnostic::Diagnostic;
use crate::declaration::{Evaluation, Role};
use crate::graph::{Attributes, Graph};
use crate::names::{Bindings, Target, site_error};
use crate::script::library::{Action, AgentCall, Gist, Reading};
use crate::script::{Site, Usage};

const NO_DRAWS: &str = "cannot draw here, as a trigger is worked out any number of times; draw in init or in an action, and keep the result in an attribute";

impl AgentPlan {
    pub(super) fn check_sites(&mut self, text: &str, graph: &Graph, bindings: &Bindings, errors: &mut Vec<Diagnostic>) {
        let named = |target: &Option<Target>| self.numbers[target.as_ref()?.named?.block];
        self.named = bindings.targets.iter().map(|targets| targets.iter().map(named).collect()).collect();
        for (index, block) in
            graph.blocks.iter().enumerate().filter(|(index, _)| graph.blocks[graph.host(*index)].flag("active"))
        {
            let own = self.population_of_code(graph, bindings, index);
            let is_trigger = block.origin.is_some_and(|it| {
                graph.blocks[it.block].role() == Role::Transition && it.evaluation != Evaluation::PerAgent
            });
            for (site, target) in bindings.sites(index).iter().zip(&bindings.targets[index]) {
                let is_random = |block: usize| {
                    graph.blocks[block].role() == Role::Random
                        || bindings.programs[block].as_ref().is_some_and(|it| it.may_draw())
                };
                let asks_chance = matches!(site.function.action, Action::Read(Reading::Fresh))
                    && target.iter().flat_map(Target::ends).any(|it| is_random(it.block));
                let checked = match site.function.agent_call() {
                    _ if is_trigger && (site.function.draws() || asks_chance) => Err(NO_DRAWS.to_owned()),
                    Some(call) => self.check_site(graph, index, own, (site, call), target.as_ref()),
                    None => Ok(()),
                };
                errors.extend(checked.err().map(|complaint| site_error(text, block, site, &complaint)));
            }
            if let Some(origin) = block
                .origin
                .filter(|_| is_trigger && bindings.programs[index].as_ref().is_some_and(|it| it.names_math_random()))
            {
                errors.push(
                    Diagnostic::error(format!("the {} of {} {NO_DRAWS}", origin.attribute, block.id))
                        .at(block.span.clone()),
                );
            }
        }
    }

    /// That of `self` in a block's code. It notes what that code may do.
    fn population_of_code(&mut self, graph: &Graph, bindings: &Bindings, index: usize) -> Option<usize> {
        let names_event = |(site, _): &(&Site, &Target)| matches!(site.function.action, Action::EventFlow);
        let host =
            bindings.resolved(index).find(names_event).map_or(graph.host(index), |(_, target)| target.end().block);
        match graph.blocks[index].role() {
            Role::Population | Role::Space => {
                self.readers[index] = Reader::Acts;
                return self.numbers[index];
            }
            Role::Flow if graph.blocks[host].role() == Role::Transition => self.readers[index] = Reader::Looks,
            _ => {}
        }
        let transition = self.transition_of(host).filter(|_| self.readers[index] != Reader::Outside);
        transition.map(|number| self.transitions[number].population)
    }

    fn check_site(
        &self,
        graph: &Graph,
        index: usize,
        own: Option<usize>,
        (site, call): (&Site, AgentCall),
        target: Option<&Target>,
    ) -> Result<(), String> {
        let (block, reader) = (&graph.blocks[index], self.readers[index]);
        let may_send = call == AgentCall::Send && block.role() == Role::Function && block.origin.is_none();
        if call.changes() && reader != Reader::Acts && !may_send {
            return Err("makes a change, which only init, step and action can".to_owned());
        } else if own.is_none() && reader != Reader::Outside {
            // Its Transition is not active.
            return Ok(());
        }
        let named = target.and_then(|target| self.numbers[target.named?.block]);
        self.check_call(call, own, named)?;
        let meant = match call {
            AgentCall::Patch => own.and_then(|own| self.populations[own].space),
            _ if site.function.subject.is_some() => named,
            _ => own,
        };
        let Some(population) = meant.map(|meant| &self.populations[meant]) else { return Ok(()) };
        let [state, property] = match (call, site.arguments.as_ref().map_or(0, |arguments| arguments.len())) {
            (AgentCall::Oneself, _) => [None, Some(0)],
            (AgentCall::Census(Gist::Count), 3) => [None, Some(1)],
            _ => ["state", "attr"].map(|name| site.function.parameter(name)),
        };
        state.and_then(|place| site.text(place)).map(|name| population.state(name)).transpose()?;
        match property.and_then(|place| site.text(place)).map(|name| population.property(name)).transpose()? {
            Some(property) if site.usage != Usage::Read && !population.can_assign(property) => {
                Err(format!("cannot be given another {}, as that is read-only", site.text(0).map_or("", |name| name)))
            }
            _ => Ok(()),
        }
    }
}
