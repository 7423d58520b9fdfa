//! The figure with lettered circles on it, and an enlarged view of each.

use crate::Job;
use crate::page::{Column, SHRINKS, SheetPage, pen, too_long};
use crate::view::{View, WHITE, extent, on_paper};
use cutaway_model::{Evaluator, Point, Pose, Subject};
use cutaway_paint::{Manner, Shadows};
use cutaway_render::card::{Rect, Text, covered_by};
use cutaway_render::display::{Graphic, circle, rectangle};
use cutaway_render::text::TextStyle;
use cutaway_render::theme::Paint;
use glam::{DVec2, DVec3};

const AUTOMATIC: usize = 4;
const LETTER: f64 = 7.5;

/// In units along the card's view.
struct Enlargement {
    center: DVec2,
    radius: f64,
    name: String,
    note: String,
}

fn capitalised(name: &str) -> String {
    name.chars().take(1).flat_map(char::to_uppercase).chain(name.chars().skip(1)).collect()
}

/// The author's details; or else the labelled parts, then those that move, then the others from the smallest.
fn chosen(job: &Job) -> Vec<Enlargement> {
    let (card, picture, scene) = (job.card, &job.still.picture, job.card.scene);
    let span = extent(job).size().max_element();
    let enlarge = |parts: &[u32], anchor: Option<Point>, name: Option<String>, note: String| {
        let layers = picture.layers.iter().filter(|layer| parts.contains(&layer.key.part));
        let all = layers.map(Rect::of_layer).reduce(Rect::union)?;
        let radius = (all.size().max_element() / card.scale * 0.62).clamp(span * 0.055, span * 0.1);
        let nearest = picture.spot_near(&Subject::Parts(parts.to_vec()), all.center());
        let center = nearest
            .filter(|_| all.size().max_element() / card.scale > 2.0 * radius)
            .map_or(all.center(), |spot| spot.at)
            / card.scale;
        let anchor = anchor.map(|anchor| card.camera.view(1.0) * scene.figure.place_of(anchor, parts, &job.still.pose));
        Some(Enlargement {
            center: anchor.map_or(center, DVec3::truncate),
            radius: if anchor.is_some() { span * 0.055 } else { radius },
            name: name.unwrap_or_else(|| capitalised(&scene.parts[parts[0] as usize].item.1)),
            note,
        })
    };
    if !scene.details.is_empty() {
        // One whose part is not shown in this pose keeps its note, on the middle of the object.
        let whole = |note: &String| Enlargement {
            center: extent(job).center(),
            radius: span * 0.1,
            name: String::new(),
            note: note.clone(),
        };
        return scene
            .details
            .iter()
            .map(|detail| {
                enlarge(&detail.parts, detail.anchor, None, detail.note.clone()).unwrap_or_else(|| whole(&detail.note))
            })
            .collect();
    }
    let mut run = Evaluator::new(&scene.figure.program, &job.still.state);
    let labelled = scene.figure.labels.iter().filter(|label| !label.tag).filter_map(|label| {
        let (Subject::Parts(parts), Ok(words)) = (&label.subject, label.words.say(&mut run)) else { return None };
        let is_present = scene.figure.is_present(label, &job.still.pose, &mut run) == Ok(true);
        enlarge(parts, label.anchor, Some(words.text), words.note).filter(|_| is_present)
    });
    let mut others: Vec<usize> = (0..picture.layers.len())
        .filter(|index| scene.figure.parts[picture.layers[*index].key.part as usize].effect.is_none())
        .collect();
    others.sort_by_key(|index| {
        (
            scene.figure.parts[picture.layers[*index].key.part as usize].joint.is_none(),
            picture.layers[*index].whole_outline().area() as u64,
        )
    });
    let others = others
        .into_iter()
        .filter(|index| picture.visible_share(*index) > 0.4)
        .filter_map(|index| enlarge(&[picture.layers[index].key.part], None, None, String::new()));
    let mut kept: Vec<Enlargement> = Vec::new();
    for next in labelled.chain(others) {
        if kept.iter().all(|other| other.center.distance(next.center) > 0.8 * (other.radius + next.radius)) {
            kept.push(next);
        }
        if kept.len() == AUTOMATIC {
            break;
        }
    }
    kept
}

/// The still's pose, with only the parts that reach into the enlargement shown.
fn within(job: &Job, detail: &Enlargement) -> Pose {
    let (card, mut pose) = (job.card, job.still.pose.clone());
    // A part's outline reaches a little beyond it.
    let reach = detail.radius + 2.0 / card.scale;
    for posed in pose.parts.iter_mut().filter(|posed| posed.shown) {
        let covered = covered_by(card.scene, &card.camera, posed);
        let nearest = detail.center.max(covered.min.truncate()).min(covered.max.truncate());
        posed.shown = nearest.distance(detail.center) <= reach;
    }
    pose
}

fn letter(page: &mut SheetPage, index: usize, at: DVec2) {
    let (name, style) = (char::from(b'A' + index as u8).to_string(), TextStyle::TITLE.sized(8.5));
    let text = Text::new(page.fonts, &name, style, "ink", at + DVec2::Y * 3.1, 0.5, Default::default());
    page.add([Graphic::path(circle(at, LETTER), Paint::text("ink")), text.graphic_in(Paint::fill("paper", WHITE))]);
}

/// Sets the heading and the notes. Returns the figure's room, and the circle of each enlargement.
fn lay_out(page: &mut SheetPage, job: &Job, details: &[Enlargement]) -> Option<(Rect, Vec<(DVec2, f64)>)> {
    let (room, upright) = (page.room(), page.size.x < page.size.y);
    let across = if upright { details.len().clamp(3, 4) - usize::from(details.len() > 4) } else { 2 };
    let side =
        if upright { Column::of(room) } else { Column { left: room.max.x - 290.0, width: 290.0, top: room.min.y } };
    let mut head =
        Column { width: if upright { room.size().x } else { side.left - room.min.x - 20.0 }, ..Column::of(room) };
    page.heading(&mut head, job, "DETAILS", 20.0, &job.card.scene.about);
    let radius = (side.part(0, across, 16.0).width / 2.0).min(if details.len() > 4 { 56.0 } else { 70.0 })
        * page.shrink.max(0.7);
    let grid = |page: &mut SheetPage, mut column: Column| {
        let mut circles = Vec::new();
        for row in details.chunks(across) {
            let top = column;
            for (index, detail) in row.iter().enumerate() {
                let mut cell = top.part(index, across, 16.0);
                circles.push((DVec2::new(cell.left + cell.width / 2.0, cell.top + radius), radius));
                cell.top += 2.0 * radius;
                page.rule(&mut cell, 6.0);
                page.paragraph(&mut cell, &detail.name, TextStyle::LABEL, 9.5, "ink");
                page.paragraph(&mut cell, &detail.note, TextStyle::NOTE, 8.0, "muted");
                column.top = column.top.max(cell.top + 14.0);
            }
        }
        (circles, column.top - 14.0)
    };
    let height = grid(&mut page.scratch(), Column { top: 0.0, ..side }).1;
    let top = if upright { room.max.y - height } else { room.center().y - height / 2.0 };
    let figure = Rect {
        min: DVec2::new(room.min.x, head.top + 6.0),
        max: if upright { DVec2::new(room.max.x, top - 8.0) } else { DVec2::new(side.left - 16.0, room.max.y) },
    };
    let circles = grid(page, Column { top, ..side }).0;
    (height <= room.size().y && figure.size().y > room.size().y * 0.3).then_some((figure.grown(-10.0), circles))
}

pub fn page<'a>(job: &'a Job<'a>) -> Result<SheetPage<'a>, String> {
    let (details, still, object) = (chosen(job), job.still, extent(job).size());
    let attempt = |shrink: &f64| {
        let pages = job.paper.sizes().into_iter().filter_map(|size| {
            let mut page = SheetPage::new(job.card.fonts, size, *shrink);
            lay_out(&mut page, job, &details).map(|places| (page, places))
        });
        pages.max_by_key(|(_, (room, _))| ((room.size() / object).min_element() * 1e3) as u64)
    };
    let (mut page, (room, circles)) = SHRINKS.iter().find_map(attempt).ok_or_else(|| too_long("detail sheet"))?;
    let mut view = View::filling(job, room, 0.4);
    let picture = view.picture(&still.state, &still.pose)?;
    page.add([view.graphic(&still.pose, &picture, on_paper())]);
    page.add(view.faults());
    let mut letters: Vec<DVec2> = Vec::new();
    for (index, (detail, (center, radius))) in details.iter().zip(circles).enumerate() {
        let (on_figure, reach) = (view.place.translation + detail.center * view.scale(), detail.radius * view.scale());
        let rings = [Paint { opacity: [0.8; 2], ..Paint::stroke("halo", WHITE, 2.6) }, pen(0.8)]
            .map(|paint| Graphic::path(circle(on_figure, reach), paint));
        page.add([Graphic::clipped(rectangle(room.grown(10.0)), rings.to_vec())]);
        let places = (0..8).map(|turn| {
            (on_figure + cutaway_core::angle::direction(225.0 + 45.0 * f64::from(turn)) * reach)
                .clamp(room.min, room.max)
        });
        letters.push(
            places
                .clone()
                .find(|at| letters.iter().all(|other| other.distance(*at) > 2.2 * LETTER))
                .unwrap_or(on_figure),
        );
        let mut large = View::new(job, job.card.camera, radius / detail.radius, 0.5, detail.center, center);
        let pose = within(job, detail);
        let picture = large.picture(&still.state, &pose)?;
        let enlarged = large.graphic(&pose, &picture, Manner::with_shadows(Shadows::None));
        page.add([Graphic::clipped(circle(center, radius), vec![enlarged])]);
        page.add([Graphic::path(circle(center, radius - 0.4), pen(0.8))]);
        letter(&mut page, index, center - radius * 0.707);
    }
    letters.into_iter().enumerate().for_each(|(index, at)| letter(&mut page, index, at));
    Ok(page)
}
