//! Puts the places where the flow suggests, and then where the text says.
//!
//! The first step ignores the text's positions, so that moving one place leaves the others where they are.

use std::collections::{BTreeMap, BTreeSet};

use quisim_core::graph::{Attributes, Diagram, walk};

use super::place::{HEADER, Place, Purpose, ROAD};
use super::{LARGEST, SMALLEST};
use crate::block::written_position;
use crate::layout::board::{self, Board, Placed, bounds};
use crate::layout::{rows, shelve};
use crate::{Point, Rect};

/// Between places: room for a walkway.
const GAP: Point = Point::new(44.0, 44.0);
/// Around the places in a room.
const WALL: f32 = 20.0;
/// Width to height of the stage beside the tiles.
const ASPECT: f32 = 1.75;
/// A flow up to this length stays in one row.
const LONGEST_UNFOLDED: f32 = 1000.0;
/// A straight flow is easier to read, so a folded one has to show so much larger.
const WORTH_FOLDING: f32 = 1.25;

/// The row of the places that nothing links.
const UNLINKED: usize = usize::MAX;

/// Some places, and the links among them.
type Linked = (Vec<usize>, Vec<[usize; 2]>);

/// `links` lead from place to place.
pub(super) fn arrange(places: &mut [Place], links: &[[usize; 2]], diagram: &Diagram) {
    from_flow(places, links);
    let is_written = from_text(places, diagram);
    make_way(places, &is_written);
    face(places, links);
}

fn inwards(places: &[Place], place: usize) -> Vec<usize> {
    let mut chain: Vec<usize> = std::iter::successors(Some(place), |&place| places[place].room).collect();
    chain.reverse();
    chain
}

fn around(inside: Rect) -> Rect {
    Rect { min: inside.min - Point::new(WALL, HEADER + 8.0), max: inside.max + Point::new(WALL, WALL) }
}

fn from_flow(places: &mut [Place], links: &[[usize; 2]]) {
    let mut levels: BTreeMap<Option<usize>, Linked> = BTreeMap::new();
    (0..places.len()).for_each(|place| levels.entry(places[place].room).or_default().0.push(place));
    for &[from, to] in links {
        if let Some((from, to)) =
            inwards(places, from).into_iter().zip(inwards(places, to)).find(|(from, to)| from != to)
        {
            levels.entry(places[from].room).or_default().1.push([from, to]);
        }
    }
    for (room, (members, links)) in levels.into_iter().rev() {
        let layout = best_folded(places, &members, &links);
        let frame = room.map_or(bounds(&layout), |_| around(bounds(&layout)));
        layout.into_iter().for_each(|(place, rect)| places[place].rect = rect.translate(Point::default() - frame.min));
        if let Some(room) = room {
            places[room].rect.max = Point::new(frame.width().max(places[room].rect.width()), frame.height());
        }
    }
    for place in 0..places.len() {
        let corner = places[place].room.map_or(Point::default(), |room| places[room].rect.min);
        places[place].rect = places[place].rect.translate(corner);
    }
}

/// Of several widths to fold the flows at, takes the one that a stage shows largest.
fn best_folded(places: &[Place], members: &[usize], links: &[[usize; 2]]) -> Placed {
    let flows = flows(members, links);
    let folded = |width: f32| shelve(flows.iter().map(|flow| fold(places, flow, width)).collect(), width);
    let straight = folded(f32::INFINITY);
    let size = bounds(&straight).size();
    if size.x.max(ASPECT * size.y) <= LONGEST_UNFOLDED {
        return straight;
    }
    let area: f32 =
        members.iter().map(|&place| (places[place].rect.width() + GAP.x) * (places[place].rect.height() + GAP.y)).sum();
    let tries = (0..16).map(|step| folded((area * ASPECT).sqrt() * (0.8 + 0.08 * step as f32)));
    let stage_for = |layout: &Placed| bounds(layout).width().max(ASPECT * bounds(layout).height());
    let best = tries.min_by(|a, b| stage_for(a).total_cmp(&stage_for(b)));
    best.filter(|best| stage_for(best) * WORTH_FOLDING < stage_for(&straight)).unwrap_or(straight)
}

/// The sets of places that links hold together, in columns and rows. Unlinked ones follow the last set.
fn flows(members: &[usize], links: &[[usize; 2]]) -> Vec<Vec<rows::Cell>> {
    let mut seen = BTreeSet::new();
    let node = |place: usize| members.partition_point(|&member| member < place);
    let links: Vec<[usize; 2]> = links.iter().filter(|link| seen.insert(**link)).map(|link| link.map(node)).collect();
    let sets = walk::components(members.len(), links.iter().map(|&[from, to]| (from, to)));
    let mut grouped: BTreeMap<usize, Linked> = BTreeMap::new();
    (0..members.len()).for_each(|node| grouped.entry(sets[node]).or_default().0.push(node));
    links.into_iter().for_each(|link| grouped.entry(sets[link[0]]).or_default().1.push(link));
    let (mut linked, alone): (Vec<_>, Vec<_>) = grouped.into_values().partition(|(nodes, _)| nodes.len() > 1);
    linked.sort();
    let cells = |(nodes, links): Linked| {
        let (mut before, mut after) = (vec![Vec::new(); nodes.len()], vec![Vec::new(); nodes.len()]);
        for [from, to] in links.into_iter().map(|link| link.map(|end| nodes.partition_point(|&node| node < end))) {
            after[from].push(to);
            before[to].push(from);
        }
        rows::cells_of(&Vec::from_iter(nodes.iter().map(|&node| members[node])), before, after)
    };
    let mut flows: Vec<Vec<rows::Cell>> = linked.into_iter().map(cells).collect();
    let mut last = flows.pop().unwrap_or_default();
    let first = last.iter().map(|cell| cell.column + 1).max().unwrap_or(0);
    last.extend(alone.into_iter().map(|(nodes, _)| rows::Cell {
        block: members[nodes[0]],
        column: first,
        row: UNLINKED,
    }));
    flows.into_iter().chain([last]).collect()
}

/// A flow that is longer than `width` turns round and goes on further down, as a corridor would.
fn fold(places: &[Place], flow: &[rows::Cell], width: f32) -> Placed {
    let mut columns: BTreeMap<usize, Vec<&rows::Cell>> = BTreeMap::new();
    flow.iter().for_each(|cell| columns.entry(cell.column).or_default().push(cell));
    columns.values_mut().for_each(|column| column.sort_by_key(|cell| cell.row));
    let size = |cell: &rows::Cell| places[cell.block].rect.size();
    let breadth = |column: &[&rows::Cell]| column.iter().map(|cell| size(cell).x).fold(0.0, f32::max);
    let height = |column: &[&rows::Cell]| column.iter().map(|cell| size(cell).y + GAP.y).sum::<f32>() - GAP.y;
    let tallest =
        columns.values().map(|column| if column[0].row == UNLINKED { size(column[0]).y } else { height(column) });
    let tallest = tallest.fold(0.0, f32::max).min((width / ASPECT).max(LONGEST_UNFOLDED / ASPECT));
    let (mut stacks, mut stacked) = (Vec::<Vec<&rows::Cell>>::new(), 0.0);
    // A column that is too tall is cut, and places that nothing links share one.
    for cell in columns.into_values().flatten() {
        stacked += GAP.y + size(cell).y;
        match stacks.last_mut().filter(|stack| stack[0].column == cell.column && stacked <= tallest + GAP.y) {
            Some(stack) => stack.push(cell),
            None => {
                stacks.push(vec![cell]);
                stacked = size(cell).y;
            }
        }
    }
    let (mut bands, mut filled) = (vec![Vec::new()], 0.0);
    for column in stacks {
        if filled > 0.0 && filled + breadth(&column) > width {
            bands.push(Vec::new());
            filled = 0.0;
        }
        filled += breadth(&column) + GAP.x;
        bands.last_mut().expect("there is a first band").push(column);
    }
    let length = |band: &[Vec<&rows::Cell>]| band.iter().map(|column| breadth(column) + GAP.x).sum::<f32>() - GAP.x;
    let longest = bands.iter().map(|band| length(band)).fold(0.0, f32::max);
    let (mut layout, mut top) = (Placed::new(), 0.0);
    for (number, band) in bands.iter().enumerate() {
        let depth = band.iter().map(|column| height(column)).fold(0.0, f32::max);
        // All but the last band reach from wall to wall, so that each begins below the end of the one before.
        let slack =
            if number + 1 < bands.len() { (longest - length(band)) / (band.len() - 1).max(1) as f32 } else { 0.0 };
        let mut left = 0.0;
        for column in band {
            let wide = breadth(column);
            let x = if number % 2 == 0 { left } else { longest - left - wide };
            let mut y = top + (depth - height(column)) / 2.0;
            for cell in column {
                let is_room = places[cell.block].purpose == Purpose::Room;
                let size = if is_room { size(cell) } else { Point::new(wide.min(1.5 * size(cell).x), size(cell).y) };
                layout.push((cell.block, Rect::at(Point::new(x + (wide - size.x) / 2.0, y).snapped(), size)));
                y += size.y + GAP.y;
            }
            left += wide + GAP.x + slack;
        }
        top += depth + GAP.y;
    }
    layout
}

/// What is in a room moves and stretches with it, and a room without a position of its own wraps what is in it. Tells
/// for each place whether the text has a say in where it is.
fn from_text(places: &mut [Place], diagram: &Diagram) -> Vec<bool> {
    let inside =
        |room: Rect| Rect { min: room.min + Point::new(WALL, HEADER + 8.0), max: room.max - Point::new(WALL, WALL) };
    let automatic: Vec<Rect> = places.iter().map(|place| place.rect).collect();
    let mut is_written = vec![false; places.len()];
    for index in 0..places.len() {
        let mut rect = automatic[index];
        if let Some((old, new)) = places[index].room.map(|room| (inside(automatic[room]), inside(places[room].rect))) {
            let stretch = Point::new((new.width() / old.width()).max(0.1), (new.height() / old.height()).max(0.1));
            let carried = |point: Point| {
                new.min + Point::new((point.x - old.min.x) * stretch.x, (point.y - old.min.y) * stretch.y)
            };
            rect = Rect { min: carried(rect.min), max: carried(rect.max) };
        }
        let place = &mut places[index];
        if let Some(item) = place.item.map(|item| &diagram.blocks[item]) {
            let side = |name, own: f32, least: f32| {
                item.setting(name).map_or(own, |it| (it.value.number() as f32).clamp(least, LARGEST))
            };
            let size = Point::new(side("width", rect.width(), SMALLEST.x), side("height", rect.height(), SMALLEST.y));
            is_written[index] = written_position(item).is_some() || !place.path.is_empty();
            rect = Rect::at(written_position(item).unwrap_or(rect.min), size);
        }
        let of_path = place.path.iter().map(|&point| Rect::between(point, point).expand(ROAD)).reduce(Rect::union);
        place.rect = of_path.unwrap_or(rect);
    }
    let (has_own_place, mut contents) = (is_written.clone(), vec![None::<Rect>; places.len()]);
    for index in (0..places.len()).rev() {
        if let Some(contents) = contents[index].filter(|_| is_written[index] && !has_own_place[index]) {
            places[index].rect = around(contents);
        }
        if let Some(room) = places[index].room {
            contents[room] = Some(contents[room].map_or(places[index].rect, |it| it.union(places[index].rect)));
            is_written[room] |= is_written[index];
        }
    }
    is_written
}

/// A place that the text leaves open gets out from under those that it has put, as a new one in a dressed model must.
fn make_way(places: &mut [Place], is_written: &[bool]) {
    let top = || (0..places.len()).filter(|&place| places[place].room.is_none() && places[place].path.is_empty());
    let mut taken = crate::spatial::Spatial::default();
    top().filter(|&place| is_written[place]).for_each(|place| taken.insert(places[place].rect, ()));
    let (covered, clear): (Vec<usize>, Vec<usize>) =
        top().partition(|&place| !is_written[place] && taken.within(places[place].rect).next().is_some());
    if covered.is_empty() {
        return;
    }
    let (mut board, mut moves) =
        (Board::of(clear.iter().map(|&place| places[place].rect)), vec![Point::default(); places.len()]);
    covered.into_iter().for_each(|place| {
        moves[place] = board.put_near(places[place].rect, board::ANY_WAY).min - places[place].rect.min
    });
    for (index, place) in places.iter_mut().enumerate() {
        moves[index] = place.room.map_or(moves[index], |room| moves[room]);
        place.rect = place.rect.translate(moves[index]);
    }
}

/// Turns each place the way that entities go through it, and gives a Conveyor without a path one across its place.
fn face(places: &mut [Place], links: &[[usize; 2]]) {
    let mut pulls = vec![0.0; places.len()];
    for &[from, to] in links {
        let (start, end) = (places[from].rect, places[to].rect);
        let way = f32::from(end.min.x >= start.max.x) - f32::from(end.max.x <= start.min.x);
        let nearness = way / start.center().distance(end.center()).max(1.0);
        pulls[from] += nearness * if places[from].purpose == Purpose::Line { 3.0 } else { 1.0 };
        pulls[to] += nearness * if places[to].purpose == Purpose::Stations { 3.0 } else { 1.0 };
    }
    for (place, pull) in places.iter_mut().zip(pulls) {
        place.faces_left = match place.path[..] {
            [first, .., last] => last.x < first.x,
            _ => pull < 0.0,
        };
        if place.purpose == Purpose::Track && place.path.is_empty() {
            place.path = place.passage().into();
        }
    }
}
