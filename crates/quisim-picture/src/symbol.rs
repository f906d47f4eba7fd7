//! The built-in pictures of entities, staff and places.

use std::sync::LazyLock;

use kurbo::{BezPath, PathEl};
use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Block};
use resvg::tiny_skia::{FillRule, Mask, PathBuilder, Transform};

use crate::{Color, Point, Rect, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Person,
    Vehicle,
    Goods,
    Machine,
    Furniture,
}

#[derive(Debug, PartialEq)]
pub struct Symbol {
    /// Its place in [`Symbol::all`].
    pub number: usize,
    pub name: &'static str,
    pub sort: Sort,
    /// What else it stands for, with spaces between.
    pub words: &'static str,
    /// Standing, and with the legs apart.
    paths: [&'static str; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The pictures face right.
    pub is_mirrored: bool,
    pub is_striding: bool,
}

static ALL: LazyLock<Vec<Symbol>> = LazyLock::new(|| {
    let read = |(number, line): (usize, &'static str)| {
        let cells: Vec<&str> = line.split('\t').collect();
        let sort =
            Sort::ALL[["person", "vehicle", "goods", "machine", "furniture"].iter().position(|it| *it == cells[1])?];
        Some(Symbol { number, name: cells[0], sort, words: cells[2], paths: [cells[3], cells.last()?] })
    };
    quisim_assets::SYMBOLS.lines().enumerate().map(read).collect::<Option<_>>().expect("the table is sound")
});

impl Sort {
    pub const ALL: [Self; 5] = [Self::Person, Self::Vehicle, Self::Goods, Self::Machine, Self::Furniture];

    /// Whether a Resource's unit of this sort goes to its job.
    pub fn is_mobile(self) -> bool {
        matches!(self, Self::Person | Self::Vehicle)
    }
}

impl Symbol {
    /// Of the square in which the paths are drawn. Their y runs from `-SIDE` to 0.
    pub(crate) const SIDE: f32 = 960.0;

    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|symbol| symbol.name.eq_ignore_ascii_case(name))
    }

    /// For a name in our own code.
    pub(crate) fn the(name: &str) -> &'static Self {
        Self::named(name).expect("the table has it")
    }

    /// The one that a block sets, or else one that its name suggests.
    pub fn of_block(block: &Block) -> Option<&'static Self> {
        let sorts: &[Sort] = match block.role() {
            Role::Source => &[Sort::Person, Sort::Vehicle, Sort::Goods],
            Role::Server => &[Sort::Person, Sort::Machine, Sort::Furniture],
            Role::Resource => &Sort::ALL,
            _ => &[],
        };
        let suggested = |word: String| ALL.iter().find(|it| sorts.contains(&it.sort) && it.stands_for(&word));
        Self::named(&block.text("symbol")).or_else(|| {
            // The last word of "truck drivers" says what they are.
            [block.own_name(), block.own_id()]
                .into_iter()
                .flat_map(|name| words(name).into_iter().rev())
                .find_map(suggested)
        })
    }

    fn stands_for(&self, word: &str) -> bool {
        self.words
            .split(' ')
            .chain([self.name])
            .any(|own| word.strip_prefix(own).is_some_and(|rest| !own.is_empty() && ["", "s", "es"].contains(&rest)))
    }

    pub fn can_stride(&self) -> bool {
        self.paths[0] != self.paths[1]
    }

    pub(crate) fn path(&self, is_striding: bool) -> &'static str {
        self.paths[usize::from(is_striding)]
    }

    pub fn shape(&'static self, center: Point, side: f32, color: Color, pose: Pose) -> Shape {
        Shape::Symbol { symbol: self, rect: Rect::around(center, Point::new(side, side) * 0.5), color, pose }
    }

    /// How much it covers of each pixel of a square, row by row.
    pub fn coverage(&self, side: u32, is_striding: bool) -> Option<Vec<u8>> {
        let mut path = PathBuilder::new();
        for element in BezPath::from_svg(self.path(is_striding)).ok()? {
            match element {
                PathEl::MoveTo(to) => path.move_to(to.x as f32, to.y as f32),
                PathEl::LineTo(to) => path.line_to(to.x as f32, to.y as f32),
                PathEl::QuadTo(by, to) => path.quad_to(by.x as f32, by.y as f32, to.x as f32, to.y as f32),
                PathEl::CurveTo(a, b, to) => {
                    path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32)
                }
                PathEl::ClosePath => path.close(),
            }
        }
        let (mut mask, scale) = (Mask::new(side, side)?, side as f32 / Self::SIDE);
        mask.fill_path(
            &path.finish()?,
            FillRule::Winding,
            true,
            Transform::from_row(scale, 0.0, 0.0, scale, 0.0, side as f32),
        );
        Some(mask.take())
    }
}

/// In small letters. A capital after a small letter begins a word, as in an id.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    for letter in name.chars().take(100) {
        if letter.is_alphabetic() && (!before.is_alphabetic() || before.is_lowercase() && letter.is_uppercase()) {
            words.push(String::new());
        }
        words
            .last_mut()
            .filter(|_| letter.is_alphabetic())
            .into_iter()
            .for_each(|word| word.extend(letter.to_lowercase()));
        before = letter;
    }
    words
}
