use super::drill;
use crate::boolean::{Keep, in_general};
use crate::{Outline, Solid};
use cutaway_core::{Bounds, Detail, Finish, Mesh, angle};
use glam::{DAffine3, DVec2, DVec3};

const DETAIL: Detail = Detail { tolerance: 0.02, inset: 0.0 };

fn block(min: [f64; 3], max: [f64; 3]) -> Solid {
    Solid::block(Bounds { min: min.into(), max: max.into() })
}

fn cylinder(radius: f64, [low, high]: [f64; 2]) -> Solid {
    Solid::lathe([[0.0, low], [radius, low], [radius, high], [0.0, high]])
}

fn is_closed(mesh: &Mesh) -> bool {
    let triangles = (0..mesh.triangles.len()).map(|triangle| mesh.point_indices(triangle));
    let mut edges = Vec::from_iter(triangles.flat_map(|[a, b, c]| [[a, b], [b, c], [c, a]]));
    edges.sort_unstable();
    edges.windows(2).all(|pair| pair[0] != pair[1]) && edges.iter().all(|&[a, b]| edges.binary_search(&[b, a]).is_ok())
}

#[test]
fn it_cuts_as_the_general_boolean_does() {
    let outline = Outline { round: 4.0, ..Outline::of(Outline::rectangle(DVec2::splat(-20.0), DVec2::splat(20.0))) };
    let solids = [
        Solid::Prism { outline, height: 8.0, chamfer: 0.5 },
        cylinder(22.0, [0.0, 8.0]),
        Solid::combined(
            vec![block([-20.0, -20.0, 0.0], [20.0, 20.0, 8.0])],
            vec![block([-30.0, -17.0, 3.0], [30.0, 30.0, 5.0])],
        ),
    ];
    let cutters = [
        cylinder(2.0, [-6.0, 6.0]),
        block([-3.0, -1.0, -2.0], [3.0, 1.0, 2.0]),
        Solid::lathe([[0.0, -7.0], [1.5, -7.0], [1.5, 2.0], [3.0, 3.0], [3.0, 7.0], [0.0, 7.0]]),
        Solid::lathe([[2.0, -5.0], [3.0, -5.0], [3.0, 5.0], [2.0, 5.0]]),
        Solid::Turned { profile: Outline::of(Outline::circle(DVec2::X * 3.0, 1.0)), arc: None },
    ];
    let (mut random, mut drilled) = (fastrand::Rng::with_seed(7), 0);
    let mut between = |low: f64, high: f64| low + (high - low) * random.f64();
    for round in 0..90 {
        let frame = DAffine3::from_mat3(angle::rotation(DVec3::new(0.6, 0.0, 0.8), [0.0, 33.0][round % 2]));
        let mut solid = solids[round % solids.len()].clone().placed(frame).mesh(DETAIL);
        for turn in 0..4 {
            let tilt = angle::rotation(DVec3::X, [0.0, 0.0, 90.0, between(0.0, 180.0)][(round + turn) % 4]);
            let at = DVec3::new(between(-19.0, 19.0), between(-19.0, 19.0), between(-1.0, 9.0));
            let cutter = cutters[(round / 3 + turn) % cutters.len()].clone();
            let cutter = cutter.placed(frame * DAffine3::from_mat3_translation(tilt, at)).mesh(DETAIL);
            let before = solid.clone();
            if drill(&mut solid, &cutter).is_none() {
                assert_eq!(solid, before);
                continue;
            }
            drilled += 1;
            let wanted = in_general(&[&before], &[&cutter], Keep::Shape).unwrap();
            assert!(is_closed(&solid), "round {round}");
            assert!((solid.volume() - wanted.volume()).abs() < 1e-2, "round {round}");
            assert!((solid.area() - wanted.area()).abs() < 1e-2, "round {round}");
            for (corners, [a, b, c]) in solid.triangles.iter().zip(solid.each_triangle()) {
                let flat = (b - a).cross(c - a);
                let agrees = |corner: &u32| solid.corners[*corner as usize].normal.dot(flat.normalize()) > 0.9;
                assert!(flat.length() < 1e-6 || corners.iter().all(agrees), "round {round}");
            }
        }
    }
    assert!(drilled > 120, "{drilled}");
}

#[test]
fn a_hole_keeps_its_cutters_finish_and_facets() {
    let mut plate = block([-9.0, -9.0, 0.0], [9.0, 9.0, 4.0]).mesh(DETAIL);
    let cutter = cylinder(3.0, [-1.0, 5.0]).finished(Finish::Recess).mesh(DETAIL);
    drill(&mut plate, &cutter).unwrap();
    let wall: usize =
        plate.face_ranges().filter(|(_, finish)| *finish == Finish::Recess).map(|(own, _)| own.len()).sum();
    assert_eq!(wall, cutter.triangles.len() / 2);
}

#[test]
fn a_cut_through_an_edge_or_flush_with_a_face_is_refused() {
    let plate = block([-9.0, -9.0, 0.0], [9.0, 9.0, 4.0]).mesh(DETAIL);
    let moved = |solid: Solid, x: f64| solid.placed(DAffine3::from_translation(DVec3::X * x));
    let through = || cylinder(3.0, [-1.0, 5.0]);
    for cutter in [moved(through(), 7.0), moved(through(), 6.0), cylinder(3.0, [1.0, 4.0]), cylinder(3.0, [1.0, 3.0])] {
        assert!(drill(&mut plate.clone(), &cutter.mesh(DETAIL)).is_none(), "{cutter:?}");
    }
}
