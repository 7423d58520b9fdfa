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

/// A segment, by the keys of its ends.
struct DirectedEdge {
    from: u64,
    to: u64,
    /// The next edge whose start has the same hash.
    next: usize,
    used: bool,
    /// Another edge leads into it.
    continues: bool,
}

/// The edges, hashed by where they start.
struct Graph {
    edges: Vec<DirectedEdge>,
    heads: Vec<usize>,
}

impl Graph {
    fn new(segments: &[[DVec2; 2]]) -> Self {
        let edge = |[from, to]: &[DVec2; 2]| {
            let (from, to) = (key(*from), key(*to));
            DirectedEdge { from, to, next: usize::MAX, used: from == to, continues: false }
        };
        let heads = vec![usize::MAX; (2 * segments.len()).next_power_of_two()];
        let mut graph = Self { edges: segments.iter().map(edge).collect(), heads };
        for index in (0..segments.len()).rev() {
            let slot = graph.slot(graph.edges[index].from);
            graph.edges[index].next = std::mem::replace(&mut graph.heads[slot], index);
        }
        graph
    }

    fn slot(&self, key: u64) -> usize {
        ((key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize & (self.heads.len() - 1)
    }

    /// The first unused edge that starts where `edge` ends, and that `suits`.
    fn after(&self, edge: usize, suits: impl Fn(&DirectedEdge) -> bool) -> Option<usize> {
        let from = self.edges[edge].to;
        let mut index = self.heads[self.slot(from)];
        loop {
            let next = self.edges.get(index)?;
            if next.from == from && !next.used && suits(next) {
                return Some(index);
            }
            index = next.next;
        }
    }
}

fn join(segments: &[[DVec2; 2]], cancel: bool) -> Vec<Polyline> {
    let mut graph = Graph::new(segments);
    for edge in 0..segments.len() {
        let DirectedEdge { from, used: false, .. } = graph.edges[edge] else { continue };
        match graph.after(edge, |next| if cancel { next.to == from } else { !next.continues }) {
            Some(back) if cancel => (graph.edges[edge].used, graph.edges[back].used) = (true, true),
            Some(next) => graph.edges[next].continues = true,
            None => {}
        }
    }
    let (mut lines, mut line) = (Vec::new(), Vec::with_capacity(segments.len() + 1));
    // A run starts where nothing arrives, if there is such a place.
    for continues in [false, true] {
        for (first, [start, _]) in segments.iter().enumerate() {
            if graph.edges[first].used || graph.edges[first].continues != continues {
                continue;
            }
            line.clear();
            line.push(*start);
            let mut next = Some(first);
            while let Some(edge) = next {
                graph.edges[edge].used = true;
                let closes = graph.edges[edge].to == graph.edges[first].from;
                line.push(if closes { *start } else { segments[edge][1] });
                next = graph.after(edge, |_| !closes);
            }
            lines.push(line.clone());
        }
    }
    lines
}
