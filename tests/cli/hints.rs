//! A hint names the real cause.

use crate::support::*;

fn hint(source: &str, check: &str) -> String {
    finding(source, check)["hint"].as_str().unwrap().into()
}

#[test]
fn a_clash_of_two_moving_parts_is_a_matter_of_timing() {
    let source = figure(
        "  a: { box: [10, 10, 10], on: base.top, at: [-40, 0], slide: { axis: x, by: x } }
  b: { box: [10, 10, 10], on: base.top, at: [0, -40], slide: { axis: y, by: y } }
inputs: { x: { slider: [0, 40] }, y: { slider: [0, 40] } }",
    );
    let apart = hint(&source, "clash");
    assert!(apart.contains("timing") && apart.contains("`against: a`") && apart.contains("wait"), "{apart}");
    let together = hint(&source.replace("by: y", "by: x"), "clash");
    assert!(together.contains("in step") && !together.contains("drill"), "{together}");
    let fixed = hint(&source.replace("at: [0, -40], slide: { axis: y, by: y }", "name: B"), "clash");
    assert!(!fixed.contains("timing"), "{fixed}");
}

#[test]
fn a_part_in_an_items_way_is_a_matter_of_timing() {
    let source = figure(
        "  gate: { box: [4, 30, 20], on: base.top, at: [0, 40], slide: { axis: y, by: -y } }
inputs: { y: { slider: [0, 40] } }
streams:
  balls: { item: { sphere: { d: 10 } }, entered: floor(t), path: [{ on: base.top, at: [-60, 0] }, { on: base.top, at: [60, 0] }] }",
    );
    let hint = hint(&source, "clash");
    assert!(hint.contains("timing") && hint.contains("`against: gate` on the stream `balls`"), "{hint}");
}

#[test]
fn nobody_is_told_to_drill_a_ball_or_a_screw() {
    for first in ["sphere: { d: 10 }", "screw: { d: 6 }"] {
        let source = figure(&format!(
            "  a: {{ {first}, on: base.top }}\n  b: {{ box: [10, 10, 10], on: base.top, at: [8, 0] }}"
        ));
        assert!(!hint(&source, "clash").contains("drill"), "{first}");
    }
}

#[test]
fn a_hidden_anchor_names_what_hides_it() {
    let source = figure(
        "  post: { box: [20, 20, 150], on: base.top, anchors: { foot: { on: front, at: [0, 0, -70] } } }
  wall: { box: [80, 4, 50], on: base.top, at: [0, -20] }
labels: [{ part: post.foot, text: Foot }]",
    );
    assert!(complaint(&source, "label", "hidden by `wall`")["hint"].as_str().unwrap().contains("`wall` a `section`"));
    assert_sound(&source.replace("part: post.foot", "part: post"));
}

#[test]
fn a_failed_expect_says_when_it_is_true() {
    let told = |expect: &str| {
        hint(&figure(&format!("let: {{ x: 10 * t }}\ntour: [{{ wait: 2, expect: {expect} }}]")), "model")
    };
    let late = told("x >= 30");
    assert!(late.contains("x is 20 (15 half a second before, and 25") && late.contains("`wait: 3`"), "{late}");
    assert!(told("x >= 5 && x <= 10").contains("true from 0.5 to 1 s"));
    assert!(told("x < 0").contains("never true"));
}

#[test]
fn a_trace_that_fails_says_how_far_it_can_go() {
    let source = figure("let: { x: t }\nalways: [x < 1]\ntour: [{ wait: 2 }]");
    assert!(
        run("inspect", &source, &["--trace"]).1["findings"][0]["hint"]
            .as_str()
            .unwrap()
            .contains("`--tour --time 0.98`")
    );
    assert_eq!(run("inspect", &source, &["--trace", "--tour", "--time", "0.98"]).0, 0);
}

#[test]
fn a_colour_that_is_lost_in_the_dark_card_is_a_warning() {
    let source =
        figure("  a: { box: [40, 40, 40], on: base.top, material: navy }\nmaterials: { navy: { color: '#0A1840' } }");
    let hint = complaint(&source, "look", "`a` is faint against the dark card")["hint"].as_str().unwrap().to_owned();
    assert_sound(&source.replace("#0A1840", &hint[hint.find('#').unwrap()..]));
}

#[test]
fn a_part_that_overhangs_its_plate_is_a_warning() {
    let source =
        |block: &str| format!("title: T\nparts:\n  base: {{ plate: {{ size: [120, 90] }} }}\n  a: {{ {block} }}\n");
    complaint(
        &source("box: [30, 20, 20], on: base.top, at: [50, 0]"),
        "look",
        "overhangs the right edge of its plate by 5",
    );
    complaint(
        &source("box: [20, 30, 20], on: base.top, slide: { axis: y, by: 40 * sin(90 * t) }"),
        "look",
        "overhangs",
    );
    // An arm that reaches out from a foot on the plate is meant to.
    assert_sound(&source("box: [20, 20, 40], on: base.top, add: { arm: { box: [70, 8, 8], on: right } }"));
}

#[test]
fn the_summary_says_what_moves_each_part() {
    let source = figure(
        "  ram: { box: [10, 10, 10], on: base.top, at: [-20, 0], slide: { axis: x, by: 20 * sin(90 * t) } }
  idle: { box: [9, 9, 9], on: base.top, at: [0, -60], repeat: 2, step: [30, 0], slide: { axis: x, against: [], toward: 5, speed: 5 } }
  sled: { box: [30, 30, 2], on: base.top, at: [10, 30], slide: { axis: x, against: [], range: [0, 12] } }
  hook: { box: [10, 60, 6], on: sled.top, at: [-10, -5], slide: { axis: z, against: ram, range: [0, 0.01] } }",
    );
    let printed =
        String::from_utf8(feed(&mut command(&["inspect", "-", "--summary"]), source.as_bytes()).stdout).unwrap();
    for line in [
        "ram is moved by the model alone",
        "idle[0], like 1 more, is a motor, which meets nothing",
        "sled is moved or stopped by ram (against)",
        "hook is moved or stopped by ram (against)",
    ] {
        assert!(printed.contains(line), "{printed}");
    }
}

#[test]
fn the_summary_of_a_group_has_each_of_its_causes() {
    let source = figure(
        "  row:
    on: base.top
    parts:
      a: { box: [10, 10, 10], slide: { axis: x, by: 20 * sin(90 * t) } }
      b: { box: [10, 10, 10], at: [12, 0], slide: { axis: x, against: a, range: [0, 30] } }
      c: { box: [10, 10, 10], at: [-12, 0], slide: { axis: x, against: [a, wall], range: [-30, 0] } }
      wall: { box: [4, 10, 10], at: [-50, 0] }",
    );
    let drives = inspect(&source, &["--summary"])["summary"][1]["drives"].clone();
    assert_eq!(Vec::from_iter(drives.as_array().unwrap().iter().map(|own| &own["id"])), ["row.a", "row.b", "row.c"]);
}
