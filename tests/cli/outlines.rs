//! Random outlines that push each other. The still checks, which know nothing of the tables, judge each pose.

use crate::support::*;
use cutaway_audit::check_poses;
use cutaway_model::{Evaluator, Event, FaultKind, Machine};
use cutaway_scenes::Scene;
use fastrand::Rng;

const DRIVERS: [&str; 2] = ["turn: { about: origin, by: 360 * s }", "slide: { axis: y, by: 70 * s - 35 }"];
const FOLLOWERS: [&str; 5] = [
    "slide: { axis: x, toward: low, range: [-14, 30]",
    "slide: { axis: x, range: [-14, 30]",
    "turn: { about: { on: origin, at: [0, 30, 0] }, toward: low, range: [-25, 60]",
    "turn: { about: { on: origin, at: [0, 30, 0] }, range: [-25, 60]",
    "turn: { about: origin",
];

/// A star with spikes and notches, a square, or a blade as thin as a part may be.
fn outline(random: &mut Rng, radius: f64) -> String {
    let corners = random.u32(4..14);
    let corner = |corner: u32| {
        let (angle, reach) =
            ((f64::from(corner) + 0.5 * random.f64()) / f64::from(corners), 0.55 + 0.45 * random.f64());
        let (sine, cosine) = (angle * std::f64::consts::TAU).sin_cos();
        [cosine, sine].map(|share| (share * reach * radius * 100.0).round() / 100.0)
    };
    let star = format!("{:?}", Vec::from_iter((0..corners).map(corner)));
    match random.u8(..6) {
        0 => format!("[{{ rect: [{}, 0.2] }}]", 2.0 * radius),
        1 => format!("[{{ rect: [{radius}, {radius}] }}]"),
        _ => star,
    }
}

fn random_pair(random: &mut Rng) -> String {
    let (first, second, height) = (outline(random, 16.0), outline(random, 9.0), random.u8(3..6));
    let (driver, follower) = (DRIVERS[random.usize(..2)], FOLLOWERS[random.usize(..5)]);
    figure(&format!(
        "  driver: {{ extrude: {{ h: 4, outline: {first} }}, anchor: origin, at: [0, 0, 6], {driver} }}
  follower: {{ extrude: {{ h: {height}, outline: {second} }}, anchor: origin, at: [17, 0, 4 + {height} / 2], {follower}, against: driver, as: moved }} }}
inputs: {{ s: {{ slider: [0, 1] }} }}"
    ))
}

/// Drives from 0 to 1 and back in this many steps each way. Gives the follower's position at each end, up to any jam.
fn drive(scene: &Scene, steps: u32, source: &str) -> Vec<f64> {
    let (program, mut poses, mut ends) = (&scene.figure.program, Vec::new(), Vec::new());
    let Ok(mut machine) = Machine::start(program, &[]) else { return ends };
    for step in (1..=steps).chain((0..steps).rev()) {
        let event = Event::Set { input: 0, value: (f64::from(step) / f64::from(steps)).into() };
        if let Err(fault) = machine.step(&[event]) {
            assert_eq!(fault.kind, FaultKind::Jam, "{source}");
            break;
        }
        poses.push(scene.figure.pose(&machine.state).unwrap());
        if step % steps == 0 {
            ends.push(Evaluator::new(program, &machine.state).number(&program.named[1].1).unwrap());
        }
    }
    let found = check_poses(scene, &poses);
    assert!(found.is_empty(), "in {steps} steps, {}\n{source}", found[0].message);
    ends
}

#[test]
fn nothing_overlaps_and_nothing_is_jumped_at_any_speed() {
    let cases = std::env::var("CUTAWAY_CASES").map_or(60, |cases| cases.parse().unwrap());
    let (mut finished, mut jammed) = (0, 0);
    for seed in 0..cases {
        let source = random_pair(&mut Rng::with_seed(seed));
        let scene = Scene::read(&source, &[]).unwrap();
        let slow = drive(&scene, 400, &source);
        for steps in [1, 7] {
            let fast = drive(&scene, steps, &source);
            // A degree of these turns is about a quarter of a unit at the contact.
            let within = if source.contains("slide: { axis: x") { 0.25 } else { 1.0 };
            let is_alike = fast.len() == slow.len() && fast.iter().zip(&slow).all(|(a, b)| (a - b).abs() <= within);
            assert!(is_alike, "seed {seed}: {fast:?} in {steps} steps, and {slow:?} in 400\n{source}");
        }
        *if slow.len() == 2 { &mut finished } else { &mut jammed } += 1;
    }
    assert!(finished > cases / 3 && jammed > cases / 20, "the outlines test too little: {finished} and {jammed}");
}
