//! The lists that the canvas offers: blocks to add, sockets to connect, blocks to go to.

use std::collections::BTreeSet;

use egui::Context;
use quisim_core::blocks;
use quisim_core::blocks::types;
use quisim_core::declaration::{Declaration, Group, Role, Shown, Side};
use quisim_core::graph::Attributes;
use quisim_picture::{BlockView, Point, Rect, default_size};

use super::board::Board;
use super::moving;
use crate::document::edit::{self, Plug, Refusal, Rule};
use crate::document::session::Session;
use crate::document::{Document, Part};
use crate::panels::palette::NewBlock;
use crate::widgets::quick_list::{Choice, Outcome, QuickList};
use crate::widgets::viewport::Viewport;

#[derive(Clone)]
enum Action {
    Add(NewBlock, Point),
    AddLinked {
        new: NewBlock,
        at: Point,
        start: Plug,
        loosened: Option<usize>,
    },
    /// A Queue with a Perform behind it.
    AddStation {
        at: Point,
        start: Plug,
        loosened: Option<usize>,
    },
    /// A Decide chooses for itself, in place of a wire into S: by this one of [`Rule::alternatives`].
    Rule(usize, usize),
    StartLink(Plug),
    Connect(Plug, Plug),
    GoTo(Part),
    /// By its index in the whole diagram.
    GoToBlock(usize),
}

pub(super) struct Offer {
    list: QuickList<Action>,
    /// A link that waits for its block: where it starts and where it was dropped.
    pub loose_link: Option<(Plug, Point)>,
}

impl Offer {
    fn new(list: QuickList<Action>) -> Self {
        Self { list, loose_link: None }
    }

    pub fn to_add(viewport: &Viewport, at: Point, session: &Session) -> Self {
        let choices = NewBlock::all(session.document.draft()).map(|new| choice(&new, Action::Add(new.clone(), at)));
        Self::new(QuickList::new("Add a block", Some(viewport.transform().to_screen(at)), choices))
    }

    pub fn for_link(board: &Board, viewport: &Viewport, at: Point, start: Plug, loosened: Option<usize>) -> Self {
        let side = start.side.counterpart();
        let fits = |declaration: &&Declaration| {
            *declaration != types::STEERING
                && declaration.sockets.iter().any(|socket| socket.side == side && socket.shown == Shown::Always)
        };
        let mut declarations: Vec<_> = blocks::declarations().filter(fits).collect();
        declarations.sort_by_key(|declaration| {
            unlikeliness(declaration, side, board.diagram().blocks[start.block].declaration)
        });
        let mut choices: Vec<_> = (declarations.into_iter())
            .map(NewBlock::from)
            .chain(submodels_with(board, side))
            .map(|new| choice(&new, Action::AddLinked { new: new.clone(), at, start, loosened }))
            .collect();
        let role = board.diagram().blocks[start.block].role();
        if side == Side::Inlet && role != Role::Line && !role.is_continuous() {
            let action = Action::AddStation { at, start, loosened };
            choices.insert(1, Choice::new(action, "Station", "A Queue with a Perform behind it.").icon(types::PERFORM));
        }
        let is_selector = start.port(board.diagram()).is_some_and(|port| port.socket.attribute == Some(edit::SELECTOR));
        if let Some(rule) = Rule::of(&board.diagram().blocks[start.block]).filter(|_| is_selector) {
            let own = rule.alternatives().into_iter().take(2).enumerate();
            let choice =
                |(nth, rule): (usize, Rule)| Choice::new(Action::Rule(start.block, nth), rule.name(), rule.help());
            choices.splice(..0, own.map(|it| choice(it).icon(types::DECIDE)));
        }
        let list = QuickList::new("Connect to a new block", Some(viewport.transform().to_screen(at)), choices);
        Self { list, loose_link: Some((start, at)) }
    }

    pub fn to_start_link(board: &Board, block: usize) -> Self {
        let choices = board.plugs(block).map(|plug| socket_choice(board, plug, Action::StartLink(plug)));
        Self::new(QuickList::new("Connect which socket?", None, choices))
    }

    fn to_end_link(board: &Board, start: Plug) -> Option<Self> {
        let plugs = (0..board.picture.blocks.len())
            .filter(|&block| board.picture.blocks[block].is_present)
            .flat_map(|block| board.plugs(block));
        let ends = plugs
            .filter(|&end| end.side == start.side.counterpart() && edit::misfit(board.diagram(), start, end).is_none());
        let choices: Vec<_> = ends.map(|end| socket_choice(board, end, Action::Connect(start, end))).collect();
        (!choices.is_empty()).then(|| Self::new(QuickList::new("Connect it to", None, choices)))
    }

    pub fn to_find(board: &Board) -> Self {
        let whole = &board.level.whole;
        let choices = whole.blocks.iter().enumerate().map(|(index, block)| {
            let (title, id) = (whole.title(index), &block.id);
            let detail =
                if title == *id { block.type_name().to_owned() } else { format!("{}  {id}", block.type_name()) };
            Choice::new(Action::GoToBlock(index), title, detail).icon(block.declaration)
        });
        let links = (0..board.diagram().links.len())
            .map(|link| Choice::new(Action::GoTo(Part::Link(link)), edit::link_name(board.diagram(), link), ""));
        Self::new(QuickList::new("Find a block or a link", None, choices.chain(links)))
    }

    /// Gives what is on offer in the next frame.
    pub fn show(mut self, ctx: &Context, board: &Board, session: &mut Session) -> Option<Self> {
        match self.list.show(ctx) {
            Outcome::Open => return Some(self),
            Outcome::Dismissed => {}
            Outcome::Chosen(Action::Add(new, at)) => add(board, session, &new, at, false),
            Outcome::Chosen(Action::AddLinked { new, at, start, loosened }) => {
                let added = session.attempt(|document| add_linked(document, board, &new, at, (start, loosened)));
                added.into_iter().for_each(|block| session.go_to(Part::Block(block)));
            }
            Outcome::Chosen(Action::AddStation { at, start, loosened }) => {
                let added = session.attempt(|document| add_station(document, board, at, (start, loosened)));
                if let Some([line, server]) = added.map(|blocks| blocks.map(Part::Block)) {
                    session.go_to_all([line, server]);
                    session.select([server]);
                }
            }
            Outcome::Chosen(Action::Rule(block, nth)) => {
                let present = Rule::of(&board.diagram().blocks[block])?;
                let chosen = Some(present.alternatives()[nth].clone()).filter(|it| it.name() != present.name());
                session.attempt(|document| edit::set_rule(document, block, &chosen.unwrap_or(present)));
                session.select([Part::Block(block)]);
            }
            Outcome::Chosen(Action::StartLink(start)) => {
                let offer = Self::to_end_link(board, start);
                session.notice = offer
                    .is_none()
                    .then(|| format!("No block here has {} to link that to.", start.side.counterpart().noun()));
                return offer;
            }
            Outcome::Chosen(Action::Connect(start, end)) => {
                _ = session.attempt(|document| edit::link(document, None, start, end))
            }
            Outcome::Chosen(Action::GoTo(part)) => {
                session.go_to(part);
                session.wants_close_up = true;
            }
            Outcome::Chosen(Action::GoToBlock(block)) => {
                session.go_to_whole(block);
                session.wants_close_up = true;
            }
        }
        None
    }
}

fn choice(new: &NewBlock, action: Action) -> Choice<Action> {
    match &new.submodel {
        Some(submodel) => Choice::new(action, submodel, "One of the model's Submodels.").icon(new.declaration),
        None => Choice::block_type(action, new.declaration),
    }
}

/// Those of the Submodels in use that have a Port on a side.
fn submodels_with(board: &Board, side: Side) -> impl Iterator<Item = NewBlock> {
    let instances = board.level.whole.blocks.iter().filter_map(|block| block.instance.as_ref());
    let fitting: BTreeSet<&str> =
        instances.filter(|it| it.ports_on(side).next().is_some()).map(|it| &*it.submodel).collect();
    fitting.into_iter().map(NewBlock::instance_of)
}

fn socket_choice(board: &Board, plug: Plug, action: Action) -> Choice<Action> {
    let block = &board.diagram().blocks[plug.block];
    let detail = plug.port(board.diagram()).map_or("", |port| block.port_help(port));
    Choice::new(action, plug.name(board.diagram()), detail).icon(block.declaration)
}

/// Puts first what a link to this side most often leads to.
fn unlikeliness(declaration: &Declaration, side: Side, start: &Declaration) -> (usize, bool) {
    use types::*;
    let (favourites, group): (&[&Declaration], _) = match (side, start.role) {
        (Side::Inlet | Side::Outlet, Role::Stock) => (&[FLOW], Group::Value),
        (Side::Inlet | Side::Outlet, Role::Flow) => (&[STOCK], Group::Value),
        (Side::Inlet, Role::State) => (&[TRANSITION, QUEUE], Group::Agent),
        (Side::Outlet, Role::State) => (&[POPULATION, TRANSITION], Group::Agent),
        (Side::Inlet | Side::Outlet, Role::Population | Role::Transition) => (&[STATE], Group::Agent),
        (Side::Inlet, Role::Line) => (&[PERFORM, SEIZE, DECIDE], Group::Entity),
        (Side::Inlet, Role::Server) => (&[LEAVE, QUEUE, DECIDE], Group::Entity),
        (Side::Inlet, _) => (&[QUEUE, PERFORM, LEAVE], Group::Entity),
        (Side::Outlet, Role::Server) => (&[QUEUE, PROVIDE], Group::Entity),
        (Side::Outlet, _) => (&[ARRIVE, QUEUE, PERFORM], Group::Entity),
        (Side::Input, _) => (&[STATISTICS, CHART, HISTOGRAM, REPORT, NUMBER, FUNCTION], Group::Report),
        (Side::Measure, _) => (&[RANDOM_EXPONENTIAL, RANDOM_UNIFORM, RANDOM_NORMAL, NUMBER, FUNCTION], Group::Random),
    };
    (favourites.iter().position(|it| *it == declaration).unwrap_or(usize::MAX), declaration.group != group)
}

/// Where a new block stands that is dropped at a point.
pub(super) fn rect_for(declaration: &Declaration, center: Point) -> Rect {
    let size = default_size(declaration);
    Rect::at((center - size * 0.5).snapped(), size)
}

/// Adds and selects a block. Unless it was dropped just there, it keeps clear of others.
pub(super) fn add(board: &Board, session: &mut Session, new: &NewBlock, center: Point, is_dropped: bool) {
    let declaration = new.declaration;
    let rect = rect_for(declaration, center);
    let pipe = moving::pipe_near(board, center).filter(|_| is_dropped);
    let corner = if is_dropped { rect.min } else { board.free_place(rect) };
    let user = moving::user_at(board, declaration, center).filter(|_| is_dropped);
    let added = session.attempt(|document| {
        if let Some(user) = user {
            return edit::attach_new(document, declaration, user);
        }
        let block = new.add(document, corner)?;
        let pipe = pipe.filter(|_| edit::lets_through(&document.diagram().blocks[block]));
        pipe.map_or(Ok(()), |pipe| moving::drop_into_pipe(document, board, pipe, block, corner)).map(|()| block)
    });
    added.into_iter().for_each(|block| session.go_to(Part::Block(block)));
}

/// Gives the Queue and the Perform.
fn add_station(
    document: &mut Document,
    board: &Board,
    at: Point,
    link: (Plug, Option<usize>),
) -> Result<[usize; 2], Refusal> {
    let line = add_linked(document, board, &types::QUEUE.into(), at, link)?;
    let queue = &document.diagram().blocks[line];
    let view = BlockView::new(queue, Point::new(queue.number("x") as f32, queue.number("y") as f32), false);
    let wanted = Rect::at(Point::new(view.rect.max.x + 40.0, view.rect.min.y).snapped(), default_size(types::PERFORM));
    let server = edit::add_block(document, types::PERFORM, board.free_place(wanted))?;
    let first = |block, side| Plug { block, side, slot: edit::Slot::Port(0) };
    edit::link(document, None, first(line, Side::Outlet), first(server, Side::Inlet))?;
    Ok([line, server])
}

/// Adds a block with its socket at the point where the link was dropped.
fn add_linked(
    document: &mut Document,
    board: &Board,
    new: &NewBlock,
    at: Point,
    (start, loosened): (Plug, Option<usize>),
) -> Result<usize, Refusal> {
    let block = new.add(document, at)?;
    let side = start.side.counterpart();
    let added = &document.diagram().blocks[block];
    let slot = edit::best_slot(added, side).ok_or_else(|| format!("{} has no socket that fits.", added.type_name()))?;
    let view = BlockView::new(added, Point::default(), false);
    let socket = view.sockets.iter().find(|socket| socket.side == side && edit::Slot::Port(socket.port) == slot);
    let level = board.center(start).y;
    let at = Point::new(at.x, if (at.y - level).abs() < 25.0 { level } else { at.y });
    let corner = (at - socket.map_or(Point::default(), |socket| socket.center)).snapped();
    edit::place(document, [(block, board.free_place(view.rect.translate(corner)))]);
    edit::link(document, loosened, start, Plug { block, side, slot })?;
    Ok(block)
}
