//! Clash and mount over every pose that the model can reach.
//!
//! Each goal is first proved over a superset of those poses. A failure there is only a lead, since an
//! interlock may keep the model out of it: an error needs a run that gets there. With neither a
//! proof nor such a run, the goal is reported as sampled.

mod apart;
mod cast;
mod drift;
mod explore;
mod goal;
mod held;
mod hunt;
mod pair;
mod prove;
mod sweep;
mod touch;
mod trace;
mod travel;
mod values;

pub use trace::Gauge;
pub use travel::Travel;
pub use values::idle_inputs;

use crate::solid::{CONTACT, Cores, near_pairs};
use crate::{Check, CheckResult, Coverage, Finding, Progress};
use apart::{Apart, Uncrushed};
use cast::{Cast, GROUND};
use cutaway_core::Link;
use cutaway_model::{Key, Pose};
use cutaway_scenes::Script;
use goal::{Budget, Goal};
use hunt::Hunt;
use prove::{Proof, prove};
use rayon::prelude::*;
use trace::Trace;

/// Every goal gets the first budget. Those that need more share the second, up to the third each.
const PROOF_BUDGETS: [i64; 3] = [30_000, 120_000_000, 12_000_000];
/// The same for hunting.
const HUNT_BUDGETS: [i64; 2] = [40_000_000, 4_000_000];
/// Finding the worst pose of a fault is slow, so it is done for this many.
const MOST_MEASURED: usize = 12;

/// What running the model has shown.
pub struct Runs<'a> {
    gauge: &'a Gauge<'a>,
    traces: Vec<Trace>,
    findings: Vec<Finding>,
    pub travels: Vec<Travel>,
    /// A few runs that between them take every joint to both ends of its travel, and show every part that can be shown.
    pub extremes: Vec<Script>,
}

impl<'a> Runs<'a> {
    pub fn new(gauge: &'a Gauge<'a>) -> Self {
        let (traces, mut findings) = explore::explore(gauge);
        let faults = traces.iter().filter_map(|trace| trace.fault.clone());
        findings.extend(faults.map(|(fault, script)| Finding::from(fault).replayed(script, &gauge.figure.program)));
        let (travels, extremes) = travel::travels(gauge, &traces);
        Self { gauge, traces, findings, travels, extremes }
    }
}

/// A goal, the check that it is for, and the parts that it is about.
type Task<'a> = (Box<dyn Goal + Send + 'a>, Check, Vec<String>);

/// The results of clash, mount and model, and their findings. `still` has been checked already, with these `known` ones.
pub fn check(
    cores: &Cores,
    runs: &Runs,
    still: &Pose,
    known: &[Finding],
    progress: &Progress,
) -> (Vec<CheckResult>, Vec<Finding>) {
    let (figure, gauge, traces, mut findings) = (&cores.scene.figure, runs.gauge, &runs.traces, runs.findings.clone());
    let cast = Cast::new(cores, traces);
    let mut unproved = [Vec::new(), Vec::new()];
    let moves = cast.variables.iter().any(|variable| variable.values.hull().is_some_and(|[low, high]| low < high));
    let mut poses = traces.iter().map(|trace| trace.rows.len()).sum::<usize>().max(1);
    if moves {
        let mut tasks = tasks(&cast, still, progress);
        tasks.retain(|(_, check, parts)| !known.iter().any(|known| known.check == *check && known.is_about(parts)));
        let open = settle(&cast, tasks, progress);
        progress.begin("looking for faults", open.len());
        let budget = (HUNT_BUDGETS[0] / open.len().max(1) as i64).min(HUNT_BUDGETS[1]);
        let hunted: Vec<(Option<Finding>, usize)> = (open.par_iter().enumerate().map(|(index, ((goal, ..), lead))| {
            let mut hunt = Hunt::new(&cast, gauge, &**goal, budget);
            let finding = hunt.run(traces, lead.as_deref(), index < MOST_MEASURED || open.len() < 4 * MOST_MEASURED);
            progress.advance();
            (finding, hunt.judged)
        }))
        .collect();
        for (((_, check, parts), _), (finding, judged)) in open.into_iter().zip(hunted) {
            poses += judged;
            match finding {
                Some(finding) => findings.push(finding),
                None => unproved[usize::from(check == Check::Mount)].push(parts),
            }
        }
        for (part, room) in &cast.unlisted {
            let near = (0..cast.actors.len())
                .filter(|actor| cast.actors[*actor].leg.is_none() && cast.actors[*actor].reach.meets(*room));
            unproved[0].extend(near.map(|actor| vec![cast.id(actor), figure.parts[*part as usize].id.clone()]));
        }
    }
    let result = |(check, mut unproved): (Check, Vec<Vec<String>>)| {
        unproved.sort();
        unproved.dedup();
        let coverage = if !moves {
            Coverage::Still
        } else if unproved.is_empty() {
            Coverage::Swept
        } else {
            Coverage::Sampled
        };
        CheckResult { unproved, ..CheckResult::covered(check, coverage, if moves { poses } else { 1 }) }
    };
    let mut results = Vec::from_iter([Check::Clash, Check::Mount].into_iter().zip(unproved).map(result));
    let runs = traces.iter().any(|trace| trace.is_sweep || trace.script.end > 1.0);
    results.push(if runs {
        CheckResult::covered(Check::Model, Coverage::Sampled, poses)
    } else {
        CheckResult::covered(Check::Model, Coverage::Still, 1)
    });
    (results, findings)
}

fn tasks<'a>(cast: &'a Cast<'a>, still: &Pose, progress: &Progress) -> Vec<Task<'a>> {
    let near = near_pairs(&Vec::from_iter(cast.actors.iter().map(|actor| actor.reach.grown(CONTACT / 2.0))));
    let was_seen =
        |key: Option<Key>| key.is_none_or(|key| still.index_of(key).is_some_and(|index| still.parts[index].shown));
    let apart = |pair: &[usize; 2]| -> Option<Task<'a>> {
        let [first, second] = pair.map(|actor| &cast.actors[actor]);
        let is_rigid = first.joint == second.joint
            && [first, second].iter().all(|actor| actor.form.is_some() || actor.key.is_none());
        // Items keep clear of each other by the rules of their stream.
        let is_settled =
            is_rigid && was_seen(first.key) && was_seen(second.key) || first.leg.is_some() || cast.exclude(*pair);
        (!is_settled && first.reach.meets(second.reach))
            .then(|| (Box::new(Apart::new(cast, *pair)) as _, Check::Clash, pair.map(|actor| cast.id(actor)).to_vec()))
    };
    let mut tasks: Vec<Task> = near.par_iter().filter_map(apart).collect();
    for (index, actor) in cast.actors.iter().enumerate() {
        if let (Some((Link::Spring { .. }, _)), None) = (&actor.link, actor.form) {
            tasks.push((
                Box::new(Uncrushed { pair: pair::Pair::new(cast, [GROUND, index]) }),
                Check::Clash,
                vec![cast.id(index)],
            ));
        }
    }
    progress.begin("following contacts", 0);
    tasks.extend(held::unheld(cast, &near).into_iter().map(|held| {
        let ids = held.ids();
        (Box::new(held) as _, Check::Mount, ids)
    }));
    tasks
}

/// The tasks that cannot be proved, each with its lead if it has one.
fn settle<'a>(cast: &'a Cast<'a>, tasks: Vec<Task<'a>>, progress: &Progress) -> Vec<(Task<'a>, Option<Vec<f64>>)> {
    let mut open: Vec<(Task, Proof)> = tasks.into_iter().map(|task| (task, Proof::Open)).collect();
    for round in 0..2 {
        let count = open.iter().filter(|(_, proof)| *proof == Proof::Open).count();
        let budget = [PROOF_BUDGETS[0], (PROOF_BUDGETS[1] / count.max(1) as i64).min(PROOF_BUDGETS[2])][round];
        progress.begin(["proving", "proving the close pairs"][round], count);
        open.par_iter_mut().with_max_len(1).filter(|(_, proof)| *proof == Proof::Open).for_each(
            |((goal, ..), proof)| {
                let is_proved = goal
                    .stronger()
                    .is_some_and(|stronger| prove(cast, &*stronger, true, &mut Budget(budget)) == Proof::Proved);
                *proof = if is_proved { Proof::Proved } else { prove(cast, &**goal, true, &mut Budget(budget)) };
                progress.advance();
            },
        );
        open.retain(|(_, proof)| *proof != Proof::Proved);
    }
    open.into_iter()
        .map(|(task, proof)| (task, if let Proof::Lead(lead) = proof { Some(lead) } else { None }))
        .collect()
}
