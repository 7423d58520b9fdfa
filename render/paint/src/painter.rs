//! From a figure's pose to its picture.

use crate::edged_mesh::EdgedMesh;
use crate::layering::{Layering, PosedMesh};
use crate::{Layer, LineStroke, Projection};
use cutaway_core::{Camera, Detail, Link, Mesh, Stretch};
use cutaway_model::{Evaluator, Fault, Figure, Form, Geometry, Pose, Posed, State};
use glam::{DAffine3, DVec3};
use std::rc::Rc;

/// What shows of each part, in pixels from where the world's origin is drawn.
#[derive(Clone)]
pub struct Picture {
    /// In the order of painting.
    pub layers: Vec<Layer>,
    pub lines: Vec<LineStroke>,
    pub projection: Rc<Projection>,
}

/// Paints the poses of one figure from one camera at one scale, and keeps what the next pose can use again.
pub struct Painter<'a> {
    figure: &'a Figure,
    projection: Rc<Projection>,
    bodies: Vec<Rc<EdgedMesh>>,
    /// For each flexible link, its body and the points that it was swept through.
    links: Vec<Option<(Vec<DVec3>, Rc<EdgedMesh>)>>,
    layering: Layering,
}

impl<'a> Painter<'a> {
    /// `meshes` are those of the figure's forms, and there are `scale` pixels to a unit.
    pub fn new(figure: &'a Figure, meshes: &[Mesh], camera: Camera, scale: f64) -> Self {
        let bodies = meshes
            .iter()
            .zip(&figure.forms)
            .map(|(mesh, form)| Rc::new(EdgedMesh::new(mesh.clone(), form.clone())))
            .collect();
        Self {
            figure,
            projection: Rc::new(Projection::new(camera, scale)),
            bodies,
            links: vec![None; figure.parts.len()],
            layering: Layering::default(),
        }
    }

    pub fn paint(&mut self, state: &State, pose: &Pose) -> Result<Picture, Fault> {
        let parts: Vec<PosedMesh> = pose.shown().map(|posed| self.place(posed)).collect();
        let layers = self.layering.layers(&parts, &self.projection);
        let mut run = Evaluator::new(&self.figure.program, state);
        let mut lines = Vec::new();
        for (index, line) in self.figure.lines.iter().enumerate() {
            if run.holds(line.show.as_ref())? {
                let ends = line.ends.map(|end| self.projection.view * end.posed(&pose.frames));
                lines.push(LineStroke::new(index as u32, run.text(&line.tone)?, ends, line.style, &layers));
            }
        }
        Ok(Picture { layers, lines, projection: self.projection.clone() })
    }

    fn place(&mut self, posed: &Posed) -> PosedMesh {
        let (body, frame) = match &self.figure.parts[posed.key.part as usize].geometry {
            Geometry::Rigid { form, frame } => (
                self.bodies[*form as usize].clone(),
                self.figure.forms[*form as usize].painted_frame(frame, &posed.frame),
            ),
            Geometry::Flexible { link, .. } => (self.sweep(posed, link), DAffine3::from_translation(posed.points[0])),
        };
        let material = &self.figure.materials[posed.material as usize];
        PosedMesh {
            key: posed.key,
            body,
            frame,
            material: posed.material,
            glass: material.is_glass(),
            vivid: material.is_vivid(),
            solid: material.sheer.is_none(),
        }
    }

    fn sweep(&mut self, posed: &Posed, link: &Link) -> Rc<EdgedMesh> {
        let points: Vec<DVec3> =
            posed.points.iter().map(|point| ((*point - posed.points[0]) * 1e6).round() / 1e6).collect();
        let known = self.links.iter().zip(&self.figure.parts).find_map(|(kept, part)| match (kept, &part.geometry) {
            (Some((swept, body)), Geometry::Flexible { link: other, .. }) if *swept == points && other == link => {
                Some(body.clone())
            }
            _ => None,
        });
        let form = Form { flat: matches!(link, Link::Spring { .. }), ..Form::default() };
        let body = known.unwrap_or_else(|| {
            Rc::new(EdgedMesh::new(
                link.mesh(&points, Stretch::Whole, Detail::plain(self.figure.link_tolerance())),
                form,
            ))
        });
        self.links[posed.key.part as usize] = Some((points, body.clone()));
        body
    }
}
