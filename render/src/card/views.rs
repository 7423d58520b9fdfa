//! The card's object in other views: what each must hold, and its labels there.

use super::outline::{Extent, Measured};
use super::{Callout, Card, Fitted, Rect};
use crate::display::{Graphic, rounded};
use crate::theme::{self, Paint};
use cutaway_core::{Bounds, Camera};
use cutaway_model::{Explosion, Fault, Pose, Posed, State, View};
use cutaway_paint::{Lens, Manner, Painter, Sight};
use cutaway_scenes::Scene;
use glam::{DAffine2, DVec2, DVec3};
use std::rc::Rc;

/// A view other than the plain one is framed from this many poses of the motion.
const MOST_GLANCES: usize = 96;
/// A close-up is at least this much wider than it is high.
const WINDOW_SHAPE: f64 = 1.2;
const WINDOW_RADIUS: f64 = 16.0;

/// The box round one part, whether or not others hide it, as (right, down, near) at one pixel a unit.
pub fn covered_by(scene: &Scene, camera: &Camera, posed: &Posed) -> Bounds {
    Extent::of(scene, camera, posed).bounds
}

/// All that `view` must hold as the figure is worked, and what each part covers of that. `pose` is assembled.
pub(super) fn sight(scene: &Scene, view: &View, explosion: &Explosion, mut pose: Pose) -> (Sight, Vec<Extent>) {
    let camera = view.camera();
    explosion.apply(view.explode, &mut pose);
    let only = view.focus.as_ref().map(|focus| &focus.parts[..]);
    let mut measured = Measured::default();
    let mut cover = |extents: &mut Vec<Extent>, pose: &Pose, before: Option<&Pose>| {
        for (index, posed) in pose.parts.iter().enumerate() {
            let is_wanted = posed.shown && only.is_none_or(|only| only.contains(&posed.key.part));
            if is_wanted && before.and_then(|before| before.parts.get(index)) != Some(posed) {
                let extent = &mut extents[posed.key.part as usize];
                *extent = extent.union(measured.extent(scene, &camera, posed));
            }
        }
    };
    let (mut extents, mut last) = (vec![Extent::EMPTY; scene.figure.parts.len()], None);
    let states = scene.rehearsal().some_glances(if view.is_plain() { usize::MAX } else { MOST_GLANCES });
    for mut next in states.filter_map(|state| scene.figure.pose(state).ok()) {
        explosion.apply(view.explode, &mut next);
        cover(&mut extents, &next, last.as_ref().or(Some(&pose)));
        last = Some(next);
    }
    cover(&mut extents, &pose, None);
    let reach = extents.iter().fold(Bounds::EMPTY, |all, extent| all.union(extent.bounds));

    let Some(focus) = &view.focus else {
        let has_area = reach.size().truncate().cmpgt(DVec2::ZERO).all();
        let reach = if has_area { reach } else { Bounds::of([DVec3::ZERO, DVec3::ONE]) };
        return (Sight { reach, faint: Vec::new() }, if has_area { extents } else { Vec::new() });
    };
    let whole = pose.shown().map(|posed| covered_by(scene, &camera, posed)).fold(Bounds::EMPTY, Bounds::union);
    let across = whole.size().truncate().max_element().max(1.0);
    let mut sight =
        Sight::close(&mut Painter::new(&scene.figure, &scene.meshes, camera, 1.0), focus, &pose, reach, across);
    let size = sight.reach.size();
    sight.reach = Bounds::around(sight.reach.center(), size.with_x(size.x.max(WINDOW_SHAPE * size.y)) / 2.0);
    // A close-up fills its window.
    (sight, Vec::new())
}

/// The card in one view, to go back to.
#[derive(Clone)]
pub struct Station {
    view: View,
    pub lens: Lens,
    callouts: Vec<Callout>,
    labelled: Vec<bool>,
    fitted: Rc<Fitted>,
}

impl Card<'_> {
    /// What is seen of a close-up.
    pub fn window(&self) -> Option<Rect> {
        self.lens.window([self.object.min, self.object.max]).map(|[min, max]| Rect { min, max })
    }

    /// The view of a step of the tour.
    pub fn view_of_step(&self, home: &View, step: usize) -> View {
        self.scene.figure.program.tour.get(step).map_or(home.clone(), |step| home.changed(&step.view))
    }

    /// Where every part is in `state`, as the card shows it.
    pub fn staged(&self, state: &State) -> Result<Pose, Fault> {
        self.staged_for(&self.lens, state)
    }

    fn staged_for(&self, lens: &Lens, state: &State) -> Result<Pose, Fault> {
        let mut pose = self.scene.figure.pose(state)?;
        lens.stage(
            &self.scene.figure,
            if lens.explode > 0.0 { self.explosion() } else { &self.no_explosion },
            &mut pose,
        );
        Ok(pose)
    }

    pub fn explosion(&self) -> &Explosion {
        self.explosion.get_or_init(|| self.scene.explosion(&self.assembled))
    }

    /// `view` in the object's room, for all the motion, and above all for `state`.
    pub fn lens_for(&self, view: &View, state: &State) -> Result<Lens, Fault> {
        if (View { labels: None, ..view.clone() }) == (View { labels: None, ..self.home.0.clone() }) {
            return Ok(self.home.1.clone());
        }
        let explosion = if view.explode > 0.0 { self.explosion() } else { &self.no_explosion };
        let (sight, _) = sight(self.scene, view, explosion, self.scene.figure.pose(state)?);
        Ok(Lens::fitted(view, &sight, [self.object.min, self.object.max]))
    }

    /// With no labels, as in a glide.
    pub fn look_through(&mut self, lens: Lens) {
        (self.camera, self.scale, self.origin, self.lens) = (lens.camera(), lens.scale, lens.origin, lens);
        self.painter.look(self.camera, self.scale);
        self.painter.window = self.window().map(|window| [window.min - self.origin, window.max - self.origin]);
        self.labelled.fill(false);
    }

    /// Goes to `view`, with its labels laid out for `state`.
    pub fn visit(&mut self, view: View, state: &State) -> Result<(), Fault> {
        self.look_through(self.lens_for(&view, state)?);
        self.view = view;
        self.lay_labels_out(state, &[])
    }

    pub fn station(&self) -> Station {
        Station {
            view: self.view.clone(),
            lens: self.lens.clone(),
            callouts: self.callouts.clone(),
            labelled: self.labelled.clone(),
            fitted: self.fitted.clone(),
        }
    }

    pub fn resume(&mut self, station: &Station) {
        let Station { view, lens, callouts, labelled, fitted } = station.clone();
        self.look_through(lens);
        (self.view, self.callouts, self.labelled, self.fitted) = (view, callouts, labelled, fitted);
    }

    /// Each of the tour's `stops` in its own view, with the middle of the object's room at one of `middles`. They are
    /// `shrink` times the card's size, and their lines are `weight` times as heavy.
    pub fn miniatures(
        &self,
        stops: &[State],
        middles: &[DVec2],
        [shrink, weight]: [f64; 2],
        manner: Manner,
    ) -> Result<Vec<Graphic>, Fault> {
        let mut painter = Painter::new(&self.scene.figure, &self.scene.meshes, self.camera, self.scale);
        let miniature = |((step, state), middle): ((usize, &State), &DVec2)| {
            let lens = self.lens_for(&self.view_of_step(&self.home.0, step), state)?;
            let window = lens.window([self.object.min, self.object.max]);
            painter.look(lens.camera(), lens.scale * shrink / weight);
            painter.window = window.map(|corners| corners.map(|corner| (corner - lens.origin) * shrink / weight));
            let pose = self.staged_for(&lens, state)?;
            let graphics = self.illustrator(manner).whole(&pose, &painter.paint(state, &pose)?);
            let origin = *middle + (lens.origin - self.object.center()) * shrink;
            let origin = if weight == 1.0 { origin.round() } else { origin };
            let place = DAffine2::from_translation(origin) * DAffine2::from_scale(DVec2::splat(weight));
            Ok(Graphic::placed(place, through_window(painter.window, 1.0, graphics)))
        };
        stops.iter().enumerate().zip(middles).map(miniature).collect()
    }
}

/// A close-up's graphics, clipped and framed. The frame fades in with the `closeness`.
pub fn through_window(window: Option<[DVec2; 2]>, closeness: f64, graphics: Vec<Graphic>) -> Vec<Graphic> {
    let Some([min, max]) = window else { return graphics };
    let edge = rounded(Rect { min, max }, WINDOW_RADIUS.min((max - min).min_element() / 8.0));
    let frame = Paint { opacity: [closeness; 2], ..Paint::stroke("window", theme::LEADER, 1.0) };
    vec![Graphic::clipped(edge.clone(), graphics), Graphic::path(edge, frame)]
}
