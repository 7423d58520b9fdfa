//! Proves a figure sound, or says where it is not. Each check is one module.

mod capture;
mod cause;
mod clash;
mod depth;
mod fact;
mod fills;
mod groundwork;
mod hiding;
mod inspect;
mod label;
mod line;
mod look;
mod misprint;
mod motion;
mod mount;
mod order;
mod overhang;
mod picture;
mod progress;
mod report;
mod solid;
mod still;
mod theme;
mod values;

pub use capture::{
    Browser, BrowserError, BrowserTab, Capture, CaptureError, CapturePlan, capture, parts_named, stands_for, unnumbered,
};
pub use groundwork::{Groundwork, with_groundwork};
pub use inspect::{inspect, value_as_json};
pub use progress::Progress;
pub use report::{Check, CheckResult, Coverage, Finding, Reason, Report, Severity, Status, Verdict};

use cutaway_model::{Machine, Pose, State, schedule};
use cutaway_render::card::{Card, Still};
use cutaway_scenes::{Scene, Script};
use picture::Pictures;
use solid::{Cores, PosedWorld};
use std::iter::once_with;

/// The picture is checked in at most this many poses besides the one that is drawn.
const MOST_PICTURES: usize = 64;

pub struct Audit {
    pub report: Report,
    travels: Vec<motion::Travel>,
    engagements: Vec<motion::Engagement>,
}

/// Checks `still`, which `script` leads to, and every other pose that the model can reach.
pub fn audit(card: &mut Card, still: &Still, script: &Script, groundwork: &Groundwork) -> Audit {
    let (scene, program, progress) = (card.scene, &card.scene.figure.program, groundwork.progress);
    let replayed = |findings: Vec<Finding>, script: &Script| {
        findings.into_iter().map(|finding| finding.replayed(script.clone(), program)).collect::<Vec<_>>()
    };
    let here =
        |findings: Vec<Finding>| if *script == Script::default() { findings } else { replayed(findings, script) };
    let mut pictures = Pictures::new(card, Some(groundwork));
    let mut seen = here([pictures.check(card, still), look::crossed_leaders(card, still)].concat());
    let tour = Script { events: schedule(&program.tour).0, ..Script::default() };
    let until = |state: &State| Script { end: state.step as f64, ..tour.clone() };
    let views = card.stops.iter().enumerate().map(|(step, stop)| (card.view_of_step(&card.view, step), stop));
    let (at_home, away): (Vec<_>, Vec<_>) = views.partition(|(view, _)| *view == card.view);
    let stops = at_home.into_iter().map(|(_, stop)| (until(stop), Ok(stop.clone()), true));
    let start = once_with(|| (Script::default(), Machine::start(program, &[]).map(|machine| machine.state), false));
    let extremes = once_with(|| &groundwork.runs().extremes).flatten();
    let extremes = extremes.map(|(script, state)| (script.clone(), Ok(state.clone()), false));
    let poses = stops.chain(start).chain(extremes).take(MOST_PICTURES);
    for (script, reached, is_stop) in poses.take_while(|_| !progress.is_abandoned()) {
        let found = match reached.and_then(|state| card.still(&state)) {
            // Leaders may cross in passing, but not where the tour stops to be looked at.
            Ok(other) if is_stop => [pictures.check(card, &other), look::crossed_leaders(card, &other)].concat(),
            Ok(other) => pictures.check(card, &other),
            Err(fault) => vec![fault.into()],
        };
        seen.extend(replayed(found, &script));
    }
    let home = card.station();
    for (view, stop) in away.into_iter().take_while(|_| !progress.is_abandoned()) {
        let found = card.visit(view, stop).and_then(|()| card.still(stop)).map(|other| {
            pictures.start_again(card);
            [pictures.check(card, &other), look::crossed_leaders(card, &other)].concat()
        });
        // Only the tour's own flag brings the step's view with it.
        let replay = Script { end: stop.step as f64, ..Script::default() }.flags(program);
        let in_view = |own: Finding| Finding { replay: Some(format!("--tour {replay}")), ..own };
        seen.extend(replayed(found.unwrap_or_else(|fault| vec![fault.into()]), &until(stop)).into_iter().map(in_view));
    }
    card.resume(&home);
    // Their pixels need not wait for the proof.
    let (picture_count, sightings) = pictures.finish();

    let (solids, runs) = (groundwork.checks(), groundwork.runs());
    if progress.is_abandoned() {
        let cut_short = Finding::error(Check::Model, scene.at, "the audit was abandoned", "run it again");
        let report = Report::unchecked("the audit was abandoned", vec![cut_short]);
        return Audit { report, travels: Vec::new(), engagements: Vec::new() };
    }
    let mut results = solids.results.clone();
    let mut findings = [here(solids.at_rest.clone()), solids.in_motion.clone()].concat();
    // Where two solids share a face, neither is in front.
    seen.retain(|own| {
        own.check != Check::Order
            || !findings.iter().any(|clash| clash.check == Check::Clash && clash.is_about(&own.parts))
    });
    findings.extend(seen);
    let idle = values::idle_inputs(&scene.figure).into_iter().map(|input| {
        Finding::warning(
            Check::Model,
            input.at,
            format!("the input `{}` changes nothing", input.name),
            "use it in a joint, a rule or a readout, or take it out",
        )
    });
    findings.extend(
        idle.chain(label::check_captions(card))
            .chain(fact::check(scene))
            .chain(theme::check(scene))
            .chain(sightings.check(card)),
    );
    findings.extend(label::check_fonts(card, &findings));
    let coverage = if picture_count > 1 { Coverage::Sampled } else { Coverage::Still };
    results.extend(
        [Check::Line, Check::Order, Check::Label, Check::Look]
            .map(|check| CheckResult::covered(check, coverage, picture_count)),
    );
    results.push(CheckResult::covered(Check::Fact, Coverage::Still, 1));
    Audit {
        report: Report::new(results, findings),
        travels: runs.travels.clone(),
        engagements: runs.engagements.clone(),
    }
}

/// Just clash, mount and model, over the whole motion.
pub fn check_motion(scene: &Scene) -> Report {
    let figure = &scene.figure;
    let start = match Machine::start(&figure.program, &[]).and_then(|machine| figure.pose(&machine.state)) {
        Ok(start) => start,
        Err(fault) => return Report::stopped(vec![fault.into()]),
    };
    with_groundwork(scene, &start, &Progress::default(), |groundwork| {
        let checked = groundwork.checks();
        Report::new(checked.results.clone(), [&checked.at_rest[..], &checked.in_motion].concat())
    })
}

/// Whether the proof by itself passes a figure, with no run of the model to catch it out.
pub fn is_proved(scene: &Scene) -> bool {
    let (figure, cores) = (&scene.figure, Cores::new(scene));
    let start = Machine::start(&figure.program, &[]).and_then(|machine| figure.pose(&machine.state));
    let is_sound =
        |pose: &Pose| still::check(&PosedWorld::new(&cores, pose)).is_empty() && motion::is_proved(&cores, pose);
    clash::without_cores(&cores).is_empty() && start.as_ref().is_ok_and(is_sound)
}

/// Clash and mount in each pose by itself, which is what sampling by brute force comes to. Returns the first faulty pose's findings.
pub fn check_poses<'a>(scene: &Scene, poses: impl IntoIterator<Item = &'a Pose>) -> Vec<Finding> {
    let (cores, mut memory) = (Cores::new(scene), still::Memory::default());
    let mut each = poses.into_iter().map(|pose| memory.check(&PosedWorld::new(&cores, pose)));
    each.find(|findings| !findings.is_empty()).unwrap_or_default()
}

/// The checks that compare the picture with a depth buffer of the same solids.
pub fn check_picture(card: &Card, still: &Still) -> Vec<Finding> {
    Pictures::new(card, None).check(card, still)
}
