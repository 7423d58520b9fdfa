//! What the format's keys mean, in numbers worked out from the manual.

use crate::support::*;
use cutaway_scenes::{Diagnostic, Scene};
use serde_json::json;
use std::f64::consts::PI;

#[track_caller]
fn assert_box(parts: &str, id: &str, expected: [f64; 6]) {
    let inspection = inspect(&figure(parts), &[]);
    assert_near(&part(&inspection, id)["min"], &expected[..3]);
    assert_near(&part(&inspection, id)["max"], &expected[3..]);
}

#[test]
fn shapes_have_their_volumes() {
    for (shape, volume) in [
        ("box: [10, 20, 30], round: 5", (200.0 - 25.0 * (4.0 - PI)) * 30.0),
        ("cylinder: { d: 20, h: 10, bore: 10 }", 750.0 * PI),
        ("cylinder: { d: 20, h: 10, sides: 6 }", 1500.0 * 3f64.sqrt()),
        ("cylinder: { d: 20, h: 10 }, arc: [0, 90]", 250.0 * PI),
        ("cylinder: { d: 20, h: 10 }, hollow: 2", 488.0 * PI),
        ("cone: { d: 20, h: 9 }", 300.0 * PI),
        ("sphere: { d: 12 }", 288.0 * PI),
        ("torus: { d: 20, thickness: 4 }", 80.0 * PI * PI),
        ("lathe: [[2, 0], [6, 0], [6, 5], [2, 5]]", 160.0 * PI),
        ("extrude: { outline: \"M0 0 H20 V10 Z\", h: 3 }", 300.0),
        ("extrude: { outline: [{ circle: 20 }, { rect: [20, 20], at: [0, 10] }], h: 2 }", 800.0 + 100.0 * PI),
        (
            "box: [20, 20, 10], add: { boss: { box: [4, 4, 5], on: top } }, cut: { hole: { cylinder: { d: 6, h: through }, in: front } }",
            4080.0 - 180.0 * PI,
        ),
        ("box: [20, 20, 10], section: quarter", 4000.0),
    ] {
        assert_near(
            &part(&inspect(&figure(&format!("  a: {{ {shape}, on: base.top }}")), &[]), "a")["volume"],
            &[volume],
        );
    }
}

#[test]
fn placement_follows_the_host() {
    assert_box(
        "  a: { box: [10, 20, 6], on: base.top, align: [left, front], at: [1, 2] }",
        "a",
        [-99.0, -98.0, 4.0, -89.0, -78.0, 10.0],
    );
    assert_box("  a: { cylinder: { d: 2, h: 10 }, on: base.front }", "a", [-1.0, -110.0, 1.0, 1.0, -100.0, 3.0]);
    assert_box("  a: { box: [2, 2, 2], in: base.right }", "a", [98.0, -1.0, 1.0, 100.0, 1.0, 3.0]);
    assert_box(
        "  a: { box: [10, 2, 2], on: base.top, anchor: left, rotate: [0, 0, 90] }",
        "a",
        [-1.0, 0.0, 3.0, 1.0, 10.0, 5.0],
    );
    assert_box(
        "  a: { box: [10, 2, 2], on: base.top, rotate: [0, 0, 90] }\n  b: { box: [4, 2, 2], on: a.right }",
        "b",
        [-1.0, 5.0, 4.0, 1.0, 9.0, 6.0],
    );
    assert_box(
        "  a: { extrude: { outline: [[0, 0], [8, 0], [0, 4]], h: 2 }, axis: y, on: base.top, anchor: origin }",
        "a",
        [0.0, -1.0, 4.0, 8.0, 1.0, 8.0],
    );
    assert_box("  a: { box: [2, 2, 2], on: { on: base.top, at: [5, 0] } }", "a", [4.0, -1.0, 4.0, 6.0, 1.0, 6.0]);
}

#[test]
fn repeats_number_and_space_their_copies() {
    assert_box(
        "  a: { box: [2, 2, 1 + j], on: base.top, repeat: [3, 2], step: [10, 20] }",
        "a[5]",
        [9.0, 9.0, 4.0, 11.0, 11.0, 6.0],
    );
    assert_box("  a: { box: [2, 2, 2], on: base.top, corners: 8 }", "a[1]", [91.0, -93.0, 4.0, 93.0, -91.0, 6.0]);
    assert_box(
        "  a: { box: [6, 2, 2], on: base.top, ring: { count: 4, d: 40 } }",
        "a[1]",
        [-1.0, 17.0, 4.0, 1.0, 23.0, 6.0],
    );
    assert_box(
        "  a: { box: [2, 2, 2], repeat: 3, on: \"i ? a[i - 1].top : base.top\" }",
        "a[2]",
        [-1.0, -1.0, 8.0, 1.0, 1.0, 10.0],
    );
    assert_sound(&figure(
        "  cup: { cone: { d: 20, d2: 60, h: 40 }, hollow: 2, on: base.top }\n  ball: { sphere: { d: 9 }, pile: 30, in: cup }",
    ));
}

#[test]
fn components_take_parameters_and_are_placed_by_their_origin() {
    let lanes = "  lane: { use: post, with: { n: i, name: Gate }, repeat: 2, step: [40, 0], on: base.top }\ncomponents:\n  post:\n    params: { n: 0, name: \"''\" }\n    parts: { stem: { box: [8, 8, 10 + n], at: [5, 0], marks: [{ text: \"{name} {n}\" }] } }";
    assert_box(lanes, "lane[1].stem", [21.0, -4.0, 4.0, 29.0, 4.0, 15.0]);
    assert!(svg(&figure(lanes), &[]).contains("Gate 1"));
}

#[test]
fn joints_stretch_then_turn_then_slide_and_carry_their_riders() {
    let arm = "  a: { box: [20, 2, 2], on: base.top, stretch: { axis: x, to: 30 }, turn: { axis: z, by: 90, about: left }, slide: { axis: x, by: 5 } }\n  b: { box: [2, 2, 2], on: a.right }";
    assert_box(arm, "a", [-6.0, 0.0, 4.0, -4.0, 30.0, 6.0]);
    assert_box(arm, "b", [-6.0, 30.0, 4.0, -4.0, 32.0, 6.0]);
    assert_box(
        "  a: { box: [20, 2, 2], on: base.top, turn: { axis: z, about: left, aim: [right, [-10, -50, 0]] } }",
        "a",
        [-11.0, -20.0, 4.0, -9.0, 0.0, 6.0],
    );
}

#[test]
fn drilling_clears_a_joints_whole_range() {
    let slot =
        figure("  a: { box: [10, 10, 10], in: base.bottom, drill: base, slide: { axis: x, by: 0, range: [0, 30] } }");
    assert_near(
        &(160_000.0 - part(&inspect(&slot, &[]), "base")["volume"].as_f64().unwrap()).into(),
        &[40.2 * 10.2 * 4.0],
    );
}

#[test]
fn every_kind_of_link_is_sound() {
    assert_sound(&figure(
        "  a: { cylinder: { d: 20, h: 30 }, on: base.top, repeat: 2, step: [80, 30] }
  belt: { belt: { around: a, width: 4, thickness: 1 } }
  c: { box: [20, 20, 40], on: base.top, at: [0, -70], repeat: 2, step: [90, 20] }
  pipe: { pipe: { d: 4, bore: 2, flange: 8 }, from: \"c[0].right\", to: \"c[1].left\" }
  cable: { cable: { d: 1.5, sag: 5 }, from: { on: \"c[0].right\", at: [0, 0, 16] }, to: { on: \"c[1].left\", at: [0, 0, 16] } }",
    ));
}

#[test]
fn expressions_and_text_follow_the_manual() {
    let cases = [
        ("-7 % 3 + 2 ** 3 ** 2", json!(514)),
        ("true + (0 && [1][5]) + (1 ? 2 : [1][5])", json!(3)),
        ("sum(map(filter(range(6), x => x % 2), x => x * x))", json!(35)),
        ("[round(sin(30) * 4), atan2(1, 1), interp(5, [0, 10], [2, 4]), index_of([3], 4)]", json!([2, 45, 3, -1])),
        ("base.top.z + base.size.x + base.back.y", json!(304)),
    ];
    for (expression, expected) in cases {
        assert_eq!(
            inspect(&figure(&format!("let: {{ v: \"{expression}\" }}")), &[])["values"]["v"],
            expected,
            "{expression}"
        );
    }
    let readout = "readouts: [{ label: R, text: \"{0.256:.1%} {1234.5:,.2f} {0.1 + 0.2} {{x}} {1 ? 'a' : 'b'}\" }]";
    assert_eq!(inspect(&figure(readout), &[])["readouts"][0]["text"], "25.6% 1,234.50 0.3 {x} a");
}

#[test]
fn a_file_as_people_save_it_reads_the_same() {
    let clean = figure("  no: { box: [9, 9, 9], on: base.top }");
    let json = r#"{"title": "Test", "parts": {"base": {"box": [200, 200, 4]}, "no": {"box": ["9", 9, 9.0], "true": "base.top"}}}"#;
    let merged = clean.replace("{ box: [9, 9, 9],", "{ <<: &cube { box: [9, 9, 9] },");
    for saved in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        format!("---\n# note\n{clean}...\n"),
        json.into(),
        merged,
    ] {
        assert_eq!(inspect(&saved, &[]), inspect(&clean, &[]), "{saved}");
    }
}

#[test]
fn effects_are_not_solid_and_follow_their_level() {
    let source = figure("  cup: { cone: { d: 20, d2: 60, h: 40 }, hollow: 2, on: base.top, material: glass }
inputs: { fill: { slider: [0, 1] } }
effects: { sip: { water: {}, in: cup, level: fill }, burn: { fire: { d: 60 }, in: base.bottom, axis: z, level: 2 * fill } }");
    assert_sound(&source);
    let half = inspect(&source, &["--set", "fill=0.75"]);
    assert_eq!(
        (&half["effects"], half["parts"].as_array().unwrap().len()),
        (&json!([{ "id": "sip", "level": 0.75 }, { "id": "burn", "level": 1 }]), 2)
    );
    assert!(
        svg(&source, &["--set", "fill=0.5"]).contains("data-part=\"sip\"")
            && !svg(&source, &[]).contains("data-part=\"sip\"")
    );
}

/// Reads a file on a thread whose stack is no larger than a wasm module's.
fn read_on_a_small_stack(source: String) -> Result<Scene, Vec<Diagnostic>> {
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(move || Scene::read(&source, &[])).unwrap().join().unwrap()
}

/// Five thousand parts that each stand on the next, and the last on `bottom`.
fn tower(bottom: &str) -> String {
    let part = |level: u32| format!("  p{level}: {{ box: [1, 1, 1], on: p{}.top }}\n", level - 1);
    figure(&format!("{}  p0: {{ box: [1, 1, 1], {bottom} }}", String::from_iter((1..5000).rev().map(part))))
}

#[test]
fn a_long_chain_written_last_to_first_needs_no_deep_stack() {
    let scene = read_on_a_small_stack(tower("on: base.top, slide: { axis: x, by: t }")).unwrap();
    let (name, center) = &scene.parts[1].anchors[0];
    assert_eq!((scene.figure.parts[1].id.as_str(), name.as_str()), ("p4999", "center"));
    assert_eq!((center.at.z, center.joint, scene.figure.rig.joints.len()), (5003.5, Some(0), 1));
}

#[test]
fn a_long_circle_is_reported_once() {
    for bottom in ["on: p4999.top", "on: base.top, rides: p4999"] {
        let mistakes = read_on_a_small_stack(tower(bottom)).unwrap_err();
        let circle = "p4999 → p4998 → p4997 → p4996 → p4995 → p4994 → … → p4 → p3 → p2 → p1 → p0 → p4999";
        assert!(mistakes.len() == 1 && mistakes[0].message.ends_with(circle), "{mistakes:?}");
    }
}

#[test]
fn values_nested_to_the_limits_need_no_deep_stack() {
    let sum = |level: u32| {
        format!("  s{level}: \"{}s{}{}{}\"\n", "(".repeat(60), level - 1, " + 1".repeat(250), ")".repeat(60))
    };
    let sizes = String::from_iter((1..=40).rev().map(sum));
    let list = format!("{}1{}", "[".repeat(16), "]".repeat(16));
    let source = figure(&format!("facts: {{ total: s40 }}\nsizes:\n{sizes}  s0: 0\n  list: {list}"));
    assert_eq!(read_on_a_small_stack(source).unwrap().facts[0].value.number(), Ok(10_000.0));
}
