//! The display list of a card: the object's, and what stands under and over it.

use super::{Card, PlacedLabel, Rect, Still, Text};
use crate::display::{Graphic, circle, rounded};
use crate::text::{Fonts, TextStyle, clean};
use crate::theme::Paint;
use cutaway_model::Evaluator;
use cutaway_paint::{Depicted, Illustrator, Manner, Shading};
use glam::{DVec2, DVec3};

/// A point of the world to mark and name, such as a fault on a draft.
#[derive(Clone, Debug)]
pub struct NamedPoint {
    pub at: DVec3,
    pub text: String,
}

impl<'a> Card<'a> {
    pub fn illustrator(&self, manner: Manner) -> Illustrator<'a, Fonts> {
        Illustrator::new(&self.scene.figure, self.fonts, manner)
    }

    /// What lies under the shaded effects: the card's own shapes, and the object.
    pub fn underlay(&self, still: &Still, manner: Manner) -> Vec<Graphic> {
        let mut graphics = still.furniture.shapes.clone();
        graphics.push(self.object_graphic(still, manner));
        graphics
    }

    /// The object and its shadows, in their place on the card.
    pub fn object_graphic(&self, still: &Still, manner: Manner) -> Graphic {
        Graphic::shifted(self.origin, self.illustrator(manner).whole(&still.pose, &still.picture))
    }

    /// What of the effects a shader draws, from where the world's origin is drawn.
    pub fn shadings(&self, still: &Still) -> Vec<Shading> {
        let figure = &self.scene.figure;
        let mut run = Evaluator::new(&figure.program, &still.state);
        // Posing has worked out every level already.
        still.picture.shadings(figure, &still.pose, &mut run).unwrap_or_default()
    }

    /// What lies over the shaded effects: the labels, and the card's own text.
    pub fn overlay(&self, still: &Still) -> Vec<Graphic> {
        let labels = still.labels.iter().map(|label| self.label_graphic(label));
        labels.chain(still.furniture.texts.iter().map(Text::graphic)).collect()
    }

    pub fn label_graphic(&self, placed: &PlacedLabel) -> Graphic {
        let label = &self.scene.figure.labels[placed.label];
        let stroke = |paint: Paint| Graphic::lines(std::slice::from_ref(&placed.leader), paint);
        let mut graphics = match placed.leader.first() {
            None => Vec::new(),
            Some(_) if label.tag => vec![stroke(Paint::leader(&placed.tone))],
            Some(dot) => vec![
                stroke(Paint::halo()),
                stroke(Paint::leader(&placed.tone)),
                Graphic::path(circle(*dot, 4.75), Paint::text("paper")),
                Graphic::path(circle(*dot, 3.5), Paint::text(&placed.tone)),
            ],
        };
        graphics.extend(placed.texts.iter().map(Text::graphic));
        Graphic::depicting(Depicted::Label(clean(&label.target)), graphics)
    }

    /// Says that the figure has failed its audit, and rings its faults.
    pub fn draft_graphics(&self, faults: &[NamedPoint]) -> Vec<Graphic> {
        let alert = |text: &str, style: TextStyle, anchor: DVec2, align: f64| {
            Text::new(self.fonts, text, style, "alert", anchor, align, self.scene.at).graphic()
        };
        let ringed = |fault: &NamedPoint| {
            let at = self.project(fault.at);
            let graphics = vec![
                Graphic::path(circle(at, 15.0), Paint::halo()),
                Graphic::path(circle(at, 15.0), Paint::line("alert")),
                alert(&fault.text, TextStyle::TAG, at + DVec2::new(19.0, -10.0), 0.0),
            ];
            Graphic::depicting(Depicted::Fault(clean(&fault.text)), graphics)
        };
        let notice = alert("DRAFT: THE AUDIT FAILED", TextStyle::CAPTION, DVec2::new(self.size.x - 80.0, 62.0), 1.0);
        std::iter::once(notice).chain(faults.iter().map(ringed)).collect()
    }

    /// Names points, each below the last where they would overlap.
    pub fn anchor_graphics(&self, anchors: &[NamedPoint]) -> Vec<Graphic> {
        let (mut taken, mut graphics) = (Vec::<Rect>::new(), Vec::new());
        for anchor in anchors {
            let dot = self.project(anchor.at);
            let in_row = |row: u32| {
                let start = dot + DVec2::new(44.0, 48.0 * f64::from(row) - 24.0);
                Text::new(self.fonts, &anchor.text, TextStyle::TAG.sized(36.0), "accent", start, 0.0, self.scene.at)
            };
            let is_clear = |text: &Text| taken.iter().all(|other| !other.overlaps(text.rect()));
            let text = (0..8).map(in_row).find(is_clear).unwrap_or_else(|| in_row(0));
            taken.push(text.rect().grown(6.0));
            graphics.extend([
                Graphic::lines(&[vec![dot, text.start - DVec2::new(6.0, 12.0)]], Paint::line("accent")),
                Graphic::path(rounded(text.rect().grown(5.0), 8.0), Paint::text("paper")),
                Graphic::path(circle(dot, 8.0), Paint::text("accent")),
                text.graphic(),
            ]);
        }
        graphics
    }

    /// A caption of the tour, along the foot of the figure. A long one is set smaller, to keep to two lines.
    pub fn caption_graphics(&self, caption: &str) -> Vec<Graphic> {
        let room = self.figure.size().x - 112.0;
        let ems = self.fonts.width(caption, TextStyle::HINT.sized(1.0)).max(1.0);
        let style = TextStyle::HINT.sized((1.7 * room / ems).min(26.0));
        let lines = self.fonts.wrap(caption, style, room);
        let set = |(index, line): (usize, &String)| {
            let baseline = self.figure.max.y - 18.0 - (lines.len() - 1 - index) as f64 * style.leading();
            let middle = DVec2::new(self.figure.center().x, baseline);
            Text::new(self.fonts, line, style, "ink", middle, 0.5, self.scene.at).graphic()
        };
        lines.iter().enumerate().map(set).collect()
    }
}
