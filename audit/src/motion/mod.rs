//! Clash and mount over every pose that the model can reach.
//!
//! Each goal is first proved over a superset of those poses. A failure there is only a lead, since the
//! model may never get there: an error needs a run that does. With neither a proof nor such a run,
//! the goal is reported as sampled, with the reason.

mod apart;
mod cell;
mod clearance;
mod contacts;
mod domain;
mod drift;
mod earlier;
mod explore;
mod gauge;
mod goal;
mod held;
mod joints;
mod kept;
mod legs;
mod limits;
mod pair;
mod prove;
mod runs;
mod samples;
mod search;
mod solids;
mod spring;
mod tasks;
mod touch;
mod tour;
mod trace;
mod travel;
mod unproved;

pub use contacts::Engagement;
pub use runs::Runs;
pub use solids::reachable;
pub use travel::Travel;

use crate::solid::Cores;
use crate::still::Memory;
use crate::values::Reachable;
use crate::{Check, CheckResult, Coverage, Finding, Progress};
use cutaway_model::Pose;
use prove::Proof;
use rayon::prelude::*;
use search::FaultSearch;
use solids::MovingSolids;
use tasks::Task;
use unproved::Unproved;

/// The goals without a proof share the first budget for a search, up to the second each.
const SEARCH_BUDGETS: [i64; 2] = [40_000_000, 4_000_000];
/// Finding the worst pose of a fault is slow, so it is done for this many.
const MOST_MEASURED: usize = 12;

/// The results of clash, mount and model, and their findings. `still` has been checked already, with these `known` ones.
pub fn check<'a>(
    (cores, runs, reachable): (&'a Cores<'a>, &Runs, Reachable<'a>),
    still: &Pose,
    (known, memory): (&[Finding], Memory),
    progress: &Progress,
) -> (Vec<CheckResult>, Vec<Finding>) {
    let proved = || {
        let solids = MovingSolids::new(cores, reachable, &runs.traces);
        let unmoved = [Check::Clash, Check::Mount].map(|check| CheckResult::covered(check, Coverage::Still, 1));
        match solids.has_one_pose() {
            true => (Vec::new(), unmoved.to_vec()),
            false => prove_or_search(&solids, runs, still, known, progress),
        }
    };
    let sampled = || if known.is_empty() { samples::check(cores, runs, memory, progress) } else { Vec::new() };
    let ((faults, mut results), sampled) = rayon::join(proved, sampled);
    let mut faults = if faults.is_empty() { sampled } else { faults };
    for fault in &mut faults {
        fault.hint = fault.hint_in_motion.take().unwrap_or_else(|| fault.hint.clone());
    }
    results.push(runs.result());
    (results, [runs.findings.clone(), faults].concat())
}

/// Whether every pose is proved sound, given that `still` is.
pub fn is_proved(cores: &Cores, still: &Pose) -> bool {
    let (solids, progress) = (MovingSolids::new(cores, reachable(&cores.scene.figure), &[]), Progress::default());
    solids.has_one_pose()
        || solids.near_forks().next().is_none()
            && limits::unconfined(&solids).is_empty()
            && tasks::settle(&solids, tasks::list(&solids, still, &progress), &[], &progress).is_empty()
}

fn prove_or_search<'a>(
    solids: &'a MovingSolids<'a>,
    runs: &Runs,
    still: &'a Pose,
    known: &[Finding],
    progress: &Progress,
) -> (Vec<Finding>, Vec<CheckResult>) {
    let mut tasks = tasks::list(solids, still, progress);
    tasks.retain(|task| !known.iter().any(|known| known.check == task.check && known.is_about(&task.parts)));
    let open = tasks::settle(solids, tasks, &runs.traces, progress);

    progress.begin("looking for faults", open.len());
    let budget = (SEARCH_BUDGETS[0] / open.len().max(1) as i64).min(SEARCH_BUDGETS[1]);
    let search = |(index, task): (usize, &Task)| {
        if progress.is_abandoned() {
            return (None, 0);
        }
        let mut search = FaultSearch::new(solids, &runs.gauge, &*task.goal, budget);
        let lead = if let Proof::Lead(lead) = &task.proof { Some(&lead[..]) } else { None };
        let finding = search.run(&runs.traces, lead, index < MOST_MEASURED || open.len() < 4 * MOST_MEASURED);
        progress.advance();
        (finding, search.judged)
    };
    let searched: Vec<(Option<Finding>, usize)> = open.par_iter().enumerate().map(search).collect();

    let ranges = Vec::from_iter(limits::unconfined(solids).into_iter().map(Unproved::range));
    let forks = solids.near_forks().map(|(part, stream)| Unproved::fork(part, stream));
    let (mut of_clash, mut of_mount) = (Vec::from_iter(ranges.iter().cloned().chain(forks)), ranges);
    let (mut faults, mut poses) = (Vec::new(), runs.poses());
    for (task, (finding, judged)) in open.into_iter().zip(searched) {
        let unproved = if task.check == Check::Clash { &mut of_clash } else { &mut of_mount };
        match finding {
            Some(finding) => faults.push(finding),
            None => unproved.push(Unproved::goal(solids, &*task.goal, task.check, task.parts, &task.proof)),
        }
        poses += judged;
    }
    (faults, vec![unproved::result(Check::Clash, of_clash, poses), unproved::result(Check::Mount, of_mount, poses)])
}
