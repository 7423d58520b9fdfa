//! Joins directed segments end to end.

use crate::{Polyline, Region};
use glam::DVec2;

/// Points that agree to a thousandth of a pixel are one.
fn key(point: DVec2) -> u64 {
    let part = |value: f64| (value * 1024.0 + 0.5).floor() as i32 as u32 as u64;
    part(point.x) << 32 | part(point.y)
}

/// The region whose edges are `segments`. Two that undo each other are left out.
pub fn contours(segments: &[[DVec2; 2]]) -> Region {
    let mut loops = join(segments, true);
    loops.retain_mut(|contour| contour.pop().is_some() && contour.len() > 2);
    Region(loops)
}

/// The longest runs that `segments` make, without specks. A closed run ends on its first point.
pub fn polylines(segments: &[[DVec2; 2]]) -> Vec<Polyline> {
    let mut lines = join(segments, false);
    lines.retain(|line| line.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>() > 0.4);
    lines
}

fn join(segments: &[[DVec2; 2]], cancel: bool) -> Vec<Polyline> {
    let keyed = segments.iter().enumerate().map(|(index, [from, to])| (key(*from), key(*to), index));
    let mut edges: Vec<(u64, u64, usize)> = keyed.filter(|(from, to, _)| from != to).collect();
    edges.sort_unstable();
    let mut used = vec![false; edges.len()];
    let leaving = |from: u64| {
        (edges.partition_point(|edge| edge.0 < from)..edges.len()).take_while({
            let edges = &edges;
            move |edge| edges[*edge].0 == from
        })
    };
    // A run starts where nothing arrives, if there is such a place.
    let mut continues = vec![false; edges.len()];
    for (index, (from, to, _)) in edges.iter().enumerate() {
        if !cancel {
            leaving(*to).find(|next| !continues[*next]).into_iter().for_each(|next| continues[next] = true);
        } else if !used[index]
            && let Some(back) = leaving(*to).find(|back| !used[*back] && edges[*back].1 == *from)
        {
            (used[index], used[back]) = (true, true);
        }
    }
    let mut lines = Vec::new();
    for first in
        (0..edges.len()).filter(|edge| !continues[*edge]).chain((0..edges.len()).filter(|edge| continues[*edge]))
    {
        let mut next = Some(first).filter(|first| !used[*first]);
        let mut line = Vec::from_iter(next.map(|first| segments[edges[first].2][0]));
        while let Some(edge) = next {
            used[edge] = true;
            let closes = edges[edge].1 == edges[first].0;
            line.push(if closes { line[0] } else { segments[edges[edge].2][1] });
            next = leaving(edges[edge].1).find(|next| !used[*next] && !closes);
        }
        lines.extend((!line.is_empty()).then_some(line));
    }
    lines
}
