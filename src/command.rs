//! Runs one command, for the terminal or for an MCP client.

use crate::arguments::{Arguments, Command};
use crate::files::Fence;
use crate::source::Source;
use crate::{build, doctor, kit, mcp, preview, skill, terminal};
use clap::CommandFactory;
use cutaway_audit::{Progress, Report, Verdict};
use cutaway_model::Place;
use cutaway_render::text::clean;
use cutaway_scenes::Diagnostic;
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

const STARTER: &str = include_str!("starter.yaml");

#[derive(Default)]
pub struct Context {
    pub fence: Fence,
    pub progress: Progress,
    pub json: bool,
}

/// What a command has to say.
#[derive(Default)]
pub struct Outcome {
    pub status: u8,
    pub json: Json,
    /// For people: what goes to standard output, and the findings, which go to standard error.
    pub text: String,
    pub findings: String,
    pub written: Vec<PathBuf>,
}

pub fn wrong_call(message: impl Into<String>, hint: &str) -> Report {
    Report::stopped(vec![Diagnostic::new(Place::default(), message, hint).into()])
}

/// The report on a call for something that this machine lacks.
pub fn lacking(message: impl Into<String>, hint: &str) -> Report {
    Report { lacking: true, ..wrong_call(message, hint) }
}

impl Outcome {
    pub fn of_report(report: &Report, source: &Source) -> Self {
        let status = match report.verdict {
            Verdict::Pass => 0,
            Verdict::Fail => 1,
            Verdict::Invalid => 2 + u8::from(report.lacking),
        };
        Self {
            status,
            json: json!(report),
            text: terminal::summary(report, source),
            findings: terminal::findings(report, source),
            written: Vec::new(),
        }
    }

    pub fn of_usage(error: &clap::Error) -> Self {
        let message = error.to_string();
        let message = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Self::of_report(&wrong_call(message, "run `cutaway --help`"), &Source::default())
    }

    pub fn saying(text: String, json: Json) -> Self {
        Self { text, json, ..Self::default() }
    }

    pub fn having_written(mut self, written: Vec<PathBuf>) -> Self {
        let names = Vec::from_iter(written.iter().map(|path| path.display().to_string()));
        self.text.extend(names.iter().map(|path| format!("wrote {}\n", clean(path))));
        self.json["outputs"] = json!(names);
        Self { written, ..self }
    }
}

pub fn run(command: Command, context: &Context) -> Outcome {
    let with_source = |file: &Path, work: &dyn Fn(&Source) -> Result<Outcome, Report>| {
        let source = Source::read(file, &context.fence);
        work(&source).unwrap_or_else(|report| Outcome::of_report(&report, &source))
    };
    let outcome = match command {
        Command::Build(request) => {
            let outcome = with_source(&request.file, &|source| build::build(source, &request, context));
            Ok(if outcome.written.is_empty() { outcome.having_written(Vec::new()) } else { outcome })
        }
        Command::Audit { files, reading } => {
            let each = |file: &PathBuf| {
                with_source(file, &|source| {
                    let mut outcome = Outcome::of_report(&build::audit(source, &reading, context), source);
                    outcome.json["file"] = json!(source.name);
                    Ok(outcome)
                })
            };
            Ok(merge(files.iter().map(each).collect()))
        }
        Command::Inspect { file, reading, run, bare } => Ok(with_source(&file, &|source| {
            build::inspect(source, &reading, &run, bare).map(|json| Outcome::saying(terminal::inspection(&json), json))
        })),
        Command::Capture(request) => {
            Ok(with_source(&request.file, &|source| build::capture(source, &request, context)))
        }
        Command::Preview { file, reading, port } => preview::serve(&file, &reading, port, context),
        Command::New { file } => starter(file, context),
        Command::Kit { name, output, look } => kit::run(name.as_deref(), output, &look, context),
        Command::Schema => Ok(Outcome::saying(format!("{:#}\n", cutaway_scenes::schema()), cutaway_scenes::schema())),
        Command::Doctor => Ok(doctor::examine()),
        Command::Skill { action } => skill::run(action),
        Command::Mcp { root } => mcp::serve(&root),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "cutaway", &mut script);
            let script = String::from_utf8_lossy(&script).into_owned();
            Ok(Outcome::saying(script.clone(), json!({ "script": script })))
        }
    };
    outcome.unwrap_or_else(|report| Outcome::of_report(&report, &Source::default()))
}

fn starter(file: Option<PathBuf>, context: &Context) -> Result<Outcome, Report> {
    let Some(file) = file.filter(|file| file != Path::new("-")) else {
        return Ok(Outcome::saying(STARTER.into(), json!({ "source": STARTER })));
    };
    if file.symlink_metadata().is_ok() {
        return Err(wrong_call(format!("{} exists already", file.display()), "give another name"));
    }
    Ok(Outcome::default().having_written(context.fence.write_all(vec![(file, STARTER.into())])?))
}

/// The audits of several files as one report, with the worst verdict and each file's own under `files`.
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
