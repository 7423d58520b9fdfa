//! One moment, or the tour's stops, as SVG or PNG.

use crate::error::Error;
use crate::moment::{Audited, Moment, Relaid};
use crate::options::ExportOptions;
use cutaway_audit::{Check, Finding};
use cutaway_print::Sheet;
use cutaway_render::card::{Card, Rect, Still, Storyboard, WIDTH};
use cutaway_render::text::TextStyle;
use cutaway_render::{Adapter, Raster, SvgOptions};
use cutaway_scenes::Scene;

const STOP_LIMIT: usize = 60;
/// In pixels.
const SMALLEST_LEGIBLE: f64 = 11.0;

/// What an image shows.
#[derive(Default)]
pub enum ImageSubject<'a> {
    /// The card that has been audited.
    #[default]
    Standard,
    Relaid(Box<Relaid<'a>>),
    Storyboard(Box<Storyboard>),
}

impl<'a> ImageSubject<'a> {
    pub fn lay_out(moment: &Moment<'a>, scene: &Scene, options: &ExportOptions) -> Result<Self, Error> {
        let framing = options.moment.card.framing(options.look.width.map_or(WIDTH, f64::from));
        if options.sheet != Sheet::Storyboard {
            let relaid = moment.laid_out_anew(framing, &moment.view)?;
            return Ok(relaid.map_or(Self::Standard, |relaid| Self::Relaid(Box::new(relaid))));
        }
        if scene.figure.program.tour.len() > STOP_LIMIT {
            return Err(Error::wrong_call("the tour passes the limit of 60 steps for a storyboard", "shorten it"));
        }
        Ok(Self::Storyboard(Box::new(moment.storyboard(framing.and_then(|framing| framing.shape))?)))
    }

    /// What the audit of the standard card could not see.
    pub fn findings(&self, scene: &Scene, options: &ExportOptions) -> Vec<Finding> {
        let (mut findings, width) = match self {
            Self::Standard => return Vec::new(),
            Self::Relaid(relaid) => (Vec::from_iter(relaid.findings()), relaid.card.size.x),
            Self::Storyboard(storyboard) => (Vec::new(), storyboard.size.x),
        };
        let pixels = options.moment.card.aspect.map(|_| options.look.width.map_or(WIDTH, f64::from));
        findings.extend(pixels.and_then(|pixels| small_text(scene, pixels / width)));
        findings
    }

    fn shown<'b>(&'b self, audited: &'b Audited<'a>) -> (&'b Card<'a>, &'b Still) {
        match self {
            Self::Relaid(relaid) => (&relaid.card, &relaid.still),
            _ => (&audited.card, &audited.still),
        }
    }

    pub fn svg(&self, audited: &Audited<'a>, options: &SvgOptions) -> String {
        let (card, still) = self.shown(audited);
        match self {
            Self::Storyboard(storyboard) => cutaway_render::storyboard_svg(card, storyboard, options),
            _ => cutaway_render::svg(card, still, options),
        }
    }

    pub fn png(
        &self,
        audited: &Audited<'a>,
        options: &SvgOptions,
        adapter: Option<&Adapter>,
    ) -> Result<Vec<u8>, Error> {
        let too_large = |reason: String| Error::wrong_call(reason, "use a smaller --width");
        let (card, still) = self.shown(audited);
        let (raster, size) = match self {
            Self::Storyboard(storyboard) => {
                let svg = self.svg(audited, &SvgOptions { for_raster: true, width: None, ..options.clone() });
                (Raster::of_svg(&svg), storyboard.size)
            }
            _ => (Raster::new(card, still, options, adapter), card.size),
        };
        let zoom = options.width.map_or(WIDTH, f64::from) / size.x;
        let pixmap = raster.and_then(|raster| raster.draw(Some(Rect::new(0.0, 0.0, size.x, size.y)), zoom));
        pixmap.map_err(too_large)?.encode_png().map_err(|error| too_large(error.to_string()))
    }
}

/// Warns of a card whose text had to shrink to fit its shape, when it is shown at `zoom`.
pub fn small_text(scene: &Scene, zoom: f64) -> Option<Finding> {
    let smallest = TextStyle::CAPTION.size * zoom;
    let message = format!("in this shape the card's smallest text is {smallest:.1} px");
    let hint = "give a larger --width or a taller --aspect, or leave text out with --no-controls or --bare";
    (smallest < SMALLEST_LEGIBLE).then(|| Finding::warning(Check::Label, scene.at, message, hint))
}
