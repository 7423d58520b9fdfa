//! Which view the reader has, and the glide to it.

use cutaway_core::Bounds;
use cutaway_model::{Explosion, Figure, Focus, GLIDE_SECONDS, Pose, STAGE, View, glided};
use cutaway_paint::{Lens, Painter, Sight};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

/// After a drag, the figure takes this long to reach the nearest quarter.
const EASING_SECONDS: f64 = 0.45;

/// What the views of a figure are made from. The world's origin is drawn at 0 at home.
#[derive(Default, Serialize, Deserialize)]
pub struct Views {
    /// Those that have been fitted to the whole of its motion: home first.
    pub named: Vec<(View, Lens)>,
    /// The corners of the object's room.
    pub room: [DVec2; 2],
    pub explosion: Explosion,
    /// The farthest points that it reaches in some directions: assembled, and apart.
    pub hulls: Vec<[DVec3; 2]>,
}

impl Views {
    pub fn home(&self) -> &(View, Lens) {
        &self.named[0]
    }

    pub fn is_home(&self, lens: &Lens) -> bool {
        lens.camera() == self.home().1.camera() && Lens { turn: lens.turn, ..self.home().1.clone() } == *lens
    }

    /// Makes `pose` as `lens` shows it, and moves it to where the lens has the world's origin.
    pub fn stage(&self, figure: &Figure, lens: &Lens, pose: &mut Pose) {
        lens.stage(figure, &self.explosion, pose);
        if lens.origin != DVec2::ZERO {
            pose.shift(lens.camera().view(1.0 / lens.scale).transpose() * lens.origin.extend(0.0));
        }
    }

    /// A view that is new is fitted to the hulls, or its close-up to `pose`.
    fn lens_for(&self, view: &View, painter: &mut Painter, pose: impl FnOnce() -> Option<Pose>) -> Lens {
        let camera = view.camera();
        let is_like = |own: &View| (own.camera(), own.explode, &own.focus) == (camera, view.explode, &view.focus);
        if let Some((_, lens)) = self.named.iter().find(|(own, _)| is_like(own)) {
            return Lens { turn: view.turn, ..lens.clone() };
        }
        let apart = (view.explode / STAGE).min(1.0);
        let reach = Bounds::of(self.hulls.iter().map(|[whole, out]| camera.view(1.0) * whole.lerp(*out, apart)));
        if let Some(focus) = &view.focus
            && let Some(mut pose) = pose()
        {
            self.explosion.apply(view.explode, &mut pose);
            painter.look(camera, 1.0);
            let (covered, across) = (painter.covered_by(&pose, &focus.parts), reach.size().truncate().max_element());
            return Lens::fitted(view, &Sight::close(painter, focus, &pose, covered, across), self.room);
        }
        // It does not swell as it turns.
        let (sight, (home, at_home)) = (Sight { reach, faint: Vec::new() }, self.home());
        let largest = if home.focus.is_none() && home.explode <= view.explode { at_home.scale } else { f64::MAX };
        let scale = Lens::fitted(view, &sight, self.room).scale.min(largest);
        Lens::new(view, &sight, scale, self.room[0].midpoint(self.room[1]))
    }
}

/// What is to be seen in one frame.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    pub view: View,
    pub lens: Lens,
    pub is_settled: bool,
}

pub struct Viewer<'a> {
    views: &'a Views,
    /// The view that it has, or is on the way to.
    pub view: View,
    from: Lens,
    to: Lens,
    elapsed: f64,
    seconds: f64,
    is_held: bool,
    /// The focus of the next view that is asked for, if that is to change.
    pub next_focus: Option<Option<Focus>>,
    /// Views jump.
    pub is_calm: bool,
}

impl<'a> Viewer<'a> {
    pub fn new(views: &'a Views) -> Self {
        let (view, lens) = views.home().clone();
        let (is_held, next_focus, is_calm) = Default::default();
        Self { views, view, from: lens.clone(), to: lens, elapsed: 0.0, seconds: 0.0, is_held, next_focus, is_calm }
    }

    pub fn is_gliding(&self) -> bool {
        self.elapsed < self.seconds && !self.is_calm
    }

    fn lens(&self) -> Lens {
        if self.is_gliding() {
            self.from.towards(&self.to, glided(self.elapsed / self.seconds))
        } else {
            self.to.clone()
        }
    }

    pub fn outlook(&self) -> Outlook {
        Outlook { view: self.view.clone(), lens: self.lens(), is_settled: !self.is_gliding() && !self.is_held }
    }

    pub fn pass(&mut self, seconds: f64) {
        self.elapsed += seconds;
    }

    /// Sets off for `view`, to be there within `seconds`. `pose` is asked for only if a close-up needs it.
    pub fn aim(&mut self, view: View, seconds: f64, painter: &mut Painter, pose: impl FnOnce() -> Option<Pose>) {
        (self.from, self.to) = (self.lens(), self.views.lens_for(&view, painter, pose));
        self.from.unwind(&self.to, if self.is_held { view.turn } else { self.views.home().0.turn });
        self.seconds = if self.from == self.to { 0.0 } else { seconds.min(GLIDE_SECONDS) };
        (self.view, self.elapsed, self.is_held) = (view, 0.0, false);
    }

    /// Turns with the reader's hand.
    pub fn drag(&mut self, degrees: f64, painter: &mut Painter) {
        let now = self.lens();
        self.view.turn = now.turn + degrees;
        self.to = match self.view.focus {
            Some(_) => self.to.turned(self.view.turn),
            None => self.views.lens_for(&self.view, painter, || None),
        };
        (self.seconds, self.is_held) = (0.0, true);
    }

    /// Eases to the nearest quarter turn from home, and then on by some more.
    pub fn settle(&mut self, quarters: f64, painter: &mut Painter, pose: impl FnOnce() -> Option<Pose>) {
        let home = self.views.home().0.turn;
        let turn = home + 90.0 * (((self.view.turn - home) / 90.0).round() + quarters).rem_euclid(4.0);
        self.is_held = true;
        self.aim(View { turn, labels: None, ..self.view.clone() }, EASING_SECONDS, painter, pose);
    }
}
