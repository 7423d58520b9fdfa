//! Racks, bevels, worms, nuts and belts: each keeps its ratio, and its teeth are proved clear.

use crate::support::*;
use glam::DVec3;
use serde_json::Value;
use std::f64::consts::PI;

fn cranked(parts: &str) -> String {
    figure(&format!("{parts}\ninputs: {{ a: {{ slider: [0, 90] }} }}"))
}

fn point(json: &Value) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|axis| json[axis].as_f64().unwrap()))
}

/// Checks a coupling whose crank goes from 0 to 90, and gives how far an anchor of `id` has then moved and turned.
#[track_caller]
fn worked(parts: &str, id: &str, anchor: &str) -> (f64, f64) {
    let source = cranked(parts);
    assert_covered(&source, "swept", None);
    let [before, after] = ["a=0", "a=90"].map(|setting| part(&inspect(&source, &["--set", setting]), id).clone());
    let [from, to] = [&before, &after].map(|own| point(&own["anchors"][anchor]));
    let [first, second] = [(&before, from), (&after, to)].map(|(own, at)| at - point(&own["anchors"]["center"]));
    assert!(before["drive"] == "mesh" || before["drive"] == "belt", "{before}");
    (from.distance(to), first.angle_between(second).to_degrees())
}

#[track_caller]
fn assert_about(found: f64, expected: f64) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}

#[test]
fn a_pinion_of_six_leaves_drives_a_wheel_and_a_rack() {
    let pinion = "  pinion: { gear: { teeth: 6 }, on: base.top, turn: { by: a } }\n";
    assert_about(
        worked(
            &format!("{pinion}  it: {{ gear: {{ teeth: 36 }}, mesh: {{ with: pinion, angle: 17 }} }}"),
            "it",
            "right",
        )
        .1,
        15.0,
    );
    let rack = format!("{pinion}  it: {{ rack: {{ teeth: 9 }}, mesh: {{ with: pinion, angle: 40 }} }}");
    assert_about(worked(&rack, "it.bar", "right").0, 3.0 * PI);
}

#[test]
fn a_rack_drives_its_pinion() {
    let parts = "  bar: { rack: { teeth: 12, value: a / 9 }, on: base.top }\n  it: { gear: { teeth: 10 }, mesh: { with: bar }, at: [3, 0] }";
    assert_about(worked(parts, "it", "right").1, 1f64.to_degrees());
}

#[test]
fn bevel_gears_turn_each_other_at_right_angles() {
    let parts = "  crown: { bevel_gear: { teeth: 24, mate: 16 }, on: base.top, turn: { by: a / 2 } }
  it: { bevel_gear: { teeth: 16, mate: 24 }, mesh: { with: crown, angle: 25 } }";
    assert_about(worked(parts, "it.wheel", "right").1, 67.5);
    complaint(&cranked(&parts.replace("mate: 24", "mate: 20")), "input", "not cut for each other");
}

#[test]
fn a_worm_turns_its_wheel_by_a_tooth_a_turn() {
    let source = cranked(
        "  worm: { worm: { module: 2 }, at: [0, 0, 20], turn: { by: 4 * a } }
  it: { gear: { teeth: 20, h: 3 }, mesh: { with: worm }, at: [0, 0, 3] }",
    );
    let (_, report) = run("audit", &source, &[]);
    assert_eq!(
        (&report["checks"][0]["status"], &report["checks"][0]["coverage"]),
        (&"pass".into(), &"swept".into()),
        "{report}"
    );
    let spoke = |setting: &str| {
        let wheel = part(&inspect(&source, &["--set", setting]), "it").clone();
        point(&wheel["anchors"]["right"]) - point(&wheel["anchors"]["center"])
    };
    assert_about(spoke("a=0").angle_between(spoke("a=90")).to_degrees(), 18.0);
}

#[test]
fn a_nut_goes_one_lead_for_each_turn() {
    let parts = "  screw: { lead_screw: { d: 10, lead: 6, h: 30 }, on: base.top, turn: { by: -4 * a } }
  it: { nut: { d: 10 }, mesh: { with: screw } }";
    let (moved, turned) = worked(parts, "it.hexagon", "right");
    assert_about(moved, 6.0);
    assert_about(turned, 0.0);
}

#[test]
fn a_belt_turns_a_pulley_by_their_ratio() {
    let parts = "  small: { cylinder: { d: 20, h: 6 }, on: base.top, at: [-40, 0], turn: { by: a } }
  it: { cylinder: { d: 60, h: 6 }, on: base.top, at: [30, 0], turn: { belt: strap } }
  strap: { belt: { around: [small, it], width: 4, thickness: 1 } }";
    assert_about(worked(parts, "it", "right").1, 30.0);
    complaint(&cranked(&parts.replace("by: a", "belt: strap")), "input", "has a drive of its own");
}

#[test]
fn parts_that_cannot_mesh_are_refused() {
    let pinion = "  pinion: { gear: { teeth: 12 }, on: base.top, turn: { by: a } }\n";
    complaint(&cranked(&format!("{pinion}  it: {{ nut: {{}}, mesh: {{ with: pinion }} }}")), "input", "cannot mesh");
    complaint(
        &cranked(&format!("{pinion}  it: {{ rack: {{ module: 3 }}, mesh: {{ with: pinion }} }}")),
        "input",
        "modules",
    );
}
