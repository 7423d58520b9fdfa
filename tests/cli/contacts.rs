//! Joints that get their positions from what touches them, against the closed forms of the textbooks.

use crate::support::*;
use serde_json::json;

const CONTACT: f64 = 0.25;
const CRANK: &str = "inputs: { a: { slider: [-720, 720], start: 0 } }";
/// A disc of radius 15, 6 off its axle.
const ECCENTRIC: &str = "  cam: { cylinder: { d: 30, h: 5 }, on: base.top, at: [6, 0], turn: { about: { on: center, at: [-6, 0, 0] }, by: a } }";

/// Forwards, backwards and in jumps.
fn angles() -> impl Iterator<Item = f64> {
    (0..52).chain((-20..52).rev()).map(|step| f64::from(step) * 7.0).chain([500.0, -433.0, 97.0, 700.0])
}

fn sin(degrees: f64) -> f64 {
    degrees.to_radians().sin()
}

fn cos(degrees: f64) -> f64 {
    degrees.to_radians().cos()
}

fn follower(shape: &str) -> String {
    let joint = "slide: { axis: x, against: cam, toward: low, range: [-14, 4], as: lift }";
    figure(&format!("{ECCENTRIC}\n  follower: {{ {shape}, on: base.top, at: [25, 0], {joint} }}\n{CRANK}"))
}

#[test]
fn a_flat_follower_on_an_eccentric_moves_by_its_cosine() {
    let source = follower("box: [8, 30, 5]");
    let mut trial = Trial::of(&source);
    for a in angles() {
        trial.set("a", a).assert("lift", 6.0 * cos(a) - 6.0, CONTACT);
    }
    assert_covered(&source, "swept", "swept");
}

#[test]
fn a_roller_follower_on_an_eccentric_moves_as_a_slider_crank() {
    let mut trial = Trial::of(&follower("cylinder: { d: 8, h: 5 }"));
    for a in angles() {
        trial.set("a", a).assert(
            "lift",
            6.0 * cos(a) + (19f64.powi(2) - (6.0 * sin(a)).powi(2)).sqrt() - 25.0,
            CONTACT,
        );
    }
}

#[test]
fn a_cam_of_the_catalogue_gives_the_lifts_of_its_table() {
    for (cam, nose) in [("roller: 10", "roller: 10"), ("flat: true", "face: 30")] {
        let mut trial = Trial::of(&figure(&format!(
            "  cam: {{ cam: {{ d: 50, lifts: [0, 3, 7, 7, 2], angles: [0, 70, 150, 190, 290], {cam}, value: a }}, axis: -y, anchor: axle, at: [0, 0, 50] }}
  it: {{ follower: {{ against: cam, {nose} }}, anchor: nose, at: [0, 0, 75] }}\n{CRANK}"
        )));
        for (a, lift) in
            [(0.0, 0.0), (70.0, 3.0), (150.0, 7.0), (170.0, 7.0), (290.0, 2.0), (360.0, 0.0), (-210.0, 7.0)]
        {
            trial.set("a", a).assert("it.lift", lift, CONTACT);
        }
    }
}

#[test]
fn a_geneva_wheel_follows_its_pin_and_rests_between() {
    for slots in [4.0, 6.0] {
        let mut trial =
            Trial::of(&figure(&format!("  it: {{ geneva: {{ slots: {slots}, value: a }}, on: base.top }}\n{CRANK}")));
        let (half, ratio) = (180.0 / slots, sin(180.0 / slots));
        for a in angles() {
            let off = (a.rem_euclid(360.0) - 180.0).clamp(half - 90.0, 90.0 - half);
            let within = (ratio * sin(off)).atan2(1.0 - ratio * cos(off)).to_degrees();
            let expected = ((a / 360.0).floor() + 0.5) * 2.0 * half + within;
            trial.set("a", a).assert("it.turned", expected, (CONTACT / (50.0 * cos(half))).to_degrees());
        }
    }
}

#[test]
fn a_pin_in_a_slot_makes_a_scotch_yoke() {
    let mut trial = Trial::of(&figure(&format!(
        "  pin: {{ cylinder: {{ d: 6, h: 8 }}, on: base.top, at: [20, 0], turn: {{ about: {{ on: center, at: [-20, 0, 0] }}, by: a }} }}
  yoke: {{ box: [14, 60, 5], on: base.top, at: [20, 0], cut: {{ slot: {{ box: [6, 50, through], in: top }} }}, slide: {{ axis: x, against: pin, as: x }} }}
{CRANK}"
    )));
    for a in angles() {
        trial.set("a", a).assert("x", 20.0 * cos(a) - 20.0, CONTACT);
    }
}

/// A block of 10 at `x` along the base, with these fields in its slide.
fn block(id: &str, x: f64, fields: &str) -> String {
    format!("  {id}: {{ box: [10, 10, 10], on: base.top, at: [{x}, 0], slide: {{ axis: x, {fields} }} }}\n")
}

fn row(blocks: &[String]) -> String {
    figure(&(blocks.concat() + "inputs: { x: { slider: [-40, 40], start: 0 } }"))
}

#[test]
fn a_push_passes_along_a_chain_and_leaves_what_is_loose_where_it_is() {
    let source = row(&[
        block("ram", -40.0, "by: x"),
        block("first", -20.0, "against: ram, range: [0, 40], as: a"),
        block("second", 0.0, "against: [first, ram], range: [0, 40], as: b"),
    ]);
    let mut trial = Trial::of(&source);
    trial.set("x", 15.0).assert("a", 5.0, 0.05).assert("b", 0.0, 0.0);
    trial.set("x", 40.0).assert("a", 30.0, 0.05).assert("b", 20.0, 0.05);
    trial.set("x", -40.0).assert("a", 30.0, 0.05).assert("b", 20.0, 0.05);

    assert_covered(&source, "swept", "swept");
    let inspection = inspect(&source, &[]);
    assert_eq!([&part(&inspection, "ram")["drive"], &part(&inspection, "first")["drive"]], ["by", "against"]);
    assert_eq!(part(&inspection, "first")["driven_by"], json!(["ram", "second"]));
    assert!(part(&inspection, "base").get("drive").is_none());
}

#[test]
fn two_motors_stop_each_other_and_a_driven_part_pushes_one_back() {
    let motors = [
        block("left", -20.0, "toward: 40, speed: 10, as: a"),
        block("right", 20.0, "against: left, toward: -40, speed: 20, as: b"),
    ];
    Trial::of(&row(&motors))
        .wait(0.5)
        .assert("a", 5.0, 1e-6)
        .wait(3.0)
        .assert("a", 10.0, CONTACT)
        .assert("b", -20.0, CONTACT);

    let mut trial = Trial::of(&row(&[
        block("ram", -20.0, "by: x"),
        block("weight", 0.0, "against: ram, toward: low, speed: 10, as: b"),
    ]));
    trial.wait(2.0).assert("b", -10.0, CONTACT).set("x", 30.0).assert("b", 20.0, CONTACT);
    trial.set("x", 0.0).wait(1.0).assert("b", 10.0, 0.5);
}

#[test]
fn a_motor_without_a_range_is_proved_over_where_it_tries_to_go() {
    let wall = "  wall: { box: [10, 10, 10], on: base.top, at: [55, 0] }\n".to_owned();
    assert_covered(&row(&[block("bolt", 0.0, "toward: x, speed: 60"), wall.clone()]), "swept", "swept");
    assert_eq!(
        finding(&row(&[block("bolt", 0.0, "toward: x * 1.2, speed: 60"), wall]), "clash")["parts"],
        json!(["wall", "bolt"])
    );
}

#[test]
fn a_joint_starts_pushed_clear_by_the_least_movement() {
    Trial::of(&row(&[block("ram", 0.0, "by: x"), block("loose", -7.0, "against: ram, as: a")])).assert("a", -3.0, 0.05);
}

#[test]
fn a_jam_names_its_parts_and_has_a_replay() {
    let source = row(&[block("ram", -20.0, "by: x"), block("stop", 0.0, "against: ram, range: [0, 5]")]);
    let jam = complaint(&source, "model", "jam");
    assert_eq!(jam["parts"], json!(["stop", "ram"]));
    let flags = Vec::from_iter(jam["replay"].as_str().unwrap().split(' '));
    assert_eq!(run("inspect", &source, &flags).0, 1);
}

#[test]
fn a_face_that_is_met_square_on_is_not_climbed() {
    let bolt = "  bolt: { box: [4, 10, 10], on: base.top, at: [0, 9], slide: { axis: y, against: ram, toward: low, range: [0, 9] } }\n";
    complaint(&row(&[block("ram", -20.0, "by: x"), bolt.into()]), "model", "jam");
}

#[test]
fn what_is_not_listed_is_still_a_clash() {
    let wall = "  wall: { box: [10, 10, 10], on: base.top, at: [25, 0] }\n".into();
    let source = row(&[block("ram", -20.0, "by: x"), block("loose", 0.0, "against: ram, range: [0, 40]"), wall]);
    assert!(
        findings(&source).iter().any(|found| found["check"] == "clash" && found["parts"] == json!(["wall", "loose"]))
    );
}

#[test]
fn a_part_that_is_never_touched_is_a_warning() {
    let source = row(&[block("ram", -50.0, "by: x / 4"), block("idle", 0.0, "against: ram, range: [0, 5]")]);
    assert_eq!(complaint(&source, "model", "never touches")["severity"], "warning");
}

#[test]
fn mistakes_in_a_contact_joint_are_named() {
    for (fields, words) in [
        ("against: ram, toward: low", "needs a `range`"),
        ("against: ram, speed: 5", "needs somewhere to go"),
        ("against: ram, toward: 1, speed: 0", "above 0"),
        ("against: ram, by: 1", "`by`"),
        ("by: 1, toward: 3", "`toward`"),
        ("against: rem", "`rem`"),
        ("against: ram, as: x", "`x`"),
    ] {
        complaint(&row(&[block("ram", -20.0, "by: x"), block("it", 0.0, fields)]), "input", words);
    }
    let crane =
        "  crane: { box: [5, 5, 5], on: base.top, at: [30, 0], slide: { by: [x, x / 2, x / 3] }, turn: { by: x } }\n";
    complaint(&row(&[crane.into(), block("it", 0.0, "against: crane")]), "input", "limit of 3");
    let crowd = "  it: { box: [1, 1, 1], on: base.top, repeat: 201, step: [2, 0], slide: { toward: 1, speed: 1 } }\n";
    complaint(&row(&[crowd.into()]), "input", "limit of 200");
}

#[test]
fn a_gripper_closes_on_what_it_holds() {
    let mut trial = Trial::of(&figure(
        "  it: { gripper: { opening: 24, against: bar, value: shut }, on: base.top }
  bar: { box: [10, 40, 4], in: it.grip, rides: ground }
let: { left: \"it.closed[0]\", right: \"it.closed[1]\" }
inputs: { shut: { toggle: Shut } }",
    ));
    trial.set("shut", 1.0).wait(1.0).assert("left", 7.0, CONTACT).assert("right", 7.0, CONTACT);
    trial.set("shut", 0.0).wait(1.0).assert("left", 0.0, 0.0);
}

#[test]
fn a_float_stands_at_the_surface_or_on_the_floor() {
    let mut trial = Trial::of(&figure(
        "  jar: { cylinder: { d: 60, h: 52 }, hollow: 2, on: base.top }
  bob: { cylinder: { d: 10, h: 8 }, on: base.top, at: [0, 0, 2], slide: { axis: z, against: pool, as: rise } }
  arm: { sphere: { d: 6 }, at: [15, 15, 28], turn: { axis: -y, about: { on: center, at: [-30, 0, 0] }, against: pool, as: angle } }
effects: { pool: { water: {}, in: jar, level: fill } }
inputs: { fill: { slider: [0, 1] } }",
    ));
    trial
        .set("fill", 0.8)
        .assert("rise", 36.0, CONTACT)
        .assert("angle", 30.0, 0.6)
        .set("fill", 0.0)
        .assert("rise", 0.0, CONTACT);
}

#[test]
fn a_tour_step_ends_when_its_condition_holds_and_the_trace_says_when() {
    let with_wait = |wait: f64| {
        row(&[block("bolt", 0.0, "toward: x, speed: 20, as: at")])
            + &format!("tour: [{{ set: {{ x: 30 }}, until: at == 30, wait: {wait} }}, {{ set: {{ x: 29 }}, wait: 1 }}]")
    };
    let traced = inspect(&with_wait(5.0), &["--trace=x"]);
    let changes = json!([
        { "time": 1.0 / 60.0, "step": 1, "name": "x", "value": 30 },
        { "time": 91.0 / 60.0, "step": 2, "name": "x", "value": 29 },
    ]);
    assert_eq!((&traced["trace"], &traced["time"]), (&changes, &json!(2.5)));
    assert_eq!(inspect(&with_wait(5.0), &["--trace", "--tour"])["trace"].as_array().unwrap().len(), 2 + 90 + 3);
    assert_eq!(run("inspect", with_wait(5.0), &["--trace=y"]).0, 2);
    complaint(&with_wait(1.0), "model", "still false after 1 s");
}

#[test]
fn capture_draws_each_contact_as_it_makes_and_breaks() {
    let source = row(&[
        block("ram", -30.0, "by: 20 - 20 * cos(180 * t)"),
        block("buffer", 0.0, "against: ram, toward: low, range: [0, 30]"),
    ]);
    let folder = tempfile::tempdir().unwrap();
    let (_, report) = run("capture", source, &["-o", folder.path().to_str().unwrap()]);
    let sheet = report["images"].as_array().unwrap().iter().find(|image| image["file"] == "contacts.png").unwrap();
    let moments =
        Vec::from_iter(sheet["tiles"].as_array().unwrap().iter().map(|tile| tile["contact"].as_str().unwrap()));
    assert_eq!(moments, ["apart", "makes", "holds", "breaks"]);
}

#[test]
fn the_copies_of_a_repeat_that_lists_itself_rest_on_each_other() {
    let source = figure(
        "  wall: { box: [60, 6, 80], on: base.top, at: [0, 13.1] }
  block: { box: [20, 20, 16], repeat: 2, at: [0, 0, 4 + 30 * i], slide: { axis: z, against: block, toward: low, speed: 100, range: [-30 * i, 10], as: z } }
let: { upper: \"z[1]\" }",
    );
    assert_sound(&source);
    Trial::of(&source).wait(1.0).assert("upper", -14.0, 0.1);
}
