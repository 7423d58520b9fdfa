//! The commands on a concept file: `build`, `audit`, `inspect` and `capture`.

use super::{destinations, excerpt};
use crate::arguments::{AuditCall, BuildCall, CaptureCall, InspectCall};
use crate::host::{Host, relative};
use crate::outcome::Outcome;
use crate::system::Chrome;
use crate::terminal;
use cutaway::{CaptureOptions, CompileOptions, Error, Output, OutputForm, Source};
use cutaway_audit::Browser;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Does `work` on a file, and tells any error against the file's text.
fn with_source(host: &Host, file: &Path, work: impl FnOnce(&Source) -> Result<Outcome, Error>) -> Outcome {
    let source = host.source(file);
    work(&source).unwrap_or_else(|error| Outcome::of_error(error, &source))
}

pub fn build(host: &Host, call: &BuildCall) -> Outcome {
    let jobs = match destinations::of(call) {
        Ok(jobs) => jobs,
        Err(error) => return Outcome::from(error).having_written(Vec::new()),
    };
    let build_one = |(file, paths): (&PathBuf, Vec<PathBuf>)| {
        let mut outcome = with_source(host, file, |source| build_source(host, call, source, paths));
        if call.out_dir.is_some() {
            outcome.json["file"] = json!(file.display().to_string());
        }
        // Its JSON lists the outputs even when there are none.
        if outcome.written.is_empty() { outcome.having_written(Vec::new()) } else { outcome }
    };
    let outcomes = Vec::from_iter(jobs.into_iter().map(build_one));
    let mut written = Vec::new();
    for path in outcomes.iter().flat_map(|outcome| &outcome.written) {
        written.extend((!written.contains(path)).then(|| path.clone()));
    }
    let mut outcome = merge(outcomes);
    outcome.json["outputs"] = written.iter().map(|path| path.display().to_string()).collect();
    Outcome { written, ..outcome }
}

fn build_source(host: &Host, call: &BuildCall, source: &Source, paths: Vec<PathBuf>) -> Result<Outcome, Error> {
    let output = |path: &PathBuf| {
        let runtime = call.runtime.as_ref().map(|runtime| relative(runtime, path));
        OutputForm::of(path).map(|form| Output { form, runtime })
    };
    let outputs = paths.iter().map(output).collect::<Result<Vec<_>, _>>()?;
    let compiled = cutaway::compile(host, source, &call.compile_options())?;
    let exported = cutaway::export(host, &compiled, &outputs, &call.options())?;

    let files = paths.into_iter().zip(exported.outputs);
    let written = host.fence.write_all(files.chain(call.runtime.clone().zip(exported.runtime)).collect())?;
    let mut outcome = Outcome::of_report(&exported.report, source);
    if let Some(effects) = exported.effects {
        outcome.text += &format!("effects: {}\n", terminal::word(effects));
        outcome.json["effects"] = json!(effects);
    }
    Ok(outcome.having_written(written))
}

pub fn audit(host: &Host, call: &AuditCall) -> Outcome {
    let audit_one = |file: &PathBuf| {
        let source = host.source(file);
        let compiled = cutaway::compile(host, &source, &call.reading.options());
        let report = compiled.and_then(|compiled| cutaway::audit(host, &compiled)).unwrap_or_else(Error::into_report);
        let mut outcome = Outcome::of_report(&report, &source);
        outcome.json["file"] = json!(source.name);
        outcome
    };
    merge(call.files.iter().map(audit_one).collect())
}

/// The outcomes of several files as one report, with the worst verdict and each file's own under `files`.
fn merge(mut outcomes: Vec<Outcome>) -> Outcome {
    if outcomes.len() == 1 {
        return outcomes.remove(0);
    }
    let status = outcomes.iter().map(|outcome| outcome.status).max().unwrap_or(0);
    let verdict = outcomes.iter().find(|outcome| outcome.status == status).map(|outcome| &outcome.json["verdict"]);
    Outcome {
        status,
        json: json!({ "verdict": verdict, "files": Vec::from_iter(outcomes.iter().map(|outcome| &outcome.json)) }),
        text: outcomes.iter().map(|outcome| outcome.text.as_str()).collect(),
        findings: outcomes.iter().map(|outcome| outcome.findings.as_str()).collect(),
        written: Vec::new(),
    }
}

pub fn inspect(host: &Host, call: &InspectCall) -> Outcome {
    with_source(host, &call.file, |source| {
        let reading = CompileOptions { focus: call.view.focus.clone(), ..call.reading.options() };
        let compiled = cutaway::compile(host, source, &reading)?;
        let options = call.run.options(&call.card, &call.view);
        if let Some(names) = &call.trace {
            if call.summary || !call.parts.is_empty() {
                let hint = "a trace has no parts; shorten it by naming values, as in --trace=NAME";
                return Err(Error::wrong_call("--trace cannot be used with --summary or --part", hint));
            }
            let trace = cutaway::trace(&compiled, &options, names)?;
            return Ok(Outcome::saying(terminal::trace(&trace), trace));
        }
        let inspection = cutaway::inspect(&compiled, &options, call.width)?;
        let inspection = excerpt::of(inspection, call.summary, &call.parts)?;
        Ok(Outcome::saying(terminal::inspection(&inspection), inspection))
    })
}

pub fn capture(host: &Host, call: &CaptureCall) -> Outcome {
    with_source(host, &call.file, |source| {
        let chrome = call.browser.then(needed_chrome).transpose()?;
        let options = CaptureOptions {
            look: call.look.options(),
            part: call.part.as_deref(),
            browser: chrome.as_ref().map(|chrome| chrome as &dyn Browser),
        };
        let compiled = cutaway::compile(host, source, &call.reading.options())?;
        let batch = host.fence.batch();
        let keep = |name: &str, bytes: &[u8]| batch.add(call.output.join(name), bytes);
        let captured = cutaway::capture(host, &compiled, &options, &keep)?;

        let mut outcome = Outcome::of_report(&captured.report, source);
        outcome.json["images"] = captured.images;
        if let Some(browser) = captured.browser {
            outcome.json["browser"] = browser;
        }
        if let Some(effects) = captured.effects {
            outcome.json["effects"] = json!(effects);
        }
        keep("index.json", format!("{:#}\n", outcome.json).as_bytes());
        Ok(outcome.having_written(batch.finish()?))
    })
}

fn needed_chrome() -> Result<Chrome, Error> {
    Chrome::find().ok_or_else(|| Error::lacking(Chrome::LACK, Chrome::HINT))
}
