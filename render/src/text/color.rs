//! Glyphs with colours of their own, such as emoji, as flat fills: every output can draw those.

use super::bitmap;
use super::face::{Face, mapped};
use crate::theme::Paint;
use cutaway_paint::Path;
use glam::{DAffine2, DVec2, DVec4};
use skrifa::color::{Brush, ColorPainter, CompositeMode, Transform};
use skrifa::raw::types::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};

/// Stands for the text's own colour, and shows in both themes.
const GREY: DVec4 = DVec4::new(128.0, 128.0, 128.0, 255.0);
/// A damaged font could ask for any number.
const MOST_LAYERS: usize = 1024;

#[derive(Clone, Debug)]
pub struct ColorLayer {
    pub path: Path,
    /// Red, green, blue and opacity.
    pub color: [u8; 4],
}

impl ColorLayer {
    pub fn paint(&self) -> Paint {
        let [red, green, blue, opacity] = self.color;
        let fill = Paint::fill("glyph", [u32::from_be_bytes([0, red, green, blue]); 2]);
        Paint { opacity: [f64::from(opacity) / 255.0; 2], ..fill }
    }

    pub(crate) fn mapped(&self, map: impl Fn(DVec2) -> DVec2) -> Self {
        Self { path: mapped(&self.path, map), color: self.color }
    }
}

/// From the back, in the font's units with y down.
pub(super) fn layers(face: &Face, id: u32) -> Vec<ColorLayer> {
    let Some(font) = face.font() else { return Vec::new() };
    let Some(glyph) = font.color_glyphs().get(id.into()) else { return bitmap::layers(face, id).unwrap_or_default() };
    let palettes = font.color_palettes();
    let palette = palettes.get(0);
    let colors = palette.iter().flat_map(|palette| palette.colors());
    let palette = colors.map(|color| [color.red, color.green, color.blue, color.alpha].map(f64::from).into()).collect();
    let mut flattener =
        Flattener { face, palette, places: Vec::new(), clips: Vec::new(), modes: Vec::new(), layers: Vec::new() };
    // A glyph that cannot be painted to its end keeps the layers that it has.
    let _ = glyph.paint(face.location(), &mut flattener);
    flattener.layers
}

/// Fills each shape with its gradient's mean colour, and leaves out the shading that is blended over others.
struct Flattener<'a> {
    face: &'a Face,
    palette: Vec<DVec4>,
    places: Vec<DAffine2>,
    /// `None` for a box, which only bounds the glyph.
    clips: Vec<Option<Path>>,
    modes: Vec<CompositeMode>,
    layers: Vec<ColorLayer>,
}

impl Flattener<'_> {
    fn place(&self) -> DAffine2 {
        self.places.last().copied().unwrap_or_default()
    }

    fn color(&self, index: u16, opacity: f32) -> DVec4 {
        self.palette.get(usize::from(index)).unwrap_or(&GREY) * DVec4::ONE.with_w(opacity.into())
    }
}

impl ColorPainter for Flattener<'_> {
    fn push_transform(&mut self, Transform { xx, yx, xy, yy, dx, dy }: Transform) {
        // The font's y runs up.
        self.places.push(self.place() * DAffine2::from_cols_array(&[xx, -yx, -xy, yy, dx, -dy].map(f64::from)));
    }

    fn pop_transform(&mut self) {
        self.places.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        let place = self.place();
        self.clips.push(Some(mapped(&self.face.outline(id.to_u32()), |point| place.transform_point2(point))));
    }

    fn push_clip_box(&mut self, _: BoundingBox<f32>) {
        self.clips.push(None);
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let color = match brush {
            Brush::Solid { palette_index, alpha } => self.color(palette_index, alpha),
            Brush::LinearGradient { color_stops: stops, .. }
            | Brush::RadialGradient { color_stops: stops, .. }
            | Brush::SweepGradient { color_stops: stops, .. } => {
                stops.iter().map(|stop| self.color(stop.palette_index, stop.alpha)).sum::<DVec4>() / stops.len() as f64
            }
        };
        let is_kept = self.layers.len() < MOST_LAYERS && self.modes.iter().all(|mode| *mode == CompositeMode::SrcOver);
        let shape = self.clips.iter().flatten().last().filter(|_| is_kept);
        let color = color.round().to_array().map(|channel| channel as u8);
        self.layers.extend(shape.map(|path| ColorLayer { path: path.clone(), color }));
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        self.modes.push(mode);
    }

    fn pop_layer(&mut self) {
        self.modes.pop();
    }
}
