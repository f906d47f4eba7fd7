//! Builds a [`Sim`] from a graph. Blocks get handles here, so that the run needs no names.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::iter::successors;
use std::sync::Arc;

use super::Populace;
use super::claims::Claims;
use super::handles::Feed;
use super::node::{Node, Pipe};
use super::values::Board;
use super::{
    Behaviour, BlockId, Door, Driver, Entities, Input, Measure, Name, Outlet, Plan, Sim, Stepper, Verdict, Watcher, run,
};
use crate::base::value::{Datum, Pool, Value};
use crate::declaration::{Role, Side};
use crate::engine::options::Options;
use crate::graph::{Attributes, Block, Graph, Port};
use crate::math::random::Stream;

/// What a block's behaviour is built from. Sockets are named as in its declaration.
pub(crate) struct Parts<'a> {
    pub me: BlockId,
    pub block: &'a Block,
    pub graph: &'a Graph,
    pub options: &'a Options,
    pub pool: &'a Pool,
    prepared: &'a [Option<Arc<dyn Any + Send + Sync>>],
    board: &'a mut Board,
    pipes: &'a mut Vec<Pipe>,
    clock: &'a mut run::Clock,
}

impl<'a> Parts<'a> {
    fn ports(&self, side: Side, name: &'a str) -> impl Iterator<Item = (usize, &'a Port)> + use<'a> {
        self.block.ports(side).iter().enumerate().filter(move |(_, port)| port.socket.name == name)
    }

    fn only<T>(&self, name: &str, handles: Vec<T>) -> T {
        let handle = handles.into_iter().next();
        handle.unwrap_or_else(|| panic!("{} should declare the socket {name}", self.block.declaration.name))
    }

    pub fn input(&self, name: &'a str) -> Input {
        self.only(name, self.inputs(name))
    }

    pub fn inputs(&self, name: &'a str) -> Vec<Input> {
        let input = |(index, port): (usize, &Port)| {
            let constant = || port.socket.attribute.map_or(Value::UNDEFINED, |name| self.constant(name));
            let feed = self.board.feed(self.graph, self.me, index).unwrap_or_else(|| Feed::Constant(constant()));
            Input { block: self.me, port: index as u32, feed }
        };
        self.ports(Side::Input, name).map(input).collect()
    }

    /// The input for an attribute that takes a formula but has no socket. Only a formula counts as wired.
    pub fn formula(&self, attribute: &str) -> Input {
        self.only(attribute, self.formulas(attribute))
    }

    /// The same for each of the [`Datum::leaves`] of an attribute's value. One without a value has none.
    pub fn formulas(&self, attribute: &str) -> Vec<Input> {
        let constant =
            |leaf: &Datum| Input { block: self.me, port: u32::MAX, feed: Feed::Constant(self.pool.value(leaf)) };
        let value = self.block.constant(attribute);
        let mut inputs: Vec<Input> =
            value.leaves().into_iter().filter(|leaf| **leaf != Datum::Undefined).map(constant).collect();
        for (wire, origin) in
            self.graph.formulas_of(self.me.index()).filter(|(_, origin)| origin.attribute == attribute)
        {
            let port = self.graph.links[wire].to.port;
            let feed = self.board.feed(self.graph, self.me, port).expect("a formula is wired to its block");
            inputs[origin.leaf] = Input { block: self.me, port: port as u32, feed };
        }
        inputs
    }

    pub fn measure(&self, name: &'a str) -> Measure {
        self.only(name, self.measures(name))
    }

    pub fn measures(&self, name: &'a str) -> Vec<Measure> {
        self.ports(Side::Measure, name).map(|(index, _)| self.board.measure(self.me, index)).collect()
    }

    /// The wire of a measure that nothing else listens to.
    pub fn only_wire(&self, measure: Measure) -> Option<u32> {
        self.board.only_wire(measure)
    }

    /// Makes a measure keep its value from run to run, and reach the runs on other threads. It may only change
    /// between editions, or by a live edit.
    pub fn lasting(&mut self, measure: Measure) -> Measure {
        self.board.make_lasting(measure);
        measure
    }

    /// Makes a measure send the time whenever the clock advances.
    pub fn clock(&mut self, measure: Measure) -> Measure {
        self.clock.measure = Some(measure);
        measure
    }

    /// Says that [`super::Stage::Plan`] reads wires, so values have to flow before each edition.
    pub fn plan_is_wired(&mut self) {
        self.clock.is_plan_wired = true;
    }

    pub fn outlet(&mut self, name: &'a str) -> Outlet {
        let outlets = self.outlets(name);
        self.only(name, outlets)
    }

    pub fn outlets(&mut self, name: &'a str) -> Vec<Outlet> {
        let mut outlets = Vec::new();
        for (index, port) in self.ports(Side::Outlet, name) {
            let start = self.pipes.len() as u32;
            self.pipes.extend(port.links.iter().map(|&link| {
                let to = self.graph.links[link].to;
                let verdict = Cell::new(Verdict::Refuses);
                Pipe { to: BlockId::new(to.block), inlet: to.port as u32, link: link as u32, verdict }
            }));
            let only = if let [Pipe { to, inlet: 0, .. }] = self.pipes[start as usize..] { to } else { BlockId::NONE };
            outlets.push(Outlet { start, end: self.pipes.len() as u32, port: index as u32, only });
        }
        outlets
    }

    /// The blocks piped to an inlet, in priority order.
    pub fn senders(&self, inlet: &'a str) -> Box<[BlockId]> {
        senders(self.graph, self.ports(Side::Inlet, inlet).map(|(_, port)| port))
    }

    pub fn constant(&self, attribute: &str) -> Value {
        self.pool.value(&self.block.constant(attribute))
    }

    pub fn name(&self, text: &str) -> Name {
        Name::of(self.pool.value(&text.into())).expect("a text is pooled")
    }

    /// An entity attribute that no other block knows.
    pub fn private_name(&self) -> Name {
        Name::private(self.pool, &self.me.index().to_string())
    }

    /// What the block's check kept for the run.
    pub fn prepared<T: Any + Send + Sync>(&self) -> Arc<T> {
        self.prepared_of(self.me.index()).expect("a check without errors keeps what its block needs")
    }

    pub fn prepared_of<T: Any + Send + Sync>(&self, block: usize) -> Option<Arc<T>> {
        self.prepared[block].clone()?.downcast().ok()
    }
}

fn senders<'a>(graph: &Graph, inlets: impl Iterator<Item = &'a Port>) -> Box<[BlockId]> {
    inlets.flat_map(|port| &port.links).map(|&link| BlockId::new(graph.links[link].from.block)).collect()
}

/// See [`Node::feeders`]. The limit keeps a look at all of them cheaper than a search.
fn feeders(nodes: &[Node], block: usize) -> Option<Box<[BlockId]>> {
    const MOST_PIPES: usize = 32;
    let (mut reached, mut pipes, mut next) = (Vec::<BlockId>::new(), 0, 0);
    let mut senders = &nodes[block].senders[..];
    loop {
        pipes += senders.len();
        if pipes > MOST_PIPES {
            return None;
        }
        for &sender in senders {
            if !reached.contains(&sender) {
                reached.push(sender);
            }
        }
        let Some(node) = reached.get(next).map(|sender| &nodes[sender.index()]) else { break };
        senders = if node.is_passage { &node.senders } else { &[] };
        next += 1;
    }
    Some(reached.into_iter().filter(|sender| !nodes[sender.index()].is_passage).collect())
}

/// Short runs of passages are common, and looking past them saves most searches.
fn add_shortcuts(graph: &Graph, nodes: &mut [Node]) {
    const LONGEST: usize = 16;
    let only_receiver = |block: usize| {
        let mut pipes = graph.blocks[block].ports(Side::Outlet).iter().flat_map(|port| &port.links);
        pipes.next().filter(|_| pipes.next().is_none()).map(|&pipe| graph.links[pipe].to.block)
    };
    for index in 0..nodes.len() {
        let only_sender = |block: usize| if let [only] = *nodes[block].senders { Some(only.index()) } else { None };
        let upstream = successors(only_sender(index), |&block| only_sender(block))
            .take(LONGEST)
            .find(|&block| !nodes[block].is_passage);
        let way: Vec<usize> =
            successors(Some(index), |&block| only_receiver(block).filter(|_| nodes[block].is_passage))
                .take(LONGEST)
                .collect();
        nodes[index].feeders = feeders(nodes, index);
        if let Some(holder) = upstream {
            nodes[index].only_sender = BlockId::new(holder);
        }
        if let [passages @ .., holder] = &way[..]
            && !passages.is_empty()
            && !nodes[*holder].is_passage
            && passages.iter().all(|&passage| nodes[passage].behaviour.gate().is_none())
        {
            nodes[index].leads_to = BlockId::new(*holder);
        }
    }
    let sinks = (0..nodes.len()).filter(|&block| graph.blocks[block].role() == Role::Sink);
    let mut reached = Vec::from_iter(sinks.map(|sink| (sink, BlockId::new(sink), 0)));
    while let Some((block, sink, distance)) = reached.pop() {
        for sender in nodes[block].senders.clone().into_iter().map(BlockId::index).filter(|_| distance < LONGEST) {
            let node = &mut nodes[sender];
            if node.drains_into == BlockId::NONE && node.behaviour.entrance().is_some_and(|it| it.is_transparent()) {
                node.drains_into = sink;
                reached.push((sender, sink, distance + 1));
            }
        }
    }
}

type Companions = (Option<Box<dyn Watcher>>, Option<Box<dyn Stepper>>);

impl Driver {
    pub fn new(
        graph: &Arc<Graph>,
        prepared: &[Option<Arc<dyn Any + Send + Sync>>],
        options: &Options,
        plan: Plan,
        (watcher, stepper): Companions,
        populace: impl FnOnce(&Pool) -> Option<Box<dyn Populace>>,
        build: impl Fn(&mut Parts) -> Box<dyn Behaviour>,
    ) -> Self {
        let (pool, mut board, mut pipes, mut clock) =
            (Name::pool(), Board::new(graph), Vec::new(), run::Clock::default());
        let populace = populace(&pool);
        watcher.iter().flat_map(|watcher| watcher.watched()).for_each(|&block| board.watch(block));
        let node = |(index, block): (usize, &Block)| {
            let behaviour = build(&mut Parts {
                me: BlockId::new(index),
                block,
                graph,
                options,
                pool: &pool,
                prepared,
                board: &mut board,
                pipes: &mut pipes,
                clock: &mut clock,
            });
            let senders = senders(graph, block.ports(Side::Inlet).iter());
            let is_passage = behaviour.passage().is_some() && behaviour.receiver().is_none();
            Node {
                only_sender: if let [only] = *senders { only } else { BlockId::NONE },
                senders,
                feeders: None,
                leads_to: BlockId::NONE,
                drains_into: BlockId::NONE,
                is_passage,
                door: Cell::new(Door::Ask),
                is_waiting: Cell::new(false),
                relays: Cell::new(is_passage),
                is_passing: Cell::new(false),
                last_offer: Cell::new(0),
                last_search: Cell::new(0),
                behaviour,
            }
        };
        let mut nodes: Box<[Node]> = graph.blocks.iter().enumerate().map(node).collect();
        pool.pin();
        add_shortcuts(graph, &mut nodes);
        let sources = graph.blocks.iter().filter(|block| block.role() == Role::Source).count();
        let has_claims = graph.blocks.iter().any(|block| matches!(block.role(), Role::Resource | Role::Downtime));
        board.add_buffers(graph, &nodes);
        Self(Sim {
            graph: graph.clone(),
            options: options.clone(),
            pool,
            entities: Entities::new(has_claims, options.shows_first_run && sources > 1),
            plan: Cell::new(plan),
            cursor: super::Cursor::new(Arc::downgrade(graph)),
            nodes,
            pipes: pipes.into(),
            has_loop: has_claims || graph.has_pipe_cycle(),
            watcher,
            does_stepper_watch_moves: stepper.as_ref().is_some_and(|stepper| stepper.watches_moves()),
            stepper,
            populace,
            shared_streams: RefCell::default(),
            are_moves_watched: Cell::new(false),
            board,
            clock,
            events: Default::default(),
            agenda: Default::default(),
            claims: Claims::new(has_claims),
            handled: Cell::new(None),
            journal: Default::default(),
            trouble: Default::default(),
            stream: RefCell::new(Stream::global(plan.seed, 0, options.reseed)),
            has_used_stream: Cell::new(false),
            warnings: RefCell::default(),
            run_warnings: RefCell::default(),
        })
    }
}
