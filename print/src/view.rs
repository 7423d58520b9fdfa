//! The object, painted to fit a place on a page.

use crate::Job;
use cutaway_core::Camera;
use cutaway_model::{Pose, State};
use cutaway_paint::{Manner, Painter, Picture, Shadows};
use cutaway_render::card::{Rect, through_window};
use cutaway_render::display::{Graphic, circle};
use cutaway_render::theme::{Colors, Paint};
use glam::{DAffine2, DMat3, DVec2, DVec3};

pub const WHITE: Colors = [0xFFFFFF; 2];

/// With a shadow on the white of the paper.
pub fn on_paper() -> Manner {
    Manner::with_shadows(Shadows::Sharp { ground: Some(WHITE) })
}

pub struct View<'a> {
    job: &'a Job<'a>,
    painter: Painter<'a>,
    /// From the world to the picture's pixels, and from those to the page.
    to_picture: DMat3,
    pub place: DAffine2,
}

impl<'a> View<'a> {
    /// At `scale` points to a unit, with `focus`, in units along the view, at `center` on the page.
    /// Lines are `weight` points wide for each pixel that they have on the card.
    pub fn new(job: &'a Job<'a>, camera: Camera, scale: f64, weight: f64, focus: DVec2, center: DVec2) -> Self {
        let scene = job.card.scene;
        let painter = Painter::new(&scene.figure, &scene.meshes, camera, scale / weight);
        let place = DAffine2::from_scale_angle_translation(DVec2::splat(weight), 0.0, center - focus * scale);
        Self { job, painter, to_picture: camera.view(scale / weight), place }
    }

    /// The card's view, as large as `room` allows.
    pub fn filling(job: &'a Job<'a>, room: Rect, weight: f64) -> Self {
        let object = extent(job);
        let scale = (room.size() / object.size()).min_element();
        let mut view = Self::new(job, job.card.camera, scale, weight, object.center(), room.center());
        view.painter.window = job.card.window().map(|_| [object.min, object.max].map(|corner| corner * scale / weight));
        view
    }

    /// Points to a unit.
    pub fn scale(&self) -> f64 {
        self.to_picture.x_axis.length() * self.place.matrix2.x_axis.x
    }

    pub fn project(&self, point: DVec3) -> DVec2 {
        self.place.transform_point2((self.to_picture * point).truncate())
    }

    pub fn picture(&mut self, state: &State, pose: &Pose) -> Result<Picture, String> {
        self.painter.paint(state, pose).map_err(|fault| fault.message)
    }

    /// A picture of this view, in its place on the page.
    pub fn graphic(&self, pose: &Pose, picture: &Picture, manner: Manner) -> Graphic {
        Graphic::placed(
            self.place,
            through_window(picture.window, 1.0, self.job.card.illustrator(manner).whole(pose, picture)),
        )
    }

    pub fn faults(&self) -> Vec<Graphic> {
        self.job.faults.iter().flatten().map(|fault| ring(self.project(*fault))).collect()
    }
}

/// Marks a fault.
pub fn ring(center: DVec2) -> Graphic {
    Graphic::path(circle(center, 6.0), Paint { width: Some(1.0), ..Paint::line("alert") })
}

/// All that the object covers in its poses, in units along the card's view.
pub fn extent(job: &Job) -> Rect {
    let object = job.card.object.shifted(-job.card.origin);
    Rect { min: object.min / job.card.scale, max: object.max / job.card.scale }
}
