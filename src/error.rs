//! Why a call gives no result.

use cutaway_audit::{Finding, Report};
use cutaway_model::{Fault, Place};
use cutaway_scenes::Diagnostic;

#[derive(Debug)]
pub enum Error {
    /// The file or the call is wrong.
    Input(Vec<Diagnostic>),
    /// The host lacks something that was asked for.
    Lacking(Diagnostic),
    /// The model fails before there is a pose to check.
    Model(Box<Finding>),
    /// The audit fails, and no draft was asked for.
    Unsound(Report),
}

impl Error {
    /// A mistake that is in the call, and so has no place in the file.
    pub fn wrong_call(message: impl Into<String>, hint: &str) -> Self {
        Diagnostic::new(Place::default(), message, hint).into()
    }

    pub fn lacking(message: impl Into<String>, hint: &str) -> Self {
        Self::Lacking(Diagnostic::new(Place::default(), message, hint))
    }

    /// Every error is told in the shape of an audit's report.
    pub fn into_report(self) -> Report {
        match self {
            Self::Input(mistakes) => Report::stopped(mistakes.into_iter().map(Finding::from).collect()),
            Self::Lacking(lack) => Report::stopped(vec![lack.into()]),
            Self::Model(finding) => Report::stopped(vec![*finding]),
            Self::Unsound(report) => report,
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(mistake: Diagnostic) -> Self {
        Self::Input(vec![mistake])
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Model(Box::new(fault.into()))
    }
}
