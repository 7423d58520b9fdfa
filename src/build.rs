//! From a source to its report and its outputs. Nothing is written that has not been audited.

use crate::arguments::{Build, Reading, Run};
use crate::output::{self, Form};
use crate::source::Source;
use cutaway_audit::{Finding, Report, Verdict};
use cutaway_model::{Fault, Place};
use cutaway_render::card::{Card, Still};
use cutaway_render::{Flag, SvgOptions};
use cutaway_scenes::{Diagnostic, Script};
use std::path::PathBuf;

pub fn wrong_call(message: impl Into<String>, hint: &str) -> Report {
    Report::stopped(vec![Diagnostic::new(Place::default(), message, hint).into()])
}

/// A figure, run to the moment that was asked for and laid out.
struct Moment<'a> {
    card: Card<'a>,
    still: Still,
    script: Script,
    /// What stopped the run before that moment.
    fault: Option<Fault>,
}

fn with_moment<T>(
    source: &Source,
    reading: &Reading,
    run: &Run,
    bare: bool,
    work: impl FnOnce(Moment) -> Result<T, Report>,
) -> Result<T, Report> {
    let (scene, fonts) =
        source.load(reading).map_err(|mistakes| Report::stopped(mistakes.into_iter().map(Finding::from).collect()))?;
    let script = Script::from_flags(&scene, &reading.settings, &run.presses, run.tour, run.time)
        .map_err(|mistake| Report::stopped(vec![mistake.into()]))?;
    let stopped = |fault: Fault| {
        Report::stopped(vec![Finding { replay: Some(script.flags(&scene.figure.program)), ..fault.into() }])
    };
    let (state, fault) = script.run(&scene.figure.program).map_err(stopped)?;
    let mut card = Card::new(&scene, &fonts, &state, bare).map_err(stopped)?;
    let still = card.still(&state).map_err(stopped)?;
    work(Moment { card, still, script, fault })
}

impl Moment<'_> {
    fn audit(&mut self) -> Report {
        match self.fault.clone() {
            Some(fault) => Report::stopped(vec![fault.into()]),
            None => cutaway_audit::audit(&mut self.card, &self.still, &self.script, &cutaway_audit::Progress::default()).report,
        }
    }
}

pub fn audit(source: &Source, reading: &Reading) -> Report {
    with_moment(source, reading, &Run::default(), false, |mut moment| Ok(moment.audit()))
        .unwrap_or_else(|report| report)
}

pub fn inspect(source: &Source, reading: &Reading, run: &Run, bare: bool) -> Result<serde_json::Value, Report> {
    with_moment(source, reading, run, bare, |Moment { card, still, fault, .. }| {
        fault
            .map_or_else(|| cutaway_audit::inspect(&card, &still), Err)
            .map_err(|fault| Report::stopped(vec![fault.into()]))
    })
}

/// Returns the report, and the files that were written.
pub fn build(source: &Source, request: &Build) -> (Report, Vec<PathBuf>) {
    let attempt = || {
        let forms = request.outputs.iter().map(|path| Form::of(path)).collect::<Result<Vec<_>, _>>()?;
        with_moment(source, &request.reading, &request.run, request.bare, |mut moment| {
            let report = moment.audit();
            if report.verdict != Verdict::Pass && !request.draft {
                return Err(report);
            }
            let flag = |(index, finding): (usize, &Finding)| {
                Some(Flag {
                    at: moment.card.project(finding.point?.into()),
                    text: format!("{} {}", index + 1, finding.parts.first()?),
                })
            };
            let flags = (report.verdict != Verdict::Pass).then(|| {
                report.findings.iter().filter(|finding| finding.is_error()).enumerate().filter_map(flag).collect()
            });
            let options = SvgOptions {
                theme: request.look.theme.into(),
                width: Some(request.look.width),
                flags,
                for_raster: false,
            };
            let contents = forms
                .iter()
                .map(|form| form.render(&moment.card, &moment.still, &moment.script.starts, &options))
                .collect::<Result<Vec<_>, _>>()?;
            output::write_all(request.outputs.iter().map(PathBuf::as_path).zip(contents))?;
            Ok((report, request.outputs.clone()))
        })
    };
    attempt().unwrap_or_else(|report| (report, Vec::new()))
}
