//! Shadows, which fall straight down.

use crate::sprite::Sprite;
use crate::{Layer, Picture, Region, chain, thinned};
use cutaway_core::camera;
use cutaway_model::Key;
use glam::{DVec2, DVec3};

/// How far a shadow's edge may stray, in pixels.
const ROUGHNESS: f64 = 0.2;

/// The part that the rest stands on. The shadows of those above it are painted just after it.
pub struct Plate {
    pub key: Key,
    /// The height of its top, in pixels, and what shows of that.
    pub level: f64,
    pub top: Region,
}

/// The height of a point in the camera's frame, in pixels.
fn height(point: DVec3) -> f64 {
    point.y * camera::DOWN.z + point.z * camera::NEAR.z
}

/// Where a point lands in the picture when it drops to height 0.
fn dropped(point: DVec3) -> DVec2 {
    point.truncate() - DVec2::Y * (height(point) * camera::DOWN.z)
}

fn footprint(sprite: &Sprite) -> &Region {
    sprite.footprint.get_or_init(|| {
        let (mesh, points) = (&sprite.body.mesh, Vec::from_iter(sprite.points.iter().copied().map(dropped)));
        let corners = |triangle: usize| mesh.point_indices(triangle).map(|point| points[point as usize]);
        let faces_up: Vec<bool> =
            (0..mesh.triangles.len()).map(corners).map(|[a, b, c]| (b - a).perp_dot(c - a) > 1e-6).collect();
        let mut rim = Vec::new();
        for (triangle, across) in sprite.body.across.iter().enumerate().filter(|(triangle, _)| faces_up[*triangle]) {
            let open = (0..3).filter(|edge| faces_up.get(across[*edge].triangle as usize) != Some(&true));
            rim.extend(open.map(|edge| [corners(triangle)[edge], corners(triangle)[(edge + 1) % 3]]));
        }
        // Its contours may overlap: merging those of a gear costs more than painting it.
        Region(chain::contours(&rim).0.iter().map(|contour| thinned(contour, ROUGHNESS)).collect())
    })
}

/// The level face of a layer that has the most area, as its height and that area.
fn deck(layer: &Layer) -> Option<(f64, Region)> {
    let is_level =
        |sheet: &crate::sheet::Sheet| sheet.plane.is_some() && sheet.extent.high[5] - sheet.extent.low[5] < 0.01;
    let (sheet, visible) =
        layer.sprite.visible().filter(|(sheet, _)| is_level(sheet)).max_by(|a, b| a.1.area().total_cmp(&b.1.area()))?;
    Some((f64::from(sheet.extent.high[5]) + height(layer.position()), visible.clone()))
}

impl Picture {
    pub fn plate(&self) -> Option<Plate> {
        let spread = |layer: &&Layer| {
            let [min, max] = footprint(&layer.sprite).bounds();
            footprint(&layer.sprite).area().min((max - min).element_product())
        };
        let plate = self.layers.iter().filter(|layer| !layer.glass).max_by(|a, b| spread(a).total_cmp(&spread(b)))?;
        deck(plate).map(|(level, top)| Plate {
            key: plate.key,
            level,
            top: top.and(&plate.drawing.outline).shifted(plate.offset),
        })
    }

    /// The shadows at height `level` of the parts above it that `casts` accepts. They are not merged.
    pub fn shadow_at(&self, level: f64, casts: impl Fn(Key) -> bool) -> Region {
        let mut all = Region::default();
        self.layers.iter().filter(|layer| casts(layer.key)).for_each(|layer| layer.cast_shadow(level, &mut all));
        all
    }
}

impl Layer {
    /// Adds its shadow at height `level`, if it reaches above that.
    pub fn cast_shadow(&self, level: f64, shadows: &mut Region) {
        if self.solid && f64::from(self.sprite.extent.high[5]) + height(self.position()) > level + 0.5 {
            shadows.add(footprint(&self.sprite), dropped(self.position()) + DVec2::Y * (level * camera::DOWN.z));
        }
    }
}
