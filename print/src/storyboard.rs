//! The tour as a storyboard with its captions and readouts, and the facts with their sources.

use crate::Job;
use crate::page::{Column, SHRINKS, SheetPage, too_long};
use crate::poster::fact_words;
use crate::view::extent;
use cutaway_model::{Evaluator, State};
use cutaway_paint::{Manner, Shadows};
use cutaway_render::card::Rect;
use cutaway_render::card::reading_line;
use cutaway_render::text::TextStyle;
use glam::DVec2;

/// A smaller picture than this says nothing.
const SMALLEST_PICTURE: f64 = 34.0;

fn facts(page: &mut SheetPage, job: &Job, mut column: Column) -> f64 {
    let facts = &job.card.scene.facts;
    if !facts.is_empty() {
        page.paragraph(&mut column, "FACTS", TextStyle::CAPTION, 7.5, "muted");
    }
    for fact in facts {
        page.rule(&mut column, 3.0);
        let (top, tone) = (column, if fact.source.is_some() { "muted" } else { "alert" });
        let cells = [
            (0.0, 0.2, TextStyle::LABEL, "ink"),
            (0.22, 0.22, TextStyle::TAG, "ink"),
            (0.46, 0.54, TextStyle::NOTE, tone),
        ];
        let [name, value, unit, source] = fact_words(fact);
        for (text, (left, width, style, tone)) in [name, format!("{value} {unit}"), source].iter().zip(cells) {
            let mut cell = Column { left: top.left + top.width * left, width: top.width * width, ..top };
            page.paragraph(&mut cell, text, style, 8.0, tone);
            column.top = column.top.max(cell.top);
        }
    }
    page.rule(&mut column, 4.0);
    page.paragraph(&mut column, &job.verdict, TextStyle::NOTE, 6.5, "muted");
    column.top
}

/// Sets the words under pictures of this height, and returns each picture's room and where all ends.
fn grid(
    page: &mut SheetPage,
    job: &Job,
    stops: &[State],
    mut column: Column,
    across: usize,
    height: f64,
) -> (Vec<Rect>, f64) {
    let (figure, mut rooms) = (&job.card.scene.figure, Vec::new());
    for row in stops.chunks(across) {
        let top = column;
        for (index, state) in row.iter().enumerate() {
            let (mut cell, mut run) = (top.part(index, across, 20.0), Evaluator::new(&figure.program, state));
            let step = figure.program.tour.get(rooms.len());
            rooms.push(Rect::new(cell.left, cell.top, cell.width, height));
            cell.top += height;
            page.rule(&mut cell, 5.0);
            let caption = step.map_or(job.card.scene.hint.clone(), |step| {
                format!("{}. {}", rooms.len(), run.text(&step.say).unwrap_or_default())
            });
            page.paragraph(&mut cell, &caption, TextStyle::LABEL, 9.0, "ink");
            cell.top += 2.0;
            for readout in &figure.readouts {
                let words = readout.words.say(&mut run).unwrap_or_default();
                page.paragraph(&mut cell, &reading_line(&readout.label, &words), TextStyle::UNIT, 7.0, "muted");
            }
            column.top = column.top.max(cell.top + 12.0);
        }
    }
    (rooms, column.top)
}

pub fn page<'a>(job: &'a Job<'a>, size: DVec2) -> Result<SheetPage<'a>, String> {
    let object = extent(job).size();
    let mut stops: Vec<State> = job.card.stops.to_vec();
    stops.extend(stops.is_empty().then(|| job.still.state.clone()));
    for shrink in SHRINKS {
        let mut page = SheetPage::new(job.card.fonts, size, shrink);
        let mut column = Column::of(page.room());
        page.heading(&mut column, job, "THE TOUR", 20.0, "");
        column.top += 8.0;
        let foot = page.room().max.y - facts(&mut page.scratch(), job, Column { top: 0.0, ..column });
        let height = |across: usize| {
            let spare = foot - grid(&mut page.scratch(), job, &stops, column, across, 0.0).1;
            (spare / stops.len().div_ceil(across) as f64).min(column.part(0, across, 20.0).width * object.y / object.x)
        };
        let best = (1..=stops.len().min(8)).map(|across| (across, height(across))).max_by(|a, b| a.1.total_cmp(&b.1));
        let Some((across, height)) =
            best.filter(|(_, height)| *height >= SMALLEST_PICTURE.min(60.0 * object.y / object.x))
        else {
            continue;
        };
        facts(&mut page, job, Column { top: foot, ..column });
        let rooms = grid(&mut page, job, &stops, column, across, height).0;
        let shrink = (rooms[0].size() / job.card.object.size()).min_element();
        let middles = Vec::from_iter(rooms.iter().map(|room| room.center()));
        let manner = Manner::with_shadows(Shadows::Sharp { ground: None });
        page.add(job.card.miniatures(&stops, &middles, [shrink, 0.3], manner).map_err(|fault| fault.message)?);
        return Ok(page);
    }
    Err(too_long("storyboard"))
}
