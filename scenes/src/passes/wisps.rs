//! The sheer solids that are the flat form of each effect.

use cutaway_core::{Bounds, Detail, angle};
use cutaway_kit::{Outline, Solid};
use cutaway_model::EffectKind;
use glam::{DAffine3, DVec2, DVec3};

/// Water in a vessel that is wider at some heights is made in this many depths.
const DEPTHS: u32 = 20;

/// A colour, and the opacities of its fill and of its outline in percent.
pub type Tint = (u32, [u8; 2]);
const VEIL: Tint = (0, [0, 0]);
pub const WATER: Tint = (0x5FB0EE, [58, 70]);
const GLOW: Tint = (0xFFCB47, [22, 0]);

/// One sheer part of an effect.
pub struct Wisp {
    pub solid: Solid,
    pub tint: Tint,
    /// It is shown while the level is above the first of these, and no higher than the second.
    pub levels: [f64; 2],
    /// The level at which it has its own height, if its height follows the level.
    pub grows: Option<f64>,
}

impl Wisp {
    fn new(solid: Solid, tint: Tint, from_level: f64) -> Self {
        Self { solid, tint, levels: [from_level, 1.0], grows: None }
    }

    fn growing(solid: Solid, tint: Tint) -> Self {
        Self { grows: Some(1.0), ..Self::new(solid, tint, 0.0) }
    }
}

fn cone([low, high]: [f64; 2], height: f64) -> Solid {
    Solid::lathe([[0.0, 0.0], [low, 0.0], [high, height], [0.0, height]])
}

fn ball(center: DVec3, radius: f64) -> Solid {
    Solid::Turned { profile: Outline::of(Outline::arc(DVec2::ZERO, radius, [-90.0, 90.0])), arc: None }
        .placed(DAffine3::from_translation(center))
}

fn tongue(radius: f64, height: f64) -> Solid {
    let mut path = kurbo::BezPath::new();
    path.move_to((0.0, 0.0));
    path.curve_to((0.6 * radius, 0.0), (radius, 0.1 * height), (radius, 0.27 * height));
    path.curve_to((radius, 0.55 * height), (0.25 * radius, 0.66 * height), (0.0, height));
    path.close_path();
    Solid::Turned { profile: Outline::of(path), arc: None }
}

/// The parts of an effect that stands on the origin along z, its veil last.
pub fn wisps(kind: EffectKind, radius: f64, height: f64) -> Vec<Wisp> {
    let shares = |count: u32| (0..count).map(move |index| f64::from(index) / f64::from(count));
    let (mut wisps, veil) = match kind {
        EffectKind::Fire => {
            let layers = [(1.0, (0xF4642A, [88, 80])), (0.7, (0xFFA93B, [95, 0])), (0.4, (0xFFE9A3, [100, 0]))];
            let tongues = layers.map(|(share, tint)| Wisp::growing(tongue(radius * share * 0.9, height * share), tint));
            (Vec::from(tongues), Wisp::growing(cone([radius; 2], height * 1.1), VEIL))
        }
        EffectKind::Beam => {
            let cones = shares(3)
                .map(|share| Wisp::new(cone([radius * 0.12, radius * (0.5 + share * 0.75)], height), GLOW, share));
            (cones.collect(), Wisp::new(cone([radius * 0.2, radius * 1.1], height), VEIL, 0.0))
        }
        EffectKind::Steam => {
            let puff = |share: f64| {
                let center =
                    (angle::direction(share * 900.0) * radius * 0.3 * share).extend(height * (0.08 + 0.9 * share));
                Wisp::new(
                    ball(center, radius * (0.25 + 0.5 * share)),
                    (0xB4BFCE, [(50.0 - 30.0 * share) as u8, 35]),
                    share * 0.8,
                )
            };
            (shares(6).map(puff).collect(), Wisp::new(cone([radius * 0.6, radius * 1.1], height * 1.1), VEIL, 0.0))
        }
        EffectKind::Sparks => {
            let spark = |share: f64| {
                let tip = (angle::direction(share * 1650.0) * radius * (0.3 + 0.7 * share))
                    .extend(height * (1.0 - 0.6 * share));
                let frame = DAffine3::from_mat3_translation(angle::swing(DVec3::Z, -tip.normalize()), tip);
                Wisp::new(
                    cone([(radius * 0.035).max(0.2), 0.05], tip.length() * 0.55).placed(frame),
                    (0xFF9D1F, [100, 0]),
                    share * 0.9,
                )
            };
            (shares(12).map(spark).collect(), Wisp::new(cone([radius * 0.7, radius * 1.2], height * 1.1), VEIL, 0.0))
        }
        _ => {
            let shells =
                shares(3).map(|share| Wisp::new(ball(DVec3::ZERO, radius * (0.45 + share * 0.75)), GLOW, share));
            (shells.collect(), Wisp::new(ball(DVec3::ZERO, radius), VEIL, 0.0))
        }
    };
    wisps.push(veil);
    wisps
}

/// Water that fills `room`, which stands on z = 0.
pub fn water(room: Solid, bounds: Bounds) -> Vec<Wisp> {
    let below = |share: f64| {
        let above =
            Bounds { min: bounds.min.with_z(bounds.max.z * share) - DVec3::new(1.0, 1.0, 0.0), max: bounds.max + 1.0 };
        Solid::combined(vec![room.clone()], vec![Solid::block(above)])
    };
    let volume = |solid: &Solid| solid.mesh(Detail::plain(0.1)).volume();
    if [0.1, 0.5, 0.9].iter().all(|share| (volume(&below(*share)) / volume(&room) - share).abs() < 0.004) {
        return vec![Wisp::growing(room, WATER)];
    }
    let levels = |depth: u32| [depth, depth + 1].map(|depth| f64::from(depth) / f64::from(DEPTHS));
    (0..DEPTHS)
        .map(levels)
        .map(|levels| Wisp { solid: below(levels[1]), tint: WATER, levels, grows: Some(levels[1]) })
        .collect()
}

/// Water that stands by itself.
pub fn column(radius: f64, height: f64) -> Vec<Wisp> {
    vec![Wisp::growing(cone([radius; 2], height), WATER)]
}
