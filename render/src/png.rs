//! Pixels from the SVG, which needs no font since its glyphs are outlines.

use crate::card::{Card, Rect, Still};
use crate::effects::Adapter;
use crate::svg::{SvgOptions, document};
use crate::theme::Theme;
use cutaway_paint::{Manner, Shading};
use glam::DVec2;
use tiny_skia::{Pixmap, Transform};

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

impl<'a> Raster<'a> {
    /// Without an `adapter`, effects take their flat form.
    pub fn new(card: &Card, still: &Still, options: &SvgOptions, adapter: Option<&'a Adapter>) -> Result<Self, String> {
        let shaded =
            adapter.map(|adapter| (adapter, card.shadings(still))).filter(|(_, shadings)| !shadings.is_empty());
        let mut under = card.underlay(still, Manner { shaded_effects: shaded.is_some(), ..Manner::default() });
        let mut over = options.overlay(card, still);
        let passes = if shaded.is_some() {
            vec![under, over]
        } else {
            under.append(&mut over);
            vec![under]
        };
        let options = SvgOptions { for_raster: true, width: None, ..options.clone() };
        let trees =
            passes.iter().map(|pass| parse(&document(card, card.size, pass, &options))).collect::<Result<_, _>>()?;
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
