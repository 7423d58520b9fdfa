//! Says why some parts have no proof, and what their author can do about it.

use super::goal::Goal;
use super::prove::Proof;
use super::solids::MovingSolids;
use crate::report::rounded;
use crate::{Check, CheckResult, Coverage, Reason};
use cutaway_model::{Joint, Stream, Value};

/// A pose is described by at most this many of its joints.
const MOST_JOINTS: usize = 4;

/// In the order of how much an author can do.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Range,
    Unbounded,
    Lead,
    TooClose,
    Fork,
}

#[derive(Clone)]
pub struct Unproved {
    cause: Cause,
    reason: Reason,
}

fn number(value: f64) -> String {
    Value::Number(rounded(value)).text()
}

impl Unproved {
    fn new(cause: Cause, parts: Vec<String>, why: impl Into<String>, hint: &str) -> Self {
        Self { cause, reason: Reason { parts, why: why.into(), hint: hint.into() } }
    }

    pub fn range(joint: &Joint) -> Self {
        let [low, high] = joint.limits().map(number);
        let limits = if joint.range.is_some() { "its range of" } else { "the limits of" };
        let why = format!("nothing shows that a joint of `{}` stays within {limits} {low} to {high}", joint.owner);
        let hint = "`clamp` what drives it, or give the bound in `always` and keep to it in the rules";
        Self::new(Cause::Range, vec![joint.owner.clone()], why, hint)
    }

    pub fn fork(part: String, stream: &Stream) -> Self {
        let (is_ridden, stream) = (stream.path.iter().any(|stop| !stop.rides.is_empty()), stream.name.clone());
        if is_ridden {
            let why = format!(
                "an item of `{stream}` may get on and off what it `rides` at any moment, so it is only followed in the runs"
            );
            return Self::new(Cause::Fork, vec![part, stream], why, "for a proof, keep other parts out of its reach");
        }
        let why =
            format!("the path of `{stream}` depends on the model, so only the legs that the runs took are proved");
        Self::new(
            Cause::Fork,
            vec![part, stream],
            why,
            "for a proof, give each way a stream of its own, with fixed points, whose `entered` an `arrive` on the first one raises",
        )
    }

    pub fn goal(solids: &MovingSolids, goal: &dyn Goal, check: Check, parts: Vec<String>, proof: &Proof) -> Self {
        match proof {
            Proof::Lead(values) => {
                let fault = if check == Check::Clash { "there would be a clash" } else { "support would be lost" };
                let pose = describe(solids, goal.variables(), values);
                let why = format!("{fault}{pose}; no run gets there, but nothing shows that none can");
                let has_contact = goal.variables().iter().any(|variable| solids.follows_contact(*variable));
                let hint = match has_contact {
                    true => {
                        "a contact joint is taken anywhere in its `range`: narrow that, move the parts apart, or list them under `against` if they are meant to touch"
                    }
                    false => {
                        "if rules keep the model out of that pose, say how in `always`; if not, change the parts so that it is sound"
                    }
                };
                Self::new(Cause::Lead, parts, why, hint)
            }
            Proof::Unbounded => {
                let why = "a joint between them may have no finite value, or has no bound";
                Self::new(Cause::Unbounded, parts, why, "`clamp` what goes into its `sqrt`, `acos` or division")
            }
            _ => {
                let (why, hint) = match check {
                    Check::Clash if goal.variables().iter().any(|variable| solids.follows_contact(*variable)) => (
                        "they pass too close, in too many ways, to prove within the budget",
                        "a contact joint is taken anywhere in its `range`: narrow that, or leave more room between them",
                    ),
                    Check::Clash => (
                        "they pass too close, in too many ways, to prove within the budget",
                        "leave more room between them",
                    ),
                    _ => (
                        "their contacts change too often to prove within the budget",
                        "rest them on a part that they never leave",
                    ),
                };
                Self::new(Cause::TooClose, parts, why, hint)
            }
        }
    }
}

/// Such as " with `plug` at -19 and `pin[3]` at 3.5".
fn describe(solids: &MovingSolids, variables: &[usize], values: &[f64]) -> String {
    let joints = &solids.cores.scene.figure.rig.joints;
    let setting =
        |(variable, value): (&usize, &f64)| Some(format!("`{}` at {}", joints.get(*variable)?.owner, number(*value)));
    let settings = Vec::from_iter(variables.iter().zip(values).filter_map(setting).take(MOST_JOINTS));
    if settings.is_empty() { " in one pose".into() } else { format!(" with {}", settings.join(" and ")) }
}

/// The result of a check of something that moves.
pub fn result(check: Check, mut unproved: Vec<Unproved>, poses: usize) -> CheckResult {
    unproved.sort_by(|a, b| (&a.reason.parts, a.cause).cmp(&(&b.reason.parts, b.cause)));
    unproved.dedup_by(|next, kept| next.reason.parts == kept.reason.parts);
    unproved.sort_by_key(|unproved| unproved.cause);
    let coverage = if unproved.is_empty() { Coverage::Swept } else { Coverage::Sampled };
    let reasons = Vec::from_iter(unproved.into_iter().map(|unproved| unproved.reason));
    let unproved = reasons.iter().map(|reason| reason.parts.clone()).collect();
    CheckResult { unproved, reasons, ..CheckResult::covered(check, coverage, poses) }
}
