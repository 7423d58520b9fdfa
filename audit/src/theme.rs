//! The file's own colours can be read.

use crate::{Check, Finding};
use cutaway_paint::{Scheme, contrast};
use cutaway_render::theme::{self, hex};
use cutaway_scenes::Scene;

const TEXTS: [(&str, theme::Colors); 3] = [("ink", theme::INK), ("accent", theme::ACCENT), ("alert", theme::ALERT)];

pub fn check(scene: &Scene) -> Vec<Finding> {
    let scheme = Scheme::of(&scene.figure.brand);
    let warn = |(side, (name, tone)): (usize, (&str, theme::Colors))| {
        let (text, paper) = (scheme.own(tone)[side], scheme.own(theme::PAPER)[side]);
        let ratio = Some(contrast(text, paper)).filter(|ratio| *ratio < Scheme::LEGIBLE)?;
        let message = format!(
            "in the {} theme, `{name}` text has a contrast of {:.1} on the paper, and WCAG AA asks for 4.5",
            ["light", "dark"][side],
            (ratio * 10.0).floor() / 10.0
        );
        let hint = format!("make {} darker or lighter, away from {}", hex(text), hex(paper));
        Some(Finding::warning(Check::Look, scene.theme_places[side], message, hint))
    };
    (0..2).flat_map(|side| TEXTS.map(|text| (side, text))).filter_map(warn).collect()
}
