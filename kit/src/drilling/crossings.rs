//! Where a cutter passes through a solid's surface, if that is only in flat and parallel faces.

use crate::proximity::triangle::{Triangle, closest_to, normal};
use cutaway_core::{Bounds, Mesh};
use glam::DVec3;

/// The points of a flat face are within this of its plane.
pub const FLAT: f64 = 1e-6;
/// The cutter's points keep this far from such a plane, and the cutter this far from all other faces.
const CLEAR: f64 = 4.0 * FLAT;
/// The steps that are taken in looking for a gap between a triangle and the cutter.
const MOST_STEPS: usize = 12;
/// Each step visits all of the cutter's points. With more than these, the general boolean is quicker.
const MOST_POINTS: usize = 2000;

pub struct Crossings {
    /// The unit normal of the planes.
    pub axis: DVec3,
    /// Rising along it, and facing each way in turn.
    pub planes: Vec<Plane>,
}

pub struct Plane {
    pub height: f64,
    /// Out of the solid: the axis, or its opposite.
    pub normal: DVec3,
    /// Those of the solid's that the cutter may touch, in order. They are of one face.
    pub triangles: Vec<usize>,
}

impl Crossings {
    /// All of the solid's other triangles are apart from the cutter's convex hull. So the hull's section by each plane
    /// is wholly in the face, and its slices between them are wholly in the solid or wholly out.
    pub fn find(solid: &Mesh, cutter: &Mesh) -> Option<Self> {
        (cutter.points.len() <= MOST_POINTS).then_some(())?;
        let reach = cutter.bounds().grown(CLEAR);
        let middle = cutter.points.iter().sum::<DVec3>() / cutter.points.len() as f64;
        let (mut axis, mut planes) = (DVec3::ZERO, Vec::<Plane>::new());
        for (index, triangle) in solid.each_triangle().enumerate().filter(|(_, own)| Bounds::of(*own).meets(reach)) {
            // In a plane that is pierced anyway, one triangle more does no harm.
            let is_in = |plane: &Plane| triangle.iter().all(|point| (point.dot(axis) - plane.height).abs() < FLAT);
            if is_apart(&triangle, (cutter, middle), if planes.iter().any(is_in) { 1 } else { MOST_STEPS }) {
                continue;
            }
            if planes.is_empty() {
                axis = normal(&triangle).try_normalize()?;
            }
            let (height, facing) = (triangle[0].dot(axis), normal(&triangle).dot(axis));
            let place = planes.iter().position(|plane| (plane.height - height).abs() < CLEAR).unwrap_or(planes.len());
            if place == planes.len() {
                planes.push(Plane { height, normal: axis * facing.signum(), triangles: Vec::new() });
            }
            let plane = &mut planes[place];
            let is_flat = triangle.iter().all(|point| (point.dot(axis) - plane.height).abs() < FLAT);
            (is_flat && facing * plane.normal.dot(axis) > 0.0).then(|| plane.triangles.push(index))?;
        }
        planes.sort_by(|a, b| a.height.total_cmp(&b.height));

        let face_of = |triangle: usize| solid.faces.partition_point(|face| face.end as usize <= triangle);
        let is_plain = |plane: &Plane| {
            cutter.points.iter().all(|point| (point.dot(axis) - plane.height).abs() > CLEAR)
                && plane.triangles.iter().all(|triangle| face_of(*triangle) == face_of(plane.triangles[0]))
                && is_pierced(solid, cutter, plane, axis)
        };
        let take_turns = planes.windows(2).all(|pair| pair[0].normal != pair[1].normal);
        (!planes.is_empty() && take_turns && planes.iter().all(is_plain)).then_some(Self { axis, planes })
    }

    /// Whether the slice that has so many planes below it is in the solid.
    pub fn is_solid(&self, below: usize) -> bool {
        (self.planes[0].normal == self.axis) == below.is_multiple_of(2)
    }
}

/// Whether a gap is found between a triangle and the hull of the cutter, which has the point `within`.
fn is_apart(triangle: &Triangle, (cutter, mut within): (&Mesh, DVec3), steps: usize) -> bool {
    let farthest = |way: DVec3| {
        let higher =
            |best: (f64, DVec3), point: &DVec3| if point.dot(way) > best.0 { (point.dot(way), *point) } else { best };
        cutter.points.iter().fold((f64::MIN, DVec3::ZERO), higher)
    };
    let is_past = |way: DVec3, height: f64| triangle.iter().all(|point| point.dot(way) > height + CLEAR);
    let across = normal(triangle).normalize_or_zero();
    let towards = across * across.dot(triangle[0] - within).signum();
    if steps > 1 && is_past(towards, farthest(towards).0) {
        return true;
    }
    // Gilbert's method: the point moves through the hull towards the triangle.
    for _ in 0..steps {
        let aim = closest_to(triangle, within) - within;
        let Some(way) = aim.try_normalize().filter(|_| aim.length() > CLEAR) else { return false };
        let (height, corner) = farthest(way);
        if is_past(way, height) {
            return true;
        }
        let stride = corner - within;
        within += stride * (aim.dot(stride) / stride.length_squared().max(1e-24)).clamp(0.0, 1.0);
    }
    false
}

/// Whether a point of the hull's section by the plane is in the plane's triangles.
fn is_pierced(solid: &Mesh, cutter: &Mesh, plane: &Plane, axis: DVec3) -> bool {
    let over = |point: &DVec3| point.dot(axis) - plane.height;
    let ends = [-1.0, 1.0].map(|side| cutter.points.iter().find(|point| over(point) * side > 0.0));
    let [Some(low), Some(high)] = ends else { return false };
    let point = low.lerp(*high, over(low) / (over(low) - over(high)));
    plane.triangles.iter().any(|triangle| closest_to(&solid.triangle(*triangle), point).distance(point) < 2.0 * FLAT)
}
