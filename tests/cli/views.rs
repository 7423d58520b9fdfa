//! Turning, close-ups and exploded views.

use crate::support::*;
use cutaway_core::Camera;
use cutaway_model::View;
use cutaway_render::card::covered_by;
use serde_json::Value;

const STACK: &str = "  post: { box: [40, 40, 30], on: base.top }
  cap: { cylinder: { d: 30, h: 6 }, on: post.top, turn: { axis: z, by: 90 * t } }
  stud: { box: [6, 6, 6], on: cap.top, at: [8, 0] }
  badge: { box: [12, 2, 12], on: post.front }
  bolt: { screw: { d: 4 }, on: post.right }
  wall: { box: [120, 6, 90], on: base.top, at: [0, 60] }
  plaque: { box: [20, 2, 20], on: wall.back }
labels:
  - { part: badge, text: Badge }
  - { part: cap, text: Cap }";

fn numbers(json: &Value) -> Vec<f64> {
    json.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

fn moved(source: &str, id: &str, flags: &[&str]) -> Vec<f64> {
    let [whole, apart] = [&[][..], flags].map(|flags| numbers(&part(&inspect(source, flags), id)["min"]));
    apart.iter().zip(whole).map(|(apart, whole)| ((apart - whole) * 100.0).round() / 100.0).collect()
}

#[test]
fn every_example_is_painted_rightly_from_eight_sides_and_three_heights() {
    for name in examples() {
        with_card(&name, |home, at_home| {
            let mut card = cutaway_render::card::Card::new(home.scene, home.fonts, &at_home.state, true).unwrap();
            let turns = (0..8).map(|eighth| 45.0 * f64::from(eighth));
            for (turn, tilt) in turns.flat_map(|turn| [0.0, Camera::ISOMETRIC_TILT, 90.0].map(|tilt| (turn, tilt))) {
                let view = View { turn, tilt, ..View::default() };
                card.look_through(card.lens_for(&view, &at_home.state).unwrap());
                let still = card.still(&at_home.state).unwrap();
                let faults = cutaway_audit::check_picture(&card, &still);
                assert!(faults.is_empty(), "{name} at {turn}, {tilt}: {faults:?}");
            }
        });
    }
}

#[test]
fn no_two_parts_of_an_example_overlap_when_it_is_apart() {
    for name in examples() {
        with_card(&name, |card, still| {
            // Seen from above, the camera's axes are the world's.
            let (figure, above) = (&card.scene.figure, Camera::new(-45.0, 90.0));
            for state in [&still.state].into_iter().chain(card.stops) {
                let mut pose = figure.pose(state).unwrap();
                card.explosion().apply(1.0, &mut pose);
                let solids = pose.shown().filter(|posed| figure.parts[posed.key.part as usize].effect.is_none());
                let boxes =
                    Vec::from_iter(solids.map(|own| (own.key, covered_by(card.scene, &above, own).grown(-0.05))));
                for (index, (key, own)) in boxes.iter().enumerate() {
                    let met =
                        boxes[..index].iter().find(|(other, bounds)| other.part != key.part && bounds.meets(*own));
                    assert!(met.is_none(), "{name}: {} meets {:?}", figure.id(*key), met.map(|met| figure.id(met.0)));
                }
            }
        });
    }
}

#[test]
fn the_camera_follows_the_file_and_the_flags() {
    let rows = |source: &str, flags: &[&str]| {
        let camera = inspect(source, flags)["view"]["camera"].clone();
        let [right, down] = [0, 1].map(|row| numbers(&camera[row]));
        let scale = right[..3].iter().map(|entry| entry * entry).sum::<f64>().sqrt();
        Value::from_iter(right[..3].iter().chain(&down[..3]).map(|entry| entry / scale))
    };
    let front = figure(STACK) + "view: { turn: -45, tilt: 0 }";
    assert_near(&rows(&front, &[]), &[1.0, 0.0, 0.0, 0.0, 0.0, -1.0]);
    assert_near(&rows(&front, &["--tilt", "90"]), &[1.0, 0.0, 0.0, 0.0, -1.0, 0.0]);
    assert_near(&rows(&figure(STACK), &["--turn", "90"]), &[-0.707, 0.707, 0.0, 0.408, 0.408, -0.816]);
    assert_eq!(svg(&figure(STACK), &["--turn", "0", "--explode", "0"]), svg(&figure(STACK), &[]));
}

#[test]
fn a_label_that_a_view_hides_is_left_out_of_it() {
    let behind = svg(&figure(STACK), &["--turn", "90"]);
    assert!(behind.contains("data-label=\"cap\"") && !behind.contains("data-label=\"badge\""));
    complaint(&(figure(STACK) + "  - { part: plaque, text: Plaque }"), "label", "hidden");
}

#[test]
fn parts_leave_along_their_faces_and_screws_along_their_axes() {
    let (source, apart) = (figure(STACK), ["--explode", "1"]);
    let [base, post, cap, badge, bolt] = ["base", "post", "cap", "badge", "bolt"].map(|id| moved(&source, id, &apart));
    assert_eq!(base, [0.0; 3]);
    assert!(
        post[..2] == [0.0; 2] && post[2] > 1.0 && cap[..2] == [0.0; 2] && cap[2] > post[2] + 1.0,
        "{post:?} {cap:?}"
    );
    assert!(badge[1] < -1.0 && (badge[0], badge[2]) == (0.0, post[2]), "{badge:?}");
    assert!(bolt[0] > 1.0 && (bolt[1], bolt[2]) == (0.0, post[2]), "{bolt:?}");

    let own = source
        .replace("on: post.front", "on: post.front, explode: [5, -70, 0]")
        .replace("on: base.top }", "on: base.top, explode: false }");
    assert_eq!([moved(&own, "post", &apart), moved(&own, "badge", &apart)], [[0.0; 3], [5.0, -70.0, 0.0]]);
}

#[test]
fn a_group_leaves_before_its_members_and_the_machine_runs_apart() {
    let source = figure(
        "  pair: { on: base.top, parts: { low: { box: [20, 20, 10] }, high: { box: [9, 9, 9], on: low.top } } }",
    );
    let [low, high] = ["pair.low", "pair.high"].map(|id| moved(&source, id, &["--explode", "0.3"]));
    assert!(low[2] > 1.0 && low == high, "{low:?} {high:?}");
    assert!(
        moved(&source, "pair.high", &["--explode", "1"])[2] > moved(&source, "pair.low", &["--explode", "1"])[2] + 1.0
    );

    let later = inspect(&figure(STACK), &["--explode", "1", "--time", "1"]);
    assert_near(&Value::from(numbers(&part(&later, "stud")["anchors"]["center"])[..2].to_vec()), &[0.0, 8.0]);
    assert_eq!(part(&later, "stud")["touches"], serde_json::json!(["cap"]));
}

#[test]
fn the_physical_checks_are_of_the_assembled_machine() {
    assert_sound(&(figure(STACK) + "view: { explode: 1 }"));
    complaint(&(figure("  a: { box: [9, 9, 9], at: [0, 0, 2] }") + "view: { explode: 1 }"), "clash", "`a`");
}

#[test]
fn a_label_is_left_out_where_only_a_sliver_of_its_part_shows() {
    let flags = ["--turn", "180", "--aspect", "4:3", "--width", "700", "--no-controls"];
    let drawn = svg(&example("connection-pool"), &flags);
    assert!(drawn.contains("data-label=") && !drawn.contains("data-label=\"lever\""));
}

#[test]
fn a_close_up_frames_its_subject_and_fades_what_hides_it() {
    let source = figure(STACK);
    assert_eq!(part(&inspect(&source, &[]), "plaque")["visible"], 0);
    let close = inspect(&source, &["--focus", "plaque"]);
    assert_eq!((&part(&close, "plaque")["visible"], &part(&close, "wall")["material"]), (&1.into(), &"body".into()));

    let pixels_a_unit =
        |flags: &[&str]| inspect(&source, flags)["view"]["camera"][0][0].as_f64().unwrap() * 2f64.sqrt();
    assert!(pixels_a_unit(&["--focus", "plaque"]) > 4.0 * pixels_a_unit(&[]));
    let [near, far] = ["40", "80"].map(|span| pixels_a_unit(&["--focus", "post.top", "--span", span]));
    assert!((near / far - 2.0).abs() < 1e-6);

    let (status, report) = run("inspect", &source, &["--focus", "plaqeu"]);
    assert!(status == 2 && report["findings"][0]["hint"].as_str().unwrap().contains("plaque"), "{report}");
}

#[test]
fn a_step_has_its_own_view_and_labels_which_are_audited() {
    let tour = "tour:\n  - { say: One., view: { turn: -45, tilt: 0 }, labels: [badge] }\n  - { say: Two. }\n";
    let source = figure(STACK) + tour;
    let [first, second] = ["1.5", "3.5"].map(|time| svg(&source, &["--tour", "--time", time]));
    assert!(first.contains("data-label=\"badge\"") && !first.contains("data-label=\"cap\""));
    assert!(second.contains("data-label=\"cap\""));
    assert_eq!(inspect(&source, &["--tour", "--time", "1.5"])["view"]["camera"][0][1], 0);

    // Only the step's view shows this label, whose letter no font has.
    let unseen = figure(STACK) + "  - { part: plaque, text: \"\u{E123}\" }\nview: { turn: 1 }\n";
    assert_eq!(run("audit", &unseen, &[]).0, 0);
    let (status, report) = run("audit", &(unseen + "tour: [{ view: { turn: 90 } }]"), &[]);
    let found = report["findings"].as_array().unwrap().iter().find(|found| found["severity"] == "error").unwrap();
    assert!(status == 1 && found["message"].as_str().unwrap().contains("no font"), "{report}");
    assert_eq!(found["replay"], "--tour --time 2");

    complaint(&(figure(STACK) + "tour: [{ labels: [wall] }]"), "input", "no label points at `wall`");
    complaint(&(figure(STACK) + "view: { tilt: 100 }"), "input", "0 to 90");
    complaint(&(figure(STACK) + "view: { span: 30 }"), "input", "focus");
}

const RUNNER: &str = "  cart: { box: [20, 20, 20], on: base.top, at: [-70, -70], slide: { by: [x, x, 0] } }
  post: { box: [10, 10, 40], on: base.top, at: [-80, 80] }
inputs: { x: { slider: [0, 140], start: 0 } }
labels:";

/// Where the texts of the figure's one label start at these settings of `x`, from the middle of the object.
fn text_places(label: &str, settings: [f64; 2]) -> [glam::DVec2; 2] {
    let scene = cutaway_scenes::Scene::read(&figure(&format!("{RUNNER} [{label}]")), &[]).unwrap();
    let fonts = cutaway_render::text::Fonts::new("en");
    let states = settings.map(|x| {
        let set = cutaway_model::Event::Set { input: 0, value: x.into() };
        cutaway_model::Machine::start(&scene.figure.program, &[set]).unwrap().state
    });
    // A tag is seen to move on one card; a label is laid out for each still.
    states.each_ref().map(|state| {
        let first = if label.contains("tag") { &states[0] } else { state };
        let mut card = cutaway_render::card::Card::new(&scene, &fonts, first, false).unwrap();
        card.still(state).unwrap().labels[0].texts[0].start - card.object.center()
    })
}

#[test]
fn a_tag_goes_along_with_its_part() {
    let [before, after] = text_places("{ part: cart, tag: true, text: C }", [0.0, 20.0]);
    assert!(after.x - before.x > 100.0, "{before} {after}");
}

#[test]
fn a_label_keeps_its_side_in_every_still() {
    let [first, later] = text_places("{ part: cart, text: Cart }", [0.0, 140.0]);
    assert!(first.x < 0.0 && later.x < 0.0, "{first} {later}");
}
