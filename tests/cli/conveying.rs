//! Items that parts stop, push and carry, and that follow pipes and fall.

use crate::support::*;
use serde_json::{Value, json};

/// Three balls of 8 that go along x, from -60 to 60, past these parts.
fn line(parts: &str, more: &str) -> String {
    figure(&format!(
        "{parts}
state: {{ out: 0 }}
inputs: {{ x: {{ slider: [-40, 40], start: 0 }}, empty: {{ button: Empty }} }}
rules: [{{ on: empty, do: balls.clear() }}]
streams:
  balls:
    item: {{ sphere: {{ d: 8 }} }}
    entered: 3
    {more}
    path: [{{ on: base.top, at: [-60, 0] }}, {{ on: base.top, at: [60, 0], arrive: out += 1 }}]"
    ))
}

fn center(inspection: &Value, id: &str) -> [f64; 3] {
    [0, 1, 2].map(|axis| part(inspection, id)["anchors"]["center"][axis].as_f64().unwrap())
}

#[track_caller]
fn assert_at(source: &str, flags: &str, id: &str, expected: [f64; 3]) {
    let found = center(&inspect(source, &Vec::from_iter(flags.split_whitespace())), id);
    assert!((0..3).all(|axis| (found[axis] - expected[axis]).abs() <= 0.25), "{id} is at {found:?}, not {expected:?}");
}

#[test]
fn a_gate_holds_items_until_it_opens() {
    let source =
        line("  gate: { box: [2, 12, 10], on: base.top, slide: { axis: y, toward: x, speed: 80 } }", "against: gate");
    assert_at(&source, "", "balls[0]", [-5.0, 0.0, 8.0]);
    assert_at(&source, "", "balls[2]", [-21.0, 0.0, 8.0]);
    Trial::of(&source).wait(1.0).assert("out", 0.0, 0.0).set("x", 20.0).wait(2.0).assert("out", 3.0, 0.0);
    assert_covered(&source, "swept", "swept");
    assert_eq!(
        finding(&source.replace("against: gate", "").replace("entered: 3", "entered: t > 0"), "clash")["parts"],
        json!(["balls[0]", "gate"])
    );
}

#[test]
fn a_driven_part_pushes_a_queue_back_and_jams_on_an_item_from_the_side() {
    let source = line("  ram: { box: [2, 12, 10], on: base.top, slide: { axis: x, by: x / 2 } }", "against: ram");
    assert_at(&source, "--set x=-40@0.1", "balls[2]", [-41.0, 0.0, 8.0]);
    assert_covered(&source, "swept", "swept");

    let side = "  wall: { box: [2, 12, 10], on: base.top }\n  ram: { box: [4, 4, 10], on: base.top, at: [-5, 20], slide: { axis: y, by: x / 2 } }";
    complaint(&line(side, "against: [wall, ram]"), "model", "jam");
}

#[test]
fn an_item_pushes_a_sprung_flap_aside() {
    let flap = "  flap: { box: [2, 24, 10], on: base.top, at: [0, 8], turn: { about: back, against: balls, toward: low, range: [0, 80], as: angle } }";
    let mut trial = Trial::of(&line(flap, "").replace("entered: 3", "entered: x > 0"));
    assert!(trial.set("x", 1.0).wait(0.7).value("angle") > 20.0);
    trial.wait(1.0).assert("out", 1.0, 0.0).assert("angle", 0.0, 0.0);
}

#[test]
fn clearing_a_stream_takes_its_items_away() {
    let source = line("  wall: { box: [2, 12, 10], on: base.top }", "against: wall");
    let count = |flags: &[&str]| inspect(&source, flags)["parts"].as_array().unwrap().len();
    assert_eq!([count(&[]), count(&["--press", "empty@0.1", "--time", "1"])], [5, 2]);
}

fn one_ball(parts: &str, path: &str) -> String {
    figure(&format!(
        "{parts}\nstreams: {{ ball: {{ item: {{ sphere: {{ d: 4 }} }}, entered: t > 0, speed: 60, path: {path} }} }}"
    ))
}

#[test]
fn an_item_falls_as_under_gravity() {
    let source = one_ball("", "[{ at: [0, 0, 200] }, { on: base.top, fall: true }]");
    let height = |time: &str| center(&inspect(&source, &["--time", time]), "ball[0]")[2];
    assert!((height("0.1") - 2.0 * height("0.3") + height("0.5") + 980.0 * 0.04).abs() < 0.01);
}

#[test]
fn an_item_keeps_to_the_middle_of_a_pipe() {
    let pipe = "  bend: { pipe: { d: 8, bore: 5, bend: 10 }, from: { at: [0, 0, 8], face: right }, to: { at: [40, 40, 8], face: front } }";
    let source = one_ball(pipe, "[[0, 0, 6], { at: [40, 40, 6], along: bend }]");
    let middle_of_bend = format!("--time {}", (30.0 + 2.5 * std::f64::consts::PI + 1.0) / 60.0);
    assert_at(&source, &middle_of_bend, "ball[0]", [30.0 + 50f64.sqrt(), 10.0 - 50f64.sqrt(), 8.0]);
    assert!(findings(&source).iter().all(|found| found["check"] != "clash"));
    finding(&source.replace(", along: bend", ""), "clash");
}

#[test]
fn an_item_rides_a_part_and_goes_on_from_where_that_takes_it() {
    let table = "  table: { cylinder: { d: 60, h: 4 }, on: base.top, turn: { by: \"clamp(t - 1, 0, 1) * 90\" } }";
    let path = "[{ on: table.top, at: [40, 0] }, { on: table.top, at: [20, 0], rides: table, until: t >= 3 }, { on: table.top, at: [0, 80] }]";
    let source = one_ball(table, path);
    assert_at(&source, "--time 1.5", "ball[0]", [200f64.sqrt(), 200f64.sqrt(), 10.0]);
    assert_at(&source, "--time 3.5", "ball[0]", [0.0, 51.0, 10.0]);
    assert_covered(&source, "sampled", "swept");

    let post = "\n  post: { box: [3, 3, 8], on: table.top, at: [14, 14], rides: ground }";
    assert_eq!(finding(&one_ball(&(table.to_owned() + post), path), "clash")["parts"], json!(["ball[0]", "post"]));
}

#[test]
fn a_stream_can_be_repeated() {
    let source = figure(
        "streams: { lane: { repeat: 2, item: { sphere: { d: 4 } }, entered: 1, path: [[0, 10 * i, 4], { at: [30, 10 * i, 4], until: false }] } }",
    );
    assert_at(&source, "", "lane[1][0]", [30.0, 10.0, 6.0]);
}
