//! The context menus of the scene and its tiles.

use egui::{Button, Response, Ui};
use quisim_core::blocks::types;
use quisim_core::declaration::Figure;
use quisim_core::declaration::{Kind, Role};
use quisim_core::graph::Attributes;
use quisim_core::results::overview::Settings;
use quisim_picture::Point;
use quisim_picture::slide::Tile;

use super::SceneView;
use crate::document::edit::scenery::{self, Subject};
use crate::document::session::Session;
use crate::widgets::tick;

fn entry(ui: &mut Ui, label: &str) -> bool {
    ui.add(Button::new((tick(false), label))).accessible_name(label).clicked()
}

/// The tiles that a model gets by itself stay beside the first that is pinned.
fn pin(session: &mut Session, block: Option<usize>, figure: Option<Figure>) {
    let automatic = Tile::all(&session.document.draft().diagram).into_iter().filter(|tile| tile.item.is_none());
    let others = automatic.map(|tile| (tile.block, tile.figure)).filter(|other| *other != (block, figure));
    scenery::pin(&mut session.document, &Vec::from_iter([(block, figure)].into_iter().chain(others)));
}

/// For the selected block. Tells whether something was pinned.
pub(crate) fn pin_menu(ui: &mut Ui, session: &mut Session) -> bool {
    let (diagram, Some(index)) = (session.document.draft().diagram.clone(), session.sole_in_whole()) else {
        return false;
    };
    let block = &diagram.blocks[index];
    let can_be_shown = types::SCENE_TILE
        .attribute("of")
        .is_some_and(|of| matches!(of.kind, Kind::Block(roles, _) if roles.contains(&block.role())));
    let mut chosen = None;
    match block.declaration.figures {
        _ if !can_be_shown || block.is(types::REPORT) => {}
        figures if figures.is_empty() || block.role() == Role::Observer => {
            chosen = entry(ui, "Pin as a tile").then_some(None)
        }
        figures => {
            let menu = ui.menu_button((tick(false), "Pin as a tile"), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                chosen = ui.button("how many right now").clicked().then_some(None);
                for &figure in figures {
                    chosen =
                        chosen.or(ui.button(figure.label(&Settings::of(&diagram))).clicked().then_some(Some(figure)));
                }
            });
            menu.response.accessible_name("Pin as a tile");
        }
    }
    chosen.map(|figure| pin(session, Some(index), figure)).is_some()
}

/// A click selects it. Removing one of those that a model gets by itself pins the others.
pub(super) fn tile(response: &Response, tile: &Tile, all: &[Tile], session: &mut Session) {
    tile.item.or(tile.block).filter(|_| response.clicked()).into_iter().for_each(|block| session.go_to_whole(block));
    response.context_menu(|ui| match (entry(ui, "Remove the tile"), tile.item) {
        (false, _) => {}
        _ if all.len() == 1 => {
            tile.item.into_iter().for_each(|item| scenery::undress(&mut session.document, Subject::Item(item), &[]));
            // Without any, the automatic ones would come back.
            scenery::add(&mut session.document, types::SCENE_TILE, &vec![("visible", "false".to_owned())]);
        }
        (true, Some(item)) => scenery::undress(&mut session.document, Subject::Item(item), &[]),
        (true, None) => {
            let others = all.iter().filter(|other| *other != tile).map(|other| (other.block, other.figure));
            scenery::pin(&mut session.document, &Vec::from_iter(others));
        }
    });
}

impl SceneView {
    pub(super) fn context_menu(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.set_min_width(210.0);
        let Some((target, point)) = self.aim else { return ui.close() };
        match target.subject() {
            Some(Subject::Place(block)) => self.place_menu(ui, session, block),
            Some(walkway @ Subject::Walkway(_)) => {
                if entry(ui, "Take the automatic way") {
                    scenery::undress(&mut session.document, walkway, &["via"]);
                }
                if entry(ui, "Hide the walkway") {
                    scenery::dress(&mut session.document, &[(walkway, vec![("visible", "false".to_owned())])]);
                }
            }
            Some(item) if entry(ui, "Remove") => scenery::undress(&mut session.document, item, &[]),
            Some(Subject::Item(_)) => {}
            None => self.floor_menu(ui, session, point),
        }
    }

    fn place_menu(&mut self, ui: &mut Ui, session: &mut Session, block: usize) {
        let (diagram, subject, Some(place)) = (&self.source.0.diagram, Subject::Place(block), self.scene.place(block))
        else {
            return;
        };
        pin_menu(ui, session);
        let document = &mut session.document;
        let is_belt = diagram.blocks[block].is(types::CONVEYOR);
        if place.is_open_track(diagram) {
            if entry(ui, "Show as a place") {
                scenery::undress(document, subject, &["path"]);
            }
        } else if (is_belt || diagram.blocks[block].role() == Role::Server)
            && entry(ui, if is_belt { "Lay it along a path" } else { "Show as a journey" })
        {
            scenery::dress(document, &[(subject, vec![("path", scenery::points(&place.passage()))])]);
            self.viewport.is_fitted = true;
        }
        if place.item.is_some() && entry(ui, "Put it back") {
            scenery::undress(document, subject, &["x", "y", "width", "height", "path"]);
        }
        if entry(ui, "Leave it out of the scene") {
            scenery::dress(document, &[(subject, vec![("visible", "false".to_owned())])]);
        }
        if entry(ui, "Size of figures, label and colours…") {
            let size = place.item.map_or_else(
                || place.figure_size.to_string(),
                |item| diagram.blocks[item].constant("figureSize").to_string(),
            );
            scenery::dress(document, &[(subject, vec![("figureSize", size)])]);
            session.go_to_whole(place.item.unwrap_or(diagram.blocks.len()));
        }
    }

    fn floor_menu(&mut self, ui: &mut Ui, session: &mut Session, point: Point) {
        for (declaration, label) in [(types::SCENE_ROOM, "Add a room"), (types::SCENE_CAPTION, "Add a caption")] {
            if entry(ui, label) {
                super::palette::add(session, declaration, point);
            }
        }
        if entry(ui, "Pin the number of entities as a tile") {
            pin(session, None, None);
        }
        let diagram = self.source.0.diagram.clone();
        let is_hidden =
            |item: &usize| diagram.blocks[*item].role() == Role::Scenery && !diagram.blocks[*item].flag("visible");
        let hidden: Vec<Subject> = (0..diagram.blocks.len()).filter(is_hidden).map(Subject::Item).collect();
        if !hidden.is_empty() && entry(ui, "Show all that is hidden") {
            scenery::undress_all(&mut session.document, &hidden, &["visible"]);
        }
    }
}
