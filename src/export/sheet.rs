//! Sheets for paper, as PDF.

use crate::error::Error;
use crate::moment::{Audited, Moment, Relaid};
use crate::options::ExportOptions;
use cutaway_audit::{Check, Coverage, Finding, Report};
use cutaway_model::View;
use cutaway_print::{Job, Sheet};
use cutaway_render::SvgOptions;

#[derive(Default)]
pub struct Sheets<'a> {
    /// A poster has a layout of its own, with larger labels; and so has a sheet in another view.
    own: Option<Relaid<'a>>,
}

impl<'a> Sheets<'a> {
    pub fn lay_out(moment: &Moment<'a>, sheet: Sheet) -> Result<Self, Error> {
        let framing = cutaway_print::poster_framing();
        let own = match sheet {
            Sheet::Poster => Some(moment.laid_out(framing, &moment.view)?),
            Sheet::Assembly => {
                let apart = View { explode: 1.0, focus: None, labels: Some(Vec::new()), ..moment.view.clone() };
                Some(moment.laid_out(framing, &apart)?)
            }
            Sheet::Drawing => moment.laid_out_anew(None, &moment.view)?,
            Sheet::Detail | Sheet::Storyboard => moment.laid_out_anew(None, &moment.home)?,
        };
        Ok(Self { own })
    }

    pub fn findings(&self) -> Vec<Finding> {
        self.own.iter().flat_map(Relaid::findings).collect()
    }

    pub fn pdf(&self, audited: &Audited, svg: &SvgOptions, options: &ExportOptions) -> Result<Vec<u8>, Error> {
        let (card, still) = match &self.own {
            Some(Relaid { card, still }) => (card, still),
            None => (&audited.card, &audited.still),
        };
        let job = Job {
            card,
            still,
            paper: options.paper,
            verdict: verdict_line(&audited.audit.report),
            faults: svg.flags.as_ref().map(|flags| flags.iter().map(|flag| flag.at).collect()),
        };
        cutaway_print::pdf(&job, options.sheet)
            .map_err(|reason| Error::wrong_call(reason, "shorten the text, or name a font that has all of it"))
    }
}

/// The audit's verdict as a sentence, for a sheet.
fn verdict_line(report: &Report) -> String {
    let covered = |check: Check| {
        let result = report.checks.iter().find(|result| result.check == check);
        match result.and_then(|result| Some((result.coverage?, result.unproved.len()))) {
            Some((Coverage::Still, _)) => "checked in its one pose".into(),
            Some((Coverage::Swept, _)) => "proved in every pose".into(),
            Some((Coverage::Sampled, count)) => {
                format!("sampled in {count} {}, proved in the rest", if count == 1 { "case" } else { "cases" })
            }
            None => "unchecked".to_owned(),
        }
    };
    match report.findings.iter().filter(|finding| finding.is_error()).count() {
        0 => format!("Audit: pass. Clearance {}; support {}.", covered(Check::Clash), covered(Check::Mount)),
        errors => {
            format!("Audit: FAIL, with {errors} {}. This is a draft.", if errors == 1 { "error" } else { "errors" })
        }
    }
}
