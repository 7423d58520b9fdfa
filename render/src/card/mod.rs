//! The card: where the object, its labels and the text round it go.

mod callouts;
mod furniture;
mod graphics;
mod survey;
mod tags;

pub use callouts::{Callout, gap_between};
pub use graphics::NamedPoint;
pub use survey::{covered_by, tour_stops};
pub use tags::place_tags;

use crate::display::Graphic;
use crate::text::{Fonts, Shaped, TextStyle};
use cutaway_core::Camera;
use cutaway_model::{Evaluator, Fault, Place, Pose, State};
use cutaway_paint::{Painter, Picture};
use cutaway_scenes::Scene;
use glam::{DVec2, DVec3};

/// The card is laid out this wide, and scaled to the width that is asked for.
pub const WIDTH: f64 = 1600.0;
const INSET: f64 = 24.0;
/// Where text starts, from the edge of the page.
const MARGIN: f64 = 80.0;
/// Kept clear above and below the object.
const CLEARANCE: f64 = 64.0;
const TAG_HEADROOM: f64 = 36.0;
const LARGEST_OBJECT: DVec2 = DVec2::new(1240.0, 1120.0);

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

/// What is chosen of a card before it is laid out.
#[derive(Clone, Copy, Debug)]
pub struct Framing {
    pub camera: Camera,
    /// Leaves out all but the object and its labels.
    pub bare: bool,
    /// How much larger than usual the labels are set.
    pub type_scale: f64,
}

impl Default for Framing {
    fn default() -> Self {
        Self { camera: Camera::default(), bare: false, type_scale: 1.0 }
    }
}

/// A layout that holds for every pose of the tour, so that the figure never jumps.
pub struct Card<'a> {
    pub scene: &'a Scene,
    pub fonts: &'a Fonts,
    pub bare: bool,
    /// How much larger than usual the labels are set.
    type_scale: f64,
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
    /// For each of the figure's labels.
    pub callouts: Vec<Callout>,
    painter: Painter<'a>,
}

impl<'a> Card<'a> {
    /// Lays the card out for `state`, and for all that the tour and the inputs make of it.
    pub fn new(scene: &'a Scene, fonts: &'a Fonts, state: &State, bare: bool) -> Result<Self, Fault> {
        Self::with_type_scale(scene, fonts, state, bare, 1.0)
    }

    pub fn with_type_scale(
        scene: &'a Scene,
        fonts: &'a Fonts,
        state: &State,
        bare: bool,
        type_scale: f64,
    ) -> Result<Self, Fault> {
        Self::framed(scene, fonts, state, Framing { bare, type_scale, ..Framing::default() })
    }

    pub fn framed(scene: &'a Scene, fonts: &'a Fonts, state: &State, framing: Framing) -> Result<Self, Fault> {
        let Framing { camera, bare, type_scale } = framing;
        let figure = &scene.figure;
        let (pose, survey) = (figure.pose(state)?, survey::Survey::new(scene, &camera, state));
        let reach = survey.reach.union(survey::reach(scene, &camera, &pose));
        let reach = if reach.size().cmpgt(DVec2::ZERO).all() { reach } else { Rect::new(0.0, 0.0, 1.0, 1.0) };
        let mut words = vec![Vec::new(); figure.labels.len()];
        for (index, state) in std::iter::once(state).chain(&survey.stops).enumerate() {
            let mut run = Evaluator::new(&figure.program, state);
            for (label, said) in figure.labels.iter().zip(&mut words) {
                match label.words.say(&mut run) {
                    Err(fault) if index == 0 => return Err(fault),
                    found => said.extend(found.ok().filter(|found| !said.contains(found))),
                }
            }
        }
        let sizes: Vec<DVec2> = figure
            .labels
            .iter()
            .zip(&words)
            .map(|(label, said)| callouts::room_for(fonts, said, label.tag, type_scale))
            .collect();
        let column = figure
            .labels
            .iter()
            .zip(&sizes)
            .filter(|(label, _)| !label.tag)
            .map(|(_, size)| size.x + callouts::STANDOFF)
            .fold(0.0, f64::max);
        let room = LARGEST_OBJECT.min(DVec2::new(WIDTH - 2.0 * (MARGIN - 8.0 + column), f64::MAX));
        let scale = (room / reach.size()).min_element();
        let stacked = figure
            .labels
            .iter()
            .zip(&sizes)
            .filter(|(label, _)| !label.tag)
            .map(|(_, size)| size.y + 20.0)
            .sum::<f64>();
        let headroom =
            if figure.labels.iter().any(|label| label.tag) { TAG_HEADROOM * type_scale * type_scale } else { 0.0 };
        let top = if bare { 0.0 } else { furniture::header(scene, fonts, &mut Furniture::default()) };
        let area = Rect::new(
            INSET,
            top,
            WIDTH - 2.0 * INSET,
            ((reach.size().y * scale + headroom).max(stacked * 0.7) + 2.0 * CLEARANCE + 16.0).ceil(),
        );
        let origin = (area.center() + DVec2::Y * (headroom / 2.0 - 8.0) - reach.center() * scale).round();
        let object = Rect { min: reach.min * scale, max: reach.max * scale }.shifted(origin);
        let painter = Painter::new(figure, &scene.meshes, camera, scale);
        let mut card = Self {
            scene,
            fonts,
            bare,
            type_scale,
            size: DVec2::new(WIDTH, area.max.y),
            figure: area,
            object,
            camera,
            scale,
            origin,
            callouts: Vec::new(),
            painter,
        };
        if !bare {
            card.size.y = furniture::footer(&card, state, &mut Furniture::default())? + INSET;
        }
        if !figure.labels.is_empty() {
            let pictures = card.pictures(&survey.stops, state, &pose)?;
            card.callouts = callouts::place(&card, &pictures, &pose, &sizes);
        }
        Ok(card)
    }

    /// The picture of `state`, then those of the `stops` that look different.
    fn pictures(&mut self, stops: &[State], state: &State, pose: &Pose) -> Result<Vec<Picture>, Fault> {
        let (mut seen, mut pictures) = (vec![pose.clone()], Vec::new());
        for stop in stops {
            if let Ok(pose) = self.scene.figure.pose(stop)
                && !seen.contains(&pose)
            {
                pictures.extend(self.painter.paint(stop, &pose));
                seen.push(pose);
            }
        }
        pictures.insert(0, self.painter.paint(state, pose)?);
        Ok(pictures)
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
            furniture::backing(self, &mut furniture);
            furniture::header(self.scene, self.fonts, &mut furniture);
            furniture::footer(self, state, &mut furniture)?;
        }
        Ok(Still { state: state.clone(), pose, picture, labels, furniture })
    }
}
