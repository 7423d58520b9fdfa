use crate::body::Body;
use crate::stock::Stock;
use crate::words::{CardWord, CardWords};
use cutaway_core::{Detail, Link, Mesh, Stretch};
use cutaway_kit::Solid;
use cutaway_model::{Explosion, Figure, Focus, Geometry, Place, Point, Pose, Posed, State, Value};
use glam::DVec3;
use rayon::prelude::*;
use serde::Serialize;
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

/// A concept file with every name resolved and every solid built.
#[derive(Debug, Default)]
pub struct Scene {
    pub title: String,
    pub hint: String,
    pub about: String,
    pub lang: String,
    pub words: CardWords,
    /// The figure's number in a series.
    pub number: Option<u32>,
    /// Paths, relative to the file.
    pub fonts: Vec<(PathBuf, Place)>,
    /// The theme's `font` and its `mono`, for light and then for dark.
    pub typefaces: [[Vec<(FontChoice, Place)>; 2]; 2],
    /// Where the theme is written, and its `dark`.
    pub theme_places: [Place; 2],
    /// What the caller wants a close-up of.
    pub asked_focus: Option<Focus>,
    pub facts: Vec<Fact>,
    pub details: Vec<DetailView>,
    pub figure: Figure,
    /// For each of the figure's parts.
    pub parts: Vec<PartInfo>,
    /// For each of the figure's forms: the whole solid, and the mesh to paint, less any section.
    pub solids: Vec<Solid>,
    pub meshes: Vec<Mesh>,
    /// Each name under an `against`.
    pub contacts: Vec<ContactInfo>,
    pub joins: Vec<JoinInfo>,
    /// Every piece of text that the file can put on show.
    pub literals: String,
    /// Where the title is written, which stands for the text of the card.
    pub at: Place,
    /// What it was made with, and its audit may use too.
    pub stock: Arc<Stock>,
    pub(crate) bodies: Vec<Body>,
    /// These are worked out when they are first asked for. An explosion is for one pose above all.
    pub(crate) rehearsal: OnceLock<Rehearsal>,
    pub(crate) explosion: Mutex<Option<(Pose, Arc<Explosion>)>>,
}

/// The states that a figure is seen in.
#[derive(Debug)]
pub struct Rehearsal {
    /// The state at the end of each step of the tour, as far as it runs.
    pub stops: Vec<State>,
    pub glances: Vec<State>,
}

impl Rehearsal {
    /// No more than `most` of the glances, spread evenly over them.
    pub fn some_glances(&self, most: usize) -> impl Iterator<Item = &State> {
        self.glances.iter().step_by(self.glances.len().div_ceil(most.max(1)).max(1))
    }
}

#[derive(Clone, Debug)]
pub enum FontChoice {
    File(PathBuf),
    Family(String),
}

impl Scene {
    /// For each form: finer than what is painted, and whole where that has a section.
    pub fn fine_meshes(&self) -> Vec<Mesh> {
        let detail = |size: DVec3| Detail::plain((size.max_element() / 8000.0).min(self.figure.tolerance));
        self.solids.par_iter().map(|solid| solid.mesh(detail(solid.bounds().size()))).collect()
    }

    /// The one of the `fine_meshes` that a part's frame places, or else a flexible link's own, in the world.
    pub fn fine_mesh_of<'m>(&self, posed: &Posed, meshes: &'m [Mesh]) -> (Cow<'m, Mesh>, glam::DAffine3) {
        match &self.figure.parts[posed.key.part as usize].geometry {
            Geometry::Rigid { form, .. } => (Cow::Borrowed(&meshes[*form as usize]), posed.frame),
            Geometry::Flexible { link, .. } => {
                let mesh = posed.link(link).mesh(&posed.points, Stretch::Whole, Detail::plain(link.gauge() / 400.0));
                (Cow::Owned(mesh), glam::DAffine3::IDENTITY)
            }
        }
    }

    /// Such as `FIG. 03`.
    pub fn numbered(&self) -> Option<String> {
        self.number.map(|number| format!("{} {number:02}", self.words.get(CardWord::Figure)))
    }
}

#[derive(Clone, Debug)]
pub struct Fact {
    pub name: String,
    pub value: Value,
    pub unit: String,
    pub source: Option<String>,
    pub at: Place,
}

/// An enlarged view on the detail sheet.
#[derive(Clone, Debug)]
pub struct DetailView {
    pub parts: Vec<u32>,
    pub anchor: Option<Point>,
    pub note: String,
    pub at: Place,
}

/// What tools want to know of a part, and the page does not.
#[derive(Clone, Debug, Default)]
pub struct PartInfo {
    /// What people read in a parts list.
    pub name: String,
    /// The id and the name of what a parts list counts it as: itself, or the part of the catalogue that it is in.
    pub item: (String, String),
    pub anchors: Vec<(String, Point)>,
    pub link: Option<LinkInfo>,
    /// The id of what it was placed on.
    pub host: Option<String>,
    pub gear: Option<GearInfo>,
    /// What moves its own joint or its group's, and the ids of the parts that do so.
    pub drive: Option<(Drive, Vec<String>)>,
    /// That joint goes where the model sends it, unless it is stopped.
    pub is_motor: bool,
    /// It is the slab of a `plate`.
    pub is_plate: bool,
    /// It is a ball, a screw or a link, which nobody would drill.
    pub is_hardware: bool,
    /// Water bears it wherever its joint takes it.
    pub floats: bool,
}

/// What gives a joint its position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Drive {
    By,
    Against,
    Join,
    Mesh,
    Belt,
    Aim,
}

/// Two bodies that the model keeps apart.
#[derive(Clone, Debug)]
pub struct ContactInfo {
    pub names: [String; 2],
    /// Where one is listed as working against the other.
    pub at: Place,
    /// The parts of each. Those of a stream are kept apart only along its course.
    pub parts: [Vec<u32>; 2],
    /// Its mechanism and its place among that one's pairs, unless the two can never meet.
    pub pair: Option<(usize, usize)>,
}

/// Two points that always lie on one line along `axis`, and the same distance apart.
#[derive(Clone, Debug)]
pub struct JoinInfo {
    pub points: [Point; 2],
    pub axis: DVec3,
}

/// A gear without what is cut from it, which is the same after every tooth.
#[derive(Clone, Debug)]
pub struct GearInfo {
    pub teeth: usize,
    /// Through the origin of the part's frame.
    pub axis: DVec3,
    pub blank: Solid,
}

#[derive(Clone, Debug)]
pub struct LinkInfo {
    pub link: Link,
    pub points: Vec<Point>,
}
