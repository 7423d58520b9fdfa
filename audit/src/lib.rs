//! Proves a figure sound, or says where it is not. Each check is one module.

mod clash;
mod depth;
mod fact;
mod inspect;
mod label;
mod line;
mod mount;
mod order;
mod report;
mod solid;

pub use inspect::inspect;
pub use report::{Check, CheckResult, Coverage, Finding, Report, Severity, Status, Verdict};

use cutaway_render::card::{Card, Still};
use solid::{Cores, World};

/// Checks the pose and the picture of `still`.
pub fn audit_still(card: &Card, still: &Still) -> Report {
    let cores = Cores::new(card.scene);
    let world = World::new(&cores, &still.pose);
    let mut findings = clash::check(&world);
    findings.extend(mount::check(&world));
    findings.extend(line::check_ends(&world, &still.picture));
    findings.extend(check_picture(card, still, &findings));
    findings.extend(fact::check(card.scene));
    Report::of_still(findings)
}

/// The checks that compare the picture with a depth buffer of the same solids.
pub fn check_picture(card: &Card, still: &Still, known: &[Finding]) -> Vec<Finding> {
    let buffer = depth::DepthBuffer::new(card, &still.pose);
    [
        order::check(card, still, &buffer, known),
        line::check_strokes(card, still, &buffer),
        label::check(card, still, &buffer),
    ]
    .concat()
}
