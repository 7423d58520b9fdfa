//! Transcribes a display list straight to pixels. It is quicker than going through SVG.

use crate::display::Graphic;
use crate::text::Fonts;
use crate::theme::Paint;
use cutaway_paint::{DisplayItem, Path, Segment};
use glam::{DAffine2, DVec2};
use std::sync::Arc;
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, PathBuilder, Pixmap, Stroke, Transform};

/// A path, and what takes it to pixels.
pub(crate) type PlacedPath = (Arc<Path>, DAffine2);

/// One fill or stroke of a display list. Text is outlines by now, so it needs no fonts, and any thread can draw it.
pub(crate) struct Mark {
    pub path: PlacedPath,
    pub paint: Paint,
    pub clips: Vec<PlacedPath>,
    /// The deviation of a fill's blur, in pixels. Only a stencil has it.
    pub blur: f64,
}

/// Draws at `zoom` pixels to each of the list's. `theme` is 0 for the light one and 1 for the dark.
pub fn draw(graphics: Vec<Graphic>, fonts: &Fonts, theme: usize, zoom: f64, pixmap: &mut Pixmap) {
    for mark in marks(graphics, fonts, zoom) {
        mark.draw(mark.color(theme), DVec2::ZERO, pixmap);
    }
}

pub(crate) fn marks(graphics: Vec<Graphic>, fonts: &Fonts, zoom: f64) -> Vec<Mark> {
    let mut marks = Vec::new();
    add_marks(graphics, fonts, DAffine2::from_scale(DVec2::splat(zoom)), &[], &mut marks);
    marks
}

fn add_marks(graphics: Vec<Graphic>, fonts: &Fonts, outer: DAffine2, clips: &[PlacedPath], marks: &mut Vec<Mark>) {
    for graphic in graphics {
        let mut blur = 0.0;
        let (path, paint) = match graphic {
            DisplayItem::Path { path, paint } => ((path, outer), paint),
            DisplayItem::Blurred { path, paint, deviation } => {
                blur = deviation * outer.matrix2.x_axis.length();
                ((path.into(), outer), paint)
            }
            DisplayItem::Text { text, place, paint } => {
                let fills = text.fills(fonts, paint, |_| true).into_iter();
                let fills = fills.map(|(path, paint)| Graphic::path(path, paint)).collect();
                add_marks(fills, fonts, outer * place, clips, marks);
                continue;
            }
            DisplayItem::Group(group) => {
                let place = outer * group.place;
                let clips = Vec::from_iter(clips.iter().cloned().chain(group.clip.map(|clip| (clip.into(), place))));
                add_marks(group.items, fonts, place, &clips, marks);
                continue;
            }
        };
        marks.push(Mark { path, paint, clips: clips.to_vec(), blur });
    }
}

impl Mark {
    /// Red, green, blue and opacity.
    pub fn color(&self, theme: usize) -> [u8; 4] {
        let [_, red, green, blue] = self.paint.colors[theme].to_be_bytes();
        [red, green, blue, (self.paint.opacity[theme] * 255.0).round() as u8]
    }

    /// Draws it on a `pixmap` whose top left is at `corner`. Gives `None` if there is nothing to draw.
    pub fn draw(&self, [red, green, blue, opacity]: [u8; 4], corner: DVec2, pixmap: &mut Pixmap) -> Option<()> {
        let size = [pixmap.width(), pixmap.height()];
        let mask = if self.clips.is_empty() { None } else { Some(overlap(&self.clips, corner, size)?) };
        let (path, place) = (outline(&self.path.0)?, transform(&self.path.1, corner));
        let mut color = tiny_skia::Paint::default();
        color.set_color_rgba8(red, green, blue, opacity);
        match self.paint.width {
            None => pixmap.fill_path(&path, &color, FillRule::Winding, place, mask.as_ref()),
            Some(width) => {
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
                pixmap.stroke_path(&path, &color, &stroke, place, mask.as_ref());
            }
        }
        Some(())
    }
}

fn transform(place: &DAffine2, corner: DVec2) -> Transform {
    let [a, b, c, d, e, f] = (DAffine2::from_translation(-corner) * *place).to_cols_array().map(|entry| entry as f32);
    Transform::from_row(a, b, c, d, e, f)
}

/// What all of `paths` cover of an image whose top left is at `corner`. `None` if there are none, or one is empty.
pub(crate) fn overlap(paths: &[PlacedPath], corner: DVec2, [width, height]: [u32; 2]) -> Option<Mask> {
    let (((first, place), others), mut mask) = (paths.split_first()?, Mask::new(width, height)?);
    mask.fill_path(&outline(first)?, FillRule::Winding, true, transform(place, corner));
    for (path, place) in others {
        mask.intersect_path(&outline(path)?, FillRule::Winding, true, transform(place, corner));
    }
    Some(mask)
}

/// The same for one path, in whole pixels, which is quicker and does for what is then blurred.
pub(crate) fn rough_cover((path, place): &PlacedPath, corner: DVec2, [width, height]: [u32; 2]) -> Option<Mask> {
    let mut mask = Mask::new(width, height)?;
    mask.fill_path(&outline(path)?, FillRule::Winding, false, transform(place, corner));
    Some(mask)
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
