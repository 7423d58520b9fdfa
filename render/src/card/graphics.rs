//! The display list of a card: the object's, and what stands under and over it.

use super::keys::{INDENT, RADIUS};
use super::plan::Plan;
use super::{Card, PlacedLabel, Rect, Still, Text, through_window};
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
        let graphics = self.illustrator(manner).whole(&still.pose, &still.picture);
        Graphic::shifted(self.origin, through_window(still.picture.window, self.lens.closeness, graphics))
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
        if self.plan.labels.is_keyed && !label.tag {
            graphics.extend(self.ring_graphics(placed));
        }
        graphics.extend(placed.texts.iter().map(Text::graphic));
        Graphic::depicting(Depicted::Label(clean(&label.target)), graphics)
    }

    /// A keyed label's number, at the end of its leader and before its words.
    fn ring_graphics(&self, placed: &PlacedLabel) -> Vec<Graphic> {
        let number = self.placed_labels(false).partition_point(|label| *label <= placed.label).to_string();
        let style = TextStyle::TAG;
        let ring = |middle: DVec2| {
            let baseline = middle + DVec2::Y * (0.35 * style.size);
            [
                Graphic::path(circle(middle, RADIUS), Paint::text("paper")),
                Graphic::path(circle(middle, RADIUS), Paint::leader(&placed.tone)),
                Text::new(self.fonts, &number, style, &placed.tone, baseline, 0.5, self.scene.at).graphic(),
            ]
        };
        let listed = self.callouts[placed.label].rect.min + DVec2::new(RADIUS - INDENT, RADIUS);
        placed.leader.last().copied().into_iter().chain([listed]).flat_map(ring).collect()
    }

    /// Says that the figure has failed its audit, above the header of that plan.
    pub(super) fn draft_notice(&self, plan: &Plan) -> Graphic {
        let (spacing, words) = (plan.spacing, "DRAFT: THE AUDIT FAILED");
        let corner =
            DVec2::new(plan.size.x - spacing.inset - spacing.padding, spacing.inset + 0.45 * spacing.title_drop);
        Text::new(self.fonts, words, TextStyle::CAPTION, "alert", corner.round(), 1.0, self.scene.at).graphic()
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
        std::iter::once(self.draft_notice(&self.plan)).chain(faults.iter().map(ringed)).collect()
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

    /// A caption of the tour, along the foot of the figure. Where no room is kept for it, a long one is set
    /// smaller, to keep to two lines.
    pub fn caption_graphics(&self, caption: &str) -> Vec<Graphic> {
        let room = self.figure.size().x - 2.0 * self.plan.spacing.padding;
        let ems = self.fonts.width(caption, TextStyle::HINT.sized(1.0)).max(1.0);
        let shrunk = TextStyle::HINT.sized((1.7 * room / ems).min(26.0));
        let style = if self.plan.framing.shape.is_some() { TextStyle::HINT } else { shrunk };
        let lines = self.fonts.wrap(caption, style, room);
        let set = |(index, line): (usize, &String)| {
            let baseline = self.figure.max.y - 18.0 - (lines.len() - 1 - index) as f64 * style.leading();
            let middle = DVec2::new(self.figure.center().x, baseline);
            Text::new(self.fonts, line, style, "ink", middle, 0.5, self.scene.at).graphic()
        };
        lines.iter().enumerate().map(set).collect()
    }
}
