//! One small figure for each way in which a proof can go wrong, with the verdict that it must get.

use crate::support::*;
use serde_json::{Value, json};

/// A block that slides by `by`, and has 30 to go before a wall.
fn before_a_wall(by: &str, model: &str) -> String {
    let wall = "  wall: { box: [10, 20, 20], on: base.top, at: [40, 0] }";
    figure(&format!("{wall}\n  block: {{ box: [10, 10, 10], on: base.top, slide: {{ axis: x, by: {by} }} }}\n{model}"))
}

#[track_caller]
fn assert_clashes(source: &str, depth: f64) {
    let found = finding(source, "clash");
    assert!((found["depth"].as_f64().unwrap() - depth).abs() < 0.06, "{found}\n{source}");
}

/// The reasons of a figure that passes with `clash` sampled.
#[track_caller]
fn reasons(source: &str) -> Vec<Value> {
    let clash = assert_covered(source, "sampled", None)["checks"][0].clone();
    let reasons = clash["reasons"].as_array().unwrap().clone();
    assert_eq!(Value::from_iter(reasons.iter().map(|reason| reason["parts"].clone())), clash["unproved"]);
    reasons
}

#[test]
fn rounding_loses_no_value() {
    let counter = "inputs: { go: { button: Go } }\nstate: { n: 0 }\nrules: [{ on: go, if: n / 10 <= 0.3, do: n += 1 }]";
    assert_clashes(&before_a_wall("n * 9", counter), 6.0);
    assert_covered(&before_a_wall("n * 7.5", counter), "swept", "swept");
    assert_clashes(&before_a_wall("n % 0.1 * 360", "inputs: { n: { slider: [0, 1], step: 1 } }"), 6.0);
}

#[test]
fn a_range_that_seems_empty_is_not_still() {
    let model = "inputs: { s: { slider: [0, 36] } }\nstate: { n: 1 }";
    assert_clashes(&before_a_wall("s + 0 * sqrt(n % 0.1 - 0.05)", model), 6.0);
}

#[test]
fn two_draws_are_two_values() {
    for product in ["(random() - 0.5) * (random() - 0.5)", "(random() - random()) / 4"] {
        let model = format!("state: {{ x: 0 }}\nrules: [{{ every: 1, do: x = {product} }}]");
        finding(&before_a_wall("x * -300", &model), "clash");
    }
}

#[test]
fn effects_count_wherever_they_are_written() {
    for rule in [
        "if: l.push(36), do: x = 1",
        "do: \"if (l.push(36)) { x = 1 }\"",
        "do: \"p[min(l.push(36), 0)] = 1\"",
        "do: \"x = x < 1 && l.push(36)\"",
        "do: \"for (v of [l.push(36)]) { x = v }\"",
    ] {
        let model = format!(
            "inputs: {{ go: {{ button: Go }} }}\nstate: {{ x: 0, l: [0], p: [0] }}\nrules: [{{ on: go, {rule} }}]"
        );
        assert_clashes(&before_a_wall("max(l)", &model), 6.0);
    }
}

#[test]
fn a_range_is_proved_or_said_to_be_sampled() {
    let late = reasons(&before_a_wall("t / 1000, range: [0, 29]", ""));
    assert_eq!(late[0]["parts"], json!(["block"]));
    assert!(late[0]["why"].as_str().unwrap().ends_with("within its range of 0 to 29"), "{late:?}");
    let (_, report) = run("audit", before_a_wall("t / 100, range: [0, 29]", ""), &[]);
    assert!(report["verdict"] == "fail" || report["checks"][0]["coverage"] == "sampled", "{report}");
    assert_covered(&before_a_wall("29 * sin(t) * sin(t) + 20 * cos(t) ** 2, range: [19, 29.1]", ""), "swept", "swept");
}

#[test]
fn a_part_that_is_all_too_thin_fails_with_its_name() {
    let source = figure("  blade: { box: [30, 8, 1], cut: { c: { box: [30, 8, 0.96], in: top } }, on: base.top }");
    let (status, report) = run("audit", &source, &[]);
    assert_eq!((status, &report["checks"][1]["status"]), (1, &json!("unchecked")), "{report}");
    assert!(finding(&source, "clash")["message"].as_str().unwrap().starts_with("all of `blade` is thinner"));
    assert!(!report.to_string().contains("9999"), "{report}");
}

#[test]
fn a_thin_wall_is_there() {
    let block =
        "  block: { box: [10, 10, 10], on: base.top, slide: { axis: x, by: s } }\ninputs: { s: { slider: [0, 30] } }";
    for wall in [
        "box: [10, 30, 20], stretch: { axis: x, to: 0.05 }",
        "box: [10, 30, 20], cut: { room: { box: [9.96, 20, 14], in: bottom, axis: z, align: [right] } }",
    ] {
        finding(&figure(&format!("  wall: {{ {wall}, on: base.top, at: [30, 0] }}\n{block}")), "clash");
    }
}

#[test]
fn stretching_changes_no_tolerance() {
    let notched = |pin: f64| {
        figure(&format!(
            "  bar: {{ box: [2, 20, 20], cut: {{ n: {{ box: [1, 10, 20], in: front, align: [right] }} }}, on: base.top, stretch: {{ axis: x, to: s }} }}
  pin: {{ box: [10, 20, 5], on: base.top, at: [{pin}, -12] }}\ninputs: {{ s: {{ slider: [78, 80] }} }}"
        ))
    };
    assert_clashes(&notched(43.0), 1.0);
    assert_covered(&notched(44.0), "swept", "swept");
    assert_sound(&figure(
        "  bar: { box: [2, 20, 20], cut: { n: { box: [1, 20, 10], in: top, align: [right] } }, on: base.top, stretch: { axis: x, to: 80 } }
  pin: { box: [10, 10, 4], on: base.top, at: [44, 0, 14] }",
    ));
}

#[test]
fn a_tip_touches_and_clashes_as_a_face_does() {
    for tip in [
        "cone: { d: 2, h: 40 }",
        "cone: { d: 4, h: 40 }",
        "extrude: { h: 6, outline: [[-1, 0], [1, 0], [0, 40]] }, axis: y",
    ] {
        let capped = |lift: f64| {
            figure(&format!(
                "  l: {{ {tip}, on: base.top }}\n  cap: {{ box: [10, 10, 2], on: l.top, at: [0, 0, {lift}] }}"
            ))
        };
        assert_sound(&capped(0.0));
        assert_clashes(&capped(-0.8), 0.8);
        finding(&capped(-0.16), "clash");
        finding(&capped(0.4), "mount");
    }
}

#[test]
fn what_starts_hidden_is_checked() {
    let frame = "  post: { box: [4, 20, 6], on: base.top, at: [-20, 0] }\n  lid: { box: [44, 20, 4], on: post.top, at: [20, 0] }";
    let hidden =
        |part: &str| figure(&format!("{frame}\n  late: {{ {part}, show: s }}\ninputs: {{ s: {{ toggle: Show }} }}"));
    assert_clashes(&hidden("spring: { d: 10, turns: 12, wire: 1.5 }, from: base.top, to: lid.bottom"), 13.5);
    assert_clashes(&hidden("box: [5, 5, 7], on: base.top"), 1.0);
    finding(&hidden("rod: { d: 2 }, from: lid.top, to: [0, 0, 60]"), "mount");
}

#[test]
fn items_do_not_overlap_between_steps() {
    let stream = |name: &str, size: u8, [x, y]: [i8; 2]| {
        let path = format!("[{{ on: base.top, at: [-{x}, -{y}] }}, {{ on: base.top, at: [{x}, {y}] }}]");
        format!("  {name}: {{ item: {{ box: [{size}, {size}, {size}] }}, entered: go, speed: 120, path: {path} }}\n")
    };
    let source = figure(&format!(
        "inputs: {{ go: {{ button: Go }} }}\nstreams:\n{}{}",
        stream("a", 12, [21, 0]),
        stream("b", 10, [0, 21])
    ));
    assert_covered(&source, "swept", "swept");
    let scene = cutaway_scenes::Scene::read(&source, &[]).unwrap();
    let pose_at = |eighth: u32| {
        let events = vec![(1, cutaway_model::Event::Press { input: 0, index: 0 })];
        let script = cutaway_scenes::Script { events, end: f64::from(eighth) / 8.0, ..Default::default() };
        scene.figure.pose(&script.run(&scene.figure.program).unwrap().0).unwrap()
    };
    let poses = Vec::from_iter((0..400).map(pose_at));
    assert!(poses.iter().any(|pose| pose.parts.len() == 3));
    assert!(cutaway_audit::check_poses(&scene, &poses).is_empty());
}

#[test]
fn a_four_bar_of_formulas_is_proved() {
    let source = "title: A four-bar
inputs: { a: { slider: [0, 360], start: 60 } }
let:
  dx: 20 * cos(a) - 70
  dy: 20 * sin(a)
  e: hypot(dx, dy)
  rock: 180 - atan2(dy, -dx) - acos((45 ** 2 + e ** 2 - 65 ** 2) / (2 * 45 * e))
components:
  lever:
    params: { l: ~ }
    anchors: { end: { in: b.origin, at: [l, 0, 0] } }
    parts:
      b:
        extrude: { h: 3, outline: [{ circle: 12, repeat: 2, at: [i * l, 0] }, { rect: [l, 7], at: [l / 2, 0] }, { circle: 4, cut: true, repeat: 2, at: [i * l, 0] }] }
        anchor: origin
parts:
  base: { plate: { size: [170, 130] } }
  axle: { cylinder: { d: 4, h: 5 }, on: base.top, at: [-35 + 70 * i, -15], repeat: 2 }
  crank: { use: lever, with: { l: 20 }, in: \"axle[0]\", turn: { axis: z, about: origin, by: a } }
  near: { cylinder: { d: 4, h: 8 }, in: crank.end, at: [0, 0, 2.5] }
  coupler: { use: lever, with: { l: 65 }, in: near, at: [0, 0, 2], turn: { axis: z, about: origin, aim: [end, far.center] } }
  rocker: { use: lever, with: { l: 45 }, in: \"axle[1]\", turn: { axis: z, about: origin, by: rock } }
  far: { cylinder: { d: 4, h: 8 }, in: rocker.end, at: [0, 0, 2.5] }";
    assert_covered(source, "swept", "swept");
}

/// Two blocks whose ways cross, driven by `a` and `b`.
fn crossing(model: &str) -> String {
    figure(&format!(
        "  one: {{ box: [10, 10, 10], on: base.top, at: [-30, 0], slide: {{ axis: x, by: 30 * a }} }}
  two: {{ box: [10, 10, 10], on: base.top, at: [0, -30], slide: {{ axis: y, by: 30 * b }} }}\n{model}"
    ))
}

#[test]
fn a_finite_model_is_searched_through() {
    let model = |guard: &str| {
        format!(
            "inputs: {{ p: {{ button: P }}, q: {{ button: Q }} }}\nstate: {{ a: 0, b: 0 }}\nrules: [{{ on: p, if: \"!b\", do: a = 1 - a }}, {{ on: q, if: \"{guard}\", do: b = 1 - b }}]"
        )
    };
    assert_covered(&crossing(&model("!a")), "swept", "swept");
    finding(&crossing(&model("true")), "clash");
}

#[test]
fn an_interlock_is_proved_by_induction_and_a_false_always_proves_nothing() {
    let model = |guard: &str| {
        format!(
            "inputs: {{ way: {{ toggle: Way }} }}\nstate: {{ go_a: false, go_b: false }}\n\
             eased: {{ a: {{ to: go_a }}, b: {{ to: go_b }} }}\nalways: [a == 0 || b == 0]\n\
             rules: [{{ every: dt, do: \"go_a = way && b == 0; go_b = !way && {guard}\" }}]"
        )
    };
    assert_covered(&crossing(&model("a == 0")), "swept", "swept");
    assert_eq!(run("audit", crossing(&model("true")), &[]).1["verdict"], "fail");
    // It is false only after an hour, which no run reaches.
    let late = "state: { n: 0 }\nlet: { a: 1, b: n > 3600 }\nrules: [{ every: 1, do: n += 1 }]\nalways: [n <= 3600]";
    let reasons = reasons(&crossing(late));
    assert!(reasons[0]["why"].as_str().unwrap().contains("`two` at 30"), "{reasons:?}");
}

#[test]
fn the_summary_says_why_and_names_the_parts() {
    let source = before_a_wall("t / 1000, range: [0, 29]", "");
    let summary = String::from_utf8(feed(&mut command(&["audit", "-"]), source.as_bytes()).stdout).unwrap();
    assert!(
        summary.contains("block: nothing shows that a joint of `block` stays within")
            && summary.contains("hint: `clamp`"),
        "{summary}"
    );
}

#[test]
fn the_still_checks_overrule_a_wrong_proof() {
    let source = figure(
        "  wall: { box: [10, 20, 3], on: base.top, at: [40, 0] }
  block: { box: [10, 10, 10], on: base.top, slide: { axis: x, by: s } }\ninputs: { s: { slider: [0, 30.3] } }",
    );
    let mut scene = cutaway_scenes::Scene::read(&source, &[]).unwrap();
    // The proof now takes the block for a ball, which would clear the low wall.
    scene.figure.forms.last_mut().unwrap().ball = true;
    assert!(cutaway_audit::is_proved(&scene));
    assert_eq!(cutaway_audit::check_motion(&scene).findings[0].parts, ["block", "wall"]);
}
