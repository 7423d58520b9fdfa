//! Transcribes a page's display list as PDF operations, in the light theme.

use super::font::{EmbeddedFont, UNITS_PER_EM};
use crate::page::SheetPage;
use cutaway_paint::{ItemGroup, Path, Segment};
use cutaway_render::display::{Graphic, Lettering};
use cutaway_render::text::{Cluster, Fonts, Glyph};
use cutaway_render::theme::Paint;
use glam::{DAffine2, DVec2};
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name, Str, TextStr};
use std::collections::{BTreeMap, BTreeSet};

/// Coordinates are written as whole numbers of this many to a point, which keeps the file small.
const GRAIN: f64 = 50.0;
const THINNEST_LINE: f64 = 0.25;

pub fn opacity_name(percent: u8) -> String {
    format!("O{percent}")
}

/// What has been set last, and need not be set again.
#[derive(Clone, Copy, Default)]
struct PenState {
    fill: Option<u32>,
    stroke: Option<u32>,
    width: Option<f32>,
    opacity: Option<u8>,
}

/// Each `place` takes what is drawn to the file's grains, with y up.
pub struct ContentWriter<'a> {
    fonts: &'a Fonts,
    embedded: &'a BTreeMap<usize, EmbeddedFont>,
    opacities: &'a mut BTreeSet<u8>,
    content: Content,
    pen: PenState,
}

impl<'a> ContentWriter<'a> {
    /// The page's operations. The opacities that they use, in percent, are added to `opacities`.
    pub fn transcribe(
        page: &'a SheetPage,
        embedded: &'a BTreeMap<usize, EmbeddedFont>,
        opacities: &'a mut BTreeSet<u8>,
    ) -> Vec<u8> {
        let mut content = Content::new();
        let grain = 1.0 / GRAIN as f32;
        content.transform([grain, 0.0, 0.0, grain, 0.0, 0.0]);
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);

        let from_foot = DAffine2::from_translation(DVec2::NEG_Y * page.size.y);
        let mut writer = Self { fonts: page.fonts, embedded, opacities, content, pen: PenState::default() };
        writer.graphics(&page.graphics, DAffine2::from_scale(DVec2::new(GRAIN, -GRAIN)) * from_foot);
        writer.content.finish().into_vec()
    }

    fn graphics(&mut self, graphics: &[Graphic], outer: DAffine2) {
        for graphic in graphics {
            match graphic {
                Graphic::Path { path, paint } => self.path(path, paint, outer),
                Graphic::Blurred { path, paint, .. } => self.path(path, paint, outer),
                // Print is part of the object, and too small and askew to be read as text.
                Graphic::Text { text, place, paint } if text.is_print => {
                    for (path, paint) in text.fills(self.fonts, *paint, |_| true) {
                        self.path(&path, &paint, outer * *place);
                    }
                }
                Graphic::Text { text, place, paint } => self.text(text, paint, outer * *place),
                Graphic::Group(group) => self.group(group, outer * group.place),
            }
        }
    }

    fn group(&mut self, group: &ItemGroup<Lettering>, place: DAffine2) {
        let Some(clip) = &group.clip else { return self.graphics(&group.items, place) };
        if clip.0.is_empty() {
            return;
        }
        let before = self.pen;
        self.content.save_state();
        self.trace(clip, place);
        self.content.clip_nonzero().end_path();
        self.graphics(&group.items, place);
        self.content.restore_state();
        self.pen = before;
    }

    fn path(&mut self, path: &Path, paint: &Paint, place: DAffine2) {
        if path.0.is_empty() {
            return;
        }
        self.take_up(paint, place);
        self.trace(path, place);
        match paint.width {
            Some(_) => self.content.stroke(),
            None => self.content.fill_nonzero(),
        };
    }

    fn take_up(&mut self, paint: &Paint, place: DAffine2) {
        let opacity = (paint.opacity[0] * 100.0).round() as u8;
        if self.pen.opacity.replace(opacity) != Some(opacity) {
            self.opacities.insert(opacity);
            self.content.set_parameters(Name(opacity_name(opacity).as_bytes()));
        }
        let color = paint.colors[0];
        let [_, red, green, blue] = color.to_be_bytes().map(|channel| (f32::from(channel) / 0.255).round() / 1000.0);
        let Some(width) = paint.width else {
            if self.pen.fill.replace(color) != Some(color) {
                self.content.set_fill_rgb(red, green, blue);
            }
            return;
        };
        if self.pen.stroke.replace(color) != Some(color) {
            self.content.set_stroke_rgb(red, green, blue);
        }
        let width = (width * place.matrix2.x_axis.length()).max(THINNEST_LINE * GRAIN).ceil() as f32;
        if self.pen.width.replace(width) != Some(width) {
            self.content.set_line_width(width);
        }
    }

    fn trace(&mut self, path: &Path, place: DAffine2) {
        let grains = |point: DVec2| place.transform_point2(point).round().to_array().map(|value| value as f32);
        let mut pen = DVec2::ZERO;
        for segment in &path.0 {
            let (operator, points) = match *segment {
                Segment::Move(to) => ("m", &[to][..]),
                Segment::Line(to) => ("l", &[to][..]),
                // A PDF has only cubics.
                Segment::Quadratic([handle, to]) => {
                    ("c", &[pen.lerp(handle, 2.0 / 3.0), to.lerp(handle, 2.0 / 3.0), to][..])
                }
                Segment::Curve(ref points) => ("c", &points[..]),
                Segment::Close => ("h", &[][..]),
            };
            self.content.op(operator).operands(points.iter().copied().flat_map(grains));
            pen = points.last().copied().unwrap_or(pen);
        }
    }

    fn text(&mut self, lettering: &Lettering, paint: &Paint, place: DAffine2) {
        let fonts = self.fonts;
        let is_left_empty = |glyph: &Glyph| {
            !fonts.is_embeddable(glyph.face) || !fonts.color_layers(glyph.face, glyph.id, 1.0).is_empty()
        };
        for (path, paint) in lettering.fills(fonts, *paint, is_left_empty) {
            self.path(&path, &paint, place);
        }
        self.take_up(paint, place);
        let place = place * DAffine2::from_translation(lettering.start);
        for run in lettering.shaped.clusters().chunk_by(|a, b| a.1.face == b.1.face) {
            self.run(run, place);
        }
    }

    /// Clusters of one face, each with its start. It goes where the shaper put it, so kerning and joins are kept.
    fn run(&mut self, run: &[(f64, Cluster)], place: DAffine2) {
        let font = &self.embedded[&run[0].1.face];
        let points = place.matrix2.x_axis.length() / GRAIN;
        // The font's y runs up, and its size is given apart from the matrix.
        let [right, up] = [place.matrix2.x_axis, -place.matrix2.y_axis].map(|axis| axis / points);
        let start = place.transform_point2(DVec2::X * run[0].0).round();
        self.content.begin_text().set_font(Name(font.name().as_bytes()), (points * 100.0 - 1e-6).ceil() as f32 / 100.0);
        self.content.set_text_matrix([right.x, right.y, up.x, up.y, start.x, start.y].map(|entry| entry as f32));

        let mut starts = run.iter().skip(1).map(|(start, _)| start);
        for piece in run.chunk_by(|a, b| a.1.is_one_glyph() && b.1.is_one_glyph()) {
            // Such a cluster's characters are not where a reader that shares out its width would put them.
            let whole = Some(&piece[0].1).filter(|cluster| !cluster.is_one_glyph());
            if let Some(cluster) = whole {
                let mut span = self.content.begin_marked_content_with_properties(Name(b"Span"));
                span.properties().actual_text(TextStr(&cluster.text));
            }
            let mut shown = self.content.show_positioned();
            let mut items = shown.items();
            for (start, cluster) in piece {
                let embedded = font.glyph(cluster);
                items.show(Str(&embedded.code.to_be_bytes()));
                let stride = starts.next().map(|next| ((next - start) as f32 * UNITS_PER_EM).round());
                if let Some(stride) = stride.filter(|stride| *stride != embedded.advance) {
                    items.adjust(embedded.advance - stride);
                }
            }
            drop(items);
            drop(shown);
            if whole.is_some() {
                self.content.end_marked_content();
            }
        }
        self.content.end_text();
    }
}
