//! Random small machines, judged by the proof alone and by dense sampling with the still checks alone.
//! `CUTAWAY_CASES=20000` runs the whole trial, and `CUTAWAY_FIRST` starts it from a later seed.

use cutaway_audit::{check_poses, is_proved};
use cutaway_core::{Detail, Stretch, angle};
use cutaway_model::{Control, Event, Geometry, Machine, Pose, Program, Value};
use cutaway_scenes::Scene;
use fastrand::Rng;
use glam::DVec3;

/// Every drive runs from 0 to about 1.
const MODEL: &str = "title: T
inputs:
  s: { slider: [0, 1] }
  n: { slider: [0, 0.3], step: 0.1 }
  up: { toggle: Up }
  go: { button: Go }
state: { c: 0, r: 0, l: [0], way: 0, open: 0 }
eased:
  e: { to: up, time: 0.1 }
  g: { to: c / 4, speed: 9 }
  first: { to: open == 1, time: 0.08 }
  second: { to: open == 2, time: 0.08 }
rules:
  - { every: dt, if: open != way, do: \"open = first == 0 && second == 0 ? way : 0\" }
  - { on: go, if: c / 10 <= 0.3, do: c += 1 }
  - { on: go, do: way = (way + 1) % 3 }
  - { every: 0.05, do: r = abs((random() - 0.5) * (random() - 0.5)) * 4 }
  - { on: up, if: len(l) < 3 && l.push(0.5) > 2, do: \"l[0] = 1\" }
";
const DRIVES: [&str; 16] = [
    "s",
    "s",
    "s * s",
    "e",
    "g",
    "up",
    "c / 4",
    "n % 0.1 * 10",
    "max(l)",
    "r",
    "first",
    "second",
    "(1 - cos(700 * t)) / 2",
    "t * 3 % 1",
    "interp(s, [0, 0.3, 1], [0, 1, 0.2])",
    "(up ? s : 1 - e)",
];
const SHOWS: [&str; 5] = ["up", "s < 0.5", "c == 2", "e == 0", "way != 1"];
const SHAPES: [&str; 7] = [
    "box: [12, 8, 6]",
    "box: [14, 0.2, 6]",
    "box: [12, 10, 6], cut: { notch: { box: [6, 4, 6], in: right } }",
    "cylinder: { d: 8, h: 6 }",
    "cylinder: { d: 10, h: 6, sides: 5 }",
    "cone: { d: 8, d2: 3, h: 6 }",
    "extrude: { h: 6, outline: [[-4, -3], [12, 0], [-4, 3]] }",
];
const LINKS: [&str; 5] = [
    "rod: { d: 2 }",
    "spring: { d: 4, turns: 3, wire: 0.6 }",
    "spring: { d: 4, turns: 5, wire: 1 }, show: up",
    "cable: { d: 1.5, sag: 2 }",
    "cable: { d: 1.5, sag: 0 }",
];
const PUSHED: [&str; 3] = [
    "slide: { axis: x, against: a, range: [0, 8 + 20 * ~] }",
    "slide: { axis: x, against: a, toward: low, range: [-3, 30] }",
    "turn: { about: front, against: a, toward: high, speed: 400, range: [-90, 20] }",
];
const COUPLED: [&str; 4] = [
    "  w: { bar: { length: 6 + 8 * ~, pins: [0, 1] }, anchor: a, at: [-70, -60, 5.5], turn: { about: a, by: \"400 * #\" } }
  u: { bar: { length: 40 }, in: w.b, anchor: a, at: [0, 0, 3], turn: { about: a, free: true } }
  v: { bar: { length: 28, angle: 90, pins: [0, 1] }, anchor: a, at: [-30, -60, 5.5], turn: { about: a, free: true } }
joins: [[u.b, v.b]]\n",
    "  w: { bar: { length: 6 + 8 * ~ }, anchor: a, at: [-70, -60, 5.5], turn: { about: a, by: \"400 * #\" } }
  u: { bar: { length: 40, pins: [0, 1] }, in: w.b, anchor: a, at: [0, 0, 3], turn: { about: a, free: true } }
  v: { box: [8, 8, 3], on: base.top, at: [-20, -55], slide: { axis: x, free: true } }
joins: [[u.b, v.top]]\n",
    "  w: { gear: { teeth: 8, module: 1 }, on: base.top, at: [-40, -40], turn: { by: \"90 * #\" } }
  v: { rack: { teeth: 8, module: 1 }, mesh: { with: w, angle: 360 * ~ } }\n",
    "  w: { cylinder: { d: 8, h: 5 }, on: base.top, at: [-40, -60], turn: { by: \"90 * #\" } }
  v: { cylinder: { d: 12, h: 5 }, on: base.top, at: [-40, -30], turn: { belt: link } }
  u: { box: [22, 3, 3], on: v.top }
  link: { belt: { around: [w, v], width: 3, thickness: 1 } }\n",
];

fn pick<'a>(random: &mut Rng, options: &[&'a str]) -> &'a str {
    options[random.usize(..options.len())]
}

/// Fills each `#` with a drive, and each `~` with a number from 0 to 1.
fn filled(random: &mut Rng, pattern: &str) -> String {
    let piece = |character: char| match character {
        '#' => format!("({})", pick(random, &DRIVES)),
        '~' => format!("{:.2}", random.f64()),
        plain => plain.into(),
    };
    pattern.chars().map(piece).collect()
}

fn random_part(random: &mut Rng, id: &str, place: &str) -> String {
    let joints = [
        "slide: { axis: x, by: \"24 * ~ * #\" }",
        "slide: { axis: y, by: \"-8 * #\", range: [-7.5 - ~, 0] }",
        "slide: { by: [\"9 * ~ * #\", \"-9 * ~ * #\", 0] }",
        "slide: { axis: z, by: \"0.4 * ~ * #\" }",
        "turn: { axis: z, by: \"200 * ~ * #\" }",
        "turn: { axis: z, about: left, by: \"-90 * ~ * #\" }",
        "turn: { axis: z, by: \"t * 900 * ~\" }",
        "turn: { axis: y, about: { on: left, at: [0, 0, -3] }, by: \"-70 * ~ * #\" }",
        "turn: { axis: z, aim: [right, post.center] }, slide: { axis: y, by: \"10 * #\" }",
        "turn: [{ axis: z, by: \"60 * s\" }, { axis: z, about: right, by: \"-60 * s\" }]",
        "slide: { axis: x, toward: \"24 * ~ * #\", speed: 300 }",
        "turn: { axis: z, about: left, toward: \"-90 * ~ * #\", speed: 900, range: [-90, 0] }",
        "stretch: { axis: x, to: \"3 + 30 * ~ * #\" }",
        "stretch: { axis: z, to: \"12 * #\" }",
    ];
    let joint = pick(random, &joints);
    let show = if random.u8(..7) == 0 { format!(", show: \"{}\"", pick(random, &SHOWS)) } else { String::new() };
    format!("  {id}: {{ {}, {place}, {}{show} }}\n", pick(random, &SHAPES), filled(random, joint))
}

fn random_stream(random: &mut Rng, name: &str) -> String {
    let item = pick(random, &["sphere: { d: 6 }", "box: [6, 6, 6]", "cylinder: { d: 5, h: 3 }"]);
    let until = pick(random, &["true", "true", "up", "k < c"]);
    let stop = |random: &mut Rng| filled(random, "on: base.top, at: [-50 + 60 * ~, 25 + 25 * ~]");
    let path = format!("[{{ {} }}, {{ {}, until: {until} }}, {{ {} }}]", stop(random), stop(random), stop(random));
    format!(
        "  {name}: {{ item: {{ {item} }}, entered: 1 + go, speed: {}, path: {path} }}\n",
        pick(random, &["90", "400", "3000"])
    )
}

fn random_machine(random: &mut Rng) -> String {
    let mut text = MODEL.to_owned();
    if random.u8(..5) == 0 {
        text += &format!("streams:\n{}", random_stream(random, "p"));
        text += &if random.bool() { random_stream(random, "q") } else { String::new() };
    }
    text += "parts:\n  base: { box: [220, 220, 4] }\n  post: { box: [6, 6, 20], on: base.top, at: [46, -30] }\n";
    text += &random_part(random, "a", "on: base.top");
    text += &match random.u8(..15) {
        0..3 => random_part(random, "b", "on: a.top"),
        3..6 => {
            let place = filled(random, "on: base.top, at: [12 + 24 * ~, -16 * ~]");
            random_part(random, "b", &place)
        }
        6..9 => format!(
            "  link: {{ {}, from: a.top, to: {} }}\n",
            pick(random, &LINKS),
            pick(random, &["post.top", "post.left"])
        ),
        9 => {
            let fixed = [
                "  link: { pipe: { d: 3 }, from: post.left, to: { on: base.top, at: [20 + 10 * ~, -20] } }\n",
                "  w: { cylinder: { d: 8, h: 5 }, on: base.top, at: [28, 0], repeat: 2, step: [0, 16], turn: { by: \"90 * #\" } }\n  link: { belt: { around: [\"w[0]\", \"w[1]\"], width: 3, thickness: 1 } }\n",
                "  w: { gear: { teeth: 12, module: 1 }, on: base.top, at: [-30, -20], turn: { by: \"90 * #\" } }\n  v: { gear: { teeth: 14, module: 1 }, mesh: { with: w, angle: 360 * ~ } }\n",
            ];
            let fixed = pick(random, &fixed);
            filled(random, fixed)
        }
        10 if !text.contains("stretch") => {
            let (shape, joint) = (pick(random, &SHAPES), pick(random, &PUSHED));
            filled(random, &format!("  b: {{ {shape}, on: base.top, at: [12 + 6 * ~, -6 * ~], {joint} }}\n"))
        }
        11 | 12 => {
            let coupled = pick(random, &COUPLED);
            filled(random, coupled)
        }
        _ => String::new(),
    };
    if text.contains("\n  p: ") && !text.contains("stretch") && random.bool() {
        text = text.replacen("entered:", "against: [gate], entered:", 1);
        let gate = "  gate: { box: [2, 12, 8], on: base.top, at: [-30 + 20 * ~, 37], slide: { axis: y, ";
        let drive = pick(random, &["by: \"14 * #\" } }\n", "toward: \"14 * #\", speed: 200 } }\n"]);
        text = text.replace("  a: {", &(filled(random, &[gate, drive].concat()) + "  a: {"));
    }
    text
}

fn random_event(program: &Program, random: &mut Rng) -> Event {
    let input = random.u32(..program.inputs.len() as u32);
    let own = &program.inputs[input as usize];
    let value = match own.control {
        Control::Slider { low, high, .. } => (low + (high - low) * (random.f64() * 1.4 - 0.2).clamp(0.0, 1.0)).into(),
        Control::Toggle => Value::Bool(random.bool()),
        _ => return Event::Press { input, index: 0 },
    };
    Event::Set { input, value: own.accept(&value).unwrap() }
}

/// The poses of some runs, at each step and at three places between, and whether a joint left its range.
fn dense_poses(scene: &Scene, random: &mut Rng) -> (Vec<Pose>, bool) {
    let (program, mut poses, mut strays) = (&scene.figure.program, Vec::<Pose>::new(), false);
    for haste in [0.15, 0.4, 0.9] {
        let Ok(mut machine) = Machine::start(program, &[]) else { break };
        for _ in 0..50 {
            let events = Vec::from_iter((random.f64() < haste).then(|| random_event(program, random)));
            for quarter in [0.0, random.f64(), 1.0 + random.f64(), 2.0 + 2.0 * random.f64()] {
                match scene.figure.pose(&machine.between(quarter / 4.0, &events)) {
                    Ok(pose) => poses.extend((poses.last() != Some(&pose)).then_some(pose)),
                    Err(fault) => strays |= fault.message.contains("outside its range"),
                }
            }
            if machine.step(&events).is_err() {
                break;
            }
        }
    }
    (poses, strays)
}

/// A wall or a pin at the farthest point that something reaches in some direction, give or take a little.
fn obstacle(scene: &Scene, poses: &[Pose], random: &mut Rng) -> Option<String> {
    let (parts, degrees) = (&scene.figure.parts, f64::from(random.u16(..24)) * 15.0);
    let way = angle::direction(degrees).extend(0.0);
    let subject = random
        .choice(Vec::from_iter((0..parts.len()).filter(|part| !["base", "post"].contains(&&*parts[*part].id))))?;
    let mut reached = Vec::<DVec3>::new();
    for posed in poses.iter().flat_map(Pose::shown).filter(|posed| posed.key.part as usize == subject) {
        let points = match &parts[subject].geometry {
            Geometry::Rigid { form, .. } => scene.meshes[*form as usize].points.clone(),
            Geometry::Flexible { link, .. } => link.mesh(&posed.points, Stretch::Middle, Detail::plain(0.3)).points,
        };
        let placed = points.into_iter().map(|point| posed.frame.transform_point3(point));
        reached.extend(placed.max_by(|a, b| a.dot(way).total_cmp(&b.dot(way))));
    }
    let farthest = reached.into_iter().max_by(|a, b| a.dot(way).total_cmp(&b.dot(way)))?;
    let (shape, half) =
        [("box: [4, 9, 40]", 2.0), ("box: [0.2, 9, 40]", 0.1), ("cylinder: { d: 2, h: 40 }", 1.0)][random.usize(..3)];
    let DVec3 { x, y, .. } = farthest + way * (half + [-1.0, -0.2, -0.1, 0.0, 0.1, 0.5, 2.0][random.usize(..7)]);
    Some(format!("  wall: {{ {shape}, on: base.top, at: [{x:.3}, {y:.3}], rotate: [0, 0, {degrees}] }}\n"))
}

#[derive(Clone, Copy)]
enum Outcome {
    Proved,
    Faulty,
    /// Neither proved nor seen to fail.
    Open,
}

fn judge(seed: u64) -> Result<Outcome, String> {
    let mut random = Rng::with_seed(seed);
    let mut text = random_machine(&mut random);
    let read =
        |text: &str| Scene::read(text, &[]).map_err(|mistakes| format!("seed {seed}: {:?}\n{text}", mistakes[0]));
    let sample = |scene: &Scene| dense_poses(scene, &mut Rng::with_seed(seed));
    let open = read(&text)?;
    let wall = obstacle(&open, &sample(&open).0, &mut random).unwrap_or_default();
    text = text.replace("  a: {", &(wall + "  a: {"));

    let scene = read(&text)?;
    let (poses, strays) = sample(&scene);
    let fault = check_poses(&scene, &poses).pop().map(|finding| finding.message);
    match (is_proved(&scene), fault.or(strays.then(|| "a joint leaves its range".into()))) {
        (true, Some(fault)) => Err(format!("seed {seed} is proved, but {fault}\n{text}")),
        (true, None) => Ok(Outcome::Proved),
        (false, Some(_)) => Ok(Outcome::Faulty),
        (false, None) => Ok(Outcome::Open),
    }
}

#[test]
fn no_machine_that_is_proved_has_a_pose_that_fails() {
    let setting = |name: &str, default: u64| std::env::var(name).map_or(default, |number| number.parse().unwrap());
    let (first, cases) = (setting("CUTAWAY_FIRST", 0), setting("CUTAWAY_CASES", 150));
    let (mut tally, mut wrong) = ([0; 3], Vec::new());
    for seed in first..first + cases {
        match judge(seed) {
            Ok(outcome) => tally[outcome as usize] += 1,
            Err(complaint) => wrong.push(complaint.replace(MODEL, "")),
        }
    }
    println!("proved, faulty, neither: {tally:?}");
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(tally[0] > cases / 5 && tally[1] > cases / 5, "the machines test too little: {tally:?}");
}
