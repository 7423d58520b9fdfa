//! Shadows, which fall straight down.

use crate::sprite::Sprite;
use crate::{Layer, Picture, Region, chain, thinned};
use cutaway_model::Key;

/// How far a shadow's edge may stray, in pixels.
const ROUGHNESS: f64 = 0.2;
const BEYOND_WINDOW: f64 = 40.0;

/// The part that the rest stands on. The shadows of those above it are painted just after it.
pub struct Plate {
    pub key: Key,
    /// The height of its top, in pixels, and what shows of that.
    pub level: f64,
    pub top: Region,
}

fn footprint(sprite: &Sprite) -> &Region {
    sprite.footprint.get_or_init(|| {
        let (mesh, points) =
            (&sprite.body.mesh, Vec::from_iter(sprite.points.iter().map(|point| sprite.projection.dropped(*point))));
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
    let is_level = |patch: &crate::patch::Patch| {
        let [low, high] = patch.slabs.heights();
        patch.plane.is_some() && high - low < 0.01
    };
    let (patch, visible) =
        layer.sprite.visible().filter(|(patch, _)| is_level(patch)).max_by(|a, b| a.1.area().total_cmp(&b.1.area()))?;
    Some((f64::from(patch.slabs.heights()[1]) + layer.sprite.projection.height(layer.position()), visible.clone()))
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
        self.in_window(all)
    }

    /// The same, merged. It is done by halves, since a boolean costs by how many edges cross.
    pub fn merged_shadow_at(&self, level: f64, casts: impl Fn(Key) -> bool) -> Region {
        fn merged(layers: &[&Layer], level: f64) -> Region {
            let mut all = Region::default();
            match layers.len() {
                0..=4 => layers.iter().for_each(|layer| layer.cast_shadow(level, &mut all)),
                count => layers.chunks(count.div_ceil(3)).for_each(|some| all.0.extend(merged(some, level).0)),
            }
            all.merged()
        }
        self.in_window(merged(&Vec::from_iter(self.layers.iter().filter(|layer| casts(layer.key))), level))
    }

    fn in_window(&self, all: Region) -> Region {
        // A blur costs by its area, and most of a close-up's shadow is out of sight.
        match self.window {
            Some([min, max]) => all.and(&Region::rectangle([min - BEYOND_WINDOW, max + BEYOND_WINDOW])),
            None => all,
        }
    }
}

impl Layer {
    /// Adds its shadow at height `level`, if it reaches above that.
    pub fn cast_shadow(&self, level: f64, shadows: &mut Region) {
        let projection = &self.sprite.projection;
        let top = f64::from(self.sprite.slabs.heights()[1]) + projection.height(self.position());
        if self.solid && top > level + 0.5 {
            shadows.add(footprint(&self.sprite), projection.dropped(self.position()) + projection.rise(level));
        }
    }
}
