//! A figure at one moment of its run, before and after its audit.

use crate::compile::Compiled;
use crate::error::Error;
use crate::options::{Look, MomentOptions};
use crate::world::World;
use cutaway_audit::{Audit, Check, Finding, Report, Verdict};
use cutaway_model::Fault;
use cutaway_render::card::{Card, Still};
use cutaway_render::{NamedPoint, SvgOptions};
use cutaway_scenes::Script;

/// Runs every check, in every pose that the model can reach. A report that fails is still a result.
pub fn audit(world: &dyn World, compiled: &Compiled) -> Result<Report, Error> {
    Ok(Moment::reach(compiled, &MomentOptions::default())?.audit(world).audit.report)
}

/// Where every part is, and what the model holds, as `inspect --json` gives it.
pub fn inspect(compiled: &Compiled, options: &MomentOptions) -> Result<serde_json::Value, Error> {
    let moment = Moment::reach(compiled, options)?;
    match moment.fault {
        Some(fault) => Err(Error::Model(Box::new(fault))),
        None => Ok(cutaway_audit::inspect(&moment.card, &moment.still)?),
    }
}

/// A figure, run to the moment that was asked for and laid out. Only its audit gives the layout up.
pub struct Moment<'a> {
    card: Card<'a>,
    still: Still,
    script: Script,
    /// What stopped the run before that moment.
    fault: Option<Finding>,
}

impl<'a> Moment<'a> {
    pub fn reach(compiled: &'a Compiled, options: &MomentOptions) -> Result<Self, Error> {
        let Compiled { scene, fonts, settings } = compiled;
        let program = &scene.figure.program;
        let script = Script::from_flags(scene, settings, &options.presses, options.tour, options.time)?;
        let replayed = |fault: Fault| Finding::from(fault).replayed(script.clone(), program);
        let stopped = |fault: Fault| Error::Model(Box::new(replayed(fault)));

        let (state, fault) = script.run(program).map_err(stopped)?;
        let mut card = Card::new(scene, fonts, &state, options.bare).map_err(stopped)?;
        let still = card.still(&state).map_err(stopped)?;
        Ok(Self { card, still, fault: fault.map(replayed), script })
    }

    /// The same moment on a bare card of its own, with its text this much larger.
    pub fn laid_out_again(&self, type_scale: f64) -> Result<(Card<'a>, Still), Error> {
        let state = &self.still.state;
        let mut card = Card::with_type_scale(self.card.scene, self.card.fonts, state, true, type_scale)?;
        let still = card.still(state)?;
        Ok((card, still))
    }

    pub fn audit(self, world: &dyn World) -> Audited<'a> {
        let Self { mut card, still, script, fault } = self;
        let mut audit = cutaway_audit::audit(&mut card, &still, &script, world.progress());
        audit.report = audit.report.with(Check::Model, Vec::from_iter(fault));
        Audited { card, still, script, audit }
    }
}

/// What every output is drawn from.
pub struct Audited<'a> {
    pub card: Card<'a>,
    pub still: Still,
    pub script: Script,
    pub audit: Audit,
}

impl Audited<'_> {
    pub fn has_passed(&self) -> bool {
        self.audit.report.verdict == Verdict::Pass
    }

    /// How to draw it: as a draft with its faults marked, unless it has passed.
    pub fn svg_options(&self, look: &Look) -> SvgOptions {
        let flags = (!self.has_passed()).then(|| self.flags());
        SvgOptions { theme: look.theme, width: look.width, flags, ..SvgOptions::default() }
    }

    /// The errors that have a place.
    fn flags(&self) -> Vec<NamedPoint> {
        // A fault of another pose would be ringed where nothing is wrong.
        let is_here = |finding: &Finding| finding.script.as_ref().is_none_or(|script| *script == self.script);
        let flag = |(index, finding): (usize, &Finding)| {
            Some(NamedPoint {
                at: finding.point.filter(|_| is_here(finding))?.into(),
                text: format!("{} {}", index + 1, finding.parts.first()?),
            })
        };
        let errors = self.audit.report.findings.iter().filter(|finding| finding.is_error());
        errors.enumerate().filter_map(flag).collect()
    }
}
