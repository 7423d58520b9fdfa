//! An outline, extruded along z.

use crate::ring::{Ring, add_caps};
use cutaway_core::{Detail, Mesh};
use glam::{DVec2, DVec3};

/// The mesh of `rings` from `low` to `high`, with the edges at both ends broken by `chamfer`.
pub fn mesh(rings: &[Ring], [low, high]: [f64; 2], chamfer: f64, detail: Detail) -> Mesh {
    let (low, high) = (low + detail.inset, high - detail.inset);
    // A chamfer's own face moves in too, which leaves less of it.
    let chamfer = if chamfer > 0.0 { chamfer - detail.inset * (2.0 - std::f64::consts::SQRT_2) } else { 0.0 };
    let chamfer = chamfer.clamp(0.0, ((high - low) / 2.0 - 1e-3).max(0.0));
    let levels = match chamfer > 0.0 {
        true => vec![(low, chamfer), (low + chamfer, 0.0), (high - chamfer, 0.0), (high, chamfer)],
        false => vec![(low, 0.0), (high, 0.0)],
    };
    let mut mesh = Mesh { convex: rings.len() == 1 && rings[0].is_convex(), ..Mesh::default() };
    let (mut bottom, mut top) = (Vec::new(), Vec::new());
    for ring in rings {
        let ring = match detail.inset {
            0.0 => ring.clone(),
            _ => ring.moved_to(&ring.inset(|edge| ring.inset_for(edge, detail))),
        };
        if ring.len() < 3 {
            continue;
        }
        let (wall, rim) = (ring.points(), if chamfer > 0.0 { ring.inset(|_| chamfer) } else { Vec::new() });
        let rows: Vec<Vec<(u32, DVec2)>> = levels
            .iter()
            .map(|&(z, setback)| add_row(&mut mesh, if setback > 0.0 { &rim } else { &wall }, z))
            .collect();
        for (band, pair) in levels.windows(2).enumerate() {
            let tilt = if pair[0].1 == pair[1].1 { 0.0 } else { (pair[1].1 - pair[0].1).signum() };
            for run in ring.runs() {
                mesh.add_grid(run.len() + 1, 2, |step, side| {
                    (
                        rows[band + side][(run.start + step) % ring.len()].0,
                        ring.normal_in(&run, step).extend(tilt).normalize(),
                    )
                });
            }
        }
        bottom.push(rows[0].clone());
        top.push(rows[rows.len() - 1].clone());
    }
    add_caps(&mut mesh, [(&bottom, DVec3::NEG_Z), (&top, DVec3::Z)], 0);
    mesh
}

/// Adds `points` at height `z`; neighbours that have merged share one point.
fn add_row(mesh: &mut Mesh, points: &[DVec2], z: f64) -> Vec<(u32, DVec2)> {
    let mut row: Vec<(u32, DVec2)> = Vec::new();
    for &point in points {
        let known = [row.last(), row.first()].into_iter().flatten().find(|(_, other)| *other == point).copied();
        row.push(known.unwrap_or_else(|| (mesh.add_point(point.extend(z)), point)));
    }
    row
}
