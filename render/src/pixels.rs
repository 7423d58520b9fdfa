//! Transcribes a display list straight to pixels. It has no blur, and is quicker than going through SVG.

use crate::display::{Graphic, Lettering};
use crate::text::Fonts;
use crate::theme::Paint;
use cutaway_paint::{DisplayItem, Path, Segment};
use glam::{DAffine2, DVec2};
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, PathBuilder, Pixmap, Stroke, Transform};

/// Its text is outlines, so it needs no fonts, and any thread can draw it.
pub(crate) type OutlinedGraphic = DisplayItem<Path>;

pub(crate) fn outlined(graphics: Vec<Graphic>, fonts: &Fonts) -> Vec<OutlinedGraphic> {
    let outlines = |lettering: Lettering| lettering.outlines(fonts);
    graphics.into_iter().map(|graphic| graphic.map_text(&outlines)).collect()
}

/// Draws at `zoom` pixels to each of the list's. `theme` is 0 for the light one and 1 for the dark.
pub fn draw(graphics: Vec<Graphic>, fonts: &Fonts, theme: usize, zoom: f64, pixmap: &mut Pixmap) {
    draw_outlined(&outlined(graphics, fonts), theme, zoom, pixmap);
}

pub(crate) fn draw_outlined(graphics: &[OutlinedGraphic], theme: usize, zoom: f64, pixmap: &mut Pixmap) {
    PixelWriter { theme, pixmap }.items(graphics, DAffine2::from_scale(DVec2::splat(zoom)), None);
}

struct PixelWriter<'a> {
    theme: usize,
    pixmap: &'a mut Pixmap,
}

impl PixelWriter<'_> {
    fn items(&mut self, items: &[OutlinedGraphic], outer: DAffine2, mask: Option<&Mask>) {
        for item in items {
            match item {
                DisplayItem::Path { path, paint } => self.path(path, paint, outer, mask),
                DisplayItem::Blurred { path, paint, .. } => self.path(path, paint, outer, mask),
                DisplayItem::Text { text, place, paint } => self.path(text, paint, outer * *place, mask),
                DisplayItem::Group(group) => {
                    let place = outer * group.place;
                    match group.clip.as_ref().map(|clip| self.narrowed(mask, clip, place)) {
                        None => self.items(&group.items, place, mask),
                        Some(Some(narrowed)) => self.items(&group.items, place, Some(&narrowed)),
                        Some(None) => {}
                    }
                }
            }
        }
    }

    /// What `clip` leaves of `mask`; `None` if the clip is empty.
    fn narrowed(&self, mask: Option<&Mask>, clip: &Path, place: DAffine2) -> Option<Mask> {
        let clip = outline(clip)?;
        if let Some(mut mask) = mask.cloned() {
            mask.intersect_path(&clip, FillRule::Winding, true, transform(place));
            return Some(mask);
        }
        let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
        mask.fill_path(&clip, FillRule::Winding, true, transform(place));
        Some(mask)
    }

    fn path(&mut self, path: &Path, paint: &Paint, place: DAffine2, mask: Option<&Mask>) {
        let Some(path) = outline(path) else { return };
        let [_, red, green, blue] = paint.colors[self.theme].to_be_bytes();
        let mut color = tiny_skia::Paint::default();
        color.set_color_rgba8(red, green, blue, (paint.opacity[self.theme] * 255.0).round() as u8);
        match paint.width {
            None => self.pixmap.fill_path(&path, &color, FillRule::Winding, transform(place), mask),
            Some(width) => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
                self.pixmap.stroke_path(&path, &color, &stroke, transform(place), mask);
            }
        }
    }
}

fn transform(place: DAffine2) -> Transform {
    let [a, b, c, d, e, f] = place.to_cols_array().map(|entry| entry as f32);
    Transform::from_row(a, b, c, d, e, f)
}

pub fn outline(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for segment in &path.0 {
        match *segment {
            Segment::Move(to) => builder.move_to(to.x as f32, to.y as f32),
            Segment::Line(to) => builder.line_to(to.x as f32, to.y as f32),
            Segment::Quadratic([b, to]) => builder.quad_to(b.x as f32, b.y as f32, to.x as f32, to.y as f32),
            Segment::Curve([b, c, to]) => {
                builder.cubic_to(b.x as f32, b.y as f32, c.x as f32, c.y as f32, to.x as f32, to.y as f32)
            }
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}
