//! The parts of a figure with like ones counted together, as a table and as balloons.

use crate::Job;
use crate::page::{Column, SMALLEST_TEXT, SheetPage, pen};
use crate::view::WHITE;
use cutaway_model::Subject;
use cutaway_paint::Picture;
use cutaway_render::card::Rect;
use cutaway_render::display::{Graphic, circle};
use cutaway_render::text::TextStyle;
use cutaway_render::theme::Paint;
use glam::{DAffine2, DVec2};
use std::collections::BTreeSet;

const BALLOON: f64 = 6.2;

pub struct ListedPart {
    name: String,
    /// The id of each copy. A part of the catalogue is one copy, however many solids it has.
    copies: BTreeSet<String>,
    parts: Vec<u32>,
}

pub fn items(job: &Job) -> Vec<ListedPart> {
    let (scene, mut items) = (job.card.scene, Vec::<ListedPart>::new());
    let solids = (0..).zip(scene.figure.parts.iter().zip(&scene.parts));
    for (index, (_, info)) in solids.filter(|(_, (part, _))| part.effect.is_none() && part.stream.is_none()) {
        let (id, name) = &info.item;
        let place = items.iter().position(|item| item.name == *name).unwrap_or(items.len());
        items.extend((place == items.len()).then(|| ListedPart {
            name: name.clone(),
            copies: BTreeSet::new(),
            parts: Vec::new(),
        }));
        items[place].copies.insert(id.clone());
        items[place].parts.push(index);
    }
    items
}

/// Sets the table in `columns` of `room`, and returns how many items have a row of their own; `None`
/// unless that is all of them or the rest may be `summed` in a last row.
pub fn table(page: &mut SheetPage, items: &[ListedPart], room: Rect, columns: usize, summed: bool) -> Option<usize> {
    let style = TextStyle::NOTE.sized(SMALLEST_TEXT + 0.35);
    let rows = items.len().div_ceil(columns) as f64 + 1.5;
    let (leading, mut listed) = ((room.size().y / rows).clamp(8.3, 13.0), 0);
    for index in 0..columns {
        let column = Column::of(room).part(index, columns, 0.0);
        let [number, name, count] = [15.0, 20.0, column.width - 5.0].map(|x| column.left + x);
        let mut y = room.min.y;
        let mut row = |page: &mut SheetPage, texts: [&str; 3], style: TextStyle, spare: f64| {
            let lines = page.fonts.wrap(texts[1], style, count - name - 20.0);
            let bottom = y + leading + 8.3 * (lines.len().max(1) - 1) as f64;
            if bottom + spare > room.max.y + 0.01 {
                return false;
            }
            let baseline = y + leading / 2.0 + 2.3;
            page.write(texts[0], style, "ink", DVec2::new(number, baseline), 1.0);
            (0..).zip(&lines).for_each(|(index, line)| {
                page.write(line, style, "ink", DVec2::new(name, baseline + 8.3 * f64::from(index)), 0.0)
            });
            page.write(texts[2], style, "ink", DVec2::new(count, baseline), 1.0);
            page.line(
                &[DVec2::new(column.left, bottom), DVec2::new(column.left + column.width, bottom)],
                Paint::stroke("rule", [0xA9ACB2; 2], 0.25),
            );
            y = bottom;
            true
        };
        row(page, ["NO", "PART", "QTY"], TextStyle::CAPTION.sized(SMALLEST_TEXT), 0.0);
        let spare = if summed && index + 1 == columns { 2.0 * leading } else { 0.0 };
        while items.get(listed).is_some_and(|item| {
            row(page, [&(listed + 1).to_string(), &item.name, &item.copies.len().to_string()], style, spare)
        }) {
            listed += 1;
        }
        if listed < items.len() && index + 1 == columns {
            let count: usize = items[listed..].iter().map(|item| item.copies.len()).sum();
            return (summed
                && row(page, ["", &format!("{} more kinds", items.len() - listed), &count.to_string()], style, 0.0))
            .then_some(listed);
        }
        if index > 0 {
            page.line(&[DVec2::new(column.left, room.min.y), DVec2::new(column.left, room.max.y)], pen(0.35));
        }
    }
    Some(listed)
}

/// Numbers the items that show, in balloons round the edge of `room`. `place` takes the picture to the page.
pub fn balloons(page: &mut SheetPage, items: &[ListedPart], picture: &Picture, place: DAffine2, room: Rect) {
    let corners =
        [room.min, DVec2::new(room.max.x, room.min.y), room.max, DVec2::new(room.min.x, room.max.y), room.min];
    let side = |ends: &[DVec2]| {
        let count = (ends[0].distance(ends[1]) / (2.0 * BALLOON + 3.5)).floor();
        Vec::from_iter((0..count as u32).map(|step| ends[0].lerp(ends[1], f64::from(step) / count)))
    };
    let mut slots: Vec<DVec2> = corners.windows(2).flat_map(side).collect();
    let to_edge = |point: DVec2| (point - room.min).min(room.max - point).min_element();
    let target = |(index, item): (usize, &ListedPart)| {
        let spots = picture
            .spots(&Subject::Parts(item.parts.clone()))
            .into_iter()
            .map(|spot| (place.transform_point2(spot.at), spot.room));
        spots
            .max_by(|a, b| (a.1.min(5.0) * 30.0 - to_edge(a.0)).total_cmp(&(b.1.min(5.0) * 30.0 - to_edge(b.0))))
            .map(|(at, _)| (index + 1, at))
    };
    let targets: Vec<(usize, DVec2)> = items.iter().enumerate().filter_map(target).take(slots.len()).collect();
    // The first slots are the targets'. Where no exchange shortens the leaders, none cross.
    let length = |target: usize, slot: DVec2| targets.get(target).map_or(0.0, |(_, at)| at.distance(slot));
    while let Some((first, second)) = (0..targets.len())
        .flat_map(|first| (first + 1..slots.len()).map(move |second| (first, second)))
        .find(|(first, second)| {
            length(*first, slots[*second]) + length(*second, slots[*first])
                < length(*first, slots[*first]) + length(*second, slots[*second]) - 1e-6
        })
    {
        slots.swap(first, second);
    }
    for ((_, at), slot) in targets.iter().zip(&slots) {
        page.line(&[*at, *slot], Paint::stroke("leader", cutaway_render::theme::LEADER, 0.3));
        page.add([Graphic::path(circle(*at, 0.9), Paint::text("ink"))]);
    }
    for ((number, _), slot) in targets.iter().zip(&slots) {
        page.add([Paint::fill("paper", WHITE), pen(0.45)].map(|paint| Graphic::path(circle(*slot, BALLOON), paint)));
        page.write(&number.to_string(), TextStyle::LABEL.sized(6.3), "ink", *slot + DVec2::Y * 2.3, 0.5);
    }
}
