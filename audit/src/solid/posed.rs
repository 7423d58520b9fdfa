//! Where a pose puts the cores of a figure's parts.

use super::cores::Cores;
use super::piece::Piece;
use super::tolerance::{CONTACT, CORE};
use cutaway_core::{Bounds, Link, Stretch};
use cutaway_model::{Figure, Geometry, Key, Part, Place, Pose, Posed};
use cutaway_scenes::{PartInfo, Scene};
use glam::{DAffine3, DVec3};
use std::sync::OnceLock;

/// A part in a pose. Its pieces are made when they are first needed.
pub struct Body<'a> {
    cores: &'a Cores<'a>,
    pub key: Key,
    pub bounds: Bounds,
    pub frame: DAffine3,
    /// A link, and the points that it runs through.
    pub link: Option<(&'a Link, Vec<DVec3>)>,
    pieces: [OnceLock<Piece>; 4],
}

pub struct PosedWorld<'a> {
    pub scene: &'a Scene,
    pub frames: &'a [DAffine3],
    /// The parts that are shown.
    pub bodies: Vec<Body<'a>>,
    /// The pairs of them whose boxes are near enough for contact, the earlier first.
    pub near: Vec<[usize; 2]>,
}

impl<'a> Body<'a> {
    /// The part `key` with its form at `frame`, and if it is a link, through these points.
    pub fn at(cores: &'a Cores<'a>, key: Key, frame: DAffine3, link: Option<(&'a Link, Vec<DVec3>)>) -> Self {
        let part = &cores.scene.figure.parts[key.part as usize];
        let bounds = match (&part.geometry, &link) {
            (Geometry::Rigid { form, .. }, _) => cores.bounds[*form as usize].transformed(&frame),
            (_, Some((link, points))) => link.bounds(points),
            _ => Bounds::EMPTY,
        };
        Self { cores, key, bounds, frame, link, pieces: Default::default() }
    }

    pub fn posed(cores: &'a Cores<'a>, posed: &Posed, frames: &[DAffine3]) -> Self {
        let link = cores.scene.parts[posed.key.part as usize].link.as_ref();
        let link = link.map(|info| (&info.link, Vec::from_iter(info.points.iter().map(|point| point.posed(frames)))));
        Self::at(cores, posed.key, posed.frame, link)
    }

    /// The ground, moved by `frame`. It has no id.
    pub fn ground(cores: &'a Cores<'a>, frame: DAffine3) -> Self {
        let whole = Piece { frame, ..cores.ground.clone() };
        let (key, bounds) = (Key { part: u32::MAX, item: 0 }, whole.bounds().grown(CORE.inset));
        Self { cores, key, bounds, frame, link: None, pieces: std::array::from_fn(|_| whole.clone().into()) }
    }

    pub fn figure(&self) -> &'a Figure {
        &self.cores.scene.figure
    }

    pub fn part(&self) -> &'a Part {
        &self.figure().parts[self.key.part as usize]
    }

    pub fn info(&self) -> &'a PartInfo {
        &self.cores.scene.parts[self.key.part as usize]
    }

    pub fn id(&self) -> String {
        self.figure().id(self.key)
    }

    pub fn place(&self) -> Place {
        self.part().at
    }

    pub fn is_item(&self) -> bool {
        self.part().stream.is_some()
    }

    pub fn is_afloat(&self) -> bool {
        self.info().floats
    }

    pub fn whole(&self) -> &Piece {
        self.piece(Stretch::Whole)
    }

    /// A stretch of a link; a part that is no link has only its whole.
    pub fn piece(&self, stretch: Stretch) -> &Piece {
        self.pieces[stretch as usize].get_or_init(|| {
            let part = &self.cores.scene.figure.parts[self.key.part as usize];
            match (&part.geometry, &self.link) {
                (Geometry::Rigid { form, .. }, link) if stretch == Stretch::Whole || link.is_none() => {
                    self.cores.of_form(part, *form as usize, &self.frame)
                }
                (_, Some((link, points))) => self.cores.of_link(link, points, stretch),
                (_, None) => unreachable!("only a link is flexible"),
            }
        })
    }

    /// How many triangles there are in the pieces that have been made.
    pub fn triangles_made(&self) -> usize {
        self.pieces.iter().filter_map(OnceLock::get).map(|piece| piece.core.triangles.len()).sum()
    }

    /// Each end of a link: its stretch, its point, and the link's width.
    pub fn ends(&self) -> Vec<(Stretch, DVec3, f64)> {
        let Some((width, points)) = self.link.as_ref().and_then(|(link, points)| Some((link.diameter()?, points)))
        else {
            return Vec::new();
        };
        vec![(Stretch::Start, points[0], width), (Stretch::End, points[points.len() - 1], width)]
    }
}

impl<'a> PosedWorld<'a> {
    pub fn new(cores: &'a Cores<'a>, pose: &'a Pose) -> Self {
        let bodies: Vec<Body> = pose
            .shown()
            .filter(|posed| cores.scene.figure.parts[posed.key.part as usize].effect.is_none())
            .map(|posed| Body::posed(cores, posed, &pose.frames))
            .collect();
        let near = near_pairs(&Vec::from_iter(bodies.iter().map(|body| body.bounds.grown(CONTACT / 2.0))));
        Self { scene: cores.scene, frames: &pose.frames, bodies, near }
    }
}

/// The pairs of boxes that meet, the earlier first and in order.
pub fn near_pairs(boxes: &[Bounds]) -> Vec<[usize; 2]> {
    let axis = Bounds::of(boxes.iter().filter(|bounds| bounds.center().is_finite()).map(|bounds| bounds.center()))
        .size()
        .max_position();
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    order.sort_by(|a, b| boxes[*a].min[axis].total_cmp(&boxes[*b].min[axis]));
    let mut pairs = Vec::new();
    for (place, &a) in order.iter().enumerate() {
        let reached = order[place + 1..].iter().take_while(|b| boxes[**b].min[axis] <= boxes[a].max[axis]);
        pairs.extend(reached.filter(|b| boxes[a].meets(boxes[**b])).map(|b| [a.min(*b), a.max(*b)]));
    }
    pairs.sort_unstable();
    pairs
}
