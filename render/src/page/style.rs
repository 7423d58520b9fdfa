//! The figure's style sheet: the card's own, with this figure's colours and fonts.

use super::tiers::Tiers;
use crate::card::Card;
use crate::svg::ID;
use crate::text::{FontUse, TextStyle};
use crate::theme::{self, Paint, Theme, hex};
use cutaway_paint::Ink;

const CARD: &str = include_str!("../../page/card.css");
/// The host may restyle the element itself. What it holds has no width of its own, so an empty grid asks for one:
/// a parent that shrinks to fit then gives it all the room that there is.
const ELEMENT: &str = ":where(cutaway-figure){display:block;min-width:0}\
    cutaway-figure::before{content:counter(cw,none);display:grid;grid-template-columns:minmax(0,1552px);height:0}";
/// Stands in the card's style sheets for the figure's own name.
const FRAME: &str = ".cw-frame";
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
pub fn page_css(theme: Theme, card: &Card) -> String {
    let (bare, page) = (card.bare, card.scheme.own(theme::PAGE));
    let ground = |index: usize| if bare { String::new() } else { format!("html{{background:{}}}", hex(page[index])) };
    let dark = if theme == Theme::Auto {
        format!("@media (prefers-color-scheme:dark){{{}}}", ground(1))
    } else {
        String::new()
    };
    format!("body{{margin:0}}{}{dark}", ground(usize::from(theme == Theme::Dark)))
}

pub fn css(card: &Card, tiers: &Tiers) -> String {
    [ELEMENT, &sealed(&(CARD.to_owned() + &tiers.css(card))), &colors(card), &fonts(card)].concat()
}

/// Important declarations in a layer outrank all of the host's, whatever its selectors.
fn sealed(css: &str) -> String {
    let code = String::from_iter(css.split("/*").map(|piece| piece.split_once("*/").map_or(piece, |(_, code)| code)));
    let code = Vec::from_iter(code.split_whitespace()).join(" ");
    format!("@layer cutaway{{{}}}", code.replace(FRAME, &format!(".{ID}")).replace(';', "!important;"))
}

/// An id as a CSS name, which needs no quotes.
fn css_name(id: &str) -> String {
    let spelt = |letter: char| {
        if letter.is_ascii_alphabetic() { letter.into() } else { format!("\\{:06x}", u32::from(letter)) }
    };
    id.chars().map(spelt).collect()
}

fn colors(card: &Card) -> String {
    let materials = card.scene.figure.materials.iter().zip(0..);
    let parts = materials.flat_map(|(material, index)| {
        Ink::all()
            .map(move |ink| Paint::part(index, material, ink))
            .chain((0..5).map(move |band| Paint::print(index, material, band, "")))
    });
    let toned =
        |tone| [Paint::line(tone), Paint::print(0, &theme::PLAIN, 0, tone), Paint::scribing(0, &theme::PLAIN, 0, tone)];
    let lines = theme::TONES.into_iter().flat_map(toned);
    let others = [Paint::ground_shadow(), Paint::plate_shadow(), Paint::highlight(), Paint::trace(), Paint::flow()];
    let paints = Vec::from_iter(parts.chain(lines).chain(others).map(|paint| card.scheme.paint(paint)));
    let themed = |scope: &str, index: usize| {
        let rule = |paint: &Paint| {
            let width = paint.width.map_or(String::new(), |width| format!(";stroke-width:calc({width}*var(--line))"));
            let opacity = if paint.opacity[index] < 1.0 {
                format!(";{}:{}", paint.opacity_property(), paint.opacity[index])
            } else {
                String::new()
            };
            format!("{scope} .{}{{{}:{}{opacity}{width}}}", paint.class, paint.property(), hex(paint.colors[index]))
        };
        let tokens = String::from_iter(
            TOKENS.map(|(name, colors)| format!("--cw-{name}:{};", hex(card.scheme.own(colors)[index]))),
        );
        // The moving shadows fade as one group, so that they are no darker where they overlap.
        let shadow = Paint::plate_shadow();
        format!(
            "{scope}{{{tokens}}}@layer cutaway{{{scope}{{color-scheme:{}!important}}}}{scope} .cw-cast{{fill:{};opacity:{}}}{}",
            ["light", "dark"][index],
            hex(shadow.colors[index]),
            shadow.opacity[index],
            String::from_iter(paints.iter().map(rule))
        )
    };
    let unpainted =
        ["fill", "stroke", "stroke-width", "transition"].map(|name| format!("{name}:revert-layer;")).concat();
    let replaced = card.scene.figure.effects.iter().filter(|effect| !effect.kind.keeps_its_flat_form());
    let hide = |id: &str| format!("[data-shaded] .{ID} [data-part={}]{{visibility:hidden}}", css_name(id));
    [
        // Undoes the host's rules for its own icons.
        format!(".{ID} div svg *{{{unpainted}}}"),
        themed(&format!(".{ID}"), 0),
        themed(&format!("cutaway-figure:is([theme=dark],[theme=page][data-dark]) .{ID}"), 1),
        format!("@media (prefers-color-scheme:dark){{{}}}", themed(&format!("cutaway-figure[theme=auto] .{ID}"), 1)),
        replaced.map(|effect| hide(&effect.id)).collect(),
    ]
    .concat()
}

/// The fonts hold every literal of the file and all printable ASCII, since any may come up.
fn fonts(card: &Card) -> String {
    let scene = card.scene;
    let (anything, mut used) = (crate::text::repertoire(&scene.literals), FontUse::default());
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
