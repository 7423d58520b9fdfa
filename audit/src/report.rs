//! What an audit found, in the shape of its JSON.

use cutaway_model::{Fault, Place, Program};
use cutaway_scenes::{Diagnostic, Script};
use glam::DVec3;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Check {
    /// The file or the call itself is wrong.
    Input,
    Clash,
    Mount,
    Line,
    Order,
    Label,
    Model,
    Fact,
    /// What a critic would say of a figure that is sound.
    Look,
    /// The live page in a browser, which only `capture --browser` tries.
    Page,
}

impl Check {
    pub const ALL: [Self; 8] =
        [Self::Clash, Self::Mount, Self::Line, Self::Order, Self::Label, Self::Model, Self::Fact, Self::Look];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub check: Check,
    pub severity: Severity,
    pub parts: Vec<String>,
    /// How far parts overlap.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<f64>,
    /// How far a part is from what should hold it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub point: Option<[f64; 3]>,
    /// The flags that show it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
    /// The imported file that it is in, if it is in one, by its name and by its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip)]
    pub import: u32,
    /// 0 for a mistake in the call.
    pub line: u32,
    pub column: u32,
    pub message: String,
    pub hint: String,
    /// Takes the place of `hint` if the figure is sound as it is drawn.
    #[serde(skip)]
    pub(crate) hint_in_motion: Option<String>,
    /// The run that `replay` spells.
    #[serde(skip)]
    pub script: Option<Script>,
}

/// A length as a report gives it.
pub fn rounded(value: f64) -> f64 {
    (value * 100.0).round() / 100.0 + 0.0
}

impl Finding {
    pub fn error(check: Check, at: Place, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (message, hint) = (message.into(), hint.into());
        Self {
            check,
            severity: Severity::Error,
            parts: Vec::new(),
            depth: None,
            gap: None,
            point: None,
            replay: None,
            file: None,
            import: at.file,
            line: at.line,
            column: at.column,
            message,
            hint,
            hint_in_motion: None,
            script: None,
        }
    }

    pub fn warning(check: Check, at: Place, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(check, at, message, hint) }
    }

    pub(crate) fn about(self, parts: impl IntoIterator<Item = String>) -> Self {
        Self { parts: parts.into_iter().collect(), ..self }
    }

    pub(crate) fn near(self, point: DVec3) -> Self {
        Self { point: Some(point.to_array().map(rounded)), ..self }
    }

    pub fn replayed(self, script: Script, program: &Program) -> Self {
        Self { replay: Some(script.flags(program)), script: Some(script), ..self }
    }

    /// Whether it names just these parts, the ground aside.
    pub(crate) fn is_about(&self, parts: &[String]) -> bool {
        let parts = || parts.iter().filter(|part| *part != "ground");
        parts().count() == self.parts.len() && parts().all(|part| self.parts.contains(part))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::error(Check::Input, diagnostic.at, diagnostic.message, diagnostic.hint)
    }
}

impl From<Fault> for Finding {
    fn from(fault: Fault) -> Self {
        Self { check: Check::Model, parts: fault.parts.clone(), ..Diagnostic::from(fault).into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Pass,
    Fail,
    Invalid,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    Unchecked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Coverage {
    /// In the one pose that is drawn.
    Still,
    /// Proved over every pose that the model can reach.
    Swept,
    /// Tried in many poses.
    Sampled,
}

/// Why some parts are sampled and not proved.
#[derive(Clone, Debug, Serialize)]
pub struct Reason {
    pub parts: Vec<String>,
    pub why: String,
    pub hint: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct CheckResult {
    pub check: Check,
    pub status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coverage: Option<Coverage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poses: Option<usize>,
    /// The pairs, or the parts, that are sampled and not proved.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unproved: Vec<Vec<String>>,
    /// One for each of `unproved`. Those that the author can do most about come first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reasons: Vec<Reason>,
    /// Why it is unchecked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl CheckResult {
    pub(crate) fn covered(check: Check, coverage: Coverage, poses: usize) -> Self {
        Self {
            check,
            status: Status::Pass,
            coverage: Some(coverage),
            poses: Some(poses),
            unproved: Vec::new(),
            reasons: Vec::new(),
            reason: None,
        }
    }

    pub(crate) fn unchecked(check: Check, reason: &str) -> Self {
        Self {
            check,
            status: Status::Unchecked,
            coverage: None,
            poses: None,
            unproved: Vec::new(),
            reasons: Vec::new(),
            reason: Some(reason.into()),
        }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub verdict: Verdict,
    pub checks: Vec<CheckResult>,
    pub findings: Vec<Finding>,
}

impl Report {
    /// A check fails if one of the errors is its own.
    pub(crate) fn new(mut checks: Vec<CheckResult>, mut findings: Vec<Finding>) -> Self {
        // One fault shows in many poses, with other amounts and other items of a stream.
        let mut seen = std::collections::HashSet::new();
        findings.retain(|finding| {
            let words =
                finding.message.replace(|character: char| character.is_ascii_digit() || ".-".contains(character), "");
            let is_copy =
                |part: &&String| finding.script.is_none() || finding.check != Check::Clash || !part.ends_with(']');
            let parts = Vec::from_iter(finding.parts.iter().filter(is_copy).cloned());
            finding.check == Check::Input
                || seen.insert((finding.check as u8, finding.import, finding.line, finding.column, parts, words))
        });
        findings.sort_by_key(|finding| (finding.severity, finding.check));
        checks.sort_by_key(|result| result.check);
        for result in checks
            .iter_mut()
            .filter(|result| findings.iter().any(|finding| finding.is_error() && finding.check == result.check))
        {
            (result.status, result.reason) = (Status::Fail, None);
        }
        let verdict = match findings.iter().find(|finding| finding.is_error()) {
            Some(finding) if finding.check == Check::Input => Verdict::Invalid,
            Some(_) => Verdict::Fail,
            None => Verdict::Pass,
        };
        Self { verdict, checks, findings }
    }

    /// The report with more findings, from a check that it may not have had.
    pub fn with(mut self, check: Check, findings: Vec<Finding>) -> Self {
        if self.checks.iter().all(|result| result.check != check) {
            self.checks.push(CheckResult::covered(check, Coverage::Sampled, 1));
        }
        Self::new(self.checks, [self.findings, findings].concat())
    }

    /// The report on a figure that could not be checked, because of these errors.
    pub fn stopped(errors: Vec<Finding>) -> Self {
        let is_unread = errors.iter().any(|error| error.check == Check::Input);
        let reason =
            if is_unread { "the file or the call is wrong" } else { "the model fails before there is a pose to check" };
        Self::unchecked(reason, errors)
    }

    pub(crate) fn unchecked(reason: &str, errors: Vec<Finding>) -> Self {
        Self::new(Check::ALL.map(|check| CheckResult::unchecked(check, reason)).to_vec(), errors)
    }
}
