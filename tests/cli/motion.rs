//! Faults that show only in motion, each with a replay that shows it again; and motions that are sound.

use crate::support::*;
use serde_json::{Value, json};

/// The finding of a check, once its replay has given the same finding in the pose that it draws.
#[track_caller]
fn replayed(parts: &str, check: &str) -> Value {
    let source = figure(parts);
    let found = finding(&source, check);
    let flags: Vec<&str> = found["replay"].as_str().unwrap_or_else(|| panic!("{found}")).split(' ').collect();
    if check == "model" {
        assert_eq!(run("inspect", &source, &flags).0, i32::from(!flags.contains(&"--tour")), "{found}");
    } else {
        // A draft rings only the faults of its own pose.
        let drawn = svg(&source, &[&["--draft"], &flags[..]].concat());
        assert!(
            drawn.contains(&format!(" {}\"", found["parts"][0].as_str().unwrap())) && drawn.contains("data-fault"),
            "{found}"
        );
    }
    found
}

const ARM: &str = "  post: { cylinder: { d: 6, h: 20 }, on: base.top }\n  arm: { box: [60, 0.2, 4], on: post.top, at: [28, 0], turn: { axis: z, about: { on: left, at: [2, 0] }, by: ANGLE } }";

#[test]
fn a_thin_fast_blade_through_a_thin_wall_fails() {
    // 60° a step, so no step ever lands on the wall at 31°.
    let wall = "\n  wall: { box: [20, 0.2, 40], on: base.top, at: [45 * cos(31), 45 * sin(31)], rotate: [0, 0, 31] }";
    assert_eq!(replayed(&(ARM.replace("ANGLE", "t * 3600") + wall), "clash")["parts"], json!(["wall", "arm"]));
}

#[test]
fn an_arm_that_grazes_a_pin_for_one_degree_fails() {
    let pin = |reach: f64| {
        format!(
            "\n  pin: {{ cylinder: {{ d: 2, h: 30 }}, on: base.top, at: [{reach} * cos(203.3), {reach} * sin(203.3)] }}\ninputs: {{ a: {{ slider: [0, 360] }} }}"
        )
    };
    let found = replayed(&(ARM.replace("ANGLE", "a") + &pin(58.85)), "clash");
    assert!(found["replay"].as_str().unwrap().starts_with("--set a=203."), "{found}");
    assert_covered(&figure(&(ARM.replace("ANGLE", "a") + &pin(59.0))), "swept", "swept");
}

#[test]
fn a_part_that_lifts_off_or_crosses_a_gap_fails_and_one_that_changes_hands_passes() {
    let lifted = replayed(
        "  a: { box: [9, 9, 9], on: base.top, slide: { axis: z, by: up } }\ninputs: { up: { slider: [0, 5] } }",
        "mount",
    );
    assert_eq!((&lifted["replay"], &lifted["gap"]), (&json!("--set up=5"), &json!(5.0)));
    let tables = |gap: f64| {
        format!(
            "  table: {{ box: [40, 20, 9], on: base.top, repeat: 2, step: [{}, 0] }}\n  a: {{ box: [6, 6, 6], on: \"table[0].top\", slide: {{ axis: x, by: x }} }}\ninputs: {{ x: {{ slider: [0, 49] }} }}",
            40.0 + gap
        )
    };
    assert_covered(&figure(&tables(5.0)), "swept", "swept");
    replayed(&tables(7.0), "mount");
}

#[test]
fn a_fault_that_needs_one_order_of_presses_is_found() {
    let found = replayed(
        "  wall: { box: [4, 30, 30], on: base.top, at: [40, 0] }\n  bolt: { box: [20, 6, 6], on: base.top, slide: { axis: x, by: \"n == 7 ? 32 : 0\" } }
inputs: { a: { button: A }, b: { button: B }, c: { button: C } }\nstate: { n: 0 }\nsizes: { code: [2, 0, 1, 1, 0, 2, 1, 9] }
rules: [{ on: a, do: \"n = code[n] == 0 ? n + 1 : 0\" }, { on: b, do: \"n = code[n] == 1 ? n + 1 : 0\" }, { on: c, do: \"n = code[n] == 2 ? n + 1 : 0\" }]",
        "clash",
    );
    assert_eq!(found["replay"].as_str().unwrap().matches("--press").count(), 7);
}

#[test]
fn a_fault_that_needs_two_sliders_just_so_is_found() {
    replayed(
        "  pin: { cylinder: { d: 1, h: 9 }, on: base.top, at: [37.3, -52.1] }\n  a: { box: [1, 1, 4], on: base.top, slide: { by: [x, y, 0] } }\ninputs: { x: { slider: [-80, 80], start: 0 }, y: { slider: [-80, 80], start: 0 } }",
        "clash",
    );
}

#[test]
fn an_eased_value_in_transit_clashes_and_a_jump_does_not() {
    let hop = |by: &str| {
        format!(
            "  wall: {{ box: [1, 30, 30], on: base.top, at: [20, 0] }}\n  a: {{ box: [6, 6, 6], on: base.top, slide: {{ axis: x, by: 40 * {by} }} }}\ninputs: {{ far: {{ toggle: Far }} }}\neased: {{ way: {{ to: far }} }}"
        )
    };
    replayed(&hop("way"), "clash");
    assert_covered(&figure(&hop("far")), "swept", "swept");
}

#[test]
fn items_springs_cables_and_the_ground_are_followed() {
    let stream = "streams: { balls: { item: { sphere: { d: 8 } }, entered: floor(t), speed: 4000, path: [{ on: base.top, at: [-80, 0] }, { on: base.top, at: [80, 0] }] } }";
    replayed(&format!("  wall: {{ box: [0.2, 30, 30], on: base.top, at: [23, 0] }}\n{stream}"), "clash");
    assert_covered(&figure(stream), "swept", "swept");
    let pair = "  a: { box: [10, 20, 30], on: base.top }\n  b: { box: [10, 20, 30], on: base.top, at: [60, 0], slide: { axis: x, by: x } }\n";
    let spring = |low: i32| {
        format!(
            "{pair}  s: {{ spring: {{ d: 8, turns: 9, wire: 1 }}, from: a.right, to: b.left }}\ninputs: {{ x: {{ slider: [{low}, 20], start: 0 }} }}"
        )
    };
    assert!(replayed(&spring(-44), "clash")["message"].as_str().unwrap().contains("coils"));
    assert_covered(&figure(&spring(-35)), "swept", "swept");
    replayed(
        &format!(
            "{pair}  pin: {{ cylinder: {{ d: 2, h: 11 }}, on: base.top, at: [44, 0] }}\n  c: {{ cable: {{ d: 2, sag: 4 }}, from: a.right, to: b.left }}\ninputs: {{ x: {{ slider: [0, 30] }} }}"
        ),
        "clash",
    );
    replayed(
        "  a: { box: [9, 9, 4], on: base.right, slide: { axis: z, by: -x } }\ninputs: { x: { slider: [0, 1] } }",
        "clash",
    );
}

#[test]
fn a_part_that_appears_is_checked_and_two_that_take_turns_are_proved() {
    let twins = |second: &str| {
        format!(
            "  a: {{ box: [9, 9, 9], on: base.top, show: n < 3 }}\n  b: {{ sphere: {{ d: 9 }}, on: base.top, show: {second} }}\ninputs: {{ n: {{ slider: [0, 9], step: 1 }} }}"
        )
    };
    assert_eq!(replayed(&twins("n >= 2"), "clash")["replay"], "--set n=2");
    assert_covered(&figure(&twins("n >= 3")), "swept", "swept");
}

#[test]
fn a_shaft_in_an_equal_bore_and_meshed_gears_are_proved_and_a_slider_crank_passes() {
    let shaft = "  block: { box: [40, 40, 20], on: base.top, cut: { bore: { cylinder: { d: 20, h: through }, in: top } } }
  shaft: { cylinder: { d: 20, h: 40 }, in: block.bottom, axis: z, cut: { flat: { box: [6, 6, 40], in: right } }, turn: { by: t * 50 } }";
    let gears = "  a: { gear: { teeth: 17 }, on: base.top, turn: { by: t * 40 } }
  b: { gear: { teeth: 43 }, mesh: { with: a, angle: 20 }, cut: { hole: { cylinder: { d: 12, h: through }, in: top, ring: { count: 5, d: 44 } } } }";
    let crank = "  disc: { cylinder: { d: 40, h: 4 }, on: base.top, at: [-40, 0], turn: { by: t * 90 }, add: { pin: { cylinder: { d: 5, h: 4 }, on: top, at: [14, 0] } } }
  shoe: { box: [14, 14, 4], on: base.top, at: [34, 0], add: { pin: { cylinder: { d: 5, h: 4 }, on: top } }, slide: { axis: x, by: 14 * cos(t * 90) + sqrt(3600 - (14 * sin(t * 90)) ** 2) - 74 } }
  rod:
    extrude: { h: 3, outline: [{ rect: [70, 10], at: [30, 0] }, { circle: 5.3, cut: true }, { circle: 5.3, at: [60, 0], cut: true }] }
    in: disc.pin
    anchor: origin
    turn: { axis: z, about: origin, aim: [{ on: origin, at: [60, 0] }, shoe.pin] }";
    for parts in [shaft, gears] {
        assert_covered(&figure(parts), "swept", "swept");
    }
    assert_sound(&figure(crank));
    let slipping = gears.replace("mesh: { with: a, angle: 20 }", "on: base.top, at: [60, 0], turn: { by: t * -16 }");
    replayed(&slipping, "clash");
}

#[test]
fn the_interlock_of_a_lock_fails_once_it_is_broken() {
    let lock = std::fs::read_to_string(repository("tests/format-1/lock.yaml")).unwrap();
    let broken = lock.replace("if: angle == 0, ", "").replace("angle == 0 || max(lift) == 0", "true");
    assert_eq!(finding(&broken, "clash")["parts"][1], "housing");
}

#[test]
fn the_model_is_hunted() {
    let counter = "inputs: { go: { button: Go } }\nreadouts: [{ label: N, text: \"{go}\" }]\n";
    assert_eq!(
        replayed(&format!("{counter}always: [go < 12]"), "model")["replay"]
            .as_str()
            .unwrap()
            .matches("--press")
            .count(),
        12
    );
    assert!(
        replayed(&format!("{counter}tour: [{{ press: go, expect: go == 2 }}]"), "model")["hint"]
            .as_str()
            .unwrap()
            .starts_with("by then go is 1")
    );
    replayed("inputs: { n: { slider: [0, 9], step: 1 } }\nreadouts: [{ label: N, text: \"{1 / (n - 6)}\" }]", "model");
    let idle =
        finding(&figure("inputs: { go: { button: Go } }\nstate: { n: 0 }\nrules: [{ on: go, do: n += 1 }]"), "model");
    assert_eq!((&idle["severity"], &idle["message"]), (&json!("warning"), &json!("the input `go` changes nothing")));
}

#[test]
fn labels_are_checked_at_the_ends_of_a_joints_travel() {
    let hidden = "  wall: { box: [80, 4, 70], on: base.top, at: [50, -20] }\n  a: { box: [6, 6, 6], on: base.top, at: [-60, 0], slide: { axis: x, by: x } }\ninputs: { x: { slider: [0, 90] } }\nlabels: [{ part: a, text: A }]";
    assert_eq!(finding(&figure(hidden), "label")["replay"], "--set x=90");
}

#[test]
fn what_a_critic_would_say_is_a_warning() {
    let boxed = "  box: { box: [40, 40, 40], on: base.top, cut: { room: { box: [20, 20, 20] } } }\n  gem: { box: [5, 5, 5], in: box.room.bottom, ";
    for (source, words) in [
        (figure(&format!("{boxed}material: accent }}")), "`gem` has a colour"),
        (figure(&format!("{boxed}turn: {{ by: t * 9 }} }}")), "`gem` moves"),
        (figure("  a: { box: [40, 40, 4], on: base.top, marks: [{ text: tiny, size: 0.8 }] }"), "too small to read"),
        (figure("  a: { box: [40, 40, 4], on: base.top, marks: [{ ticks: 200 }] }"), "run together"),
        ("title: T\nparts: { a: { box: [4, 4, 4], repeat: 2, step: [300, -300] } }".into(), "covers only"),
        (
            figure(
                "  a: { box: [9, 9, 9], on: base.top, repeat: 2, at: [-40 + 112 * i, 60 - 88 * i], slide: { by: [x * (1 - 2 * i), -x * (1 - 2 * i), 0] } }
inputs: { x: { slider: [0, 100], start: 0 } }\ntour: [{ set: { x: 100 } }]
labels: [{ part: \"a[0]\", text: A, side: left }, { part: \"a[1]\", text: B, side: left }]",
            ),
            "cross",
        ),
    ] {
        let warnings: Vec<Value> = findings(&source)
            .into_iter()
            .filter(|finding| finding["check"] == "look" && finding["severity"] == "warning")
            .collect();
        assert!(
            warnings.iter().any(|warning| warning["message"].as_str().unwrap().contains(words)),
            "no `{words}` in {warnings:?}"
        );
    }
}
