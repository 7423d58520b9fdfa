//! What each label says, and where its leader ends.

use crate::Bundle;
use crate::json::Reply;
use crate::viewer::Outlook;
use cutaway_model::{Evaluator, Fault, Pose, Subject};
use cutaway_paint::{Lens, Painter, Picture, Sketcher, Spot, Strokes};
use glam::{DVec2, DVec3};

/// Whichever kind of picture is on show.
pub enum Sighted<'a> {
    Exact(&'a Picture),
    Sketch(&'a Sketcher<'a>, &'a Strokes),
}

impl Sighted<'_> {
    fn spot_at(&self, subject: &Subject, point: DVec2) -> Option<Spot> {
        match (self, subject) {
            (Self::Exact(picture), _) => picture.spot_at(subject, point),
            (Self::Sketch(sketcher, _), Subject::Parts(parts)) => sketcher.spot_at(parts, point),
            (Self::Sketch(_, strokes), Subject::Line(line)) => strokes.spot_at(*line, point),
        }
    }

    fn spot_near(&self, subject: &Subject, point: DVec2, window: Option<[DVec2; 2]>) -> Option<Spot> {
        match (self, subject) {
            (Self::Exact(picture), _) => picture.spot_near(subject, point),
            (Self::Sketch(sketcher, _), Subject::Parts(parts)) => sketcher.spot_near(parts, point, window),
            (Self::Sketch(_, strokes), Subject::Line(line)) => {
                strokes.spots(*line).min_by(|a, b| a.at.distance(point).total_cmp(&b.at.distance(point)))
            }
        }
    }
}

pub struct Leaders<'a> {
    bundle: &'a Bundle,
    /// The outlook that the dots are for.
    outlook: Option<Outlook>,
    /// For each label that is there.
    dots: Vec<Option<Dot>>,
}

struct Dot {
    best: DVec2,
    /// Where its subject's bearing is when that is so.
    bearing: DVec2,
    last: DVec2,
}

/// A staged pose is drawn with the world's origin at 0.
fn drawn(lens: &Lens, point: DVec3) -> DVec2 {
    lens.project(point) - lens.origin
}

impl<'a> Leaders<'a> {
    pub fn new(bundle: &'a Bundle) -> Self {
        Self { bundle, outlook: None, dots: Vec::new() }
    }

    /// Away from home, a dot belongs near the middle of its subject.
    pub fn follow(&mut self, outlook: &Outlook, pose: &Pose, painter: &mut Painter) {
        if self.outlook.as_ref() == Some(outlook) {
            return;
        }
        let (figure, is_home) = (&self.bundle.figure, self.bundle.views.is_home(&outlook.lens));
        let mut dot = |index: usize| {
            let subject = &figure.labels[index].subject;
            let bearing = drawn(&outlook.lens, subject.bearing(pose));
            let [best, bearing] = match subject {
                _ if !outlook.is_settled || !outlook.view.has_label(index) => return None,
                _ if is_home => self.bundle.dots[index]?,
                Subject::Parts(parts) => {
                    let covered = painter.covered_by(pose, parts);
                    [if covered.is_empty() { bearing } else { covered.center().truncate() * painter.scale() }, bearing]
                }
                Subject::Line(line) => {
                    let [from, to] = pose.lines[*line as usize];
                    [drawn(&outlook.lens, from.midpoint(to)), bearing]
                }
            };
            Some(Dot { best, bearing, last: best })
        };
        self.dots = (0..figure.labels.len()).map(&mut dot).collect();
        self.outlook = Some(outlook.clone());
    }

    /// In motion a dot that cannot be at its best stays where it is while it can, which spares a search.
    pub fn write(
        &mut self,
        sighted: &Sighted,
        pose: &Pose,
        run: &mut Evaluator,
        moving: bool,
        reply: &mut Reply,
    ) -> Result<(), Fault> {
        let figure = &self.bundle.figure;
        let Some(Outlook { view, lens, .. }) = &self.outlook else { return Ok(()) };
        let window = lens.window(self.bundle.views.room);
        let mut said = Vec::new();
        for (label, dots) in figure.labels.iter().zip(&mut self.dots) {
            let is_present = figure.is_present(label, pose, run)?;
            let Some(Dot { best, bearing, last }) = dots.as_mut().filter(|_| is_present) else {
                said.push(None);
                continue;
            };
            // A tag goes along with its part.
            let shift =
                if label.tag { (drawn(lens, label.subject.bearing(pose)) - *bearing).round() } else { DVec2::ZERO };
            let anchor = figure.landing(label, pose).map(|anchor| drawn(lens, anchor));
            let best = anchor.unwrap_or(*best + shift);
            let tried = [best, *last].into_iter().take(if moving && anchor.is_none() { 2 } else { 1 });
            let kept = tried.into_iter().find_map(|at| sighted.spot_at(&label.subject, at));
            let spot = kept.or_else(|| sighted.spot_near(&label.subject, best, window));
            let spot = spot.map(|spot| spot.landed(anchor, view));
            *last = spot.map_or(best, |spot| spot.at);
            said.push((view.is_plain() || spot.is_some()).then_some((label, label.words.say(run)?, spot, shift)));
        }

        reply.key("labels").open('[');
        for entry in said {
            let Some((label, words, spot, shift)) = entry else {
                reply.null();
                continue;
            };
            let tone = figure.tone(label, &words.tone, spot.and_then(|spot| spot.material));
            let dot = Vec::from_iter(spot.iter().flat_map(|spot| spot.at.to_array()));
            reply
                .open('[')
                .string(&words.text)
                .string(&words.note)
                .string(tone)
                .list(&dot)
                .list(&shift.to_array())
                .close(']');
        }
        reply.close(']');
        Ok(())
    }
}
