//! Pictures for looking a figure over.

use crate::compile::Compiled;
use crate::error::Error;
use crate::export::{effects, live};
use crate::moment::Moment;
use crate::options::{CaptureOptions, EffectsForm, MomentOptions};
use crate::world::World;
use cutaway_audit::{CaptureError, CapturePlan, Check, Report};
use cutaway_render::SvgOptions;
use cutaway_render::theme::Theme;
use cutaway_scenes::Scene;
use serde_json::Value as Json;

pub struct Captured {
    pub report: Report,
    /// What each file shows, tile by tile.
    pub images: Json,
    /// What was done in the browser.
    pub browser: Option<Json>,
    /// How the images have the figure's effects, if it has any.
    pub effects: Option<EffectsForm>,
}

/// Its pictures are for finding faults, so they are drawn whether or not the audit passes. `keep` is given the name
/// and the bytes of each PNG in turn.
pub fn capture(
    world: &dyn World,
    compiled: &Compiled,
    options: &CaptureOptions,
    keep: &dyn Fn(&str, &[u8]),
) -> Result<Captured, Error> {
    let scene = &compiled.scene;
    let moment = Moment::reach(compiled, &MomentOptions::default())?;
    let part = options.part.map(|id| parts_named(scene, id).map(|parts| (id, parts))).transpose()?;
    let adapter = effects::adapter(world, scene, &options.look)?;

    let mut audited = moment.audit(world);
    let svg = audited.svg_options(&options.look);
    // The page is held beside a native picture, so it must not follow the browser's own setting.
    let theme = if svg.theme == Theme::Auto { Theme::Light } else { svg.theme };
    let page = || live::html(&audited, &SvgOptions { theme, ..SvgOptions::default() }, None);
    let plan =
        CapturePlan { svg: &svg, adapter, part, keep, browser: options.browser.map(|browser| (browser, page())) };
    let capture = cutaway_audit::capture(&mut audited.card, &audited.still, &audited.audit, &plan, world.progress())?;

    let (browser, report) = match capture.browser {
        Some((done, findings)) => (Some(done), audited.audit.report.with(Check::Page, findings)),
        None => (None, audited.audit.report),
    };
    Ok(Captured { report, images: capture.images, browser, effects: effects::form(scene, adapter) })
}

pub(crate) fn parts_named(scene: &Scene, id: &str) -> Result<Vec<u32>, Error> {
    let parts = cutaway_audit::parts_named(&scene.figure, id);
    if parts.is_empty() {
        let known = Vec::from_iter(scene.figure.parts.iter().map(|part| part.id.as_str()));
        return Err(Error::wrong_call(format!("there is no part `{id}`"), &cutaway_scenes::did_you_mean(id, &known)));
    }
    Ok(parts)
}

impl From<CaptureError> for Error {
    fn from(error: CaptureError) -> Self {
        match error {
            CaptureError::Drawing(reason) => Self::wrong_call(reason, "choose a part or a pose that shows"),
            CaptureError::Browser(reason) => Self::lacking(
                format!("Chrome failed: {reason}"),
                "check that this Chrome starts by itself, name another with CUTAWAY_CHROME, or leave out --browser",
            ),
        }
    }
}
