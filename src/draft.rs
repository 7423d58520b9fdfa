//! The live page of a figure that is being edited: first unaudited, and then with its verdict.

use crate::compile::Compiled;
use crate::error::Error;
use crate::export::live;
use crate::moment::Moment;
use crate::options::{Look, MomentOptions};
use crate::world::World;
use cutaway_audit::Report;

pub struct Drafted {
    pub report: Report,
    /// If the audit fails, the page again with its faults ringed.
    pub marked_page: Option<String>,
}

/// Hands the page to `show_unaudited`, which must say that it is so, and then audits it. The page loads its player
/// from `runtime`, if that is given.
pub fn draft(
    world: &dyn World,
    compiled: &Compiled,
    runtime: Option<&str>,
    show_unaudited: impl FnOnce(String),
) -> Result<Drafted, Error> {
    let work = || show_and_audit(world, compiled, runtime, show_unaudited);
    if compiled.scene.stock.is_keeping() { cutaway_render::with_portfolio(work) } else { work() }
}

fn show_and_audit(
    world: &dyn World,
    compiled: &Compiled,
    runtime: Option<&str>,
    show_unaudited: impl FnOnce(String),
) -> Result<Drafted, Error> {
    let (moment, runtime) = (Moment::reach(compiled, &MomentOptions::default())?, runtime.map(String::from));
    show_unaudited(moment.unaudited_page(runtime.clone()));
    let audited = moment.audit(world);
    let is_marked = !audited.has_passed() && !world.progress().is_abandoned();
    let marked_page = is_marked.then(|| live::html(&audited, &audited.svg_options(&Look::default()), runtime));
    Ok(Drafted { report: audited.audit.report, marked_page })
}
