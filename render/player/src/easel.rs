//! Paints states, and writes what the page must change to show each.

use crate::Bundle;
use crate::json::Reply;
use crate::screen::Screen;
use cutaway_core::Mesh;
use cutaway_model::{Evaluator, Fault, Pose, State};
use cutaway_paint::{Painter, Path, Picture};
use glam::DVec2;

pub struct Easel<'a> {
    bundle: &'a Bundle,
    painter: Painter<'a>,
    pub screen: Screen,
    /// What was last painted.
    painted: Option<(Pose, Picture)>,
    /// The state on show, if another player has painted it.
    pub shown_by_another: Option<State>,
    /// Where each label's leader last ended.
    dots: Vec<DVec2>,
}

impl<'a> Easel<'a> {
    /// `None` if a mesh is spoilt.
    pub fn new(bundle: &'a Bundle) -> Option<Self> {
        let meshes: Vec<Mesh> = bundle.meshes.iter().map(|mesh| mesh.unpacked()).collect::<Option<_>>()?;
        let painter = Painter::new(&bundle.figure, &meshes, bundle.camera, bundle.scale);
        let screen = Screen::new(&bundle.figure);
        Some(Self { bundle, painter, screen, painted: None, shown_by_another: None, dots: bundle.dots.clone() })
    }

    /// What the reader sees.
    pub fn shown(&mut self) -> Option<&(Pose, Picture)> {
        if let Some(state) = self.shown_by_another.take() {
            self.painted = self.paint(&state).ok();
        }
        self.painted.as_ref()
    }

    fn paint(&mut self, state: &State) -> Result<(Pose, Picture), Fault> {
        let (figure, pose) = (&self.bundle.figure, self.bundle.figure.pose(state)?);
        let picture = match self.painted.take() {
            Some((before, picture)) if before == pose && figure.lines.is_empty() => picture,
            _ => self.painter.paint(state, &pose)?,
        };
        Ok((pose, picture))
    }

    /// `moving` says that another state will follow at once.
    pub fn draw(&mut self, state: &State, moving: bool, reply: &mut Reply) -> Result<(), Fault> {
        let figure = &self.bundle.figure;
        let ((pose, picture), mut run) = (self.paint(state)?, Evaluator::new(&figure.program, state));
        let mut labels = Vec::new();
        for ((label, dot), last) in figure.labels.iter().zip(&self.bundle.dots).zip(&mut self.dots) {
            let words =
                figure.is_present(&label.subject, &pose, &mut run)?.then(|| label.words.say(&mut run)).transpose()?;
            labels.push(words.map(|words| {
                // In motion a dot that cannot be at home stays where it is while it can, which spares a search.
                let kept =
                    [*dot, *last].into_iter().filter(|_| moving).find_map(|at| picture.spot_at(&label.subject, at));
                let spot = kept.or_else(|| picture.spot_near(&label.subject, *dot));
                *last = spot.map_or(*dot, |spot| spot.at);
                (label, words, spot)
            }));
        }
        let shadings = picture.shadings(figure, &pose, &mut run)?;
        self.screen.update(figure, &pose, &picture, moving, reply);
        reply.key("effects").open('[');
        for shading in shadings {
            let [min, max] = shading.clip.bounds();
            reply.open('[').string(&Path::straight(&shading.clip.0, true, 0.1).data());
            for numbers in [&[min.x, min.y, max.x, max.y][..], &shading.numbers] {
                numbers.iter().copied().fold(reply.open('['), Reply::number).close(']');
            }
            reply.close(']');
        }
        reply.close(']').key("labels").open('[');
        for label in labels {
            let Some((label, words, spot)) = label else {
                reply.null();
                continue;
            };
            reply.open('[').string(&words.text).string(&words.note).string(figure.tone(
                label,
                &words.tone,
                spot.and_then(|spot| spot.material),
            ));
            spot.iter().flat_map(|spot| spot.at.to_array()).fold(reply.open('['), Reply::number).close(']').close(']');
        }
        reply.close(']');
        (self.painted, self.shown_by_another) = (Some((pose, picture)), None);
        Ok(())
    }
}
