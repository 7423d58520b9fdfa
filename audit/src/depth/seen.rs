//! Parts as a card's camera sees them.

use super::plane::{Plane, fill, mark_of};
use cutaway_core::{Detail, Mesh, Stretch};
use cutaway_model::{Geometry, Posed};
use cutaway_render::card::{Card, Rect};
use cutaway_scenes::Scene;
use glam::{DAffine3, DVec2, DVec3};
use std::borrow::Cow;
use std::ops::Range;

/// All of a card that a depth buffer is drawn from. Unlike the card, it can go to another thread.
#[derive(Clone, Copy)]
pub struct Eye<'m> {
    pub scene: &'m Scene,
    camera: DAffine3,
}

/// A part's mesh, with its points as (right, down, near).
pub struct Seen<'m> {
    mesh: Cow<'m, Mesh>,
    points: Vec<DVec3>,
    pub rect: Rect,
}

impl<'m> Eye<'m> {
    pub fn of(card: &Card<'m>) -> Self {
        let camera = DAffine3::from_mat3_translation(card.camera.view(card.scale), card.origin.extend(0.0));
        Self { scene: card.scene, camera }
    }

    pub fn see(&self, posed: &Posed) -> Seen<'m> {
        let (figure, meshes) = (&self.scene.figure, &self.scene.meshes);
        let (mesh, frame) = match &figure.parts[posed.key.part as usize].geometry {
            Geometry::Rigid { form, frame } => (
                Cow::Borrowed(&meshes[*form as usize]),
                self.camera * figure.forms[*form as usize].painted_frame(frame, &posed.frame),
            ),
            Geometry::Flexible { link, .. } => {
                let detail = Detail::plain(figure.link_tolerance());
                (Cow::Owned(posed.link(link).mesh(&posed.points, Stretch::Whole, detail)), self.camera)
            }
        };
        let points = Vec::from_iter(mesh.points.iter().map(|point| frame.transform_point3(*point)));
        let rect = points.iter().fold(Rect::EMPTY, |rect, point| rect.union(Rect::at(point.truncate())));
        Seen { mesh, points, rect }
    }
}

impl Seen<'_> {
    pub fn draw(
        &self,
        plane: &mut Plane,
        (corner, width): (DVec2, usize),
        [columns, rows]: &[Range<usize>; 2],
        part: u32,
    ) {
        let mark = mark_of(part as usize);
        let point = |index: u32| self.points[index as usize] - corner.extend(0.0);
        for triangle in 0..self.mesh.triangles.len() {
            let [a, b, c] = self.mesh.point_indices(triangle);
            fill(plane, width, [columns, rows], [point(a), point(b), point(c)], mark);
        }
    }
}
