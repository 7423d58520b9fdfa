//! Binary STL: each solid whole and closed, with z up.

use cutaway_model::{Pose, Posed};
use cutaway_scenes::Scene;
use glam::Vec3;

/// A header that starts with "solid" would be taken for text.
const HEADER: &[u8] = b"Cutaway, in millimetres";

/// The solids that are there in `pose`; or just these `parts`, there or not.
pub fn stl(scene: &Scene, pose: &Pose, parts: Option<&[u32]>) -> Vec<u8> {
    let is_wanted = |posed: &&Posed| {
        let is_solid = scene.figure.parts[posed.key.part as usize].effect.is_none();
        is_solid && parts.map_or(posed.shown, |parts| parts.contains(&posed.key.part))
    };
    let (meshes, mut bytes, mut count) = (scene.fine_meshes(), HEADER.to_vec(), 0u32);
    bytes.resize(84, 0);
    for posed in pose.parts.iter().filter(is_wanted) {
        let (mesh, frame) = scene.fine_mesh_of(posed, &meshes);
        for triangle in mesh.each_triangle() {
            // Adding 0 gives a point one spelling. A triangle that rounding has closed up leaves no gap.
            let [a, b, c] = triangle.map(|point| frame.transform_point3(point).as_vec3() + 0.0);
            if a != b && b != c && c != a {
                let normal = (b - a).cross(c - a).normalize_or_zero();
                bytes.extend([normal, a, b, c].iter().flat_map(Vec3::to_array).flat_map(f32::to_le_bytes));
                bytes.extend([0; 2]);
                count += 1;
            }
        }
    }
    bytes[80..84].copy_from_slice(&count.to_le_bytes());
    bytes
}
