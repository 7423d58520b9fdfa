//! The file's own colours can be read and seen.

use crate::{Check, Finding};
use cutaway_paint::{Scheme, contrast};
use cutaway_render::theme::{self, hex};
use cutaway_scenes::Scene;

const TEXTS: [(&str, theme::Colors); 3] = [("ink", theme::INK), ("accent", theme::ACCENT), ("alert", theme::ALERT)];
/// A colour with less contrast than this is lost in the dark card.
const FAINTEST: f64 = 2.0;

pub fn check(scene: &Scene) -> Vec<Finding> {
    let scheme = Scheme::of(&scene.figure.brand);
    let warn = |(side, (name, tone)): (usize, (&str, theme::Colors))| {
        let (text, paper) = (scheme.own(tone)[side], scheme.own(theme::PAPER)[side]);
        let ratio = Some(contrast(text, paper)).filter(|ratio| *ratio < theme::LEGIBLE)?;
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

/// The warning for a part that is seen in a material of the author's, if that is too near to the dark theme's paper.
pub fn faint(scene: &Scene, material: u32, part: u32) -> Option<Finding> {
    let (material, part) = (&scene.figure.materials[material as usize], &scene.figure.parts[part as usize]);
    let (color, paper) =
        (material.color.filter(|_| part.effect.is_none())?, Scheme::of(&scene.figure.brand).own(theme::PAPER)[1]);
    let ratio = Some(contrast(color[1], paper)).filter(|ratio| *ratio < FAINTEST)?;
    let mut lighter = (1..=10).map(|step| theme::mix(color, [theme::INK[1]; 2], f64::from(step) / 10.0)[1]);
    let better = lighter.find(|own| contrast(*own, paper) >= 1.5 * FAINTEST).unwrap_or(theme::INK[0]);
    let message = format!(
        "`{}` is faint against the dark card: its material `{}` has a contrast of {:.1} there",
        part.id,
        material.name,
        (ratio * 10.0).floor() / 10.0
    );
    let hint = format!("give `{}` a colour such as {}", material.name, hex(better));
    Some(Finding::warning(Check::Look, part.at, message, hint).about([part.id.clone()]))
}
