//! From a figure's pose to its picture.

use crate::edged_mesh::EdgedMesh;
use crate::layering::{Layering, PosedMesh};
use crate::{Layer, Projection, Strokes, portfolio};
use cutaway_core::{Camera, Detail, Link, Mesh, Stretch};
use cutaway_model::{Evaluator, Fault, Figure, Form, Geometry, Pose, Posed, State};
use glam::{DAffine3, DVec2, DVec3};
use std::rc::Rc;

/// What shows of each part, in pixels from where the world's origin is drawn.
#[derive(Clone)]
pub struct Picture {
    /// In the order of painting.
    pub layers: Vec<Layer>,
    pub strokes: Strokes,
    pub projection: Rc<Projection>,
    /// The corners of all that is seen of a close-up.
    pub window: Option<[DVec2; 2]>,
}

#[derive(Clone)]
struct SweptLink {
    link: Link,
    points: Vec<DVec3>,
    body: Rc<EdgedMesh>,
}

/// Paints the poses of one figure, and keeps what the next pose can use again.
pub struct Painter<'a> {
    figure: &'a Figure,
    projection: Rc<Projection>,
    bodies: Vec<Rc<EdgedMesh>>,
    /// For each flexible link, how it was last swept.
    links: Vec<Option<SweptLink>>,
    layering: Layering,
    pub window: Option<[DVec2; 2]>,
}

impl<'a> Painter<'a> {
    /// `meshes` are those of the figure's forms, and there are `scale` pixels to a unit.
    pub fn new(figure: &'a Figure, meshes: &[Mesh], camera: Camera, scale: f64) -> Self {
        Self {
            figure,
            projection: Rc::new(Projection::new(camera, scale)),
            bodies: portfolio::bodies(meshes, &figure.forms),
            links: vec![None; figure.parts.len()],
            layering: Layering::default(),
            window: None,
        }
    }

    pub fn figure(&self) -> &'a Figure {
        self.figure
    }

    pub fn camera(&self) -> Camera {
        self.projection.camera
    }

    pub fn scale(&self) -> f64 {
        self.projection.scale
    }

    pub fn look(&mut self, camera: Camera, scale: f64) {
        if (camera, scale) != (self.camera(), self.scale()) {
            (self.projection, self.layering) = (Rc::new(Projection::new(camera, scale)), Layering::default());
        }
    }

    /// Whether it looks at the figure as it did for that picture.
    pub fn sees_as(&self, picture: &Picture) -> bool {
        (picture.projection.camera, picture.projection.scale, picture.window)
            == (self.camera(), self.scale(), self.window)
    }

    pub fn paint(&mut self, state: &State, pose: &Pose) -> Result<Picture, Fault> {
        let mut parts = self.placed(pose);
        if let Some([min, max]) = self.window {
            let view = DAffine3::from_mat3(self.projection.view);
            parts.retain(|part| {
                let bounds = part.body.bounds.transformed(&(view * part.frame));
                bounds.min.truncate().cmplt(max).all() && min.cmplt(bounds.max.truncate()).all()
            });
        }
        let layers = self.layering.layers(&parts, &self.projection);
        let strokes = self.strokes(&layers, state, pose)?;
        Ok(Picture { layers, strokes, projection: self.projection.clone(), window: self.window })
    }

    /// They follow the state, even where the `layers` of its pose stay as they are.
    pub fn strokes(&self, layers: &[Layer], state: &State, pose: &Pose) -> Result<Strokes, Fault> {
        let hidden = |ends: [DVec3; 2], bias: f64| {
            let mut spans = Vec::new();
            for layer in layers.iter().filter(|layer| !layer.glass) {
                layer.sprite.add_hidden_spans(ends.map(|end| end - layer.position()), bias, &mut spans);
            }
            spans
        };
        let mut run = Evaluator::new(&self.figure.program, state);
        Strokes::new(self.figure, &mut run, pose, (self.camera(), self.scale()), &hidden)
    }

    pub(crate) fn placed(&mut self, pose: &Pose) -> Vec<PosedMesh> {
        pose.shown().map(|posed| self.place(posed)).collect()
    }

    pub(crate) fn place(&mut self, posed: &Posed) -> PosedMesh {
        let (body, frame) = match &self.figure.parts[posed.key.part as usize].geometry {
            Geometry::Rigid { form, frame } => (
                self.bodies[*form as usize].clone(),
                self.figure.forms[*form as usize].painted_frame(frame, &posed.frame),
            ),
            Geometry::Flexible { link, .. } => {
                (self.sweep(posed, &posed.link(link)), DAffine3::from_translation(posed.points[0]))
            }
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
        let known = self.links.iter().flatten().find(|swept| swept.points == points && swept.link == *link);
        let known = known.map(|swept| swept.body.clone());
        let form = Form { flat: matches!(link, Link::Spring { .. }), ..Form::default() };
        let body = known.unwrap_or_else(|| {
            Rc::new(EdgedMesh::new(
                link.mesh(&points, Stretch::Whole, Detail::plain(self.figure.link_tolerance())),
                form,
            ))
        });
        self.links[posed.key.part as usize] = Some(SweptLink { link: link.clone(), points, body: body.clone() });
        body
    }
}
