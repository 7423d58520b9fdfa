//! Numerals, print, seams, pipes and cables come out as they would be made.

use crate::support::*;
use cutaway_core::{Detail, Stretch};
use cutaway_model::{Event, Geometry, Machine, Value};
use cutaway_paint::{Ink, PartDrawing, Region};
use cutaway_render::card::Card;
use cutaway_render::text::Fonts;
use cutaway_scenes::Scene;
use glam::{DVec2, DVec3};

#[track_caller]
fn read(source: &str) -> Scene {
    Scene::read(source, &[]).unwrap_or_else(|mistakes| panic!("{mistakes:?}\n{source}"))
}

fn index_of(scene: &Scene, id: &str) -> usize {
    scene.figure.parts.iter().position(|part| part.id == id).unwrap()
}

/// All that is printed on these parts at the start.
fn printed(parts: &str) -> String {
    let scene = read(&figure(parts));
    let pose = scene.figure.pose(&Machine::start(&scene.figure.program, &[]).unwrap().state).unwrap();
    Vec::from_iter(pose.parts.into_iter().flat_map(|posed| posed.texts)).join(" ")
}

/// What is drawn for the part `it`.
fn drawing(source: &str) -> PartDrawing {
    let scene = read(source);
    let (fonts, state) = (Fonts::new(&scene.lang), Machine::start(&scene.figure.program, &[]).unwrap().state);
    let still = Card::new(&scene, &fonts, &state, false).unwrap().still(&state).unwrap();
    let layer = still.picture.layers.iter().find(|layer| layer.key.part as usize == index_of(&scene, "it"));
    (*layer.unwrap().drawing).clone()
}

fn runs(drawing: &PartDrawing, inks: &[Ink]) -> Vec<Vec<DVec2>> {
    drawing.shapes.iter().filter(|shape| inks.contains(&shape.ink)).flat_map(|shape| shape.lines.clone()).collect()
}

fn length(run: &[DVec2]) -> f64 {
    run.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// The centre line of the link `it`, as written.
fn center_line(source: &str) -> Vec<DVec3> {
    let scene = read(source);
    let info = scene.parts[index_of(&scene, "it")].link.as_ref().unwrap();
    info.link.center_line(&Vec::from_iter(info.points.iter().map(|point| point.at)), 0.001).unwrap()
}

fn headings(line: &[DVec3]) -> Vec<DVec3> {
    line.windows(2).filter_map(|pair| (pair[1] - pair[0]).try_normalize()).collect()
}

#[test]
fn scales_and_dials_print_small_large_and_inexact_numbers() {
    for (range, expected) in [
        ("high: 0.002", "0 0.0005 0.001 0.0015 0.002"),
        ("high: 0.0045", "0 0.001125 0.00225 0.003375 0.0045"),
        ("low: 1, high: 1.001", "1 1.00025 1.0005 1.00075 1.001"),
        ("low: -0.3, high: 0.1", "-0.3 -0.2 -0.1 0 0.1"),
        ("high: 1000000", "0 250000 500000 750000 1000000"),
        ("high: 100, divisions: 3", "0 33.3 66.7 100"),
        ("high: 0.001, divisions: 3", "0 0.000333 0.000667 0.001"),
        ("high: 2e-9", "0 5e-10 1e-9 1.5e-9 2e-9"),
        ("high: 1e12", "0 2.5e11 5e11 7.5e11 1e12"),
    ] {
        for gauge in ["scale: { length: 120", "dial: { d: 70"] {
            let parts = format!("  it: {{ {gauge}, {range} }}, on: base.top }}");
            assert_eq!(printed(&parts), expected);
            assert_sound(&figure(&parts));
        }
    }
}

#[test]
fn numerals_stay_apart_however_many_there_are_and_may_follow_the_model() {
    for gauge in [
        "dial: { d: 90, high: 100, divisions: 10 }",
        "dial: { d: 50, high: 1000000, value: 250000 }",
        "dial: { d: 90, high: 50000, sweep: 320, divisions: 5 }",
        "dial: { d: 70, high: 12, sweep: 360, divisions: 12 }",
        "scale: { length: 60, high: 1000000, size: 5 }",
        "scale: { high: 1000000, size: 5, upright: true }",
    ] {
        assert_sound(&figure(&format!("  it: {{ {gauge}, on: base.top }}")));
    }
    let live = "  it: { dial: { high: top }, on: base.top }\ninputs: { top: { slider: [4, 8], start: 8 } }";
    assert_eq!(printed(live), "0 2 4 6 8");
}

#[test]
fn a_counter_is_not_one_short_for_rounding() {
    for (value, expected) in [("0.29 * 100", "0 2 9"), ("(0.1 + 0.7) * 1000", "8 0 0"), ("28.999", "0 2 8")] {
        assert_eq!(printed(&format!("  it: {{ counter: {{ value: {value} }}, on: base.top }}")), expected);
    }
}

#[test]
fn a_slider_shows_as_much_as_its_step_or_range_needs() {
    for (slider, value, expected) in [
        ("[0, 0.002], step: 0.0001", 0.0004, "0.0004"),
        ("[1, 1.001], step: 0.00005", 1.00025, "1.00025"),
        ("[0, 1e-9], step: 1e-10", 3e-10, "0.0000000003"),
        ("[0, 0.002]", 0.000_437_21, "0.00044"),
        ("[0, 1]", 0.437_21, "0.437"),
        ("[0, 1e12], step: 1e9", 7.01e11, "701000000000"),
    ] {
        let scene = read(&figure(&format!("inputs: {{ x: {{ slider: {slider} }} }}")));
        let input = &scene.figure.program.inputs[0];
        assert_eq!(input.setting(&input.accept(&value.into()).unwrap()), expected);
    }
    let texts = [0.0004, 0.00125, 1.0 / 3.0, 0.1 + 0.2 - 0.3, 0.000_012_345].map(|number| Value::Number(number).text());
    assert_eq!(texts, ["0.0004", "0.00125", "0.333", "0", "0"]);
}

#[test]
fn print_that_cannot_be_read_is_a_warning() {
    let marked = |marks: &str| format!("  a: {{ box: [80, 40, 4], on: base.top, marks: [{marks}] }}");
    for (parts, words) in [
        (marked("{ text: FIRST }, { text: OTHER, at: [8, 1] }"), "overlaps the print `FIRST`"),
        (marked("{ text: '1' }, { text: '2', rotate: 40 }"), "overlaps the print `1`"),
        (marked("{ text: FIRST }, { ticks: 21 }"), "overlaps its ticks"),
        (marked("{ text: OVER THE EDGE OF IT, at: [24, 0] }"), "runs off its face"),
        ("  a: { nameplate: { text: A NAME THAT IS LONG }, on: base.top }".into(), "runs under `a.screw"),
        (marked("{ text: SERIAL NUMBER 7 }") + "\n  s: { screw: { d: 2 }, on: a.top, at: [16, 0] }", "runs under `s`"),
    ] {
        complaint(&figure(&parts), "look", words);
    }
    assert_sound(&figure(&marked("{ text: FIRST }, { text: BELOW, at: [0, -4] }, { text: NEXT, at: [11, 0] }")));
    assert_sound(&figure(&marked("{ text: 'A     B' }, { text: C }")));
}

#[test]
fn marks_keep_their_size_on_a_part_that_stretches() {
    let sizes = |to: u8| {
        let marks = "[{ text: UP, on: front, rotate: 30 }, { ticks: 3, on: right, size: 3, rotate: 90, ring: 8 }]";
        let drawing = drawing(&figure(&format!(
            "  post: {{ box: [4, 4, 90], on: base.top, at: [-90, 90] }}
  it: {{ box: [30, 30, 30], on: base.top, stretch: {{ axis: z, to: {to} }}, marks: {marks} }}"
        )));
        let ticks = runs(&drawing, &[0, 1, 2, 3, 4].map(Ink::Tick)).into_iter().map(|tick| length(&tick));
        Vec::from_iter(drawing.engravings[0].place.matrix2.to_cols_array().into_iter().chain(ticks))
    };
    for to in [12, 70] {
        let (written, stretched) = (sizes(30), sizes(to));
        assert!(stretched.len() == 7 && written.iter().zip(&stretched).all(|(a, b)| (a - b).abs() < 1e-6), "{to}");
    }
}

#[test]
fn a_tangent_seam_has_no_line_and_a_step_has_one() {
    let creases = |shape: &str| runs(&drawing(&format!("title: T\nparts:\n  it: {{ {shape} }}")), &[Ink::Crease]).len();
    let domed = |drum: u8, dome: f64| {
        format!(
            "cylinder: {{ d: {drum}, h: 40 }}, add: {{ dome: {{ sphere: {{ d: {dome} }}, in: top, anchor: center }} }}"
        )
    };
    for d in [9, 23, 50, 71] {
        assert_eq!(creases(&domed(d, d.into())), 0, "{d}");
    }
    assert!(creases(&domed(50, 49.8)) > 0);
    let capsule = "cylinder: { d: 20, h: 50 }, axis: x, add: { a: { sphere: { d: 20 }, in: left, anchor: center }, b: { sphere: { d: 20 }, in: right, anchor: center } }";
    assert_eq!(creases(capsule), 0);
}

#[test]
fn a_tight_bend_leaves_no_stubs() {
    for (bend, x, y) in [5.5, 7.5, 10.0].into_iter().flat_map(|bend| [(bend, 20, 0), (bend, 0, -20)]) {
        let drawing = drawing(&figure(&format!(
            "  it: {{ pipe: {{ d: 10, bend: {bend} }}, from: base.top, via: [[{x}, {y}, 28]], to: {{ on: base.top, at: [20, -20] }} }}"
        )));
        let lengths = Vec::from_iter(runs(&drawing, &[Ink::Silhouette, Ink::Fine]).iter().map(|run| length(run)));
        let is_pinhole = |contour: &Vec<DVec2>| (-1.0..0.0).contains(&Region(vec![contour.clone()]).area());
        assert!(!drawing.outline.0.iter().any(is_pinhole), "{bend}, {x}, {y}");
        assert!(!lengths.is_empty() && lengths.iter().all(|length| *length > 2.5), "{bend}, {x}, {y}: {lengths:?}");
    }
}

#[test]
fn a_pipe_that_is_a_little_out_of_line_steps_aside() {
    // Where the second block is, the faces, and how far the pipe turns in all.
    for (at, faces, most) in [
        ("50, 3", "from: a.right, to: b.left", 40.0),
        ("50, 0.05", "from: a.right, to: b.left", 10.0),
        ("50, 3", "from: a.right, to: { on: b.left, at: [0, 0, 4] }", 50.0),
        ("-16, 3", "from: a.right, to: b.left", 110.0),
        ("50, 50", "from: a.right, to: { on: b.front, at: [0, 0, 2] }", 130.0),
        ("50, 50", "from: a.right, to: { on: b.left, at: [0, 0, 2] }", 181.0),
        ("50, 3", "from: a.top, to: b.top", 181.0),
    ] {
        let source = figure(&format!(
            "  a: {{ box: [20, 20, 20], on: base.top, at: [-50, 0] }}\n  b: {{ box: [20, 20, 20], on: base.top, at: [{at}] }}
  it: {{ pipe: {{ d: 8 }}, {faces} }}"
        ));
        let headings = headings(&center_line(&source));
        let turned: f64 = headings.windows(2).map(|pair| pair[0].angle_between(pair[1]).to_degrees()).sum();
        assert!(turned < most, "{turned}: {source}");
        assert!([headings[0], headings[headings.len() - 1]].iter().all(|end| end.abs().max_element() > 1.0 - 1e-9));
        assert_sound(&source);
    }
}

#[test]
fn a_pipe_sits_on_a_mouth_of_its_own_size() {
    for (host, d, mouth) in
        [("flange: { d: 12 }", 12, "mouth"), ("flange: { d: 40 }", 40, "mouth"), ("valve: { d: 24 }", 24, "outlet")]
    {
        let to = if mouth == "mouth" { "[0, 0, 30], face: bottom" } else { "[30, 0, 0], face: left" };
        let anchor = if mouth == "mouth" { "bottom" } else { "left" };
        assert_sound(&figure(&format!(
            "  a: {{ {host}, on: base.top }}\n  it: {{ pipe: {{ d: {d}, bore: {} }}, from: a.{mouth}, to: b.{anchor} }}
  b: {{ box: [42, 42, 42], on: {{ on: a.{mouth}, at: {to} }}, anchor: {anchor} }}",
            d - 2
        )));
    }
}

const POSTS: &str =
    "  a: { box: [20, 20, 30], on: base.top, at: [-45, 0] }\n  b: { box: [20, 20, 30], on: base.top, at: [45, 0]";

#[test]
fn a_cable_leaves_along_the_normals_of_faces_that_it_would_run_through_or_if_it_has_a_lead() {
    for (cable, ends, leaving, arriving) in [
        ("sag: 6", "from: a.top, to: b.top", DVec3::Z, DVec3::NEG_Z),
        ("sag: 0", "from: a.front, to: b.top", DVec3::NEG_Y, DVec3::NEG_Z),
        ("sag: 3", "from: a.front, via: [[0, -40, 20]], to: b.front", DVec3::NEG_Y, DVec3::Y),
        ("sag: 9, lead: 15", "from: a.right, to: b.left", DVec3::X, DVec3::X),
    ] {
        let lead = if ends.contains("via") { ", lead: 12" } else { "" };
        let source = figure(&format!("{POSTS} }}\n  it: {{ cable: {{ d: 2, {cable}{lead} }}, {ends} }}"));
        let headings = headings(&center_line(&source));
        assert!(headings[0].dot(leaving) > 0.999 && headings[headings.len() - 1].dot(arriving) > 0.999, "{source}");
        assert_sound(&source);
    }
    let straight = figure(&format!("{POSTS} }}\n  it: {{ cable: {{ d: 2, lead: 0 }}, from: a.top, to: b.top }}"));
    assert_eq!(center_line(&straight).len(), 2);
}

#[test]
fn a_led_cable_turns_with_its_face_and_is_proved() {
    let source = |more: &str| {
        figure(&format!(
            "{POSTS}, turn: {{ by: x }} }}\n  it: {{ cable: {{ d: 2, sag: 3 }}, from: a.front, to: b.front }}\n{more}
inputs: {{ x: {{ slider: [-60, 20], start: 0 }} }}"
        ))
    };
    assert_covered(&source(""), "swept", "swept");

    let scene = read(&source(""));
    let Geometry::Flexible { link, .. } = &scene.figure.parts[index_of(&scene, "it")].geometry else { panic!() };
    let mut farthest = DVec3::ZERO;
    for degrees in -60..=20 {
        let state = Machine::start(&scene.figure.program, &[Event::Set { input: 0, value: f64::from(degrees).into() }])
            .unwrap()
            .state;
        let points = &scene.figure.pose(&state).unwrap().parts[index_of(&scene, "it")].points;
        let (mesh, bounds) = (link.mesh(points, Stretch::Whole, Detail::plain(0.01)), link.bounds(points));
        assert!(mesh.points.iter().all(|point| bounds.grown(1e-9).contains(*point)));
        let normal = cutaway_core::angle::rotation(DVec3::Z, degrees.into()) * DVec3::NEG_Y;
        assert!(headings(&link.center_line(points, 0.001).unwrap()).last().unwrap().dot(normal) < -0.999);
        farthest = mesh.points.into_iter().fold(farthest, |best, point| if point.y < best.y { point } else { best });
    }
    let pin = |gap: f64| {
        source(&format!("  pin: {{ box: [2, 2, 40], on: base.top, at: [{}, {}] }}", farthest.x, farthest.y - 1.0 - gap))
    };
    assert_eq!(run("audit", pin(-0.2), &[]).0, 1);
    assert_covered(&pin(1.0), "swept", "swept");
}
