//! The geometry of one block.

mod footer;
pub(crate) mod size;
pub(crate) mod wording;

use quisim_core::blocks::types;
use quisim_core::declaration::Group;
use quisim_core::declaration::Role;
use quisim_core::declaration::Side;
use quisim_core::graph::{Attributes, Block};

use self::footer::Footer;
pub(crate) use self::footer::{Legend, Tint};
use self::size::{FIRST_SOCKET, HEADER_HEIGHT, LABEL_INSET, LABEL_SIZE, SOCKET_PITCH};
use crate::geometry::{Point, Rect, snap_up};
use crate::shape::{Color, Font};
use crate::text;

pub const SOCKET_RADIUS: f32 = 5.0;

/// Further out, single precision no longer holds the grid.
pub(crate) const FARTHEST: f32 = 3e7;
const LARGEST: f32 = 4000.0;
const WIDEST_BRANCH: f32 = 120.0;

/// Of the copies of a block with dimensions.
pub(crate) const ROW_HEIGHT: f32 = 14.0;
const LEAST_ROW_WIDTH: f32 = 120.0;
const MOST_ROWS: usize = 10;

#[derive(Clone, Debug)]
pub struct BlockView {
    pub rect: Rect,
    /// The title bar. A Note's has no height.
    pub(crate) header: Rect,
    /// What the title bar, the footer and the sockets' labels leave free.
    pub body: Rect,
    /// Those that are shown: on each edge from the top, entity sockets first.
    pub sockets: Vec<SocketView>,
    /// The smallest size that has room for its sockets.
    pub(crate) least_size: Point,
    pub is_visible: bool,
    /// False for scenery, for a block outside the instance that is shown, and for one in a collapsed Group.
    pub is_present: bool,
    pub is_note: bool,
    /// A Group that is drawn around its members.
    pub is_frame: bool,
    /// Entities pass through it or claim it, or it stands for such blocks.
    pub(crate) is_step: bool,
    pub(crate) footer: Footer,
    /// Only a Resource has one.
    pub(crate) tint: Option<Tint>,
    /// The room that the labels take on the left and the right.
    margins: [f32; 2],
}

#[derive(Clone, Debug)]
pub struct SocketView {
    pub side: Side,
    /// Its index in the block's ports of that side.
    pub port: usize,
    pub center: Point,
    pub label: String,
    /// The id of the Port that leads to it.
    pub(crate) tag: Option<String>,
    row: usize,
}

impl BlockView {
    /// Without its footer, which depends on the model around it.
    pub fn new(block: &Block, position: Point, is_expanded: bool) -> Self {
        let sockets = sockets(block, is_expanded);
        let margins = [false, true].map(|is_right| {
            let labels = sockets.iter().filter(|socket| socket.side.is_source() == is_right);
            let widest = labels.map(|socket| text::width(&socket.label, Font::Regular, LABEL_SIZE)).reduce(f32::max);
            widest.map_or(LABEL_INSET, |widest| LABEL_INSET + widest + 5.0)
        });
        let rows = sockets.iter().map(|socket| socket.row + 1).max().unwrap_or(0);
        let least_size = size::least(block.declaration, rows, margins[0] + margins[1]);
        let written = |name| block.setting(name).map(|setting| (setting.value.number() as f32).min(LARGEST));
        let natural = size::natural(block, margins[0] + margins[1], written("width"));
        let side = |name, natural: f32| written(name).unwrap_or(natural.min(LARGEST));
        let size = Point::new(side("width", natural.x), side("height", natural.y));
        let mut view = Self {
            rect: Rect::default(),
            header: Rect::default(),
            body: Rect::default(),
            sockets,
            least_size,
            is_visible: block.flag("visible") && block.is_on_canvas(),
            is_present: block.is_on_canvas(),
            is_step: matches!(block.declaration.group, Group::Entity | Group::Agent) || block.flag("collapsed"),
            is_frame: block.role() == Role::Frame && !block.flag("collapsed"),
            is_note: block.is(types::NOTE),
            footer: Footer::default(),
            tint: None,
            margins,
        };
        view.set_rect(Rect::at(position, size));
        view
    }

    /// The block grows downwards for it, unless the text gives a height that has the room.
    fn add_footer(&mut self, block: &Block, footer: Footer) {
        let more = Point::new(0.0, snap_up((footer.height() - Footer::FREE_HEIGHT).max(0.0)));
        let size = self.rect.size() + if block.setting("height").is_none() { more } else { Point::default() };
        (self.footer, self.least_size) = (footer, self.least_size + more);
        self.set_rect(Rect::at(self.rect.min, size));
    }

    /// A block with dimensions grows for a row for each of its first few copies, unless the text gives its size.
    fn add_rows(&mut self, block: &Block, rows: usize) {
        let lacking = (ROW_HEIGHT * rows as f32 - self.body.height()).max(0.0);
        let more = [("width", (LEAST_ROW_WIDTH - self.body.width()).max(0.0)), ("height", lacking)];
        let [x, y] = more.map(|(name, more)| if block.setting(name).is_none() { snap_up(more) } else { 0.0 });
        self.set_rect(Rect::at(self.rect.min, self.rect.size() + Point::new(x, y)));
    }

    pub(crate) fn set_rect(&mut self, rect: Rect) {
        let size = Point::new(rect.width().max(self.least_size.x), rect.height().max(self.least_size.y));
        self.rect = Rect::at(rect.min, size);
        let Rect { min, max } = self.rect;
        self.header = Rect::new(min.x, min.y, max.x, min.y + if self.is_note { 0.0 } else { HEADER_HEIGHT });
        let bottom = max.y - (self.footer.height() + 3.0).max(5.0);
        self.body = Rect::new(min.x + self.margins[0], self.header.max.y + 5.0, max.x - self.margins[1], bottom);
        for socket in &mut self.sockets {
            let x = if socket.side.is_source() { max.x } else { min.x };
            socket.center = Point::new(x, min.y + FIRST_SOCKET + SOCKET_PITCH * socket.row as f32);
        }
    }

    /// `None` if that socket is not shown.
    pub fn socket(&self, side: Side, port: usize) -> Option<&SocketView> {
        let found =
            self.sockets.binary_search_by_key(&(side as usize, port), |socket| (socket.side as usize, socket.port));
        found.ok().map(|index| &self.sockets[index])
    }

    /// Where a link meets the block.
    pub(crate) fn anchor(&self, side: Side, port: usize) -> Point {
        self.socket(side, port).map_or_else(|| self.edge(side), |socket| socket.center)
    }

    /// Where links meet it that have no socket on it.
    pub(crate) fn edge(&self, side: Side) -> Point {
        let row = if side.carries_entities() { 0.0 } else { SOCKET_PITCH };
        Point::new(
            if side.is_source() { self.rect.max.x } else { self.rect.min.x },
            self.rect.min.y + FIRST_SOCKET + row,
        )
    }

    /// Notes and frames lie behind links and other blocks.
    pub fn is_backdrop(&self) -> bool {
        self.is_note || self.is_frame
    }

    /// With the sockets and the shadow.
    pub(crate) fn bounds(&self) -> Rect {
        self.sockets.iter().filter_map(SocketView::tag_rect).fold(self.rect.expand(SOCKET_RADIUS + 1.0), Rect::union)
    }
}

impl SocketView {
    pub(crate) fn tag_rect(&self) -> Option<Rect> {
        let outwards = if self.side.is_source() { 1.0 } else { -1.0 };
        let (near, width) = (SOCKET_RADIUS + 7.0, text::width(self.tag.as_ref()?, Font::Bold, LABEL_SIZE) + 12.0);
        Some(Rect::between(
            self.center + Point::new(outwards * near, -8.0),
            self.center + Point::new(outwards * (near + width), 8.0),
        ))
    }
}

fn sockets(block: &Block, is_expanded: bool) -> Vec<SocketView> {
    let mut sockets = Vec::new();
    let mut rows = [0, 0];
    for side in Side::ALL {
        let row = &mut rows[usize::from(side.is_source())];
        for (index, port) in block.ports(side).iter().enumerate() {
            if is_expanded || block.shows(port) {
                let branch = port.index.filter(|_| side == Side::Outlet).and_then(|it| wording::branch(block, it));
                let branch = branch.map(|branch| text::elide(&branch, Font::Regular, LABEL_SIZE, WIDEST_BRANCH));
                sockets.push(SocketView {
                    side,
                    port: index,
                    center: Point::default(),
                    label: branch
                        .unwrap_or_else(|| text::elide(&port.label(), Font::Regular, LABEL_SIZE, WIDEST_BRANCH)),
                    tag: port.exposed_as.as_ref().map(|port| text::elide(port, Font::Bold, LABEL_SIZE, WIDEST_BRANCH)),
                    row: *row,
                });
                *row += 1;
            }
        }
    }
    sockets
}

/// The position that the text gives. With only one of `x` and `y`, the other is 0.
pub(crate) fn written_position(block: &Block) -> Option<Point> {
    let written = |name| block.setting(name).map(|setting| (setting.value.number() as f32).clamp(-FARTHEST, FARTHEST));
    let (x, y) = (written("x"), written("y"));
    x.or(y).map(|_| Point::new(x.unwrap_or(0.0), y.unwrap_or(0.0)))
}

/// A colour that the text sets.
pub(crate) fn written_color(item: &impl Attributes, name: &str) -> Option<Color> {
    Color::parse(&item.setting(name)?.value.to_string())
}
