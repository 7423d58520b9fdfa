//! Involute spur gears with a 20° pressure angle.

use crate::Outline;
use cutaway_core::angle;
use glam::DVec2;
use kurbo::{BezPath, Point};

const PRESSURE_ANGLE: f64 = 20.0;

/// A gear centred on the origin, with the middle of a tooth on +x.
#[derive(Clone, Copy, Debug)]
pub struct Gear {
    pub teeth: usize,
    /// The pitch diameter for each tooth. Gears mesh if theirs are equal.
    pub module: f64,
}

impl Gear {
    pub const FEWEST_TEETH: usize = 6;
    /// With fewer teeth, the tips of its mate would cut into its flanks, so those are relieved.
    const FEWEST_WHOLE_TEETH: usize = 10;

    pub fn pitch_radius(&self) -> f64 {
        self.teeth as f64 * self.module / 2.0
    }

    /// Teeth are a little short of the standard, so that small pinions need no undercut.
    pub fn tip_radius(&self) -> f64 {
        self.pitch_radius() + 0.8 * self.module
    }

    pub fn root_radius(&self) -> f64 {
        self.pitch_radius() - 1.05 * self.module
    }

    /// Half the angle of a tooth that the corners of a rack's teeth just clear, in degrees.
    fn waist(&self, slope: f64) -> f64 {
        let (radius, depth) = (self.pitch_radius(), 0.8 * self.module);
        let land = std::f64::consts::FRAC_PI_4 * self.module - depth * slope;
        let deepest = DVec2::new(radius - depth, ((radius - depth) * depth).sqrt());
        180.0 / self.teeth as f64 - angle::of(deepest) + ((deepest.y - land) / radius).to_degrees()
    }

    pub fn outline(&self) -> Outline {
        let pressure = angle::direction(PRESSURE_ANGLE);
        let base = self.pitch_radius() * pressure.x;
        // The involute, by how far its string has unwound (in radians), and its derivative.
        let unwound = |radius: f64| ((radius / base) * (radius / base) - 1.0).max(0.0).sqrt();
        let backlash = (0.04 * self.module).min(0.08) / self.pitch_radius();
        let start = 90.0 / self.teeth as f64 + (pressure.y / pressure.x - backlash).to_degrees() - PRESSURE_ANGLE;
        let flank = |roll: f64| {
            let spoke = angle::direction(roll.to_degrees() - start);
            ((spoke - spoke.perp() * roll) * base, spoke * (roll * base))
        };
        let (mut low, high) = (unwound(self.root_radius()), unwound(self.tip_radius()));
        let waist = self.waist(pressure.y / pressure.x) - backlash.to_degrees();
        while self.teeth < Self::FEWEST_WHOLE_TEETH && -angle::of(flank(low).0) > waist {
            low += 0.005;
        }
        let ((foot, leaving), (tip, arriving)) = (flank(low), flank(high));
        let third = (high - low) / 3.0;
        let curve = [foot, foot + leaving * third, tip - arriving * third, tip];
        let root = foot.normalize() * self.root_radius();
        let mut path = BezPath::new();
        for tooth in 0..self.teeth {
            let turn = angle::direction(360.0 * tooth as f64 / self.teeth as f64);
            let at =
                |point: DVec2, side: f64| Point::from(<(f64, f64)>::from(turn.rotate(point * DVec2::new(1.0, side))));
            if tooth == 0 {
                path.move_to(at(root, 1.0))
            } else {
                path.line_to(at(root, 1.0))
            }
            path.line_to(at(curve[0], 1.0));
            path.curve_to(at(curve[1], 1.0), at(curve[2], 1.0), at(curve[3], 1.0));
            path.line_to(at(curve[3], -1.0));
            path.curve_to(at(curve[2], -1.0), at(curve[1], -1.0), at(curve[0], -1.0));
            path.line_to(at(root, -1.0));
        }
        path.close_path();
        Outline::of(path)
    }
}
