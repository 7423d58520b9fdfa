//! Moves the bodies of a mechanism in short strides, each pushing what is weaker out of its way.
//!
//! Lengths here are those that a point of contact moves: a body's own distance times its scale.

use super::bodies::{Bodies, Leeway, Meeting};
use super::mechanism::Strength;

/// Nothing is thinner than 0.1, so two parts cannot pass through each other in this.
pub const STRIDE: f64 = 0.1;
/// A face is square on, and so blocks, if a push of the first length needs more than the second to get clear.
const PROBE: f64 = 0.02;
const LEDGE: f64 = 0.2;
/// No clear channel of a table is narrower.
const NARROWEST: f64 = 0.02;
/// A motor waits this far from what stops it, so that the roughness of a table cannot wedge that.
const MARGIN: f64 = 0.06;
/// How far one body may be moved to make a way for another.
const EASINGS: [f64; 4] = [0.03, -0.03, STRIDE, -STRIDE];
/// How often a stride that is blocked is halved, to come up to what blocks it.
const HALVINGS: u32 = 4;
/// The most tests of a touch in one step.
pub const WORK_LIMIT: usize = 20_000_000;
/// How far a joint is pushed, at most, to start clear.
const FARTHEST_START: f64 = 400.0;

/// The touches that push each other, up to one that cannot be opened.
pub type Blockage = Vec<Meeting>;

pub struct Pusher<'a> {
    pub bodies: Bodies<'a>,
    pub positions: Vec<f64>,
    touches: Vec<Vec<Meeting>>,
    /// Those that are pushing, and so cannot be pushed.
    pushing: Vec<bool>,
    pub work: usize,
}

impl<'a> Pusher<'a> {
    pub fn new(bodies: Bodies<'a>, positions: Vec<f64>) -> Self {
        Self { touches: bodies.touches(), pushing: vec![false; positions.len()], bodies, positions, work: 0 }
    }

    pub fn is_spent(&self) -> bool {
        self.work > WORK_LIMIT
    }

    /// The touches of `body` that are not clear.
    pub fn closed(&mut self, body: usize) -> Vec<Meeting> {
        self.work += self.touches[body].len() + self.bodies.items.len();
        let of_parts =
            self.touches[body].iter().copied().filter(|touch| !self.bodies.is_clear(*touch, &self.positions));
        of_parts.chain(self.bodies.crowding(body, &self.positions)).collect()
    }

    /// For each pair, whether a stride of one of its bodies would close it.
    pub fn touching(&self) -> Vec<bool> {
        let (mut touching, mut positions) = (vec![false; self.bodies.shown.len()], self.positions.clone());
        for (body, touches) in self.touches.iter().enumerate() {
            for way in [-1.0, 1.0, 0.0] {
                positions[body] = self.positions[body] + way * STRIDE / self.bodies.freedoms[body].scale;
                for touch in touches {
                    if let Meeting::Pair(pair, _) = *touch {
                        touching[pair] = touching[pair] || !self.bodies.is_clear(*touch, &positions);
                    }
                }
            }
        }
        touching
    }

    /// Takes a motor towards `target`, on its way to `goal`, and stops it a little short of what blocks it.
    pub fn drive(&mut self, body: usize, target: f64, goal: f64) {
        let (kept, start) = (self.positions.clone(), self.positions[body]);
        let (way, margin) = (1f64.copysign(goal - start), MARGIN / self.bodies.freedoms[body].scale);
        let nearer = |a: f64, b: f64| if (a - b) * way < 0.0 { a } else { b };
        let ahead = nearer(target + way * margin, goal);
        self.approach(body, ahead);
        let end =
            if self.positions[body] == ahead { target } else { nearer(self.positions[body] - way * margin, target) };
        if end != self.positions[body] {
            self.positions = kept;
            // Without this it would creep up by the rounding of each try.
            if end == target || (end - start) * way > margin / 6.0 {
                self.approach(body, end);
            }
        }
    }

    /// Takes `body` towards `target` until it is blocked, and says whether it has moved.
    pub fn approach(&mut self, body: usize, target: f64) -> bool {
        let (freedom, start) = (self.bodies.freedoms[body], self.positions[body]);
        let (target, longest) = (target.max(freedom.limits[0]).min(freedom.limits[1]), STRIDE / freedom.scale);
        if self.touches[body].is_empty() && body < self.bodies.first_item() {
            self.positions[body] = target;
        }
        let go = |this: &mut Self, stride: f64| {
            let from = this.positions[body];
            let to = if (target - from).abs() <= stride { target } else { from + stride.copysign(target - from) };
            // A spring pushes nothing, and what is loose never gets here.
            let can_push = freedom.strength != Strength::Sprung;
            to != from && (this.slip(body, to) || can_push && this.shove(body, to, freedom.strength).is_ok())
        };
        while !self.is_spent() && go(self, longest) {}
        // Trying the shortest first spares the others while it rests on something.
        if go(self, longest / f64::from(1 << HALVINGS)) {
            for halvings in 1..=HALVINGS {
                go(self, longest / f64::from(1 << halvings));
            }
        }
        self.positions[body] != start
    }

    /// Takes `body` one stride to `to`, if that closes nothing.
    fn slip(&mut self, body: usize, to: f64) -> bool {
        let from = std::mem::replace(&mut self.positions[body], to);
        let is_clear = self.closed(body).is_empty();
        if !is_clear {
            self.positions[body] = from;
        }
        is_clear
    }

    /// Takes `body` to `to`, pushing what is weaker than `strength`. If it cannot, nothing moves.
    fn shove(&mut self, body: usize, to: f64, strength: Strength) -> Result<(), Blockage> {
        let (kept, from) = (self.positions.clone(), self.positions[body]);
        // What is closed already is being opened by whatever pushes this.
        let excused = if self.pushing.contains(&true) { self.closed(body) } else { Vec::new() };
        let strides = libm::ceil((to - from).abs() * self.bodies.freedoms[body].scale / STRIDE - 1e-6).max(1.0);
        for stride in (0..strides as u32).rev() {
            let before = self.positions.clone();
            self.positions[body] = to - (to - from) * f64::from(stride) / strides;
            if let Err(blockage) = self.make_way(&[body], &before, strength, &excused) {
                self.positions = kept;
                return Err(blockage);
            }
        }
        Ok(())
    }

    /// Opens every touch that the bodies which have `moved` from `before` have closed.
    pub fn make_way(
        &mut self,
        moved: &[usize],
        before: &[f64],
        strength: Strength,
        excused: &[Meeting],
    ) -> Result<(), Blockage> {
        moved.iter().for_each(|body| self.pushing[*body] = true);
        // Two faces may hand a body back and forth for ever.
        let mut tries = 8 + 4 * moved.iter().map(|body| self.touches[*body].len()).sum::<usize>();
        let result = loop {
            let mut closed = moved.iter().flat_map(|body| self.closed(*body));
            let Some(touch) = closed.find(|touch| !excused.contains(touch)) else { break Ok(()) };
            tries -= 1;
            if tries == 0 || self.is_spent() {
                break Err(vec![touch]);
            }
            if let Err(blockage) = self.open(touch, before, strength) {
                break Err(blockage);
            }
        };
        moved.iter().for_each(|body| self.pushing[*body] = false);
        result
    }

    /// Pushes the weakest body that can give way until `touch` is clear.
    fn open(&mut self, touch: Meeting, before: &[f64], strength: Strength) -> Result<(), Blockage> {
        let (members, mut blockage) = (self.bodies.members(touch), Vec::new());
        let can_give = |body: &usize| !self.pushing[*body] && self.bodies.freedoms[*body].strength < strength;
        let weaker = Vec::from_iter(members.iter().copied().filter(can_give));
        for &body in &weaker {
            let Some(to) = self.way_out(touch, &members, body, before) else { continue };
            match self.shove(body, to, strength) {
                Ok(()) => return Ok(()),
                Err(further) => blockage = further,
            }
        }
        // A pawl in the very corner of a tooth must ease out of it as it drives the wheel.
        if let [eased, driven, ..] = weaker[..] {
            let (kept, Leeway { scale, limits, .. }) = (self.positions.clone(), self.bodies.freedoms[eased]);
            for length in EASINGS {
                self.positions[eased] = (kept[eased] + length / scale).max(limits[0]).min(limits[1]);
                if self
                    .way_out(touch, &members, driven, before)
                    .is_some_and(|to| self.shove(driven, to, strength).is_ok())
                    && self.closed(eased).is_empty()
                {
                    return Ok(());
                }
                self.positions.copy_from_slice(&kept);
            }
        }
        blockage.insert(0, touch);
        Err(blockage)
    }

    /// Where a push from `before` takes `body`, unless it meets a face square on or goes past a stop.
    fn way_out(&mut self, touch: Meeting, members: &[usize], body: usize, before: &[f64]) -> Option<f64> {
        let (now, freedom) = (self.positions.clone(), self.bodies.freedoms[body]);
        let moved = |member: &usize| (now[*member] - before[*member]).abs() * self.bodies.freedoms[*member].scale;
        let push = members.iter().map(moved).fold(1e-9, f64::max);
        let to = self.nearest_clear(touch, body, now.clone(), LEDGE + push * LEDGE / PROBE, &[1.0, -1.0])?;
        if to < freedom.limits[0] || to > freedom.limits[1] {
            return None;
        }
        if (to - now[body]).abs() * freedom.scale <= 2.0 * push {
            return Some(to);
        }

        // A steep face is judged from where it is first met, so that the speed makes no difference.
        let on_the_way =
            |share: f64| Vec::from_iter(before.iter().zip(&now).map(|(from, to)| from + (to - from) * share));
        let met = bisect(0.0, 1.0, |share| self.bodies.is_clear(touch, &on_the_way(share)));
        self.nearest_clear(touch, body, on_the_way(met + PROBE / push), LEDGE, &[1.0, -1.0]).map(|_| to)
    }

    /// The nearest position of `body`, within `reach` in one of the `ways`, at which `touch` is clear.
    fn nearest_clear(
        &mut self,
        touch: Meeting,
        body: usize,
        mut at: Vec<f64>,
        reach: f64,
        ways: &[f64],
    ) -> Option<f64> {
        let (from, scale) = (at[body], self.bodies.freedoms[body].scale);
        let mut is_clear = |position: f64| {
            self.work += 1;
            at[body] = position;
            self.bodies.is_clear(touch, &at)
        };
        let (mut near, mut far) = (0.0, NARROWEST / 8.0);
        while near < reach {
            let found = ways.iter().filter_map(|way| {
                let [near, far] = [near, far].map(|length| from + way * length / scale);
                is_clear(far).then(|| bisect(far, near, &mut is_clear))
            });
            if let Some(found) = found.reduce(|a, b| if (b - from).abs() < (a - from).abs() { b } else { a }) {
                return Some(found);
            }
            // A channel that is far off in a push is steep, and so is wide this way.
            (near, far) = (far, far + if reach > 10.0 { NARROWEST } else { NARROWEST.max(far / 8.0) });
        }
        None
    }

    /// Pushes everything clear by the least movement, with no regard for the way there. A joint moves only if
    /// the weaker ones cannot do it alone.
    pub fn untangle(&mut self) -> Result<(), Blockage> {
        let mut result = Ok(());
        for (strongest, share) in [(Strength::Sprung, 8), (Strength::Loose, 4), (Strength::Motor, 1)] {
            let bounds = (strongest, WORK_LIMIT / share);
            result = self.untangle_further(&mut vec![0.0; self.positions.len()], 4 * self.positions.len() + 8, bounds);
            if result.is_ok() {
                break;
            }
        }
        result
    }

    /// A body that has been pushed one way is pushed only further that way: its heading is 1 or -1.
    fn untangle_further(
        &mut self,
        headings: &mut [f64],
        pushes: usize,
        bounds: (Strength, usize),
    ) -> Result<(), Blockage> {
        let (strongest, most_work) = bounds;
        let Some(touch) = (0..self.positions.len()).find_map(|body| self.closed(body).pop()) else { return Ok(()) };
        let mut options = Vec::new();
        for body in self.bodies.members(touch).into_iter().filter(|_| pushes > 0) {
            let (freedom, from) = (self.bodies.freedoms[body], self.positions[body]);
            for (way, limit) in [(-1.0, freedom.limits[0]), (1.0, freedom.limits[1])] {
                if freedom.strength > strongest || headings[body] == -way {
                    continue;
                }
                let reach = ((limit - from).abs() * freedom.scale).min(FARTHEST_START);
                let to = self.nearest_clear(touch, body, self.positions.clone(), reach, &[way]);
                let option = |to: f64| ((freedom.strength, (to - from).abs() * freedom.scale), body, way, to);
                options.extend(to.filter(|to| (limit - to) * way >= 0.0).map(option));
            }
        }
        while let Some(best) = (0..options.len()).reduce(|a, b| if options[b].0 < options[a].0 { b } else { a }) {
            let (_, body, way, to) = options.swap_remove(best);
            let kept = (self.positions[body], headings[body]);
            (self.positions[body], headings[body]) = (to, way);
            if self.work <= most_work && self.untangle_further(headings, pushes - 1, bounds).is_ok() {
                return Ok(());
            }
            (self.positions[body], headings[body]) = kept;
        }
        Err(vec![touch])
    }
}

/// A value near where `holds` ends, between one at which it does and one at which it does not.
fn bisect(mut holding: f64, mut failing: f64, mut holds: impl FnMut(f64) -> bool) -> f64 {
    for _ in 0..4 {
        let middle = (holding + failing) / 2.0;
        *if holds(middle) { &mut holding } else { &mut failing } = middle;
    }
    holding
}
