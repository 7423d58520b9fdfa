//! The figure's style sheet: the card's own, with this figure's colours and fonts.

use crate::card::Card;
use crate::svg::ID;
use crate::text::{FontUse, TextStyle};
use crate::theme::{self, Paint, Theme, hex};
use cutaway_paint::Ink;

const CARD: &str = include_str!("../../page/card.css");
const TOKENS: [(&str, theme::Colors); 7] = [
    ("paper", theme::PAPER),
    ("rule", theme::RULE),
    ("ink", theme::INK),
    ("muted", theme::MUTED),
    ("leader", theme::LEADER),
    ("accent", theme::ACCENT),
    ("alert", theme::ALERT),
];
const TYPEFACES: [(&str, TextStyle); 5] = [
    ("sans", TextStyle::NOTE),
    ("medium", TextStyle::LABEL),
    ("bold", TextStyle::TITLE),
    ("mono", TextStyle::UNIT),
    ("mono-medium", TextStyle::VALUE),
];

pub fn theme_name(theme: Theme) -> &'static str {
    match theme {
        Theme::Auto => "auto",
        Theme::Light => "light",
        Theme::Dark => "dark",
    }
}

/// For the page that the figure is on.
pub fn page_css(theme: Theme, bare: bool) -> String {
    let ground =
        |index: usize| if bare { String::new() } else { format!("html{{background:{}}}", hex(theme::PAGE[index])) };
    let dark = if theme == Theme::Auto {
        format!("@media (prefers-color-scheme:dark){{{}}}", ground(1))
    } else {
        String::new()
    };
    format!("body{{margin:0}}{}{dark}", ground(usize::from(theme == Theme::Dark)))
}

pub fn css(card: &Card) -> String {
    let materials = card.scene.figure.materials.iter().zip(0..);
    let parts = materials.flat_map(|(material, index)| {
        Ink::all().map(move |ink| Paint::part(index, material, ink)).chain([Paint::print(index, material)])
    });
    let lines = ["ink", "muted", "accent", "alert"].map(Paint::line);
    let paints: Vec<Paint> =
        parts.chain(lines).chain([Paint::ground_shadow(), Paint::plate_shadow(), Paint::highlight()]).collect();
    let themed = |scope: &str, index: usize| {
        let rule = |paint: &Paint| {
            let width = paint.width.map_or(String::new(), |width| format!(";stroke-width:{width}"));
            let opacity = if paint.opacity[index] < 1.0 {
                format!(";{}:{}", paint.opacity_property(), paint.opacity[index])
            } else {
                String::new()
            };
            format!("{scope} .{}{{{}:{}{opacity}{width}}}", paint.class, paint.property(), hex(paint.colors[index]))
        };
        let tokens = String::from_iter(TOKENS.map(|(name, colors)| format!("--cw-{name}:{};", hex(colors[index]))));
        // The moving shadows fade as one group, so that they are no darker where they overlap.
        let shadow = Paint::plate_shadow();
        format!(
            "{scope}{{{tokens}color-scheme:{}}}{scope} .cw-cast{{fill:{};opacity:{}}}{}",
            ["light", "dark"][index],
            hex(shadow.colors[index]),
            shadow.opacity[index],
            String::from_iter(paints.iter().map(rule))
        )
    };
    let colors = themed(&format!(".{ID}"), 0)
        + &themed(&format!(".{ID}[theme=dark]"), 1)
        + "@media (prefers-color-scheme:dark){"
        + &themed(&format!(".{ID}[theme=auto]"), 1)
        + "}";
    let replaced = card.scene.figure.effects.iter().filter(|effect| !effect.kind.keeps_its_flat_form());
    let hidden = String::from_iter(
        replaced.map(|effect| format!(".{ID}[data-shaded] [data-part=\"{}\"]{{visibility:hidden}}", effect.id)),
    );
    format!("{CARD}{colors}{hidden}{}", fonts(card))
}

/// The fonts hold every literal of the file and all printable ASCII, since any may come up.
fn fonts(card: &Card) -> String {
    let scene = card.scene;
    let mut characters: Vec<char> =
        scene.literals.chars().chain(scene.literals.to_uppercase().chars()).chain(' '..='~').chain(['–']).collect();
    characters.sort_unstable();
    characters.dedup();
    let (anything, mut used) = (String::from_iter(characters), FontUse::default());
    for (_, style) in TYPEFACES {
        used.note(
            style.typeface,
            &card.fonts.shape(if style == TextStyle::TITLE { &scene.title } else { &anything }, style),
        );
    }
    let families =
        String::from_iter(TYPEFACES.map(|(name, style)| format!("--cw-{name}:{};", used.family(style.typeface, ID))));
    format!(".{ID}{{{families}}}{}", used.style(card.fonts, ID))
}
