//! The card: where the object, its labels and the text round it go.

mod callouts;
mod controls;
mod fitting;
mod furniture;
mod graphics;
mod keys;
mod plan;
mod search;
mod stacking;
mod storyboard;
mod survey;
mod tags;
mod tiers;

pub use callouts::{Callout, gap_between};
pub use graphics::NamedPoint;
pub use plan::{Aspect, CardShape, Framing, WIDTH};
pub use storyboard::Storyboard;
pub use survey::covered_by;
pub use tiers::Tier;

use crate::display::Graphic;
use crate::text::{Fonts, Shaped, TextStyle};
use callouts::{LabelJob, LabelStyle};
use cutaway_core::Camera;
use cutaway_model::{Evaluator, Fault, Place, Pose, State, Words};
use cutaway_paint::{Painter, Picture};
use cutaway_scenes::Scene;
use glam::{DVec2, DVec3};
use plan::Plan;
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

    pub fn at(point: DVec2) -> Self {
        Self { min: point, max: point }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    pub fn shifted(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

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
    pub camera: Camera,
    /// Pixels to a unit.
    pub scale: f64,
    /// Where the world's origin is drawn.
    pub origin: DVec2,
    /// For each of the figure's labels: where it goes, and all that it is seen to say.
    pub callouts: Vec<Callout>,
    pub said: Vec<Vec<Words>>,
    /// The state and the caption at each of the tour's stops.
    pub stops: Vec<State>,
    pub captions: Vec<String>,
    plan: Plan,
    /// What labels are fitted to: the picture of `pose`, then others in which the dots had better stay put too.
    pictures: Vec<Picture>,
    pose: Pose,
    painter: Painter<'a>,
}

impl<'a> Card<'a> {
    /// Lays the standard card out for `state`, and for all that the tour and the inputs make of it.
    pub fn new(scene: &'a Scene, fonts: &'a Fonts, state: &State, bare: bool) -> Result<Self, Fault> {
        Self::framed(scene, fonts, state, Framing { bare, ..Framing::default() })
    }

    pub fn framed(scene: &'a Scene, fonts: &'a Fonts, state: &State, framing: Framing) -> Result<Self, Fault> {
        let content = Content::survey(scene, fonts, &framing.camera, state)?;
        let (best, fallback) = match framing.shape {
            Some(shape) => fitting::plans(&content, framing, shape)?,
            None => (Plan::standard(&content, framing)?, None),
        };
        let card = Self::planned(scene, fonts, &content, best)?;
        let has_room = |card: &Card| {
            callouts::are_apart(&card.callouts) && card.callouts.iter().all(|callout| card.figure.holds(callout.rect))
        };
        match fallback.filter(|_| !has_room(&card)) {
            Some(plan) => Self::planned(scene, fonts, &content, plan),
            None => Ok(card),
        }
    }

    fn planned(scene: &'a Scene, fonts: &'a Fonts, content: &Content, plan: Plan) -> Result<Self, Fault> {
        let (Framing { camera, bare, .. }, reach, scale) = (plan.framing, content.reach, plan.scale);
        let origin = (plan.middle - reach.center() * scale).round();
        let mut card = Self {
            scene,
            fonts,
            bare,
            size: plan.size,
            figure: plan.figure,
            object: Rect { min: reach.min * scale, max: reach.max * scale }.shifted(origin),
            camera,
            scale,
            origin,
            callouts: Vec::new(),
            said: content.said.clone(),
            stops: content.all_stops.clone(),
            captions: content.captions.clone(),
            plan,
            pictures: Vec::new(),
            pose: scene.figure.pose(content.state)?,
            painter: Painter::new(&scene.figure, &scene.meshes, camera, scale),
        };
        if !scene.figure.labels.is_empty() {
            card.pictures = card.paint_stops(content)?;
            card.callouts = card.place_labels();
        }
        Ok(card)
    }

    /// The picture of the state to be drawn, then those of the stops that look different.
    fn paint_stops(&mut self, content: &Content) -> Result<Vec<Picture>, Fault> {
        let (mut seen, mut pictures) = (vec![self.pose.clone()], Vec::new());
        for stop in &content.stops {
            if let Ok(pose) = self.scene.figure.pose(stop)
                && !seen.contains(&pose)
            {
                pictures.extend(self.painter.paint(stop, &pose));
                seen.push(pose);
            }
        }
        pictures.insert(0, self.painter.paint(content.state, &self.pose)?);
        Ok(pictures)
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

    pub fn still(&mut self, state: &State) -> Result<Still, Fault> {
        let pose = self.scene.figure.pose(state)?;
        let picture = self.painter.paint(state, &pose)?;
        let mut run = Evaluator::new(&self.scene.figure.program, state);
        let mut labels = Vec::new();
        for (index, (label, callout)) in self.scene.figure.labels.iter().zip(&self.callouts).enumerate() {
            if self.scene.figure.is_present(&label.subject, &pose, &mut run)? {
                labels.push(callout.set(self, index, label.words.say(&mut run)?, &picture));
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
