//! The checks that need no picture. They run on the pool, while the caller's thread lays out and paints.

use crate::motion::{self, Runs};
use crate::solid::{Cores, PosedWorld};
use crate::{Check, CheckResult, Finding, Progress, clash, still};
use cutaway_model::Pose;
use cutaway_scenes::Scene;
use std::sync::OnceLock;
use std::time::Duration;

/// How long a thread that has nothing to help with waits before it looks again.
const PAUSE: Duration = Duration::from_micros(200);

/// What clash, mount and model have found.
pub(crate) struct SolidChecks {
    pub results: Vec<CheckResult>,
    pub at_rest: Vec<Finding>,
    pub in_motion: Vec<Finding>,
}

/// Those checks, under way.
pub struct Groundwork<'a> {
    pub(crate) progress: &'a Progress,
    /// Each of these is `None` if the work has ended without it, which is by a panic.
    cores: OnceLock<Option<Cores<'a>>>,
    runs: OnceLock<Option<Runs<'a>>>,
    checks: OnceLock<Option<SolidChecks>>,
}

/// Sees that nobody waits for ever.
struct Ending<'g, 'a>(&'g Groundwork<'a>);

impl Drop for Ending<'_, '_> {
    fn drop(&mut self) {
        let Groundwork { cores, runs, checks, .. } = self.0;
        let _ = (cores.set(None), runs.set(None), checks.set(None));
    }
}

/// Does `work` while the solids are checked, at rest in `pose` and in all their motion. If it ends without having
/// waited for them, they are given up.
pub fn with_groundwork<T>(scene: &Scene, pose: &Pose, progress: &Progress, work: impl FnOnce(&Groundwork) -> T) -> T {
    progress.begin("measuring the parts", 0);
    let groundwork = Groundwork { progress, cores: OnceLock::new(), runs: OnceLock::new(), checks: OnceLock::new() };
    let (result, was_given_up) = rayon::in_place_scope(|scope| {
        scope.spawn(|_| {
            let _ending = Ending(&groundwork);
            let _ = groundwork.checks.set(groundwork.check(scene, pose));
        });
        let result = work(&groundwork);
        let is_given_up = groundwork.checks.get().is_none() && !progress.is_abandoned();
        if is_given_up {
            progress.set_abandoned(true);
        }
        (result, is_given_up)
    });
    if was_given_up {
        progress.set_abandoned(false);
    }
    result
}

impl<'a> Groundwork<'a> {
    pub(crate) fn cores(&self) -> &Cores<'a> {
        awaited(&self.cores)
    }

    pub(crate) fn runs(&self) -> &Runs<'a> {
        awaited(&self.runs)
    }

    pub(crate) fn checks(&self) -> &SolidChecks {
        awaited(&self.checks)
    }

    fn check(&self, scene: &'a Scene, pose: &Pose) -> Option<SolidChecks> {
        // The search cannot be shared out, so it starts first. The pictures wait for the runs, so those come next, and
        // the card's thread can help with them and not be caught up in the cores.
        let reachable = rayon::scope(|scope| {
            scope.spawn(|scope| {
                self.runs.get_or_init(|| Some(Runs::new(scene)));
                scope.spawn(|_| _ = self.cores.get_or_init(|| Some(Cores::new(scene))));
            });
            motion::reachable(&scene.figure)
        });
        let (runs, cores) = (self.runs.get()?.as_ref()?, self.cores.get()?.as_ref()?);

        let at_rest = clash::without_cores(cores);
        if !at_rest.is_empty() {
            let unchecked =
                [Check::Clash, Check::Mount].map(|check| CheckResult::unchecked(check, "a part cannot be checked"));
            let results = unchecked.into_iter().chain([runs.result()]).collect();
            return Some(SolidChecks { results, at_rest, in_motion: runs.findings.clone() });
        }
        let mut memory = still::Memory::default();
        let at_rest = memory.check(&PosedWorld::new(cores, pose));
        let (results, in_motion) = motion::check((cores, runs, reachable), pose, (&at_rest, memory), self.progress);
        Some(SolidChecks { results, at_rest, in_motion })
    }
}

fn awaited<T>(cell: &OnceLock<Option<T>>) -> &T {
    // One of the pool's own threads helps meanwhile.
    while let Some(helped) = cell.get().is_none().then(rayon::yield_now).flatten() {
        if helped == rayon::Yield::Idle {
            std::thread::sleep(PAUSE);
        }
    }
    cell.wait().as_ref().expect("the checks of the solids have ended early")
}

#[cfg(test)]
mod tests {
    use super::*;
    use cutaway_model::Machine;

    fn with_floating_block<T>(progress: &Progress, work: impl FnOnce(&Groundwork) -> T) -> T {
        let scene = Scene::read("title: T\nparts: { block: { box: [9, 9, 9], at: [0, 0, 20] } }", &[]).unwrap();
        let pose = scene.figure.pose(&Machine::start(&scene.figure.program, &[]).unwrap().state).unwrap();
        with_groundwork(&scene, &pose, progress, work)
    }

    #[test]
    fn one_thread_does_the_checks_that_it_waits_for() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let check = pool.install(|| with_floating_block(&Progress::default(), |own| own.checks().at_rest[0].check));
        assert_eq!(check, Check::Mount);
    }

    #[test]
    fn giving_the_checks_up_does_not_abandon_the_next_audit() {
        let progress = Progress::default();
        with_floating_block(&progress, |_| ());
        assert!(!progress.is_abandoned());
    }
}
