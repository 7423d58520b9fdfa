//! What a command has to say, to people and as JSON.

use crate::terminal;
use cutaway::{Error, Source};
use cutaway_audit::{Report, Verdict};
use cutaway_render::text::clean;
use serde_json::{Value as Json, json};
use std::path::PathBuf;

/// The exit status when the machine lacks something.
const LACKING: u8 = 3;

#[derive(Default)]
pub struct Outcome {
    pub status: u8,
    pub json: Json,
    /// For people: what goes to standard output, and the findings, which go to standard error.
    pub text: String,
    pub findings: String,
    pub written: Vec<PathBuf>,
}

impl Outcome {
    pub fn of_report(report: &Report, source: &Source) -> Self {
        let report = &source.naming_imports(report.clone());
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
            written: Vec::new(),
        }
    }

    pub fn of_error(error: Error, source: &Source) -> Self {
        let is_lacking = matches!(error, Error::Lacking(_));
        let outcome = Self::of_report(&error.into_report(), source);
        if is_lacking { Self { status: LACKING, ..outcome } } else { outcome }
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

/// For an error that is about no concept file.
impl From<Error> for Outcome {
    fn from(error: Error) -> Self {
        Self::of_error(error, &Source::default())
    }
}
