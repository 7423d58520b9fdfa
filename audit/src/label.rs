//! Text can be read: it has its glyphs, stays on the card and clear of all else, and points at something.

use crate::depth::DepthBuffer;
use crate::hiding::{self, Sight};
use crate::{Check, Finding, Severity};
use cutaway_model::{Evaluator, Place, State, TourStep};
use cutaway_render::card::{Card, PlacedLabel, Rect, Still, Text};
use cutaway_render::text::{Shaped, TextStyle, clean, repertoire};

const NO_GLYPH: &str = "no font has a glyph for";

pub fn check(card: &Card, still: &Still, buffer: &DepthBuffer) -> Vec<Finding> {
    let figure = &card.scene.figure;
    let mut findings = Vec::new();
    for (index, placed) in still.labels.iter().enumerate() {
        let label = &figure.labels[placed.label];
        let mut fault = |what: String, hint: &str| {
            findings.push(
                Finding::error(Check::Label, label.at, format!("the label of `{}` {what}", label.target), hint)
                    .about([label.target.clone()]),
            )
        };
        match hiding::of_label(card, still, buffer, placed) {
            Sight::Clear => {}
            Sight::Behind(hider) => fault(
                format!("points at something that is hidden by `{hider}`"),
                &format!(
                    "give `{hider}` a `section` or `material: glass`, give the label a `show` for when its part is seen, or label another"
                ),
            ),
            Sight::Unseen => fault(
                "points at something that is hidden".into(),
                "it is too small to see here, or its anchor is off the solid: label a part or an anchor that shows",
            ),
        }
        if rects(placed).any(|rect| !card.figure.holds(rect)) {
            fault("leaves the card".into(), "shorten it, or use fewer labels");
        }
        if let Some(part) = rects(placed)
            .flat_map(|rect| buffer.pixels(rect.min, rect.max))
            .find_map(|pixel| buffer.parts_at(pixel).next())
        {
            fault(
                format!("overlaps `{}`", figure.id(still.pose.parts[part as usize].key)),
                "shorten it, or make it a label and not a tag",
            );
        }
        if let Some(other) = still.labels[..index]
            .iter()
            .find(|other| rects(other).any(|theirs| rects(placed).any(|own| own.overlaps(theirs))))
        {
            fault(
                format!("overlaps the label of `{}`", figure.labels[other.label].target),
                "shorten them, or use fewer: five is plenty",
            );
        }
    }
    let (texts, page) = (&still.furniture.texts, Rect { min: Default::default(), max: card.size }.grown(-card.inset()));
    for (index, text) in texts.iter().enumerate().filter(|(_, text)| !text.text.is_empty()) {
        let crowds = |other: &Text| !other.text.is_empty() && other.rect().grown(-1.0).overlaps(text.rect());
        if !page.holds(text.rect()) || texts[..index].iter().any(crowds) {
            findings.push(Finding::error(
                Check::Label,
                text.at,
                format!("`{}` does not fit in its place on the card", text.text),
                "shorten it",
            ));
        }
    }
    let set =
        still.labels.iter().flat_map(|label| &label.texts).chain(texts).map(|text| (text.shaped.clone(), text.at));
    let printed =
        still.pose.shown().flat_map(|posed| posed.texts.iter().zip(&figure.parts[posed.key.part as usize].texts));
    let mut lacking: Vec<Finding> = set
        .chain(printed.map(|(text, formula)| (card.fonts.shape(text, TextStyle::PRINT), formula.at)))
        .filter_map(|(shaped, at)| lacks(&shaped, at))
        .collect();
    lacking.dedup_by_key(|finding| (finding.line, finding.column));
    [findings, lacking].concat()
}

/// The tour's captions and the card's own words are set by the page and on paper, and need their glyphs too.
pub fn check_captions(card: &Card) -> Vec<Finding> {
    let program = &card.scene.figure.program;
    let caption = |(step, state): (&TourStep, &State)| {
        lacks(&card.fonts.shape(&Evaluator::new(program, state).text(&step.say).ok()?, TextStyle::HINT), step.say.at)
    };
    let about = lacks(&card.fonts.shape(&card.scene.about, TextStyle::HINT), card.scene.at);
    let words = card.scene.words.given().filter_map(|(text, at)| lacks(&card.fonts.shape(text, TextStyle::HINT), at));
    program.tour.iter().zip(card.stops).filter_map(caption).chain(about).chain(words).collect()
}

/// Text that shows in no picture that was checked may still come up in a run. `found` is what those have shown.
pub fn check_fonts(card: &Card, found: &[Finding]) -> Vec<Finding> {
    let (fonts, at) = (card.fonts, card.scene.at);
    let mut shaped = fonts.shape(&repertoire(&card.scene.literals), TextStyle::HINT);
    shaped.characters.retain(|(character, face)| face.is_none() && card.scene.literals.contains(*character));
    let unseen = lacks(&shaped, at)
        .filter(|_| !found.iter().any(|finding| finding.message.starts_with(NO_GLYPH)))
        .map(|finding| Finding { severity: Severity::Warning, ..finding });
    let unembedded = fonts.unembeddable().into_iter().map(|name| {
        Finding::warning(
            Check::Label,
            card.scene.fonts.first().map_or(at, |(_, at)| *at),
            format!("the font `{}` does not allow a subset of it to be embedded", clean(&name)),
            "its text is drawn as outlines, and the page has it only where it is installed; name another under `fonts`",
        )
    });
    unseen.into_iter().chain(unembedded).collect()
}

fn rects(label: &PlacedLabel) -> impl Iterator<Item = Rect> + '_ {
    label.texts.iter().filter(|text| !text.text.is_empty()).map(Text::rect)
}

pub fn lacks(shaped: &Shaped, at: Place) -> Option<Finding> {
    let character = shaped.missing().next()?;
    let message = format!("{NO_GLYPH} `{character}` (U+{:04X})", u32::from(character));
    Some(Finding::error(Check::Label, at, message, "name a font that has it under `fonts`, or pass it with --font"))
}
