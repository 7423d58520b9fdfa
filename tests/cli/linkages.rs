//! Free joints and joins, against the closed forms of the textbooks.

use crate::support::*;
use glam::DVec2;
use serde_json::json;

const JOIN: f64 = 0.01;

fn polar(length: f64, degrees: f64) -> DVec2 {
    DVec2::from_angle(degrees.to_radians()) * length
}

/// The point at these distances from two others, on the left of the way from the first to the second.
fn apex(first: DVec2, near: f64, second: DVec2, far: f64) -> DVec2 {
    let span = first.distance(second);
    let opening = ((span * span + near * near - far * far) / (2.0 * span * near)).acos();
    first + DVec2::from_angle((second - first).to_angle() + opening) * near
}

fn angles() -> impl Iterator<Item = f64> {
    (-60..120).map(|step| f64::from(step) * 5.9)
}

/// A crank at (0, 0) and a rocker of 38 at (60, 0), which is written upright or hanging, and a coupler of 58.
fn four_bar(crank: f64, rocker_angle: f64, more: &str) -> String {
    figure(&format!(
        "  crank: {{ bar: {{ length: {crank}, pins: [0, 1] }}, anchor: a, at: [0, 0, 5.5], turn: {{ about: a, by: a }} }}
  coupler: {{ bar: {{ length: 58 }}, in: crank.b, anchor: a, at: [0, 0, 3], turn: {{ about: a, free: true, as: bend }} }}
  rocker: {{ bar: {{ length: 38, angle: {rocker_angle}, pins: [0, 1] }}, anchor: a, at: [60, 0, 5.5], turn: {{ about: a, free: true, as: swing }} }}
{more}
inputs: {{ a: {{ slider: [-360, 720], start: 0 }} }}"
    ))
}

const CLOSED: &str = "joins: [[coupler.b, rocker.b]]";

#[test]
fn a_four_bar_closes_the_way_that_is_nearest_to_how_it_is_written() {
    let pivot = DVec2::new(60.0, 0.0);
    for written in [90.0, -90.0] {
        let mut trial = Trial::of(&four_bar(18.0, written, CLOSED));
        for a in angles() {
            let pin = polar(18.0, a);
            let expected = if written > 0.0 { apex(pin, 58.0, pivot, 38.0) } else { apex(pivot, 38.0, pin, 58.0) };
            trial.set("a", a);
            for end in [pivot + polar(38.0, written + trial.value("swing")), pin + polar(58.0, a + trial.value("bend"))]
            {
                assert!(end.distance(expected) < JOIN, "{end} is not {expected} at {a}");
            }
        }
    }
    let source = four_bar(18.0, 90.0, CLOSED);
    assert_covered(&source, "swept", "swept");
    let rocker = part(&inspect(&source, &[]), "rocker.link").clone();
    assert_eq!((&rocker["drive"], &rocker["driven_by"]), (&json!("join"), &json!(["coupler", "crank"])));
}

#[test]
fn an_offset_slider_crank_follows_its_formula() {
    let mut trial = Trial::of(&figure(
        "  crank: { bar: { length: 15 }, anchor: a, at: [0, 0, 5.5], turn: { about: a, by: a } }
  rod: { bar: { length: 50 }, in: crank.b, anchor: a, at: [0, 0, 3], turn: { about: a, free: true } }
  slider: { box: [8, 8, 3], on: base.top, at: [60, 7], slide: { axis: x, free: true, as: x } }
joins: [[rod.b, slider.top]]
inputs: { a: { slider: [-360, 720] } }",
    ));
    for a in angles() {
        let pin = polar(15.0, a);
        trial.set("a", a).assert("x", pin.x + (2500.0 - (7.0 - pin.y).powi(2)).sqrt() - 60.0, JOIN);
    }
}

#[test]
fn a_six_bar_is_two_four_bars_in_a_row() {
    let second =
        "  tie: { bar: { length: 55 }, in: rocker.b, anchor: a, at: [0, 0, 6], turn: { about: a, free: true } }
  lever: { bar: { length: 45, angle: 90 }, anchor: a, at: [100, -5, 5.5], turn: { about: a, free: true, as: out } }
joins: [[tie.b, lever.b], [coupler.b, rocker.b]]";
    let (mut trial, pivot) = (Trial::of(&four_bar(18.0, 90.0, second)), DVec2::new(100.0, -5.0));
    for a in angles() {
        let expected = apex(apex(polar(18.0, a), 58.0, DVec2::new(60.0, 0.0), 38.0), 55.0, pivot, 45.0);
        let end = pivot + polar(45.0, 90.0 + trial.set("a", a).value("out"));
        assert!(end.distance(expected) < JOIN, "{end} is not {expected} at {a}");
    }
}

#[test]
fn a_linkage_that_cannot_close_names_its_join() {
    let found = complaint(&four_bar(37.0, 90.0, CLOSED), "model", "`coupler.b` cannot reach `rocker.b`");
    assert!(found["replay"].as_str().unwrap().contains("--set a="));
}

#[test]
fn the_wrong_count_of_free_joints_is_refused_with_the_count() {
    let sound = four_bar(18.0, 90.0, CLOSED);
    complaint(&sound.replace("free: true, as: swing", "by: 0"), "input", "too few free joints: 1");
    complaint(&sound.replace("by: a", "free: true"), "input", "too many free joints: 3");
    complaint(&four_bar(18.0, 90.0, ""), "input", "too many free joints: 2");
    complaint(&sound.replace("free: true, as: swing", "axis: x, free: true"), "input", "out of the plane");
}

#[test]
fn a_pin_that_is_off_its_join_and_a_wall_in_the_way_are_found() {
    let off = four_bar(18.0, 90.0, "joins: [[coupler.b, { on: rocker.b, at: [0.4, 0, 0] }]]");
    assert_eq!(finding(&off, "clash")["parts"], json!(["rocker.pin[0]", "coupler.link"]));
    let wall = format!("  wall: {{ box: [4, 4, 3], on: base.top, at: [36, 17] }}\n{CLOSED}");
    assert!(finding(&four_bar(18.0, 90.0, &wall), "clash")["replay"].is_string());
}

#[test]
fn a_link_pushes_what_it_meets() {
    let buffer =
        "  buffer: { box: [6, 40, 3], on: base.top, at: [70, 35], slide: { axis: x, against: rocker, as: x } }\n";
    let mut trial = Trial::of(&four_bar(18.0, 90.0, &format!("{buffer}{CLOSED}")));
    let reach = |a: f64| apex(polar(18.0, a), 58.0, DVec2::new(60.0, 0.0), 38.0).x + 7.0 * 1.15 / 2.0;
    for a in angles() {
        trial.set("a", a);
    }
    trial.assert("x", angles().map(reach).fold(0.0, f64::max) - 67.0, 0.25);
}
