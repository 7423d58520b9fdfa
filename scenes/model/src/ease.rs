//! How an eased value travels to its target.

use crate::STEPS_PER_SECOND;

/// One number on its way.
#[derive(Clone, Copy, Debug, PartialEq)]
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

    pub(crate) fn aim(&mut self, to: f64, delay: f64) {
        if to != self.to {
            let flying = self.elapsed > 0.0 && (self.to - self.value) * (to - self.value) > 0.0;
            *self =
                Self { value: self.value, to, from: self.value, elapsed: if flying { 0.0 } else { -delay }, flying };
        }
    }

    pub(crate) fn step_in(&mut self, seconds: f64) {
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

    pub(crate) fn step_at(&mut self, speed: f64) {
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
