//! Each check, with its fault seeded.

use crate::support::*;
use serde_json::json;

/// Pairs that overlap by `overlap`, turned and sized by `random`.
fn pairs(random: &mut fastrand::Rng, overlap: f64) -> Vec<String> {
    let (d, turn, tilt) = (6.0 + random.f64() * 34.0, random.f64() * 360.0, random.f64() * 40.0);
    let stand = format!("a: {{ box: [50, 50, 20], at: [0, 0, 50], rotate: [{tilt}, 0, {turn}] }}");
    let (tight, sunk) = (d + 2.0 * overlap, -overlap);
    vec![
        format!("  {stand}\n  b: {{ box: [{d}, 9, 9], on: a.top, at: [0, 0, {sunk}] }}"),
        format!("  {stand}\n  b: {{ sphere: {{ d: {d} }}, on: a.top, at: [0, 0, {sunk}] }}"),
        format!("  {stand}\n  b: {{ cylinder: {{ d: {d}, h: 30 }}, axis: x, on: a.top, at: [0, 0, {sunk}] }}"),
        format!(
            "  a: {{ sphere: {{ d: {d} }}, at: [0, 0, 50], rotate: [{tilt}, 0, {turn}] }}\n  b: {{ sphere: {{ d: 12 }}, on: a.right, at: [{sunk}, 0, 0] }}"
        ),
        format!(
            "  a: {{ cylinder: {{ d: 50, h: 20, bore: {d} }}, on: base.top }}\n  b: {{ cylinder: {{ d: {tight}, h: 10 }}, in: a, rotate: [0, 0, {turn}] }}"
        ),
        format!(
            "  a: {{ box: [50, 50, 20], on: base.top, cut: {{ hole: {{ cylinder: {{ d: {d}, h: through }}, in: top }} }} }}\n  b: {{ cylinder: {{ d: {tight}, h: 10 }}, in: a, rotate: [0, 0, {turn}] }}"
        ),
    ]
}

#[test]
fn an_overlap_of_four_hundredths_passes_and_one_of_eight_fails() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..4 {
        for (overlap, clashes) in [(0.0, false), (0.04, false), (0.08, true)] {
            for pair in pairs(&mut random, overlap) {
                let found = findings(&figure(&pair));
                assert_eq!(
                    found.iter().any(|finding| finding["check"] == "clash"),
                    clashes,
                    "{overlap}: {pair}\n{found:?}"
                );
            }
        }
    }
}

#[test]
fn a_clash_names_the_parts_the_amount_the_line_and_the_cure() {
    let clash = finding(&figure("  pin: { cylinder: { d: 8, h: 20 }, on: base.top, at: [0, 0, -1.5] }"), "clash");
    assert_eq!((&clash["parts"], &clash["line"], &clash["column"]), (&json!(["pin", "base"]), &json!(4), &json!(3)));
    assert_near(&clash["depth"], &[1.5]);
    assert_near(&clash["point"], &[0.0, 0.0, 3.25]);
    assert!(clash["hint"].as_str().unwrap().starts_with("raise `pin` by 1.5, or drill `base`"), "{clash}");
    assert_sound(&figure("  pin: { cylinder: { d: 8, h: 20 }, on: base.top, at: [0, 0, -1.5], drill: base }"));
}

#[test]
fn a_buried_part_a_sunken_part_and_a_bound_spring_clash() {
    assert!(
        finding(&figure("  seed: { sphere: { d: 1 }, in: base }"), "clash")["message"]
            .as_str()
            .unwrap()
            .contains("lies within")
    );
    assert_near(&finding("title: T\nparts: { a: { box: [9, 9, 9], at: [0, 0, -2] } }", "clash")["depth"], &[2.0]);
    let lid = "  lid: { box: [20, 20, 2], on: base.top, at: [0, 0, 6] }\n  coil: { spring: { d: 8, turns: 9, wire: 1 }, from: base.top, to: lid.bottom }";
    assert_near(&finding(&figure(lid), "clash")["depth"], &[4.0]);
}

#[test]
fn a_link_may_sink_only_within_a_diameter_of_its_end() {
    let rod = |depth: f64| {
        figure(&format!(
            "  a: {{ box: [30, 30, 30], on: base.top, repeat: 2, step: [80, 0] }}\n  r: {{ rod: {{ d: 4 }}, from: {{ on: \"a[0].right\", at: [-{depth}, 0] }}, to: \"a[1].left\" }}"
        ))
    };
    assert_sound(&rod(3.5));
    assert_eq!(finding(&rod(5.0), "clash")["parts"], json!(["r", "a[0]"]));
}

#[test]
fn contact_is_measured_and_not_taken_from_on() {
    let lifted = |gap: f64| {
        figure(&format!(
            "  a: {{ box: [9, 9, 9], on: base.top, at: [0, 0, {gap}] }}\n  b: {{ sphere: {{ d: 6 }}, on: a.top }}"
        ))
    };
    assert_sound(&lifted(0.25));
    let floats = finding(&lifted(0.3), "mount");
    assert_eq!((&floats["parts"], &floats["gap"]), (&json!(["a", "b"]), &json!(0.3)));
    assert!(floats["hint"].as_str().unwrap().starts_with("lower `a` by 0.3"));
}

#[test]
fn a_hidden_part_neither_clashes_nor_supports() {
    assert_sound(&figure("  a: { box: [9, 9, 9], in: base, show: false }"));
    assert_eq!(
        finding(
            &figure("  a: { box: [9, 9, 9], on: base.top, show: false }\n  b: { box: [5, 5, 5], on: a.top }"),
            "mount"
        )["parts"],
        json!(["b"])
    );
}

#[test]
fn loose_ends_are_found() {
    assert!(
        finding(&figure("  r: { rod: { d: 3 }, from: base.top, to: [0, 0, 40] }"), "mount")["message"]
            .as_str()
            .unwrap()
            .contains("`to` end of `r`")
    );
    assert_near(&finding(&figure("lines: { datum: { from: base.top, to: [0, 0, 30] } }"), "line")["gap"], &[26.0]);
}

#[test]
fn labels_must_be_readable_and_point_at_something() {
    let hidden = "  box: { box: [40, 40, 40], on: base.top, cut: { room: { box: [20, 20, 20] } } }\n  gem: { box: [5, 5, 5], in: box.room.bottom }\nlabels: [{ part: gem, text: Gem }]";
    assert!(finding(&figure(hidden), "label")["message"].as_str().unwrap().contains("hidden"));
    assert_sound(&figure(&hidden.replace("on: base.top,", "on: base.top, material: glass,")));
    assert!(
        finding(&figure("labels: [{ part: base, text: \"\\U000F0000\" }]"), "label")["message"]
            .as_str()
            .unwrap()
            .contains("U+F0000")
    );
    assert!(finding(&figure(&format!("labels: [{{ part: base, tag: true, text: {} }}]", "wide ".repeat(50))), "label")["message"].as_str().unwrap().contains("leaves the card"));
    let crowd = format!("labels: [{}]", "{ part: base, tag: true, text: A long tag over the base },".repeat(12));
    assert!(
        findings(&figure(&crowd))
            .iter()
            .any(|finding| finding["message"].as_str().unwrap().contains("overlaps the label"))
    );
}

#[test]
fn a_fact_without_a_source_is_only_a_warning() {
    let (status, report) = run("audit", figure("facts: { size: 8, rate: { value: 2, source: a test } }"), &[]);
    assert_eq!(
        (status, report["findings"].as_array().unwrap().len(), &report["findings"][0]["severity"]),
        (0, 1, &json!("warning"))
    );
}

#[test]
fn a_picture_that_is_wrong_fails_order_and_line() {
    use cutaway_render::{card::Card, text::Fonts};
    let scene = cutaway_scenes::Scene::read(&figure("  a: { box: [40, 40, 40], on: base.top }"), &[]).unwrap();
    let (fonts, state) = (Fonts::new("en"), cutaway_model::Machine::start(&scene.figure.program, &[]).unwrap().state);
    let mut card = Card::new(&scene, &fonts, &state, false).unwrap();
    let mut failed = |spoil: fn(&mut Vec<cutaway_paint::Layer>)| {
        let mut still = card.still(&state).unwrap();
        spoil(&mut still.picture.layers);
        Vec::from_iter(cutaway_audit::check_picture(&card, &still).iter().map(|finding| finding.check))
    };
    assert_eq!(failed(|_| {}), []);
    assert_eq!(failed(|layers| layers.reverse()), [cutaway_audit::Check::Order]);
    assert_eq!(
        failed(|layers| std::rc::Rc::make_mut(&mut layers[1].drawing).shapes.last_mut().unwrap().lines[0][0].y -= 600.0),
        [cutaway_audit::Check::Line]
    );
}

#[test]
fn print_that_is_always_cut_off_is_a_warning() {
    let covered = |x: i32| {
        figure(&format!(
            "  sign: {{ box: [80, 30, 30], on: base.top, marks: [{{ text: REQUESTS, size: 10 }}] }}\n  lid: {{ box: [24, 30, 1], on: sign.top, at: [{x}, 0] }}"
        ))
    };
    assert!(finding(&covered(12), "look")["message"].as_str().unwrap().contains("of the print `REQUESTS`"));
    assert_sound(&covered(38));
}
