//! The rules by which a page picks the arrangement of labels that suits its room, with no script.

use crate::card::{Card, Tier};
use crate::svg::{ID, number};

const KEYED: &str = include_str!("../../page/keyed.css");
/// A tier is used where one pixel of its text is at least this much of a CSS pixel, which makes a note 12 px.
const LEAST_ZOOM: f64 = 0.71;

/// The tiers from the largest picture to the smallest, and last the keyed one.
pub struct Tiers(Vec<Tier>);

impl Tiers {
    pub fn of(card: &Card) -> Self {
        Self(card.tiers().into_iter().chain([card.keyed_tier()]).collect())
    }

    pub fn all(&self) -> &[Tier] {
        &self.0
    }

    pub fn is_keyed(&self, index: usize) -> bool {
        index + 1 == self.0.len()
    }

    pub fn css(&self, card: &Card) -> String {
        let keyed = self.0.len() - 1;
        let least = |index: usize| (self.0[index].shown.size() * LEAST_ZOOM / self.0[index].scale).floor();
        let smallest = least(keyed - 1);
        let mut css = format!(".{ID} .cw-room{{--least:{}px;}}", smallest.y + 2.0);
        css += &(self.room_rule(keyed - 1) + &self.spot_rules(card, keyed - 1));
        for index in (0..keyed - 1).rev() {
            // The room's height follows its width, and must not fall just short by rounding.
            let (width, height) = (least(index).x + 3.0, least(index).y - 1.0);
            css += &format!("@container cw-stage (min-width:{width}px){{{}}}", self.room_rule(index));
            css += &format!(
                "@container cw-room (min-width:{width}px) and (min-height:{height}px){{{}}}",
                self.spot_rules(card, index)
            );
        }
        let dots = format!(".{ID} .cw-view{{--dot:{};}}", number(0.7 * self.0[keyed].scale));
        let rules = [self.room_rule(keyed), self.spot_rules(card, keyed), dots, KEYED.into()].concat();
        css + &format!("@container cw-stage (max-width:{}px){{{rules}}}", smallest.x)
    }

    fn room_rule(&self, index: usize) -> String {
        let size = self.0[index].shown.size();
        format!(".{ID} .cw-room{{--ratio:{:.6};}}", size.y / size.x)
    }

    /// Puts the view and each spot in its place, and shows this tier's leaders.
    fn spot_rules(&self, card: &Card, index: usize) -> String {
        let Tier { scale, shown, .. } = &self.0[index];
        let [width, height] = shown.size().to_array().map(number);
        let [x, y] = (card.figure.min - shown.center()).to_array().map(number);
        // Lines that shrank with the picture would fade away.
        let line = number(scale.min(3.0).sqrt());
        let taken = String::from_iter(
            ["x", "y", "align", "side", "room"].map(|name| format!("--{name}:var(--{name}{index});")),
        );
        format!(
            ".{ID} :is(.cw-view,.cw-spot){{--z:min(100cqw/{width},100cqh/{height});--k:{};}}\
             .{ID} .cw-view{{--x:{x};--y:{y};--line:{line}px;}}.{ID} .cw-spot{{{taken}}}\
             .{ID} .cw-leg{{display:none;}}.{ID} .cw-leg{index}{{display:inline;}}",
            number(*scale)
        )
    }
}
