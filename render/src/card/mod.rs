//! The card: where the object, its labels and the text round it go.

mod callouts;
mod controls;
mod fitting;
mod furniture;
mod graphics;
mod keys;
mod occupancy;
mod outline;
mod plan;
mod search;
mod stacking;
mod storyboard;
mod survey;
mod tags;
mod tiers;
mod views;

pub use callouts::{Callout, gap_between};
pub use graphics::NamedPoint;
pub use plan::{Aspect, CardShape, Framing, WIDTH};
pub use storyboard::{Storyboard, reading_line};
pub use tiers::Tier;
pub use views::{Station, covered_by, through_window};

use crate::display::Graphic;
use crate::text::{Fonts, Shaped, TextStyle};
use callouts::{LabelJob, LabelStyle};
use cutaway_core::Camera;
use cutaway_model::{Evaluator, Explosion, Fault, Label, Place, Pose, Side, State, View, Words};
use cutaway_paint::{Layer, Lens, Painter, Picture, Region, Scheme};
use cutaway_scenes::Scene;
use glam::{DVec2, DVec3};
use outline::Outline;
use plan::Plan;
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;
use survey::Content;
use tags::place_tags;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn new(left: f64, top: f64, width: f64, height: f64) -> Self {
        Self { min: DVec2::new(left, top), max: DVec2::new(left + width, top + height) }
    }

    #[inline]
    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    /// Round a layer, from where the world's origin is drawn.
    pub fn of_layer(layer: &Layer) -> Self {
        let [min, max] = layer.bounds();
        Self { min, max }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// What they share.
    pub fn and(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    pub fn holds(self, other: Self) -> bool {
        self.union(other) == self
    }
}

/// One line of text, set.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: String,
    pub style: TextStyle,
    pub tone: String,
    pub shaped: Shaped,
    /// The left end of its baseline.
    pub start: DVec2,
    /// Where it is written in the file.
    pub at: Place,
}

impl Text {
    /// `align` is the share of the text that lies to the left of `anchor`.
    pub fn new(fonts: &Fonts, text: &str, style: TextStyle, tone: &str, anchor: DVec2, align: f64, at: Place) -> Self {
        let shaped = fonts.shape(text, style);
        Self {
            text: crate::text::clean(text),
            style,
            tone: tone.into(),
            start: anchor - DVec2::X * (shaped.width * style.size * align),
            shaped,
            at,
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::new(
            self.start.x,
            self.start.y - self.style.size * 0.85,
            self.shaped.width * self.style.size,
            self.style.size * 1.1,
        )
    }
}

/// A label as it stands in one picture.
pub struct PlacedLabel {
    /// Which of the figure's labels it is.
    pub label: usize,
    /// From its dot to its text; empty if nothing of its subject shows.
    pub leader: Vec<DVec2>,
    pub tone: String,
    pub texts: Vec<Text>,
}

/// What is drawn round the figure.
#[derive(Default)]
pub struct Furniture {
    pub shapes: Vec<Graphic>,
    pub texts: Vec<Text>,
}

/// The card in one state. Its picture is drawn at the card's `origin`; all else is where it says.
pub struct Still {
    pub state: State,
    pub pose: Pose,
    pub picture: Picture,
    pub labels: Vec<PlacedLabel>,
    pub furniture: Furniture,
}

/// What labels are fitted to: the pose that is drawn, then others in which the dots had better stay put too.
struct Fitted {
    poses: Vec<Pose>,
    /// None if the figure has no labels.
    pictures: Vec<Picture>,
}

/// A layout that holds for every pose of the tour, so that the figure never jumps.
pub struct Card<'a> {
    pub scene: &'a Scene,
    pub fonts: &'a Fonts,
    pub bare: bool,
    pub size: DVec2,
    /// The room of the object and its labels.
    pub figure: Rect,
    /// The room that the object takes in all its poses.
    pub object: Rect,
    pub scheme: Scheme,
    /// The view that it is laid out for, and the one that it has now.
    pub home: (View, Lens),
    pub view: View,
    /// The next three follow from it.
    pub lens: Lens,
    pub camera: Camera,
    /// Pixels to a unit.
    pub scale: f64,
    /// Where the world's origin is drawn.
    pub origin: DVec2,
    /// For each of the figure's labels: where it goes, and all that it is seen to say.
    pub callouts: Vec<Callout>,
    pub said: Vec<Vec<Words>>,
    /// Whether each has a place in this view.
    pub labelled: Vec<bool>,
    /// The state and the caption at each of the tour's stops.
    pub stops: &'a [State],
    pub captions: Vec<String>,
    plan: Plan,
    /// At home, unless that is a close-up.
    outline: Option<Outline>,
    /// The side that each label has in the figure's first still, if this is a later one.
    sides: Vec<Option<Side>>,
    fitted: Rc<Fitted>,
    painter: Painter<'a>,
    /// The pose that it is laid out for, which its explosion is planned for too.
    pub(crate) assembled: Pose,
    explosion: OnceCell<Arc<Explosion>>,
    no_explosion: Explosion,
}

impl<'a> Card<'a> {
    /// Lays the standard card out for `state`, and for all that the tour and the inputs make of it.
    pub fn new(scene: &'a Scene, fonts: &'a Fonts, state: &State, bare: bool) -> Result<Self, Fault> {
        Self::framed(scene, fonts, state, Framing { bare, ..Framing::default() })
    }

    pub fn framed(scene: &'a Scene, fonts: &'a Fonts, state: &State, framing: Framing) -> Result<Self, Fault> {
        Self::viewed(scene, fonts, state, framing, &scene.figure.view)
    }

    pub fn viewed(
        scene: &'a Scene,
        fonts: &'a Fonts,
        state: &State,
        framing: Framing,
        view: &View,
    ) -> Result<Self, Fault> {
        let start =
            scene.rehearsal().glances.first().filter(|start| *start != state && !scene.figure.labels.is_empty());
        let first = start.and_then(|start| Self::viewed(scene, fonts, start, framing, view).ok());
        let sides = first.map_or(Vec::new(), |first| first.sides_taken());
        let content = Content::survey(scene, fonts, view, state)?;
        let (best, fallback) = match framing.shape {
            Some(shape) => fitting::plans(&content, framing, shape)?,
            None => {
                let roomy = framing.is_snug.then(|| Plan::standard(&content, Framing { is_snug: false, ..framing }));
                (Plan::standard(&content, framing)?, roomy.transpose()?)
            }
        };
        let card = Self::planned(&content, best, &sides)?;
        let has_room = |card: &Card| {
            callouts::are_apart(&card.callouts) && card.callouts.iter().all(|callout| card.figure.holds(callout.rect))
        };
        match fallback.filter(|_| !has_room(&card)) {
            Some(plan) => Self::planned(&content, plan, &sides),
            None => Ok(card),
        }
    }

    fn sides_taken(&self) -> Vec<Option<Side>> {
        let side = |(callout, has_place): (&Callout, &bool)| {
            (*has_place && !self.plan.labels.is_keyed).then_some(if callout.align > 0.5 {
                Side::Left
            } else {
                Side::Right
            })
        };
        self.callouts.iter().zip(&self.labelled).map(side).collect()
    }

    fn outline(&self) -> Option<&Outline> {
        self.outline.as_ref().filter(|_| self.lens == self.home.1)
    }

    /// Whether any part is drawn within a box of the card.
    fn covers(&self, picture: &Picture, rect: Rect) -> bool {
        let own = rect.grown(3.0).shifted(-self.origin);
        picture.layers.iter().any(|layer| {
            let shared =
                || Region::rectangle([own.min - layer.offset, own.max - layer.offset]).and(layer.whole_outline());
            own.overlaps(Rect::of_layer(layer)) && !shared().is_empty()
        })
    }

    /// The side that a label must keep, in the view that the card is laid out for.
    fn kept_side(&self, label: usize) -> Option<Side> {
        self.sides.get(label).copied().flatten().filter(|_| self.view == self.home.0)
    }

    fn planned(content: &Content<'a, '_>, plan: Plan, sides: &[Option<Side>]) -> Result<Self, Fault> {
        let (scene, fonts) = (content.scene, content.fonts);
        let (reach, lens) = (content.reach, Lens::new(content.view, &content.sight, plan.scale, plan.middle));
        let (camera, scale, origin, pose) = (lens.camera(), lens.scale, lens.origin, scene.figure.pose(content.state)?);
        let mut card = Self {
            scene,
            fonts,
            bare: plan.framing.bare,
            size: plan.size,
            figure: plan.figure,
            object: Rect { min: reach.min * scale, max: reach.max * scale }.shifted(origin),
            scheme: Scheme::of(&scene.figure.brand),
            home: (content.view.clone(), lens.clone()),
            view: content.view.clone(),
            lens: lens.clone(),
            camera,
            scale,
            origin,
            callouts: Vec::new(),
            said: content.said.clone(),
            labelled: Vec::new(),
            stops: &scene.rehearsal().stops,
            captions: content.captions.clone(),
            plan,
            outline: (!content.extents.is_empty()).then(|| Outline::new(&content.extents, scale, origin)),
            sides: sides.to_vec(),
            fitted: Rc::new(Fitted { poses: vec![pose.clone()], pictures: Vec::new() }),
            painter: Painter::new(&scene.figure, &scene.meshes, camera, scale),
            assembled: pose,
            explosion: if lens.explode > 0.0 { content.explosion.clone().into() } else { OnceCell::new() },
            no_explosion: Explosion::default(),
        };
        card.look_through(lens);
        card.lay_labels_out(content.state, &content.stops)?;
        Ok(card)
    }

    /// For `state`, and so that the dots may stay put at the `stops` too.
    fn lay_labels_out(&mut self, state: &State, stops: &[State]) -> Result<(), Fault> {
        let labels = &self.scene.figure.labels;
        let (mut seen, mut pictures) = (vec![self.staged(state)?], Vec::new());
        if labels.is_empty() {
            self.fitted = Rc::new(Fitted { poses: seen, pictures });
            return Ok(());
        }
        for stop in stops {
            if let Ok(pose) = self.staged(stop)
                && !seen.contains(&pose)
                && let Ok(picture) = self.painter.paint(stop, &pose)
            {
                pictures.push(picture);
                seen.push(pose);
            }
        }
        pictures.insert(0, self.painter.paint(state, &seen[0])?);

        let is_seen = |label: usize| pictures.iter().any(|picture| has_room_for_dot(picture, &labels[label]));
        let has_place = |label: usize| self.view.has_label(label) && (self.view.is_plain() || is_seen(label));
        self.labelled = (0..labels.len()).map(has_place).collect();
        self.fitted = Rc::new(Fitted { poses: seen, pictures });
        self.callouts = self.place_labels();
        Ok(())
    }

    /// Those of the tags, or of the other labels, that have a place in this view.
    fn placed_labels(&self, tags: bool) -> Vec<usize> {
        let labels = &self.scene.figure.labels;
        (0..labels.len()).filter(|label| self.labelled[*label] && labels[*label].tag == tags).collect()
    }

    /// The room of each label and tag.
    fn sizes(&self, style: LabelStyle) -> Vec<DVec2> {
        let labels = self.scene.figure.labels.iter().zip(&self.said);
        labels.map(|(label, said)| callouts::room_for(self.fonts, said, label.tag, style)).collect()
    }

    fn place_labels(&self) -> Vec<Callout> {
        let (style, sizes) = (self.plan.labels, self.sizes(self.plan.labels));
        let tags = place_tags(self, &sizes, self.figure);
        if style.is_keyed {
            return keys::place(self, &sizes, tags);
        }
        let area = Rect { max: DVec2::new(self.figure.max.x, self.plan.legend.top), ..self.figure };
        callouts::place(self, &LabelJob { style, area, sizes: &sizes, dots: None }, tags)
    }

    /// The space that text leaves to the edge of the page.
    pub fn inset(&self) -> f64 {
        self.plan.spacing.inset
    }

    /// Where a point of the world is drawn.
    pub fn project(&self, point: DVec3) -> DVec2 {
        (self.camera.view(self.scale) * point).truncate() + self.origin
    }

    /// Where a label's anchor is drawn, if it has one.
    pub fn landing(&self, label: &Label, pose: &Pose) -> Option<DVec2> {
        self.scene.figure.landing(label, pose).map(|anchor| self.project(anchor))
    }

    /// The tour's stops have been painted for the layout already.
    fn picture(&mut self, state: &State, pose: &Pose) -> Result<Picture, Fault> {
        let known = self
            .fitted
            .pictures
            .iter()
            .zip(&self.fitted.poses)
            .find(|(own, at)| *at == pose && self.painter.sees_as(own));
        match known {
            Some((own, _)) => Ok(Picture { strokes: self.painter.strokes(&own.layers, state, pose)?, ..own.clone() }),
            None => self.painter.paint(state, pose),
        }
    }

    pub fn still(&mut self, state: &State) -> Result<Still, Fault> {
        let pose = self.staged(state)?;
        let picture = self.picture(state, &pose)?;
        let mut run = Evaluator::new(&self.scene.figure.program, state);
        let mut labels = Vec::new();
        let mut callouts = tags::followed(self, &pose, &picture);
        callouts::give_way(self, &picture, &mut callouts);
        for (index, (label, callout)) in self.scene.figure.labels.iter().zip(&callouts).enumerate() {
            if self.labelled[index] && self.scene.figure.is_present(label, &pose, &mut run)? {
                let placed = callout.set(self, index, label.words.say(&mut run)?, (&pose, &picture));
                let is_on_dot = |dot: &DVec2| picture.shows(&label.subject, *dot - self.origin);
                let is_seen =
                    || placed.leader.first().is_some_and(|dot| is_on_dot(dot) || has_room_for_dot(&picture, label));
                if self.view.is_plain() || is_seen() {
                    labels.push(placed);
                }
            }
        }
        let mut furniture = Furniture::default();
        if !self.bare {
            furniture::backing(&self.plan, &mut furniture);
            furniture::header(self.scene, self.fonts, &self.plan, &mut furniture);
            furniture::footer(self.scene, self.fonts, &self.plan, state, &mut furniture)?;
        }
        Ok(Still { state: state.clone(), pose, picture, labels, furniture })
    }
}

/// Whether more than a sliver shows of what a label points at.
fn has_room_for_dot(picture: &Picture, label: &Label) -> bool {
    picture.spots(&label.subject).iter().any(|spot| spot.room >= 1.0)
}
