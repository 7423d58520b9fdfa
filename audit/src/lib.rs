//! Proves a figure sound, or says where it is not. Each check is one module.

mod clash;
mod depth;
mod fact;
mod inspect;
mod label;
mod line;
mod look;
mod motion;
mod mount;
mod order;
mod progress;
mod report;
mod solid;

pub use inspect::inspect;
pub use progress::Progress;
pub use report::{Check, CheckResult, Coverage, Finding, Report, Severity, Status, Verdict};

use cutaway_model::{Fault, Pose};
use cutaway_render::card::{Card, Still, tour_stops};
use cutaway_scenes::{Scene, Script};
use depth::DepthBuffer;
use solid::{Cores, World};

/// The picture is checked in at most this many poses besides the one that is drawn.
const MOST_PICTURES: usize = 64;

pub struct Audit {
    pub report: Report,
    travels: Vec<motion::Travel>,
}

/// Checks `still`, which `script` leads to, and every other pose that the model can reach.
pub fn audit(card: &mut Card, still: &Still, script: &Script, progress: &Progress) -> Audit {
    let (scene, program) = (card.scene, &card.scene.figure.program);
    progress.begin("measuring the parts", 0);
    let cores = Cores::new(scene);
    let mut findings = check_solids(&World::new(&cores, &still.pose));
    let mut motion = motion::check(&cores, &still.pose, &findings, progress);
    let mut sightings = look::Sightings::default();
    let mut picture = |card: &Card, still: &Still, known: &[Finding]| {
        let buffer = DepthBuffer::new(card, &still.pose);
        sightings.note(card, still, &buffer);
        let ends = if still.picture.lines.is_empty() { Vec::new() } else { line::check_ends(&World::new(&cores, &still.pose), &still.picture) };
        [ends, compare(card, still, &buffer, known)].concat()
    };
    findings.extend(picture(card, still, &findings));
    findings.extend(look::crossed_leaders(card, still));
    if *script != Script::default() {
        findings = findings.into_iter().map(|finding| finding.replayed(script.clone(), program)).collect();
    }
    findings.append(&mut motion.findings);

    let stops = tour_stops(program).into_iter().map(|(script, state)| (script, Ok((state, None))));
    let others: Vec<_> = stops.chain(motion.extremes.into_iter().map(|script| (script.clone(), script.run(program)))).take(MOST_PICTURES).collect();
    progress.begin("checking the pictures", others.len());
    let mut drawn = vec![(still.pose.clone(), words_of(still))];
    for (script, reached) in others {
        let found = match reached.and_then(|(state, _): (_, Option<Fault>)| card.still(&state)) {
            Ok(other) if drawn.iter().any(|(pose, words)| *pose == other.pose && *words == words_of(&other)) => Vec::new(),
            Ok(other) => {
                drawn.push((other.pose.clone(), words_of(&other)));
                picture(card, &other, &findings)
            }
            Err(fault) => vec![fault.into()],
        };
        findings.extend(found.into_iter().map(|finding| finding.replayed(script.clone(), program)));
        progress.advance();
    }

    let idle = motion::idle_inputs(&scene.figure).into_iter().map(|input| {
        Finding::warning(Check::Model, input.at, format!("the input `{}` changes nothing", input.name), "use it in a joint, a rule or a readout, or take it out")
    });
    findings.extend(idle.chain(label::check_captions(card)).chain(fact::check(scene)).chain(sightings.check(card)));
    let coverage = if drawn.len() > 1 { Coverage::Sampled } else { Coverage::Still };
    let mut results = motion.results;
    results.extend([Check::Line, Check::Order, Check::Label, Check::Look].map(|check| CheckResult::covered(check, coverage, drawn.len())));
    results.push(CheckResult::covered(Check::Fact, Coverage::Still, 1));
    Audit { report: Report::new(results, findings), travels: motion.travels }
}

fn words_of(still: &Still) -> Vec<String> {
    still.labels.iter().flat_map(|label| &label.texts).chain(&still.furniture.texts).map(|text| text.text.clone()).collect()
}

fn check_solids(world: &World) -> Vec<Finding> {
    [clash::check(world), mount::check_support(world), mount::check_ends(world)].concat()
}

/// Clash and mount in each of some poses by itself, which is what sampling by brute force comes to.
pub fn check_poses<'a>(scene: &Scene, poses: impl IntoIterator<Item = &'a Pose>) -> Vec<Finding> {
    let cores = Cores::new(scene);
    poses.into_iter().map(|pose| check_solids(&World::new(&cores, pose))).find(|findings| !findings.is_empty()).unwrap_or_default()
}

/// The checks that compare the picture with a depth buffer of the same solids.
pub fn check_picture(card: &Card, still: &Still) -> Vec<Finding> {
    compare(card, still, &DepthBuffer::new(card, &still.pose), &[])
}

fn compare(card: &Card, still: &Still, buffer: &DepthBuffer, known: &[Finding]) -> Vec<Finding> {
    [order::check(card, still, buffer, known), line::check_strokes(card, still, buffer), label::check(card, still, buffer)].concat()
}
