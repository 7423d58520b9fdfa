//! Pixels from the SVG, which needs no font since its glyphs are outlines.

use crate::card::{Card, Rect, Still};
use crate::effects::Adapter;
use crate::svg::{Pass, SvgOptions, svg_of};
use crate::theme::Theme;
use cutaway_model::Evaluator;
use cutaway_paint::{Path, Segment, Shading};
use glam::DVec2;
use tiny_skia::{PathBuilder, Pixmap, Transform};

/// The widest image, in pixels.
pub const WIDTH_LIMIT: u32 = 8192;
const PIXEL_LIMIT: f64 = 4.0 * WIDTH_LIMIT as f64 * WIDTH_LIMIT as f64;

/// A still, ready to be drawn in part or whole at any size.
pub struct Raster<'a> {
    /// All of it; or what lies under the shaded effects, and what lies over them.
    trees: Vec<usvg::Tree>,
    shaded: Option<(&'a Adapter, Vec<Shading>)>,
    origin: DVec2,
    dark: bool,
}

fn parse(svg: &str) -> Result<usvg::Tree, String> {
    usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default()).map_err(|error| error.to_string())
}

/// What of the card's effects the shader draws in a still.
pub(crate) fn shadings(card: &Card, still: &Still) -> Vec<Shading> {
    let figure = &card.scene.figure;
    // Posing has worked out every level already.
    still.picture.shadings(figure, &still.pose, &mut Evaluator::new(&figure.program, &still.state)).unwrap_or_default()
}

impl<'a> Raster<'a> {
    /// Without an `adapter`, effects take their flat form.
    pub fn new(card: &Card, still: &Still, options: &SvgOptions, adapter: Option<&'a Adapter>) -> Result<Self, String> {
        let shaded =
            adapter.map(|adapter| (adapter, shadings(card, still))).filter(|(_, shadings)| !shadings.is_empty());
        let passes = if shaded.is_some() { &[Pass::UnderEffects, Pass::OverEffects][..] } else { &[Pass::Whole] };
        let options = SvgOptions { for_raster: true, width: None, ..options.clone() };
        let trees = passes.iter().map(|pass| parse(&svg_of(card, still, &options, *pass))).collect::<Result<_, _>>()?;
        Ok(Self { trees, shaded, origin: card.origin, dark: options.theme == Theme::Dark })
    }

    pub fn of_svg(svg: &str) -> Result<Self, String> {
        Ok(Self { trees: vec![parse(svg)?], shaded: None, origin: DVec2::ZERO, dark: false })
    }

    /// The part `view` of it, or all of it, at `zoom` pixels to each of its own.
    pub fn draw(&self, view: Option<Rect>, zoom: f64) -> Result<Pixmap, String> {
        let view = view.unwrap_or(Rect::new(
            0.0,
            0.0,
            self.trees[0].size().width().into(),
            self.trees[0].size().height().into(),
        ));
        let size = (view.size() * zoom).round().max(DVec2::ONE);
        let pixmap =
            (size.element_product() <= PIXEL_LIMIT).then(|| Pixmap::new(size.x as u32, size.y as u32)).flatten();
        let mut pixmap = pixmap.ok_or("the image passes the limit of 268 million pixels")?;
        let transform =
            Transform::from_scale(zoom as f32, zoom as f32).pre_translate(-view.min.x as f32, -view.min.y as f32);
        resvg::render(&self.trees[0], transform, &mut pixmap.as_mut());
        if let Some((adapter, shadings)) = &self.shaded {
            let placed = transform.pre_translate(self.origin.x as f32, self.origin.y as f32);
            shadings
                .iter()
                .try_for_each(|shading| adapter.draw(shading, self.dark, placed, &mut pixmap))
                .ok_or("the graphics adapter cannot draw an effect this large")?;
            resvg::render(&self.trees[1], transform, &mut pixmap.as_mut());
        }
        Ok(pixmap)
    }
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
