//! One page for a wall: a large figure with its labels, what it means, and its numbers.

use crate::Job;
use crate::page::{Column, SHRINKS, SMALLEST_TEXT, SheetPage, too_long};
use crate::view::{on_paper, ring};
use cutaway_model::{Evaluator, Words};
use cutaway_render::card::{Framing, Rect};
use cutaway_render::display::Graphic;
use cutaway_render::text::TextStyle;
use cutaway_scenes::Fact;
use glam::{DAffine2, DVec2};

/// A poster's card is laid out with labels this much larger, since paper is smaller than a screen.
const TYPE_SCALE: f64 = 1.25;
const LONGEST_SYMBOL: usize = 4;
const SIDE_COLUMN: f64 = 176.0;

pub fn poster_framing() -> Framing {
    Framing { bare: true, type_scale: TYPE_SCALE, is_snug: true, ..Framing::default() }
}

/// A fact's name, its value, its unit, and where it comes from.
pub fn fact_words(fact: &Fact) -> [String; 4] {
    let source = fact.source.as_ref().map_or("Unsourced".into(), |source| format!("Source: {source}"));
    [fact.name.replace('_', " "), fact.value.text(), fact.unit.clone(), source]
}

fn numbers(job: &Job) -> Vec<(String, Words)> {
    let figure = &job.card.scene.figure;
    let mut run = Evaluator::new(&figure.program, &job.still.state);
    let readouts =
        figure.readouts.iter().map(|readout| (readout.label.clone(), readout.words.say(&mut run).unwrap_or_default()));
    let facts = job.card.scene.facts.iter().map(|fact| {
        let [name, value, unit, source] = fact_words(fact);
        // A unit in words would wrap at the size of the number.
        let (text, note) = match unit.chars().count() > LONGEST_SYMBOL {
            true => (value, format!("{unit}. {source}")),
            false => (format!("{value} {unit}"), source),
        };
        (name, Words { text, note, tone: "ink".into() })
    });
    readouts.chain(facts).collect()
}

fn key_numbers(page: &mut SheetPage, column: &mut Column, numbers: &[(String, Words)], across: usize) {
    for row in numbers.chunks(across) {
        page.rule(column, 7.0);
        let top = *column;
        for (index, (label, words)) in row.iter().enumerate() {
            let mut cell = top.part(index, across, 12.0);
            page.paragraph(&mut cell, &label.to_uppercase(), TextStyle::CAPTION, 6.5, "muted");
            cell.top += 1.0;
            let align = page.fonts.alignment(label);
            page.aligned(&mut cell, &words.text, TextStyle::VALUE, 15.0, &words.tone, align);
            page.aligned(&mut cell, &words.note, TextStyle::NOTE, 7.0, "muted", align);
            column.top = column.top.max(cell.top);
        }
    }
}

/// Sets the text, and returns the room that it leaves for the figure.
fn set_text(page: &mut SheetPage, job: &Job) -> Option<Rect> {
    let (room, numbers, about) = (page.room(), numbers(job), &job.card.scene.about);
    let mut column = Column::of(room);
    let upright = page.size.x < page.size.y;
    let foot = |page: &mut SheetPage, mut column: Column| {
        if upright {
            let mut text = Column { width: column.width * 0.86, ..column };
            page.paragraph(&mut text, about, TextStyle::HINT, 10.0, "ink");
            column.top = text.top + 6.0;
        }
        let across = if upright {
            numbers.len().div_ceil(numbers.len().div_ceil(5).max(1)).max(3)
        } else {
            1 + usize::from(numbers.len() > 4)
        };
        key_numbers(page, &mut column, &numbers, across);
        page.rule(&mut column, 6.0);
        page.paragraph(&mut column, &job.verdict, TextStyle::NOTE, 6.5, "muted");
        column.top
    };
    if !upright {
        column.width = SIDE_COLUMN;
    }
    page.heading(&mut column, job, "", if upright { 30.0 } else { 24.0 }, "");
    if !upright {
        column.top += 8.0;
        page.paragraph(&mut column, about, TextStyle::HINT, 9.0, "ink");
    }
    let top = room.max.y - foot(&mut page.scratch(), Column { top: 0.0, ..column });
    foot(page, Column { top, ..column });
    let figure = match upright {
        true => Rect { min: DVec2::new(room.min.x, column.top + 10.0), max: DVec2::new(room.max.x, top - 14.0) },
        false => Rect { min: room.min + DVec2::X * (SIDE_COLUMN + 20.0), ..room },
    };
    (column.top + 4.0 < top).then_some(figure)
}

pub fn page<'a>(job: &Job<'a>) -> Result<SheetPage<'a>, String> {
    let (card, still) = (job.card, job.still);
    let texts = still.labels.iter().flat_map(|label| &label.texts).map(|text| text.rect());
    // The shadow reaches a little beyond the object.
    let content = texts.fold(card.object.grown(20.0), Rect::union);
    let least = if still.labels.is_empty() { 0.15 } else { SMALLEST_TEXT / (TextStyle::TAG.size * TYPE_SCALE) };
    let attempt = |shrink: &f64| {
        let pages = job.paper.sizes().into_iter().filter_map(|size| {
            let mut page = SheetPage::new(card.fonts, size, *shrink);
            let room = set_text(&mut page, job)?;
            Some((page, room, (room.size() / content.size()).min_element()))
        });
        pages.filter(|(.., scale)| *scale >= least).max_by(|a, b| a.2.total_cmp(&b.2))
    };
    let (mut page, room, scale) = SHRINKS.iter().find_map(attempt).ok_or_else(|| too_long("poster"))?;
    let place =
        DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, room.center() - content.center() * scale);
    let mut figure = vec![card.object_graphic(still, on_paper())];
    figure.extend(still.labels.iter().map(|label| card.label_graphic(label)));
    page.add([Graphic::placed(place, figure)]);
    page.add(job.faults.iter().flatten().map(|fault| ring(place.transform_point2(card.project(*fault)))));
    Ok(page)
}
