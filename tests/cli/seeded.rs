//! Faults seeded in the examples, judged by the audit and by dense sampling with the still checks alone.
//! `CUTAWAY_CASES=500` runs the whole trial.

use crate::support::*;
use cutaway_audit::{check_motion, check_poses};
use cutaway_model::{BinaryOp, Control, Event, Expr, Geometry, Machine, Motion, Pose, Value, schedule};
use cutaway_scenes::{Scene, Script};
use glam::{DAffine3, DVec3};

/// Moves, grows or detaches a part, or lengthens a joint's travel. Half of the parts chosen are moving ones.
fn spoil(scene: &mut Scene, random: &mut fastrand::Rng) -> String {
    let figure = &mut scene.figure;
    let (kind, moving) = (random.usize(..5).min(3), random.bool());
    if kind == 3 {
        let joints = figure.rig.joints.iter_mut().filter(|joint| joint.formula().is_some());
        let (joint, gain) = (random.choice(Vec::from_iter(joints)).unwrap(), 1.0 + random.f64().powi(2) * 0.8);
        let (Motion::Slide { by } | Motion::Turn { by, .. } | Motion::Stretch { to: by, .. }) = &mut joint.motion
        else {
            unreachable!()
        };
        (by.expr, joint.range) = (Expr::binary(BinaryOp::Multiply, by.expr.clone(), Expr::number(gain)), None);
        return format!("the travel of {} × {gain}", joint.owner);
    }
    let stretches = |part: &cutaway_model::Part| figure.is_stretched_away(part, &vec![0.0; figure.rig.joints.len()]);
    let is_plain = |index: &usize| {
        let part = &figure.parts[*index];
        scene.parts[*index].link.is_none()
            && part.effect.is_none()
            && part.stream.is_none()
            && !stretches(part)
            && (!moving || part.joint.is_some())
    };
    let Some(index) = random.choice(Vec::from_iter((0..figure.parts.len()).filter(is_plain))) else {
        return "nothing".into();
    };
    let part = &mut figure.parts[index];
    let Geometry::Rigid { form, frame } = &mut part.geometry else { unreachable!() };
    let amount = [0.03, 0.15, 0.5, 2.0][random.usize(..4)];
    match kind {
        0 => {
            *frame = DAffine3::from_translation(
                DVec3::AXES[random.usize(..3)] * if random.bool() { amount } else { -amount },
            ) * *frame
        }
        1 => {
            scene.solids.push(scene.solids[*form as usize].clone().grown(amount.min(0.15)));
            figure.forms.push(cutaway_model::Form { ball: false, ..figure.forms[*form as usize].clone() });
            (*form, scene.parts[index].gear) = (scene.solids.len() as u32 - 1, None);
        }
        _ => part.joint = part.joint.and_then(|joint| figure.rig.joints[joint as usize].parent),
    }
    format!("{} {} ({amount})", ["move", "grow", "detach"][kind], part.id)
}

/// Poses all through the tour and through random use, and across each slider. The runs are not the audit's.
fn dense_poses(scene: &Scene, random: &mut fastrand::Rng) -> Vec<Pose> {
    let program = &scene.figure.program;
    let (events, ends) = schedule(&program.tour);
    let mut scripts = vec![Script { events, end: ends[ends.len() - 1] as f64, ..Script::default() }];
    let mut action = |index: usize| {
        let (input, own) = (index as u32, &program.inputs[index]);
        let value = match &own.control {
            Control::Button => return Event::Press { input, index: random.u32(..own.handles.len().max(1) as u32) },
            Control::Slider { low, high, .. } => {
                Value::Number(low + (high - low) * (random.f64() * 1.4 - 0.2).clamp(0.0, 1.0))
            }
            Control::Choice(options) => random.choice(options).unwrap().clone(),
            _ => Value::Number(random.u8(..2).into()),
        };
        Event::Set { input, value: own.accept(&value).unwrap() }
    };
    let count = program.inputs.len();
    scripts.push(Script {
        events: (0..30).map(|turn| (1 + 50 * turn as u64, action(turn * 7 % count))).collect(),
        end: 1600.0,
        ..Script::default()
    });
    let starts = |_| (0..count).map(&mut action).filter(|event| matches!(event, Event::Set { .. })).collect();
    scripts.extend(
        (0..if program.streams.is_empty() { 120 } else { 12 })
            .map(starts)
            .map(|starts| Script { starts, ..Script::default() }),
    );
    let mut poses: Vec<Pose> = Vec::new();
    for script in scripts {
        let mut machine = Machine::start(program, &script.starts).unwrap();
        poses.extend(scene.figure.pose(&machine.state));
        while (machine.state.step as f64) < script.end && machine.step(&script.due(machine.state.step + 1)).is_ok() {
            poses.extend(scene.figure.pose(&machine.state).ok().filter(|pose| poses.last() != Some(pose)));
        }
    }
    poses
}

#[test]
fn seeded_faults_are_judged_as_brute_force_judges_them() {
    let cases = std::env::var("CUTAWAY_CASES").map_or(8, |cases| cases.parse().unwrap());
    let (names, mut tally, mut wrong) = (["lock", "gantry", "gear-train", "token-bucket"], [0; 4], Vec::new());
    for case in 0..cases {
        let (name, mut random) = (names[case % names.len()], fastrand::Rng::with_seed(case as u64));
        let mut scene =
            Scene::read(&std::fs::read_to_string(repository(&format!("tests/format-1/{name}.yaml"))).unwrap(), &[])
                .unwrap();
        let fault = spoil(&mut scene, &mut random);
        let found = check_motion(&scene).findings;
        let sampled = check_poses(&scene, &dense_poses(&scene, &mut random));
        // What sampling has passed over is no false alarm if the pose that the audit names does fail.
        let is_real = |finding: &cutaway_audit::Finding| {
            let (state, _) = finding.script.clone().unwrap_or_default().run(&scene.figure.program).unwrap();
            !check_poses(&scene, [&scene.figure.pose(&state).unwrap()]).is_empty()
        };
        if !found.iter().take(3).all(is_real) || found.is_empty() && !sampled.is_empty() {
            wrong.push(format!(
                "case {case}, {name}, {fault}: audit {:?}, sampling {:?}",
                found.first().map(|found| &found.message),
                sampled.first().map(|found| &found.message)
            ));
        }
        let in_motion = found.iter().all(|finding| finding.script.is_some());
        tally[if found.is_empty() {
            0
        } else if sampled.is_empty() {
            3
        } else {
            1 + usize::from(in_motion)
        }] += 1;
    }
    println!("sound, faulty at rest, faulty only in motion, found by the audit alone: {tally:?}");
    assert!(wrong.is_empty() && tally[0] < cases, "{wrong:#?}");
}
