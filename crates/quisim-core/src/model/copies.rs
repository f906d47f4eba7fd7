//! Gives each block with dimensions a copy for each combination of their elements, and links the copies.

use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::base::value::Datum;
use crate::blocks::{self, types};
use crate::declaration::{Kind, Role, Side};
use crate::graph::{Attributes, Block, End, Link, LinkKind, Port, Setting, Structure, Subscripts};

pub(super) struct Copier<'a> {
    pub text: &'a str,
    pub subscripts: &'a Subscripts,
    pub model: &'a mut Structure,
    pub errors: &'a mut Vec<Diagnostic>,
}

impl Copier<'_> {
    /// Gives the written link of each link that it has added.
    pub fn expand(mut self) -> Vec<usize> {
        let (blocks, links) = (self.model.blocks.len(), self.model.links.len());
        let mut sockets = 0;
        for block in 0..blocks {
            if let Err(error) = self.copy(block, &mut sockets) {
                self.errors.push(error);
                return Vec::new();
            }
        }
        let (mut written, mut stand_ins) = (Vec::new(), Vec::new());
        for link in 0..links {
            let Link { from, to, span, kind, .. } = &self.model.links[link];
            let is_copied = [from, to].iter().any(|end| self.model.blocks[end.block].copies.is_some());
            if is_copied || !self.model.links[link].text("index").is_empty() {
                let (span, name) = (span.clone(), kind.name());
                let ends = self
                    .ends_of(link)
                    .map_err(|it| self.errors.push(Diagnostic::error(format!("this {name} {it}")).at(span)));
                stand_ins.push((link, ends.unwrap_or_default()));
            }
        }
        for (link, ends) in stand_ins {
            self.detach(link);
            written.extend(ends.iter().map(|_| link));
            ends.into_iter().for_each(|ends| self.attach(link, ends));
        }
        if !written.is_empty() {
            // The link that is defined last comes first.
            let rank = |link: &usize| std::cmp::Reverse(link.checked_sub(links).map_or(*link, |copy| written[copy]));
            self.model
                .blocks
                .iter_mut()
                .flat_map(|block| block.ports.iter_mut().flatten())
                .for_each(|port| port.links.sort_by_key(rank));
        }
        written
    }

    /// `sockets` counts up those of all copies.
    fn copy(&mut self, index: usize, sockets: &mut usize) -> Result<(), Diagnostic> {
        let block = &self.model.blocks[index];
        let listed = block
            .settings
            .iter()
            .find(|it| it.attribute.kind == Kind::Expression && matches!(it.value, Datum::List(_)));
        if !block.has_dimensions() && listed.is_none() {
            return Ok(());
        }
        let (block, listed, first) = (block.clone(), listed.cloned(), self.model.blocks.len());
        let count = self.subscripts.count(&block.axes());
        *sockets = block.ports.iter().map(Vec::len).sum::<usize>().saturating_mul(count).saturating_add(*sockets);
        if first.saturating_add(count) > limits::BLOCKS || *sockets > limits::SOCKETS {
            let message = format!(
                "the copies of {} are past the limit of {} blocks, or of {} sockets",
                block.id,
                limits::BLOCKS,
                limits::SOCKETS
            );
            return Err(Diagnostic::error(message).at(block.span_of("dimensions")).help("use fewer elements"));
        }
        let mut items =
            listed.as_ref().map(|listed| self.items(&block, listed, count)).transpose()?.into_iter().flatten();
        let mut plain = Block { original: Some(index), has_id: false, ..block };
        plain.ports.iter_mut().flatten().for_each(|port| port.links.clear());
        plain.settings.retain(|setting| listed.as_ref().is_none_or(|it| it.attribute.name != setting.attribute.name));
        plain.namings.clear();
        for name in self.model.copy_names(index, count) {
            let mut copy = Block { id: format!("{}[{name}]", plain.id), ..plain.clone() };
            copy.settings.extend(items.next());
            self.model.blocks.push(copy);
        }
        let original = &mut self.model.blocks[index];
        (original.copies, original.type_number) = (Some(first..first + count), blocks::bystander_type());
        Ok(())
    }

    /// A setting for each copy.
    fn items(&self, block: &Block, listed: &Setting, count: usize) -> Result<Vec<Setting>, Diagnostic> {
        let (leaves, name) = (listed.value.leaves(), listed.attribute.name);
        let error =
            |cause: String| Diagnostic::error(format!("{name} of {} {cause}", block.id)).at(listed.span.clone());
        if !block.has_dimensions() {
            return Err(error("is a list, but the block has no dimensions".into())
                .help("name a Dimension in dimensions, or give one value"));
        } else if leaves.len() != count {
            return Err(error(format!("has {} items for {count} copies", leaves.len()))
                .help("give one for each, or one formula for all"));
        }
        let mut formulas = listed.split(self.text, listed.attribute).into_iter();
        let item = |leaf: &Datum| {
            let number = || Setting {
                attribute: listed.attribute,
                value: leaf.clone(),
                span: listed.span.clone(),
                expansion: None,
            };
            matches!(leaf, Datum::Text(_)).then(|| formulas.next()).flatten().unwrap_or_else(number)
        };
        Ok(leaves.into_iter().map(item).collect())
    }

    /// The blocks that each copy of a link joins. A wire from past an end has none to start from.
    fn ends_of(&self, link: usize) -> Result<Vec<(Option<usize>, usize)>, String> {
        let (link, blocks) = (&self.model.links[link], &self.model.blocks);
        let is_into_stock = link.kind == LinkKind::Pipe && blocks[link.to.block].declaration.role == Role::Stock;
        let (indexed, seer) =
            if is_into_stock { (link.to.block, link.from.block) } else { (link.from.block, link.to.block) };
        let (written, seers) = (link.text("index"), blocks[seer].copies.clone().unwrap_or(seer..seer + 1));
        let Some(copies) = blocks[indexed].copies.clone() else {
            return match &*written {
                "" => Ok(seers
                    .map(|seer| if is_into_stock { (Some(seer), indexed) } else { (Some(indexed), seer) })
                    .collect()),
                _ => Err(format!("has an index, but {} has no dimensions", blocks[indexed].id)),
            };
        };
        let (axes, scope) = (blocks[indexed].axes(), link.scope.map(|scope| &*blocks[scope].id));
        let indexes =
            self.subscripts.indexes(&blocks[indexed].id, &axes, Some(&*written).filter(|it| !it.is_empty()), scope)?;
        // A Chart draws a line for each element that runs.
        let mut running = Vec::new();
        for dimension in indexes.iter().filter_map(|index| index.runs(&[])).filter(|_| blocks[seer].is(types::CHART)) {
            running.extend((!running.contains(&dimension)).then_some(dimension));
        }
        if self.subscripts.count(&running) > limits::SOCKETS_ON_A_BLOCK {
            return Err(format!(
                "is past the limit of {} lines in a Chart; name some elements in its index",
                limits::SOCKETS_ON_A_BLOCK
            ));
        }
        let mut ends = Vec::new();
        for (copy, line) in
            seers.clone().flat_map(|copy| (0..self.subscripts.count(&running)).map(move |line| (copy, line)))
        {
            let positions = [
                self.subscripts.positions(&blocks[seer].axes(), copy - seers.start),
                self.subscripts.positions(&running, line),
            ];
            let chosen = self.subscripts.choose(&axes, &indexes, [&positions[0], &positions[1]]);
            let help = |it: String| {
                format!(
                    "of {} {it}; name one in its index, or give {} that dimension",
                    blocks[indexed].id, blocks[seer].id
                )
            };
            match (chosen.map_err(help)?.map(|chosen| copies.start + chosen), link.kind) {
                (None, LinkKind::Pipe) => {}
                (Some(stock), _) if is_into_stock => ends.push((Some(copy), stock)),
                (source, _) => ends.push((source, copy)),
            }
        }
        Ok(ends)
    }

    fn detach(&mut self, index: usize) {
        let Link { from, to, kind, .. } = self.model.links[index];
        for (end, side) in [(from, kind.source_side()), (to, kind.target_side())] {
            self.model.blocks[end.block].ports[side as usize][end.port].links.retain(|&link| link != index);
        }
    }

    fn attach(&mut self, written: usize, (source, target): (Option<usize>, usize)) {
        let (mut link, index) = (self.model.links[written].clone(), self.model.links.len());
        link.from = source.map_or_else(|| self.add_zero(link.from.block), |block| End { block, ..link.from });
        link.to.block = target;
        let has_a_line = |port: &Port| port.links.iter().any(|&other| self.model.links[other].item == link.item);
        if self.model.blocks[target].is(types::CHART)
            && has_a_line(&self.model.blocks[target].ports(Side::Input)[link.to.port])
        {
            let inputs = &mut self.model.blocks[target].ports[Side::Input as usize];
            // The lines come before the input that switches a Chart on.
            let place = inputs.len() - 1;
            inputs.insert(place, Port::new(inputs[link.to.port].socket, Some(place), place));
            inputs[place + 1].links.clone().into_iter().for_each(|switch| self.model.links[switch].to.port += 1);
            link.to.port = place;
        }
        for (end, side) in [(link.from, link.kind.source_side()), (link.to, link.kind.target_side())] {
            self.model.blocks[end.block].ports[side as usize][end.port].links.push(index);
        }
        self.model.links.push(link);
    }

    fn add_zero(&mut self, original: usize) -> End {
        let (number, declaration) = blocks::find(types::NUMBER.name).expect("it is a listed type");
        let Block { id, item, span, .. } = &self.model.blocks[original];
        let mut zero = Block::new((number, declaration), *item, span.clone(), Vec::new());
        (zero.id, zero.original) = (id.clone(), Some(original));
        zero.ports = Side::ALL.map(|side| super::items::ports(&zero, side));
        self.model.blocks.push(zero);
        End { block: self.model.blocks.len() - 1, port: 0 }
    }
}
