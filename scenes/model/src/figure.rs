//! All of a figure but its meshes.

use crate::{Effect, Evaluator, Fault, Formula, Place, Point, Print, Program, Rig, Scribing, Tick, View};
use cutaway_core::{Link, angle};
use glam::{DAffine3, DMat3, DVec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Figure {
    pub program: Program,
    pub rig: Rig,
    pub parts: Vec<Part>,
    /// The distinct solids that parts are copies of.
    pub forms: Vec<Form>,
    pub materials: Vec<Material>,
    pub lines: Vec<Line>,
    pub labels: Vec<Label>,
    pub readouts: Vec<Readout>,
    pub effects: Vec<Effect>,
    /// How closely painted meshes follow their solids.
    pub tolerance: f64,
    /// The view that it starts in, and goes home to.
    pub view: View,
    pub brand: Brand,
}

/// The colours of the file's `theme`, each as 0xRRGGBB in the light theme and in the dark one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Brand {
    pub accent: [Option<u32>; 2],
    pub alert: [Option<u32>; 2],
    pub ink: [Option<u32>; 2],
    pub paper: [Option<u32>; 2],
}

impl Figure {
    /// The material of what hides a close-up's subject, which is always the last.
    pub fn faint_material(&self) -> u32 {
        self.materials.len() as u32 - 1
    }

    /// The parts of the one with this id, or of the group or the repeat.
    pub fn parts_named(&self, id: &str) -> Vec<u32> {
        let is_named =
            |own: &str| own.strip_prefix(id).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']));
        (0..).zip(&self.parts).filter(|(_, part)| is_named(&part.id)).map(|(index, _)| index).collect()
    }

    /// How closely the painted meshes of flexible links, which are made each frame, follow them.
    pub fn link_tolerance(&self) -> f64 {
        self.tolerance * 2.0
    }
}

/// A leaf solid, or the pattern of a stream's items.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Part {
    pub id: String,
    pub geometry: Geometry,
    /// The innermost joint that moves it.
    pub joint: Option<u32>,
    /// It is shown while all of these hold.
    pub show: Vec<Formula>,
    /// Gives the name of a material.
    pub material: Formula,
    /// The text of each of its form's prints.
    pub texts: Vec<Formula>,
    pub scribings: Vec<Scribing>,
    /// The tone of each of its texts and then of each scribing, unless none has one.
    pub tones: Vec<Formula>,
    /// Of a pour whose width follows the model.
    pub width: Option<Formula>,
    pub stream: Option<u32>,
    /// The effect that it draws, if it is no solid.
    pub effect: Option<u32>,
    pub at: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Geometry {
    /// A form, and where it stands as written.
    Rigid { form: u32, frame: DAffine3 },
    /// A link whose points move against each other.
    Flexible { link: Link, points: Vec<Point> },
}

/// What the painter needs to know of a solid besides its mesh, in the solid's own frame.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Form {
    pub prints: Vec<Print>,
    pub ticks: Vec<Tick>,
    /// The axis, through the origin, about which it looks the same however it spins.
    pub spins: Option<DVec3>,
    pub ball: bool,
    /// Drawn in one tone, as wire is.
    pub flat: bool,
    /// Takes the second hatching, to stand apart from a neighbour.
    pub cross_hatched: bool,
}

impl Form {
    /// The frame to paint it in when it is `posed`: without any spin that would not show, so that
    /// its sprite is kept and its section stays towards the reader.
    pub fn painted_frame(&self, written: &DAffine3, posed: &DAffine3) -> DAffine3 {
        let is_rigid = (posed.matrix3.determinant() - 1.0).abs() < 1e-9;
        let matrix3 = match self.spins {
            Some(_) if is_rigid && self.ball => written.matrix3,
            Some(axis) if is_rigid => angle::swing(written.matrix3 * axis, posed.matrix3 * axis) * written.matrix3,
            _ => posed.matrix3,
        };
        DAffine3 { matrix3, ..*posed }
    }

    /// Its prints and ticks, in its own frame, for a `matrix` that takes that to the world's. If the matrix
    /// stretches it, they move as riders do and keep their size.
    pub fn marks_under(&self, matrix: DMat3) -> (Vec<Print>, Vec<Tick>) {
        let stretch = DVec3::from([0, 1, 2].map(|axis| matrix.col(axis).length()));
        let print = |print: &Print| Print { right: print.right / stretch, up: print.up / stretch, ..*print };
        let tick =
            |&Tick { ends: [foot, tip], normal }: &Tick| Tick { ends: [foot, foot + (tip - foot) / stretch], normal };
        (self.prints.iter().map(print).collect(), self.ticks.iter().map(tick).collect())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub name: String,
    /// The author's own colour, as 0xRRGGBB in the light theme and in the dark one.
    pub color: Option<[u32; 2]>,
    /// For the flat form of an effect, the opacities of its fill and its outline, in percent.
    pub sheer: Option<[u8; 2]>,
}

impl Material {
    pub const BUILT_IN: [&'static str; 6] = ["body", "metal", "dark", "glass", "accent", "alert"];

    /// Starts the name of a liquid that has the colour of another material. No author can write it.
    pub const LIQUID: &'static str = "liquid [of] ";

    /// No author can write its name.
    pub fn faint() -> Self {
        Self { name: "faint [in a close-up]".into(), color: None, sheer: Some([14, 34]) }
    }

    /// Whether what is behind it shows through.
    pub fn is_glass(&self) -> bool {
        self.name == "glass" || self.sheer.is_some()
    }

    /// Whether its colour carries meaning.
    pub fn is_vivid(&self) -> bool {
        self.color.is_some() || self.name == "accent" || self.name == "alert"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineStyle {
    Solid,
    Dashed,
    Arrow,
    Dimension,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Line {
    pub id: String,
    pub ends: [Point; 2],
    pub style: LineStyle,
    pub tone: Formula,
    pub show: Option<Formula>,
    pub at: Place,
}

/// Text, with a smaller note and a tone.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Annotation {
    pub text: Formula,
    pub note: Formula,
    /// Gives `ink`, `muted`, `accent` or `alert`; or nothing, to leave it to the figure.
    pub tone: Formula,
}

/// What an annotation says in one state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    pub text: String,
    pub note: String,
    pub tone: String,
}

impl Annotation {
    pub fn say(&self, run: &mut Evaluator) -> Result<Words, Fault> {
        Ok(Words { text: run.text(&self.text)?, note: run.text(&self.note)?, tone: run.text(&self.tone)? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Left,
    Right,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Subject {
    /// Any one of these parts may take the leader.
    Parts(Vec<u32>),
    Line(u32),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    pub subject: Subject,
    /// The id of what it points at.
    pub target: String,
    /// Where its leader lands, if that is not left to the layout.
    pub anchor: Option<Point>,
    pub words: Annotation,
    pub show: Option<Formula>,
    pub side: Option<Side>,
    pub tag: bool,
    pub at: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Readout {
    pub label: String,
    pub words: Annotation,
    pub at: Place,
}
