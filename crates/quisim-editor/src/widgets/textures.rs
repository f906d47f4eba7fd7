//! The textures behind the built-in pictures and the floor plans. egui keeps them between frames.

use std::sync::{Arc, Weak};

use egui::{Color32, ColorImage, Context, Id, Mesh, Rect, TextureFilter, TextureHandle, TextureOptions, pos2, vec2};
use quisim_picture::{Image, Pose, Symbol};

/// The side of each picture in the atlas, in pixels.
const CELL: usize = 160;
const COLUMNS: usize = 12;
const SMOOTH: TextureOptions = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));

/// All pictures in white, those of people in both poses.
#[derive(Clone)]
pub(super) struct Atlas {
    texture: TextureHandle,
    /// For each picture, its cells when standing and when striding.
    cells: Arc<[[usize; 2]]>,
}

impl Atlas {
    pub fn of(ctx: &Context) -> Self {
        let id = Id::unique("atlas");
        ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
            let atlas = Self::new(ctx);
            ctx.data_mut(|data| data.insert_temp(id, atlas.clone()));
            atlas
        })
    }

    fn new(ctx: &Context) -> Self {
        let mut masks = Vec::new();
        let mut add = |symbol: &Symbol, is_striding| {
            masks.push(symbol.coverage(CELL as u32, is_striding).unwrap_or_default());
            masks.len() - 1
        };
        let cells = Symbol::all()
            .iter()
            .map(|it| if it.can_stride() { [add(it, false), add(it, true)] } else { [add(it, false); 2] })
            .collect();
        let mut image =
            ColorImage::filled([COLUMNS * CELL, masks.len().div_ceil(COLUMNS) * CELL], Color32::TRANSPARENT);
        for (cell, mask) in masks.iter().enumerate() {
            for (at, &cover) in mask.iter().enumerate().filter(|(_, cover)| **cover > 0) {
                image[(cell % COLUMNS * CELL + at % CELL, cell / COLUMNS * CELL + at / CELL)] =
                    Color32::from_white_alpha(cover);
            }
        }
        Self { texture: ctx.load_texture("pictures", image, SMOOTH), cells }
    }

    pub fn mesh(&self, symbol: &Symbol, pose: Pose, rect: Rect, color: Color32) -> Mesh {
        let (cell, size) = (
            self.cells[symbol.number][usize::from(pose.is_striding)],
            vec2(CELL as f32, CELL as f32) / self.texture.resolution_vec2(),
        );
        let mut part =
            Rect::from_min_size(pos2((cell % COLUMNS) as f32 * size.x, (cell / COLUMNS) as f32 * size.y), size);
        if pose.is_mirrored {
            std::mem::swap(&mut part.min.x, &mut part.max.x);
        }
        let mut mesh = Mesh::with_texture(self.texture.id());
        mesh.add_rect_with_uv(rect, part, color);
        mesh
    }
}

/// Its texture goes some time after the image has.
pub(super) fn image(ctx: &Context, image: &Arc<Image>, rect: Rect) -> egui::Shape {
    let id = Id::unique("images");
    let mut loaded: Vec<(Weak<Image>, TextureHandle)> = ctx.data(|data| data.get_temp(id)).unwrap_or_default();
    loaded.retain(|(image, _)| image.strong_count() > 0);
    let known = loaded.iter().find(|(known, _)| known.as_ptr() == Arc::as_ptr(image)).map(|(_, texture)| texture.id());
    let texture = known.unwrap_or_else(|| {
        let texture =
            ctx.load_texture("floor plan", ColorImage::from_rgba_premultiplied(image.size(), image.bytes()), SMOOTH);
        loaded.push((Arc::downgrade(image), texture.clone()));
        texture.id()
    });
    ctx.data_mut(|data| data.insert_temp(id, loaded));
    egui::Shape::image(texture, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE)
}
