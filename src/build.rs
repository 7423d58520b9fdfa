//! From a source to its report and its outputs. Nothing is written that has not been audited.

use crate::arguments::{Build, Capture, Reading, Run};
use crate::command::{Context, Outcome, lacking, wrong_call};
use crate::output::{self, Form, Outputs};
use crate::source::Source;
use cutaway_audit::{Audit, CaptureOptions, Check, Finding, Report, Verdict};
use cutaway_model::Fault;
use cutaway_render::card::{Card, Still};
use cutaway_render::{Flag, PageOptions, SvgOptions};
use cutaway_scenes::Script;
use serde_json::json;

/// A figure, run to the moment that was asked for and laid out.
pub struct Moment<'a> {
    pub card: Card<'a>,
    pub still: Still,
    pub script: Script,
    /// What stopped the run before that moment.
    fault: Option<Finding>,
}

pub fn with_moment<T>(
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
    let replayed = |fault: Fault| Finding::from(fault).replayed(script.clone(), &scene.figure.program);
    let stopped = |fault: Fault| Report::stopped(vec![replayed(fault)]);
    let (state, fault) = script.run(&scene.figure.program).map_err(stopped)?;
    let mut card = Card::new(&scene, &fonts, &state, bare).map_err(stopped)?;
    let still = card.still(&state).map_err(stopped)?;
    work(Moment { card, still, fault: fault.map(replayed), script })
}

impl Moment<'_> {
    pub fn audit(&mut self, context: &Context) -> Audit {
        let mut audit = cutaway_audit::audit(&mut self.card, &self.still, &self.script, &context.progress);
        audit.report = audit.report.with(Check::Model, Vec::from_iter(self.fault.clone()));
        audit
    }

    /// The errors that have a place, for marking on a draft; `None` if the audit has passed.
    pub fn flags(&self, report: &Report) -> Option<Vec<Flag>> {
        // A fault of another pose would be ringed where nothing is wrong.
        let is_here = |finding: &Finding| finding.script.as_ref().is_none_or(|script| *script == self.script);
        let flag = |(index, finding): (usize, &Finding)| {
            Some(Flag {
                at: finding.point.filter(|_| is_here(finding))?.into(),
                text: format!("{} {}", index + 1, finding.parts.first()?),
            })
        };
        (report.verdict != Verdict::Pass)
            .then(|| report.findings.iter().filter(|finding| finding.is_error()).enumerate().filter_map(flag).collect())
    }

    /// The live page, as a draft if the audit has failed.
    pub fn page(&self, options: &SvgOptions) -> String {
        cutaway_render::html(
            &self.card,
            &self.still,
            &PageOptions { svg: options, starts: &self.script.starts, runtime: None },
        )
    }
}

pub fn audit(source: &Source, reading: &Reading, context: &Context) -> Report {
    with_moment(source, reading, &Run::default(), false, |mut moment| Ok(moment.audit(context).report))
        .unwrap_or_else(|report| report)
}

pub fn inspect(source: &Source, reading: &Reading, run: &Run, bare: bool) -> Result<serde_json::Value, Report> {
    with_moment(source, reading, run, bare, |Moment { card, still, fault, .. }| match fault {
        Some(fault) => Err(Report::stopped(vec![fault])),
        None => cutaway_audit::inspect(&card, &still).map_err(|fault| Report::stopped(vec![fault.into()])),
    })
}

pub fn build(source: &Source, request: &Build, context: &Context) -> Result<Outcome, Report> {
    let forms = request.outputs.iter().map(|path| Form::of(path)).collect::<Result<Vec<_>, _>>()?;
    with_moment(source, &request.reading, &request.run, request.bare, |mut moment| {
        let mut outputs = Outputs::plan(&moment, request, &forms, context)?;
        let report = moment.audit(context).report.with(Check::Label, outputs.findings());
        if report.verdict != Verdict::Pass && !request.draft {
            return Err(report);
        }
        let written = context.fence.write_all(outputs.render(&mut moment, &report)?)?;
        let mut outcome = Outcome::of_report(&report, source);
        if let Some(effects) = outputs.effects(moment.card.scene) {
            outcome.text += &format!("effects: {effects}\n");
            outcome.json["effects"] = json!(effects);
        }
        Ok(outcome.having_written(written))
    })
}

/// Its pictures are for finding faults, so they are written whether or not the audit passes.
pub fn capture(source: &Source, request: &Capture, context: &Context) -> Result<Outcome, Report> {
    let hint = "install Chrome or Chromium (on Debian: apt install chromium), or name one with CUTAWAY_CHROME; a build needs its `browser` feature";
    let chrome = request
        .browser
        .then(|| {
            cutaway_audit::find_chrome().ok_or_else(|| lacking("--browser needs Chrome, and none was found", hint))
        })
        .transpose()?;
    with_moment(source, &request.reading, &Run::default(), false, |mut moment| {
        let scene = moment.card.scene;
        let part = request.part.as_deref().map(|id| (id, cutaway_audit::parts_named(&scene.figure, id)));
        if let Some((id, _)) = part.as_ref().filter(|(_, parts)| parts.is_empty()) {
            let known = Vec::from_iter(scene.figure.parts.iter().map(|part| part.id.as_str()));
            return Err(wrong_call(format!("there is no part `{id}`"), &cutaway_scenes::did_you_mean(id, &known)));
        }
        let (adapter, audit) = (output::adapter(scene, &request.look)?, moment.audit(context));
        let svg = SvgOptions { flags: moment.flags(&audit.report), ..request.look.svg_options() };
        let theme = if svg.theme == Default::default() { cutaway_render::theme::Theme::Light } else { svg.theme };
        let browser = chrome.map(|chrome| (chrome, moment.page(&SvgOptions { theme, ..SvgOptions::default() })));
        let options = CaptureOptions { svg: &svg, adapter, part, browser };
        let capture = cutaway_audit::capture(&mut moment.card, &moment.still, &audit, &options, &context.progress)
            .map_err(|reason| {
                if reason.starts_with("Chrome") {
                    lacking(reason, "check that this Chrome starts by itself, name another with CUTAWAY_CHROME, or leave out --browser")
                } else {
                    wrong_call(reason, "choose a part or a pose that shows")
                }
            })?;
        let (browser, findings) = capture.browser.unzip();
        let report = findings.into_iter().fold(audit.report, |report, findings| report.with(Check::Page, findings));
        let mut outcome = Outcome::of_report(&report, source);
        outcome.json["images"] = capture.images;
        browser.into_iter().for_each(|browser| outcome.json["browser"] = browser);
        if !scene.figure.effects.is_empty() {
            outcome.json["effects"] = json!(if adapter.is_some() { "gpu" } else { "flat" });
        }
        let files =
            capture.files.into_iter().chain([("index.json".into(), format!("{:#}\n", outcome.json).into_bytes())]);
        Ok(outcome.having_written(
            context.fence.write_all(files.map(|(name, bytes)| (request.output.join(name), bytes)).collect())?,
        ))
    })
}
