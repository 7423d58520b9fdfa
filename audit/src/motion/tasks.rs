//! Lists all that must be proved of a figure, and proves what can be.

use super::apart::Apart;
use super::cell::{Cell, Tie};
use super::domain::FollowBy;
use super::earlier::EarlierProofs;
use super::goal::{Budget, Goal, Judgement};
use super::held;
use super::kept::KeptByModel;
use super::prove::{Proof, prove};
use super::solids::MovingSolids;
use super::spring::Uncrushed;
use super::trace::Trace;
use crate::solid::{CONTACT, near_pairs};
use crate::{Check, Progress};
use cutaway_core::Link;
use cutaway_model::Pose;
use rayon::prelude::*;

/// Every goal gets this budget first.
const QUICK_BUDGET: i64 = 30_000;
/// Those that need more share the first of these, up to the second each.
const FULL_BUDGETS: [i64; 2] = [120_000_000, 12_000_000];
/// The same, for trying again with the model's states told apart.
const FINER_BUDGETS: [i64; 2] = [30_000_000, 6_000_000];

/// A goal, the check that it is for, the parts that it is about, and how far its proof has come.
pub struct Task<'a> {
    pub goal: Box<dyn Goal + Send + 'a>,
    pub check: Check,
    pub parts: Vec<String>,
    pub proof: Proof,
    /// The two solids, if the goal is that they stay apart.
    sides: Option<[usize; 2]>,
}

impl<'a> Task<'a> {
    fn new(goal: impl Goal + Send + 'a, check: Check, parts: Vec<String>) -> Self {
        Self { goal: Box::new(goal), check, parts, proof: Proof::Spent, sides: None }
    }
}

/// `still` is a pose that has been checked.
pub fn list<'a>(solids: &'a MovingSolids<'a>, still: &'a Pose, progress: &Progress) -> Vec<Task<'a>> {
    let near = near_pairs(&Vec::from_iter(solids.all.iter().map(|solid| solid.reach.grown(CONTACT / 2.0))));
    let kept = KeptByModel::new(solids, still);
    let apart = |pair: &[usize; 2]| {
        let [first, second] = pair.map(|solid| &solids.all[solid]);
        let can_meet = first.reach.meets(second.reach) && !kept.are_apart([first, second]);
        let parts = || pair.map(|solid| solids.id(solid)).to_vec();
        can_meet.then(|| Task { sides: Some(*pair), ..Task::new(Apart::new(solids, *pair), Check::Clash, parts()) })
    };
    let mut tasks: Vec<Task> = near.par_iter().filter_map(apart).collect();
    for (index, solid) in solids.all.iter().enumerate() {
        if let Some((link @ Link::Spring { .. }, points)) = &solid.link {
            tasks.push(Task::new(Uncrushed::new(solids, index, link, points), Check::Clash, vec![solids.id(index)]));
        }
    }
    progress.begin("following contacts", 0);
    for held in held::unheld(solids, &kept, &near) {
        let parts = held.ids();
        tasks.push(Task::new(held, Check::Mount, parts));
    }
    tasks
}

/// The tasks that cannot be proved.
pub fn settle<'a>(
    solids: &'a MovingSolids<'a>,
    mut tasks: Vec<Task<'a>>,
    traces: &[Trace],
    progress: &Progress,
) -> Vec<Task<'a>> {
    let earlier = EarlierProofs::new(solids);
    let mut round = |stage: &'static str,
                     is_due: fn(&Proof) -> bool,
                     [shared, most]: [i64; 2],
                     attempt: &(dyn Fn(&Task, i64) -> Proof + Sync)| {
        let count = tasks.iter().filter(|task| is_due(&task.proof)).count();
        let budget = (shared / count.max(1) as i64).min(most);
        progress.begin(stage, count);
        tasks.par_iter_mut().with_max_len(1).filter(|task| is_due(&task.proof) && !progress.is_abandoned()).for_each(
            |task| {
                task.proof = match task.sides {
                    Some(sides) => earlier.get_or_prove(sides, (stage, budget, &task.proof), || attempt(task, budget)),
                    None => attempt(task, budget),
                };
                progress.advance();
            },
        );
        tasks.retain(|task| task.proof != Proof::Proved);
    };
    let over_all = |task: &Task, budget: i64| {
        let attempt = |goal: &dyn Goal| prove(solids, goal, solids.everywhere(), &mut Budget(budget));
        let stronger = task.goal.stronger().map(|stronger| attempt(&*stronger));
        stronger.filter(|proof| *proof == Proof::Proved).unwrap_or_else(|| attempt(&*task.goal))
    };
    let case_by_case = |task: &Task, budget: i64| {
        let (mut budget, mut best) = (Budget(budget), task.proof.clone());
        if matches!(&best, Proof::Lead(lead) if fails_in_a_run(solids, &*task.goal, lead, traces)) {
            return best;
        }
        for cover in solids.reachable.covers(&solids.covers) {
            match prove(solids, &*task.goal, (cover, FollowBy::Sources), &mut budget) {
                Proof::Proved => return Proof::Proved,
                lead @ Proof::Lead(_) => best = lead,
                Proof::Spent => break,
                Proof::Unbounded | Proof::TooClose => {}
            }
        }
        best
    };
    let is_spent = |proof: &Proof| *proof == Proof::Spent;
    round("proving", is_spent, [i64::MAX, QUICK_BUDGET], &over_all);
    round("proving the close pairs", is_spent, FULL_BUDGETS, &over_all);
    round("searching the model's states", |proof| *proof != Proof::Spent, FINER_BUDGETS, &case_by_case);
    tasks
}

/// Whether the goal fails in the state of a run that is nearest to the `lead`, with any item where the lead has it.
/// Every cover holds that state, so none is worth searching for.
fn fails_in_a_run(solids: &MovingSolids, goal: &dyn Goal, lead: &[f64], traces: &[Trace]) -> bool {
    let variables = goal.variables();
    let (mut least, mut nearest) = (f64::INFINITY, None);
    let columns = variables.iter().zip(lead).filter_map(|(own, aim)| Some((*own, solids.column_of(*own)?, *aim)));
    let columns = Vec::from_iter(columns);
    for row in traces.iter().flat_map(|trace| &trace.rows) {
        let mut squares =
            columns.iter().map(|&(own, column, aim)| solids.share_between(own, [row[column], aim]).powi(2));
        if let Some(remoteness) = squares.try_fold(0.0, |sum, square| Some(sum + square).filter(|sum| *sum < least)) {
            (least, nearest) = (remoteness, Some(row));
        }
    }
    nearest.is_some_and(|row| {
        let spans =
            variables.iter().zip(lead).map(|(own, aim)| [solids.value_in(row, *own).unwrap_or(*aim); 2]).collect();
        let pose = Cell { variables, spans, ties: vec![Tie::LOOSE; variables.len()] };
        goal.judge(&pose, &mut Budget(QUICK_BUDGET)) == Judgement::Fails
    })
}
