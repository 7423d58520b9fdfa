//! How an eased value travels to its target.

use crate::{Formula, STEPS_PER_SECOND};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Eased {
    pub variable: u32,
    pub to: Formula,
    pub pace: Pace,
    /// Each entry of a list sets out this many seconds after the one before it.
    pub stagger: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Pace {
    /// Seconds for each glide, however far it goes.
    Time(Formula),
    /// Units a second.
    Speed(Formula),
}

/// One number on its way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Glide {
    pub value: f64,
    pub to: f64,
    from: f64,
    /// Seconds since it set out; negative while it waits its turn.
    elapsed: f64,
    /// It was already under way in this direction, so it does not start from rest.
    flying: bool,
}

const DT: f64 = 1.0 / STEPS_PER_SECOND;

impl Glide {
    pub(crate) fn at(value: f64) -> Self {
        Self { value, to: value, from: value, elapsed: 0.0, flying: false }
    }

    /// Where the entry at `place` of an eased value is, one step after it sets out from rest.
    pub fn first_step(eased: &Eased, place: usize, [from, to]: [f64; 2], pace: f64) -> f64 {
        let mut glide = Self::at(from);
        glide.step(eased, place, to, pace);
        glide.value
    }

    pub(crate) fn step(&mut self, eased: &Eased, place: usize, to: f64, pace: f64) {
        self.aim(to, eased.stagger * place as f64);
        if let Pace::Time(_) = eased.pace { self.step_in(pace) } else { self.step_at(pace) }
    }

    /// Its value `fraction` of the way to where it is `then`. Rounding must not take it past that.
    pub(crate) fn towards(&self, then: &Self, fraction: f64) -> f64 {
        let (from, to) = (self.value, then.value);
        (from + (to - from) * fraction).max(from.min(to)).min(from.max(to))
    }

    fn aim(&mut self, to: f64, delay: f64) {
        if to != self.to {
            let flying = self.elapsed > 0.0 && (self.to - self.value) * (to - self.value) > 0.0;
            *self =
                Self { value: self.value, to, from: self.value, elapsed: if flying { 0.0 } else { -delay }, flying };
        }
    }

    fn step_in(&mut self, seconds: f64) {
        self.elapsed += DT;
        if self.elapsed > seconds - 1e-9 {
            *self = Self::at(self.to);
        } else if self.elapsed > 0.0 {
            let left = 1.0 - self.elapsed / seconds;
            let progress = if self.flying { 1.0 - left * left * left } else { standard_curve(1.0 - left) };
            self.value =
                (self.from + (self.to - self.from) * progress).max(self.from.min(self.to)).min(self.from.max(self.to));
        }
    }

    fn step_at(&mut self, speed: f64) {
        self.elapsed += DT;
        let (left, stride) = (self.to - self.value, speed.max(0.0) * DT);
        if left.abs() <= stride * (1.0 + 1e-9) {
            *self = Self::at(self.to);
        } else if self.elapsed > 0.0 {
            self.value += stride.copysign(left);
        }
    }
}

/// CSS's `cubic-bezier(.2, 0, 0, 1)`.
fn standard_curve(time: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let s = (low + high) / 2.0;
        *if 0.6 * (1.0 - s) * (1.0 - s) * s + s * s * s < time { &mut low } else { &mut high } = s;
    }
    low * low * (3.0 - 2.0 * low)
}
