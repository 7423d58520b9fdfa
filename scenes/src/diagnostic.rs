use cutaway_model::{Fault, FaultKind, Place};

/// A mistake in a concept file. The message names the fault, and the hint what to do next.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub message: String,
    pub hint: String,
    /// Line 0 for a mistake that is in the call and not in the file.
    pub at: Place,
}

impl Diagnostic {
    pub fn new(at: Place, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { message: message.into(), hint: hint.into(), at }
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        let hint = match fault.kind {
            FaultKind::Value => "check the values that this uses; `cutaway inspect` prints them",
            FaultKind::Jam => {
                "slope the face that is met square on, or widen the `range` of what is pushed; \
                 to have the driver wait instead, give it `toward` and `speed` in place of `by`"
            }
            FaultKind::OpenJoin => "lengthen a link, or shorten the travel of what drives it",
        };
        Self::new(fault.at, fault.message, hint)
    }
}

/// The one of `known` that `name` is most likely a slip for.
pub(crate) fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name = name.to_lowercase();
    let most = name.chars().count().div_ceil(3).min(3);
    let close = known.iter().filter(|other| other.len().abs_diff(name.len()) <= 12 && name.len() < 100);
    let scored = close.map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), *other));
    scored.filter(|(distance, _)| *distance <= most).min_by_key(|(distance, _)| *distance).map(|(_, other)| other)
}

/// A hint that offers the nearest of `known`, or else lists them.
pub fn did_you_mean(name: &str, known: &[&str]) -> String {
    const MOST_LISTED: usize = 48;
    match nearest(name, known) {
        Some(other) if other.to_lowercase() == name.to_lowercase() => {
            format!("names are case-sensitive: write `{other}`")
        }
        Some(other) => format!("did you mean `{other}`?"),
        None if known.is_empty() => "there are none to choose from here".into(),
        None => format!(
            "use one of: {}{}",
            known[..known.len().min(MOST_LISTED)].join(", "),
            if known.len() > MOST_LISTED { ", …" } else { "" }
        ),
    }
}
