//! The keys that treat the corners of a shape, and the prism that has them.

use super::first_shape::FirstShape;
use crate::compile::mistakes::Checked;
use crate::compile::site::Site;
use crate::compile::values::amount;
use cutaway_kit::{Outline, Solid};
use glam::DVec3;

pub fn corner_sizes(site: Site) -> [Checked<f64>; 3] {
    ["round", "fillet", "chamfer"].map(|key| site.or(key, 0.0, amount))
}

pub fn prism(site: Site, outline: Checked<Outline>, height: Checked<f64>) -> Checked<FirstShape> {
    site.refuse(&["arc"], "a shape that is not round", "take the corner off with `cut`");
    let [round, fillet, chamfer] = corner_sizes(site);
    let (outline, height) = (Outline { round: round?, fillet: fillet?, ..outline? }, height?);
    let solid = Solid::Prism { outline, height, chamfer: chamfer? };
    let shape = FirstShape::of(solid.clone());
    if shape.bounds.is_empty() {
        return site.fail("nothing is left of this outline", "make what is cut from it smaller");
    }
    if let Some(chamfer) = site.get("chamfer").filter(|_| !solid.chamfer_fits()) {
        let hint = "keep it under half of the shape's height and of its narrowest width";
        return chamfer.fail("this chamfer is too large for the shape", hint);
    }
    Ok(FirstShape { origin: DVec3::Z * height / 2.0, ..shape })
}
