//! The labels of one picture, arranged for each size that a page may show it at.

use super::callouts::{self, LabelStyle, are_apart};
use super::plan::{ColumnNeeds, TAG_HEADROOM};
use super::{Callout, Card, Rect, keys, place_tags};
use crate::text::TextStyle;
use glam::DVec2;

/// How much larger labels are set as the picture shrinks, and the widest that they are at their usual size.
const ENLARGEMENTS: [(f64, f64); 3] = [(1.4, 210.0), (2.0, 150.0), (2.8, 124.0)];
/// In CSS pixels: the width of the picture on a small phone, its smallest text, and a ring's radius.
const NARROWEST: f64 = 320.0;
const SMALLEST_TEXT: f64 = 12.0;
const RING_RADIUS: f64 = 10.0;

/// One arrangement of the labels. They all have the same dots.
pub struct Tier {
    /// How much larger than usual its text is set.
    pub scale: f64,
    /// The part of the card that holds the object and these labels.
    pub shown: Rect,
    pub callouts: Vec<Callout>,
}

impl Card<'_> {
    /// The card's own arrangement, and then each with larger text whose labels all find room.
    pub fn tiers(&self) -> Vec<Tier> {
        let own = Tier { scale: self.plan.labels.scale, shown: self.figure, callouts: self.callouts.clone() };
        let enlarged = ENLARGEMENTS.into_iter().filter_map(|(scale, widest)| self.enlarged(scale, widest));
        [own].into_iter().chain(enlarged).collect()
    }

    fn enlarged(&self, scale: f64, widest: f64) -> Option<Tier> {
        let style = LabelStyle { scale, widest: widest * scale, spacing: scale, is_keyed: false };
        let style = style.with_room_for_words(self.fonts, &self.said);
        let (labels, sizes) = (&self.scene.figure.labels, self.sizes(style));
        let columns = labels.iter().zip(&sizes).filter(|(label, _)| !label.tag).map(|(_, size)| *size);
        let needs = ColumnNeeds::of_sizes(&Vec::from_iter(columns), style);

        let spare =
            DVec2::new(needs.width + 1.0, ((needs.height - self.object.size().y) / 2.0).max(0.0) + 36.0 * scale);
        let area = Rect { min: self.object.min - spare, max: self.object.max + spare };
        let tags = place_tags(self, &sizes, with_headroom(area, scale));
        let dots = Vec::from_iter(self.callouts.iter().map(|callout| callout.dot));
        let callouts =
            callouts::place(self, &callouts::LabelJob { style, area, sizes: &sizes, dots: Some(&dots) }, tags);

        let shown = callouts.iter().fold(self.object.grown(16.0), |shown, callout| shown.union(callout.rect));
        are_apart(&callouts).then(|| Tier { scale, shown: shown.grown(18.0 * scale), callouts })
    }

    /// The arrangement for a phone, in which the `end` of a label is the middle of its ring.
    pub fn keyed_tier(&self) -> Tier {
        let object = self.object.grown(self.object.size().x * 0.03 + 12.0);
        // A tall object is shown narrower than the page.
        let pixel = object.size().x.max(0.8 * object.size().y) / NARROWEST;
        let scale = (SMALLEST_TEXT * pixel / TextStyle::TAG.size).max(1.0);
        let sizes = self.sizes(LabelStyle { scale, ..LabelStyle::STANDARD });
        let mut callouts = place_tags(self, &sizes, with_headroom(object, scale));
        let labels = &self.scene.figure.labels;
        for (index, _) in labels.iter().enumerate().filter(|(_, label)| !label.tag) {
            callouts[index].dot = self.callouts[index].dot;
        }

        let (radius, beyond) = (RING_RADIUS * pixel, DVec2::Y * 3.0 * RING_RADIUS * pixel);
        let area = Rect { min: object.min - beyond, max: object.max + beyond };
        keys::place_rings(self, &mut callouts, radius, area);
        let taken = labels.iter().zip(&callouts).map(|(label, callout)| {
            if label.tag { callout.rect.grown(8.0) } else { Rect::at(callout.end).grown(1.2 * radius) }
        });
        Tier { scale, shown: taken.fold(object, Rect::union), callouts }
    }
}

/// `area`, with all the room above it that tags could want.
fn with_headroom(area: Rect, scale: f64) -> Rect {
    Rect { min: area.min - DVec2::Y * (6.0 * TAG_HEADROOM * scale), ..area }
}
