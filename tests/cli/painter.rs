//! The written SVG against a ray caster that knows the solids only by their formulas.

use crate::support::*;
use cutaway_core::Camera;
use cutaway_paint::Painter;
use cutaway_render::card::{Card, Framing, Still};
use cutaway_render::text::Fonts;
use glam::{DMat3, DVec2, DVec3, EulerRot};

const KINDS: [&str; 5] = [
    "box: [90, 7, 5]",
    "cylinder: { d: 9, h: 70 }",
    "torus: { d: 44, thickness: 8 }",
    "sphere: { d: 22 }",
    "cylinder: { d: 34, h: 16, bore: 22 }",
];

/// No more than the distance from a point to one of [`KINDS`], centred on the origin.
fn distance(kind: usize, point: DVec3) -> f64 {
    let radius = point.truncate().length();
    match kind {
        0 => (point.abs() - DVec3::new(45.0, 3.5, 2.5)).max_element(),
        1 => (radius - 4.5).max(point.z.abs() - 35.0),
        2 => DVec2::new(radius - 22.0, point.z).length() - 4.0,
        3 => point.length() - 11.0,
        _ => ((radius - 14.0).abs() - 3.0).max(point.z.abs() - 8.0),
    }
}

/// The kind, the centre and the turns of each solid.
type Solids = Vec<(usize, DVec3, DVec3)>;

/// Three beams that each lie on the next, three links of a chain, a pin in a bore, and some at random.
fn scene(random: &mut fastrand::Rng) -> Solids {
    let mut vector = |size: f64| DVec3::from([(); 3].map(|()| (random.f64() - 0.5) * size));
    let (spin, lift) = (vector(360.0).x, DVec3::Z * 90.0);
    let about_z = |degrees: f64, point: DVec3| DMat3::from_rotation_z(degrees.to_radians()) * point;
    let mut solids: Solids = [0.0, 120.0, 240.0]
        .map(|turn| (0, lift + about_z(spin + turn, DVec3::Y * 14.0), DVec3::new(0.0, 11.0, spin + turn)))
        .to_vec();
    let (chain, pin, turns) = (lift + vector(90.0), lift + vector(90.0), vector(360.0));
    solids.extend(
        [0.0, 1.0, 2.0]
            .map(|link| (2, chain + about_z(spin, DVec3::X * 33.0 * link), DVec3::new(90.0 * link + 20.0, 0.0, spin))),
    );
    solids.extend([(4, pin, turns), (1, pin, turns)]);
    solids.extend((0..5).map(|kind| (kind, lift + vector(80.0), vector(360.0))));
    solids
}

fn cast(solids: &[(usize, DVec3, DMat3)], mut point: DVec3, way: DVec3) -> Option<usize> {
    for _ in 0..4000 {
        let gaps = solids.iter().map(|(kind, center, back)| distance(*kind, *back * (point - *center)));
        let (nearest, gap) = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
        if !(1e-4..=900.0).contains(&gap) {
            return (gap < 1.0).then_some(nearest);
        }
        point += way * gap;
    }
    None
}

#[test]
fn random_scenes_with_cycles_match_a_ray_caster() {
    for seed in 0..8 {
        let solids = scene(&mut fastrand::Rng::with_seed(seed));
        let written = solids.iter().enumerate().map(|(index, (kind, center, turns))| {
            format!("  p{index}: {{ {}, anchor: center, at: {center}, rotate: {turns} }}\n", KINDS[*kind])
        });
        let source = format!("title: T\nparts:\n{}", String::from_iter(written));
        // Each part's fills get a colour of its own, and all else is taken out.
        let (mut colored, mut current) = (String::new(), None);
        for line in svg(&source, &["--draft", "--bare", "--theme", "light"]).lines() {
            current = line
                .strip_prefix("<g data-part=\"p")
                .and_then(|rest| rest.split('"').next()?.parse::<u8>().ok())
                .or(current);
            let is_mark = line.contains("filter=")
                || line.contains(" stroke=")
                || line.starts_with("<use") && line.contains(" x=");
            match line.split_once(" fill=\"#").filter(|_| line.starts_with("<path")) {
                _ if is_mark => {}
                Some((start, _)) => {
                    colored +=
                        &format!("{start} shape-rendering=\"crispEdges\" fill=\"rgb({},0,0)\"/>", current.unwrap() + 1)
                }
                None => colored += line,
            }
        }
        let pixels = cutaway_render::Raster::of_svg(&colored).unwrap().draw(None, 1.0).unwrap();
        let camera: [[f64; 4]; 2] =
            serde_json::from_value(inspect(&source, &["--bare"])["view"]["camera"].clone()).unwrap();
        let [right, down] = camera.map(|row| DVec3::from_slice(&row));
        let way = DVec3::new(-1.0, 1.0, -1.0).normalize();
        let turned = |turns: DVec3| {
            DMat3::from_euler(EulerRot::ZYX, turns.z.to_radians(), turns.y.to_radians(), turns.x.to_radians())
                .transpose()
        };
        let solids: Vec<_> = solids.iter().map(|(kind, center, turns)| (*kind, *center, turned(*turns))).collect();
        let seen = |at: DVec2| {
            cast(
                &solids,
                (right * (at.x - camera[0][3]) + down * (at.y - camera[1][3])) / right.length_squared() - way * 400.0,
                way,
            )
        };
        let mut covered = 0;
        for (x, y) in (0..pixels.height()).step_by(3).flat_map(|y| (0..pixels.width()).step_by(3).map(move |x| (x, y)))
        {
            let (at, painted) =
                (DVec2::new(x.into(), y.into()) + 0.5, usize::from(pixels.pixel(x, y).unwrap().red()).checked_sub(1));
            let expected = seen(at);
            let is_at_edge = || {
                (0..48).any(|step| {
                    seen(at + DVec2::from_angle(f64::from(step) * 2.4) * 1.5 * (f64::from(step + 1) / 48.0).sqrt())
                        != expected
                })
            };
            assert!(painted == expected || is_at_edge(), "seed {seed}, pixel {x}, {y}: {painted:?} for {expected:?}");
            covered += usize::from(painted.is_some());
        }
        assert!(covered > 10_000);
    }
}

const HARD_CASES: &str = "  block: { box: [36, 36, 20], on: base.top, at: [-60, -50], cut: { bore: { cylinder: { d: 14, h: through }, in: top } } }
  pin: { cylinder: { d: 14, h: 40 }, in: block.bottom, axis: z, add: { tip: { cone: { d: 14, h: 9 }, on: top } } }
  rod: { cylinder: { d: 10, h: 70 }, on: base.top, at: [60, -50], add: { cap: { cylinder: { d: 22, h: 3 }, on: top } } }
  spring: { spring: { d: 20, turns: 7, wire: 2.6 }, from: rod.bottom, to: rod.top }
  tube: { cylinder: { d: 44, h: 60, bore: 40 }, on: base.top, at: [-50, 40], material: glass }
  ball: { sphere: { d: 13 }, pile: 16, in: tube, material: \"i % 3 ? 'accent' : 'body'\" }";

#[test]
fn the_hard_cases_pass_the_order_check() {
    assert_sound(&figure(HARD_CASES));
}

#[test]
fn the_hard_cases_match_the_depth_buffer_from_other_cameras() {
    with_card_of(&figure(HARD_CASES), |home, at_home| {
        for (turn, tilt) in [(90.0, Camera::ISOMETRIC_TILT), (163.0, 20.0), (-110.0, 65.0), (-45.0, 0.0), (-45.0, 90.0)]
        {
            let view = cutaway_model::View { turn, tilt, ..Default::default() };
            let mut card = Card::viewed(home.scene, home.fonts, &at_home.state, Framing::default(), &view).unwrap();
            let mut still = card.still(&at_home.state).unwrap();
            let faults = cutaway_audit::check_picture(&card, &still);
            assert!(faults.is_empty(), "turn {turn}, tilt {tilt}: {faults:?}");

            // The buffer has moved too: it refuses the picture from the usual camera.
            let mut usual = Painter::new(&card.scene.figure, &card.scene.meshes, Camera::default(), card.scale);
            still.picture = usual.paint(&still.state, &still.pose).unwrap();
            let faults = cutaway_audit::check_picture(&card, &still);
            assert!(faults.iter().any(|fault| fault.check == cutaway_audit::Check::Order), "turn {turn}, tilt {tilt}");
        }
    });
}

fn with_card_of(source: &str, work: impl FnOnce(&Card, &Still)) {
    let (scene, fonts) = (cutaway_scenes::Scene::read(source, &[]).unwrap(), Fonts::new("en"));
    let state = cutaway_model::Machine::start(&scene.figure.program, &[]).unwrap().state;
    let mut card = Card::new(&scene, &fonts, &state, false).unwrap();
    let still = card.still(&state).unwrap();
    work(&card, &still);
}

#[test]
fn the_outline_of_each_part_has_no_gap() {
    with_card("engine", |card, still| {
        let mut painter = Painter::new(&card.scene.figure, &card.scene.meshes, card.camera, card.scale);
        let mut gaps = Vec::new();
        for key in still.picture.layers.iter().map(|layer| layer.key) {
            let mut alone = still.pose.clone();
            alone.parts.iter_mut().for_each(|part| part.shown = part.key == key);
            let drawing = painter.paint(&still.state, &alone).unwrap().layers[0].drawing.clone();
            let strokes = drawing.shapes.iter().filter(|shape| !shape.ink.is_fill());
            let inked = Vec::from_iter(strokes.flat_map(|shape| &shape.lines).flat_map(|line| line.windows(2)));
            let is_inked = |point: DVec2| {
                inked.iter().any(|ends| {
                    let (offset, along) = (point - ends[0], ends[1] - ends[0]);
                    offset.distance(along * (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0)) < 0.7
                })
            };
            if !drawing.outline.edges().all(|[from, to]| is_inked(from.midpoint(to))) {
                gaps.push(card.scene.figure.id(key));
            }
        }
        assert_eq!(gaps, [""; 0]);
    });
}
