//! The search for the closest points of two cores.

use super::tree::{Core, Node};
use super::triangle::{self, Triangle};
use glam::{DAffine3, DMat3, DVec3};

struct Approach<'a> {
    cores: [&'a Core; 2],
    /// To each one's frame from the other's, with the sizes of its entries.
    transforms: [(DAffine3, DMat3); 2],
    limit: f64,
    /// What is found makes the limit this share of its own distance; below 0, it ends the search.
    greed: f64,
    /// In the first's frame.
    found: Option<[DVec3; 2]>,
    /// In each one's frame, what last parted two triangles, which mostly parts the next two as well.
    partings: [DVec3; 2],
}

/// One core's triangle in the other's frame. A long one that lies aslant has a far larger box than it needs.
struct Probe {
    corners: Triangle,
    min: DVec3,
    max: DVec3,
    /// Its normal, and the directions out across its edges. For each, the least and the greatest height of it.
    slabs: [(DVec3, [f64; 2]); 4],
}

/// As [`Core::approach`].
pub fn search(cores: [&Core; 2], transform: &DAffine3, limit: f64, greed: f64) -> Option<[DVec3; 2]> {
    if cores.iter().any(|core| core.nodes.is_empty()) {
        return None;
    }
    let turn_back = transform.matrix3.transpose();
    let back = DAffine3::from_mat3_translation(turn_back, -(turn_back * transform.translation));
    let transforms = [*transform, back].map(|transform| (transform, transform.matrix3.abs()));
    let mut search = Approach { cores, transforms, limit, greed, found: None, partings: [DVec3::ZERO; 2] };
    search.descend([0, 0], search.least_gap([0, 0]));
    search.found
}

impl Probe {
    fn new(corners @ [a, b, c]: Triangle) -> Self {
        let normal = triangle::normal(&corners).normalize_or_zero();
        let slab = |direction: DVec3| {
            let heights = DVec3::new(a.dot(direction), b.dot(direction), c.dot(direction));
            (direction, [heights.min_element(), heights.max_element()])
        };
        let across = |edge: DVec3| slab(edge.cross(normal).normalize_or_zero());
        let slabs = [slab(normal), across(b - a), across(c - b), across(a - c)];
        Self { corners, min: a.min(b).min(c), max: a.max(b).max(c), slabs }
    }

    /// No point of the node is closer than the root of this.
    fn least_gap(&self, node: &Node) -> f64 {
        ((self.min - node.center).max(node.center - self.max) - node.half).max(DVec3::ZERO).length_squared()
    }

    fn is_beyond(&self, node: &Node, limit: f64) -> bool {
        self.slabs.iter().any(|(direction, [low, high])| {
            let (middle, reach) = (node.center.dot(*direction), node.half.dot(direction.abs()) + limit + 1e-9);
            middle - reach > *high || middle + reach < *low
        })
    }
}

impl Approach<'_> {
    /// No two points of these nodes are closer than the root of this.
    fn least_gap(&self, pair: [usize; 2]) -> f64 {
        let nodes = [&self.cores[0].nodes.get(pair[0]), &self.cores[1].nodes.get(pair[1])];
        let seen_from = |side: usize| {
            let ((transform, sizes), other) = (&self.transforms[side], nodes[1 - side]);
            ((transform.transform_point3(other.center) - nodes[side].center).abs()
                - nodes[side].half
                - *sizes * other.half)
                .max(DVec3::ZERO)
                .length_squared()
        };
        let first = seen_from(0);
        if first > self.limit * self.limit { first } else { first.max(seen_from(1)) }
    }

    fn is_out_of_reach(&self, gap: f64) -> bool {
        self.limit < 0.0 || gap > self.limit * self.limit
    }

    fn descend(&mut self, pair: [usize; 2], gap: f64) {
        if self.is_out_of_reach(gap) {
            return;
        }
        let nodes = [self.cores[0].nodes.get(pair[0]), self.cores[1].nodes.get(pair[1])];
        let side = Core::side_to_split(nodes).unwrap_or(0);
        if nodes[1 - side].count > 0 {
            for triangle in self.cores[1 - side].leaf(nodes[1 - side]) {
                let probe = Probe::new(triangle.map(|point| self.transforms[side].0.transform_point3(point)));
                self.probe(side, &probe, pair[side], probe.least_gap(&nodes[side]));
            }
            return;
        }
        let with = |child: usize| if side == 0 { [child, pair[1]] } else { [pair[0], child] };
        let children = [with(pair[side] + 1), with(nodes[side].index as usize)];
        let gaps = [self.least_gap(children[0]), self.least_gap(children[1])];
        let nearer = usize::from(gaps[1] < gaps[0]);
        self.descend(children[nearer], gaps[nearer]);
        self.descend(children[1 - nearer], gaps[1 - nearer]);
    }

    /// Takes the probe down the tree of one `side`.
    fn probe(&mut self, side: usize, probe: &Probe, index: usize, gap: f64) {
        let core = self.cores[side];
        let node = &core.nodes.get(index);
        if self.is_out_of_reach(gap) || probe.is_beyond(node, self.limit) {
            return;
        }
        if node.count > 0 {
            return core.leaf(*node).iter().for_each(|own| self.measure(side, own, &probe.corners));
        }
        let children = [index + 1, node.index as usize];
        let gaps = [probe.least_gap(&core.nodes.get(children[0])), probe.least_gap(&core.nodes.get(children[1]))];
        let nearer = usize::from(gaps[1] < gaps[0]);
        self.probe(side, probe, children[nearer], gaps[nearer]);
        self.probe(side, probe, children[1 - nearer], gaps[1 - nearer]);
    }

    /// Both are in the frame of the `side` whose `own` triangle it is.
    fn measure(&mut self, side: usize, own: &Triangle, other: &Triangle) {
        let (limit, parting) = (self.limit, &mut self.partings[side]);
        if limit < 0.0 || triangle::are_parted(own, other, *parting, limit) {
            return;
        }
        let finds_parting = || triangle::parting(own, other, limit).map(|found| *parting = found).is_some();
        let Some([from, to]) = triangle::closest_unless(own, other, limit, finds_parting) else { return };
        self.limit = if from == to { -1.0 } else { from.distance(to) * self.greed };
        let in_first = |point: DVec3| self.transforms[0].0.transform_point3(point);
        self.found = Some(if side == 0 { [from, to] } else { [in_first(to), in_first(from)] });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Outline, Solid};
    use cutaway_core::{Detail, angle};
    use glam::DVec2;

    #[test]
    fn it_finds_the_distance_that_trying_every_pair_does() {
        let solids = [
            Solid::lathe([[0.0, 0.0], [2.0, 0.0], [2.0, 30.0], [0.0, 33.0]]),
            Solid::lathe([[2.3, 0.0], [9.0, 0.0], [9.0, 4.0], [2.3, 4.0]]),
            Solid::Turned { profile: Outline::of(Outline::circle(DVec2::X * 5.0, 1.0)), arc: None },
        ];
        let cores = solids.map(|solid| Core::new(solid.mesh(Detail::plain(0.3))));
        let (mut random, mut crossing) = (fastrand::Rng::with_seed(5), 0);
        for round in 0..90 {
            let mut vector = || DVec3::new(random.f64(), random.f64(), random.f64()) - 0.5;
            let turn = angle::rotation(vector().normalize(), 360.0 * vector().x);
            let frame = DAffine3::from_mat3_translation(turn, vector() * 24.0);
            let pair @ [first, second] = [&cores[round % 3], &cores[round / 3 % 3]];
            let moved = Vec::from_iter(second.triangles.iter().map(|own| own.map(|at| frame.transform_point3(at))));
            let each = first.triangles.iter().flat_map(|own| moved.iter().map(move |other| (own, other)));
            let nearer =
                |least: f64, (own, other)| triangle::closest(own, other, least).map_or(least, |[a, b]| a.distance(b));
            let least = each.fold(1e3, nearer);

            let [from, to] = search(pair, &frame, 1e3, 1.0).unwrap();
            assert!((from.distance(to) - least).abs() < 1e-7, "round {round}");
            assert!(first.nearest_triangle(from, 1e-7).is_some(), "round {round}");
            assert!(second.nearest_triangle(frame.inverse().transform_point3(to), 1e-7).is_some(), "round {round}");
            assert!(search(pair, &frame, least + 1e-6, -1.0).is_some(), "round {round}");
            assert_eq!(search(pair, &frame, least * 0.999, -1.0).is_some(), least == 0.0, "round {round}");
            crossing += usize::from(least == 0.0);
        }
        assert!((10..80).contains(&crossing), "{crossing}");
    }
}
