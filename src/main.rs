//! The `cutaway` command.

mod arguments;
mod build;
mod output;
mod source;
mod terminal;

use arguments::{Arguments, Command};
use clap::Parser;
use cutaway_audit::{Report, Verdict};
use serde_json::{Value as Json, json};
use source::Source;
use std::process::ExitCode;

/// What a command has to say.
struct Outcome {
    status: u8,
    json: Json,
    /// For people: what goes to standard output, and the findings, which go to standard error.
    text: String,
    findings: String,
}

impl Outcome {
    fn of_report(report: &Report, source: &Source) -> Self {
        let status = match report.verdict {
            Verdict::Pass => 0,
            Verdict::Fail => 1,
            Verdict::Invalid => 2,
        };
        Self {
            status,
            json: json!(report),
            text: terminal::summary(report, source),
            findings: terminal::findings(report, source),
        }
    }
}

fn main() -> ExitCode {
    let (outcome, as_json) = match Arguments::try_parse() {
        Ok(arguments) => (run(arguments.command), arguments.json),
        Err(error) if error.use_stderr() && std::env::args_os().any(|argument| argument == "--json") => {
            let message = error.to_string();
            let message = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            (Outcome::of_report(&build::wrong_call(message, "run `cutaway --help`"), &Source::default()), true)
        }
        Err(error) => error.exit(),
    };
    if as_json {
        terminal::print(&format!("{}\n", outcome.json), "");
    } else {
        terminal::print(&outcome.text, &outcome.findings);
    }
    ExitCode::from(outcome.status)
}

fn run(command: Command) -> Outcome {
    match command {
        Command::Build(request) => {
            let source = Source::read(&request.file);
            let (report, written) = build::build(&source, &request);
            let mut outcome = Outcome::of_report(&report, &source);
            let written: Vec<String> = written.iter().map(|path| path.display().to_string()).collect();
            outcome.text.extend(written.iter().map(|path| format!("wrote {}\n", cutaway_render::text::clean(path))));
            outcome.json["outputs"] = json!(written);
            outcome
        }
        Command::Audit { files, reading } => {
            let each = |file: &std::path::PathBuf| {
                let source = Source::read(file);
                let mut outcome = Outcome::of_report(&build::audit(&source, &reading), &source);
                outcome.json["file"] = json!(source.name);
                outcome
            };
            merge(files.iter().map(each).collect())
        }
        Command::Inspect { file, reading, run, bare } => {
            let source = Source::read(&file);
            match build::inspect(&source, &reading, &run, bare) {
                Ok(json) => Outcome { status: 0, text: terminal::inspection(&json), json, findings: String::new() },
                Err(report) => Outcome::of_report(&report, &source),
            }
        }
    }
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
    }
}
