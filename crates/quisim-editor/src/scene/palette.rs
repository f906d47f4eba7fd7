//! What the left panel offers while the scene is shown: rooms, captions, floor plans and pictures.

use quisim_core::declaration::Role;
use quisim_core::graph::{Attributes, Block};
use quisim_core::io::parcel::PICTURE_EXTENSIONS;
use std::path::{Path, PathBuf};

use egui::{Response, ScrollArea, Ui};
use quisim_core::blocks::types;
use quisim_core::declaration::Declaration;
use quisim_picture::{Point, Pose, Rect, Symbol, default_size};

use super::SceneView;
use crate::document::edit::{self, scenery};
use crate::document::session::Session;
use crate::panels::palette::{NewBlock, entry};
use crate::widgets::file_chooser::FileChooser;
use crate::widgets::paint::Transform;
use crate::widgets::quick_list::Outcome;
use crate::widgets::{self, style, symbols};

/// Adds and selects a room or a caption.
pub(super) fn add(session: &mut Session, declaration: &Declaration, center: Point) {
    let properties = if declaration == types::SCENE_CAPTION {
        [vec![("text", scenery::text("Caption"))], scenery::position(center.snapped())].concat()
    } else {
        let size = default_size(declaration);
        [vec![("label", scenery::text("Room"))], scenery::area(Rect::at((center - size * 0.5).snapped(), size))]
            .concat()
    };
    scenery::add(&mut session.document, declaration, &properties)
        .into_iter()
        .for_each(|item| session.go_to_whole(item));
}

fn give_picture(session: &mut Session, block: usize, symbol: &Symbol) {
    // That of the place wins over that of its block, but on an entrance the block's is that of the entities.
    let blocks = &session.document.draft().diagram.blocks;
    let dresses =
        |it: &&Block| it.is(types::SCENE_PLACE) && it.named("of").eq([block]) && it.setting("symbol").is_some();
    let item =
        blocks.iter().rfind(dresses).filter(|_| blocks[block].role() != Role::Source).unwrap_or(&blocks[block]).item;
    edit::write(&mut session.document, item, "symbol", Some(&symbol.name.into()));
}

impl SceneView {
    /// `folder` is that of the model's file. Gives the file of a floor plan that has just been added.
    pub fn palette(&mut self, ui: &mut Ui, session: &mut Session, folder: Option<&Path>) -> Option<PathBuf> {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for declaration in [types::SCENE_ROOM, types::SCENE_CAPTION, types::SCENE_PLAN] {
                let response = entry(ui, &declaration.into());
                if declaration == types::SCENE_PLAN && (response.clicked() || response.drag_stopped()) {
                    self.chooser = Some(FileChooser::open_any(folder, PICTURE_EXTENSIONS));
                } else if response.clicked() {
                    add(session, declaration, self.viewport.visible().center());
                }
            }
            ui.add_space(8.0);
            widgets::note(ui, "Drag a picture onto a place. On an entrance it is that of its entities.");
            match (symbols::grid(ui), session.sole_in_whole().filter(|&block| self.scene.place(block).is_some())) {
                (Some(symbol), Some(block)) => give_picture(session, block, symbol),
                (Some(_), None) => {
                    session.notice = Some("Select a place first, or drag the picture onto one.".to_owned())
                }
                (None, _) => {}
            }
        });
        match self.chooser.as_mut().map(|chooser| chooser.show(ui.ctx())) {
            Some(Outcome::Chosen(path)) => {
                let name = folder
                    .and_then(|folder| path.strip_prefix(folder).ok())
                    .unwrap_or(&path)
                    .to_string_lossy()
                    .replace('\\', "/");
                self.add_plan(session, &name);
                self.chooser = None;
                return Some(path);
            }
            Some(Outcome::Dismissed) => self.chooser = None,
            Some(Outcome::Open) | None => {}
        }
        None
    }

    pub fn add_plan(&mut self, session: &mut Session, file: &str) {
        let corner = self.scene.bounds().unwrap_or_default().expand(30.0);
        let properties = [vec![("file", scenery::text(file))], scenery::area(corner)[..3].to_vec()].concat();
        scenery::add(&mut session.document, types::SCENE_PLAN, &properties)
            .into_iter()
            .for_each(|item| session.go_to_whole(item));
        self.viewport.is_fitted = true;
    }

    /// Takes what is dragged here from the palette.
    pub(super) fn take_dropped(&mut self, ui: &Ui, response: &Response, session: &mut Session) -> Option<()> {
        let pointer = ui.ctx().pointer_latest_pos()?;
        let point = self.viewport.transform().to_canvas(pointer);
        if let Some(symbol) = response.dnd_hover_payload::<&Symbol>() {
            let shape = symbol.shape(
                Transform::IDENTITY.to_canvas(pointer),
                36.0,
                style::theme(ui.ctx()).accent,
                Pose::default(),
            );
            Transform::IDENTITY
                .paint(&ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, Self::id())), &[shape]);
            response.dnd_release_payload::<&Symbol>()?;
            give_picture(session, self.scene.place_at(point)?.block, &symbol);
        } else if [types::SCENE_ROOM, types::SCENE_CAPTION]
            .contains(&response.dnd_hover_payload::<NewBlock>()?.declaration)
        {
            add(session, response.dnd_release_payload::<NewBlock>()?.declaration, point);
        }
        Some(())
    }
}
