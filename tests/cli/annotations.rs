//! Leaders on anchors, labels that come and go, marks that read, pens and pours.

use crate::support::*;
use cutaway_model::{Machine, State};
use cutaway_paint::theme::{self, Paint};
use cutaway_paint::{Ink, contrast};
use cutaway_render::card::{Card, Still};
use cutaway_render::text::Fonts;
use cutaway_scenes::Scene;
use glam::DVec3;
use serde_json::json;

const POST: &str = "  post: { box: [30, 30, 80], on: base.top, anchors: { spot: { on: front, at: [5, 0, -20] } }, \
                    slide: { axis: x, by: x } }\ninputs: { x: { slider: [0, 20] } }\n";

fn state_at(scene: &Scene, steps: u32) -> State {
    let mut machine = Machine::start(&scene.figure.program, &[]).unwrap();
    (0..steps).for_each(|_| _ = machine.step(&[]).unwrap());
    machine.state
}

fn drawn<T>(source: &str, steps: u32, look: impl FnOnce(&Card, &Still) -> T) -> T {
    let (scene, fonts) = (Scene::read(source, &[]).unwrap(), Fonts::new("en"));
    let state = state_at(&scene, steps);
    let mut card = Card::new(&scene, &fonts, &state, false).unwrap();
    let still = card.still(&state).unwrap();
    look(&card, &still)
}

#[test]
fn a_leader_lands_on_its_anchor_and_follows_it() {
    let source =
        figure(&format!("{POST}labels: [{{ part: post.spot, text: Here }}]\ndetails: [{{ part: post.spot }}]"));
    assert_sound(&source);
    for (steps, x) in [(0, 5.0), (60, 15.0)] {
        drawn(&source.replace("by: x", "by: 10 * t + x"), steps, |card, still| {
            assert!(still.labels[0].leader[0].distance(card.project(DVec3::new(x, -15.0, 24.0))) < 1e-6);
        });
    }
    assert!(build(&source, "pdf", &["--sheet", "detail"]).starts_with(b"%PDF"));
}

#[test]
fn the_name_of_a_cut_is_an_anchor_for_a_label() {
    let block =
        "  block: { box: [60, 60, 20], on: base.top, cut: { bore: { cylinder: { d: 40, h: through }, in: top } } }";
    assert_sound(&figure(&format!("{block}\nlabels: [{{ part: block.bore, text: Bore }}]")));
}

#[test]
fn a_label_is_drawn_and_audited_only_while_its_show_holds() {
    let parts = "  pin: { box: [8, 8, 8], on: base.top, at: [0, 12], slide: { axis: x, by: x } }
  wall: { box: [60, 4, 60], on: base.top }
inputs: { x: { slider: [0, 80] } }
labels: [{ part: pin, text: \"{['Out'][x > 70 ? 0 : 1]}\", show: x > 70 }]";
    let source = figure(parts);
    assert_sound(&source);
    assert!(!svg(&source, &[]).contains("data-label") && svg(&source, &["--set", "x=80"]).contains("data-label"));
    let always = source.replace(", show: x > 70", "").replace("{['Out'][x > 70 ? 0 : 1]}", "Pin");
    complaint(&always, "label", "hidden by `wall`");
}

#[test]
fn a_label_comes_in_to_the_outline() {
    drawn(
        &figure(&format!("{POST}labels: [{{ part: post.top, text: Top }}]")).replace("30, 80]", "30, 160]"),
        0,
        |card, still| {
            let leader = &still.labels[0].leader;
            assert!(leader[0].distance(leader[2]) < 0.2 * card.object.size().x, "{leader:?}");
        },
    );
}

#[test]
fn print_and_ticks_read_on_every_face_of_every_material() {
    let colors = ["#0a7", "#123", "#ee0", "#777", "#c33"].iter().enumerate();
    let materials = String::from_iter(colors.map(|(index, color)| format!("  own{index}: {{ color: '{color}' }}\n")));
    let scene = Scene::read(&figure(&format!("materials:\n{materials}")), &[]).unwrap();
    for (material, band) in scene.figure.materials.iter().flat_map(|own| (0..5).map(move |band| (own, band))) {
        let face = Paint::part(0, material, Ink::Tone(band)).colors;
        let marks = [Paint::print(0, material, band, ""), Paint::part(0, material, Ink::Tick(band))];
        for (mark, side) in marks.iter().flat_map(|mark| [(mark, 0), (mark, 1)]).filter(|_| material.sheer.is_none()) {
            assert!(contrast(mark.colors[side], face[side]) > 4.1, "{} {band} {side}", material.name);
        }
    }

    let marks = "[{ text: A, size: 9 }, { text: B, on: right, size: 9 }]";
    drawn(
        &figure(&format!("  a: {{ box: [40, 40, 40], on: base.top, material: accent, marks: {marks} }}")),
        0,
        |card, still| {
            let layer = still.picture.layers.last().unwrap();
            let inks =
                layer.drawing.engravings.iter().map(|own| own.paint(&card.scene.figure, layer, &still.pose).colors[0]);
            assert_eq!(Vec::from_iter(inks), [theme::INK[0], 0xFFFFFF]);
        },
    );
}

#[test]
fn a_marks_tone_follows_the_model() {
    let source = figure(
        "  a: { box: [60, 60, 9], on: base.top, marks: [{ text: HOT, size: 9, tone: \"hot ? 'alert' : 'ink'\" }, \
         { ticks: 5, at: [0, 20], tone: accent }] }\ninputs: { hot: { toggle: Hot } }",
    );
    assert_sound(&source);
    let classes = |source: &str| {
        drawn(source, 0, |card, still| {
            let layer = still.picture.layers.last().unwrap();
            let print = layer.drawing.engravings[0].paint(&card.scene.figure, layer, &still.pose);
            [print.class.spelt(), still.picture.strokes.scribed[0].0.class.spelt()]
        })
    };
    assert_eq!(classes(&source), ["cw-print-ink", "cw-pen-accent"]);
    assert_eq!(
        classes(&source.replace("toggle: Hot", "toggle: Hot, start: true")),
        ["cw-print-alert", "cw-pen-accent"]
    );
    complaint(&source.replace("tone: accent", "tone: acent"), "input", "no tone `acent`");
}

fn chart(trace: &str) -> String {
    figure(&format!(
        "  chart: {{ box: [100, 6, 60], on: base.top, marks: [{{ on: front, size: [80, 40], {trace} }}] }}"
    ))
}

#[test]
fn a_pen_draws_the_recent_past_with_now_at_the_right() {
    let source = chart("trace: t, seconds: 4, low: 0, high: 8");
    assert_sound(&source);
    drawn(&source, 360, |card, still| {
        let line = &still.picture.strokes.scribed[0].1[0];
        let mut ends = [line[0], line[line.len() - 1]].map(|end| end + card.origin);
        ends.sort_by(|a, b| a.x.total_cmp(&b.x));
        for (end, [x, value]) in ends.iter().zip([[-40.0, 2.0], [40.0, 6.0]]) {
            assert!(end.distance(card.project(DVec3::new(x, -3.0, 14.0 + 5.0 * value))) < 1.0, "{ends:?}");
        }
    });
}

#[test]
fn a_pen_keeps_a_spike_of_one_step_until_it_has_run_off() {
    let scene = Scene::read(&chart("trace: abs(t - 1.05) < 0.005, seconds: 60"), &[]).unwrap();
    let tracing = [30, 600, 3600, 3800].map(|steps| state_at(&scene, steps).is_tracing());
    assert_eq!(tracing, [false, true, true, false]);
}

#[test]
fn a_trace_that_cannot_be_drawn_is_refused() {
    complaint(&chart("trace: t, low: 1"), "input", "`low` and the `high`");
    complaint(&chart("trace: t, major: 2"), "input", "major");
    complaint(&chart("trace: t, repeat: 33"), "input", "limit of 32 traces");
    complaint(&chart("trace: 1 / (t - 1)"), "model", "");
}

const TAP: &str = "  post: { box: [10, 10, 90], on: base.top, at: [-40, 0] }
inputs: { flow: { slider: [0, 1], start: 0.5 } }
materials: { oil: { color: '#C8871E' } }
effects: { jet: { water: { d: 8 * flow }, from: post.top, to: base.top, material: \"flow > 0.9 ? 'alert' : 'oil'\" } }";

#[test]
fn a_pour_has_its_own_width_and_colour() {
    assert_sound(&figure(TAP));
    let pour = |flow: &str| {
        drawn(&figure(&TAP.replace("0.5", flow)), 0, |card, still| {
            let layer = still.picture.layers.iter().find(|layer| layer.key.part == 2)?;
            Some((layer.whole_outline().area(), card.scene.figure.materials[layer.material as usize].clone()))
        })
    };
    let [(narrow, oil), (wide, alert)] = ["0.5", "1"].map(|flow| pour(flow).unwrap());
    assert!((wide / narrow - 2.0).abs() < 0.2 && pour("0").is_none());
    assert!(oil.color == Some([0xC8871E; 2]) && alert.name.ends_with("alert"));
    let flame = "effects: { burn: { fire: { d: 9 }, on: base.top, material: accent } }";
    complaint(&figure(flame), "input", "only water takes a `material`");
}

#[test]
fn streaks_run_down_a_pour() {
    let heights = |steps: u32| {
        drawn(&figure(TAP), steps, |_, still| {
            let mut ends = Vec::from_iter(
                still.picture.strokes.scribed[0].1.iter().map(|line| line[0].y + line[line.len() - 1].y),
            );
            ends.sort_by(f64::total_cmp);
            ends
        })
    };
    let (before, after) = (heights(1), heights(2));
    let has_sunk = |height: &&f64| after.iter().any(|later| (2.0..4.0).contains(&(later - *height)));
    assert!(before.len() > 3 && 2 * before.iter().filter(has_sunk).count() > before.len(), "{before:?} {after:?}");
    assert_eq!(inspect(&figure(TAP), &[])["effects"], json!([{ "id": "jet", "level": 1 }]));
}

#[test]
fn a_label_stays_beyond_the_travel_of_its_part() {
    let parts = "  block: { box: [14, 14, 14], on: base.top, slide: { axis: x, by: x } }
inputs: { x: { slider: [0, 90] } }
labels: [{ part: block, text: Block, side: right }]";
    drawn(&figure(parts), 0, |card, _| assert!(card.callouts[0].end.x > card.project(DVec3::new(97.0, 7.0, 0.0)).x));
}

#[test]
fn glass_does_not_hide_a_labelled_glass_behind_it() {
    let parts = "  pane: { box: [4, 120, 90], on: base.top, at: [30, -20], material: glass }
  jar: { box: [12, 12, 12], on: base.top, at: [-10, 0], material: glass }
labels: [{ part: jar, text: Jar }]";
    assert_sound(&figure(parts));
    complaint(&figure(&parts.replacen("glass", "metal", 1)), "label", "hidden by `pane`");
}
