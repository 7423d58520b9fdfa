//! Sheets with a parts list and a title block. The engineering sheet has four views in line only, with overall
//! dimensions. The assembly sheet has the exploded figure alone.

use crate::page::{Column, SHRINKS, SMALLEST_TEXT, SheetPage, pen, too_long};
use crate::view::{View, extent};
use crate::{Job, parts_list};
use cutaway_core::{Bounds, Camera, Detail, Stretch};
use cutaway_model::{Geometry, Pose, Value};
use cutaway_paint::{Manner, Path, Shadows};
use cutaway_render::card::Rect;
use cutaway_render::display::Graphic;
use cutaway_render::text::TextStyle;
use cutaway_render::theme::Paint;
use glam::{DVec2, DVec3};

const BORDER: f64 = 30.0;
const ZONE_BAND: f64 = 11.0;
const MILLIMETRE: f64 = 72.0 / 25.4;
/// Each view's name, and its camera's turn and tilt.
const VIEWS: [(&str, f64, f64); 3] = [("TOP", -45.0, 90.0), ("FRONT", -45.0, 0.0), ("RIGHT SIDE", 45.0, 0.0)];
/// Left of a view for its dimension, and under it for that and its name.
const VIEW_MARGIN: DVec2 = DVec2::new(40.0, 38.0);

/// Draws the border with its zones, and returns the room within.
fn border(page: &mut SheetPage) -> Rect {
    let outer = Rect { min: DVec2::ZERO, max: page.size }.grown(-BORDER);
    let inner = outer.grown(-ZONE_BAND);
    page.frame(outer, 0.35);
    page.frame(inner, 0.9);
    for axis in 0..2 {
        let count = (inner.size()[axis] / 130.0).round() as u8;
        for (zone, edge) in (0..count).flat_map(|zone| [outer.min, inner.max].map(|corner| (zone, corner[1 - axis]))) {
            let at = |along: f64, across: f64| {
                let along = inner.min[axis] + inner.size()[axis] * (f64::from(zone) + along) / f64::from(count);
                if axis == 0 { DVec2::new(along, edge + across) } else { DVec2::new(edge + across, along) }
            };
            let name = char::from(if axis == 0 { b'1' } else { b'A' } + zone).to_string();
            page.write(
                &name,
                TextStyle::UNIT.sized(SMALLEST_TEXT),
                "muted",
                at(0.5, ZONE_BAND / 2.0) + DVec2::Y * 2.1,
                0.5,
            );
            if zone > 0 {
                page.line(&[at(0.0, 0.0), at(0.0, ZONE_BAND)], pen(0.35));
            }
        }
    }
    inner
}

/// Sets the title block from the top of `column`, and returns where it ends.
fn title_block(page: &mut SheetPage, job: &Job, column: Column, scale: &str) -> f64 {
    let scene = job.card.scene;
    let number = scene.number.map_or("1 of 1".into(), |number| format!("Fig. {number:02}"));
    let solids =
        scene.figure.parts.iter().filter(|part| part.effect.is_none() && part.stream.is_none()).count().to_string();
    let rows: [&[(&str, &str)]; 4] = [
        &[("TITLE", &scene.title)],
        &[("SCALE", scale)],
        &[("SHEET", &number), ("SOLIDS", &solids)],
        &[("AUDIT", &job.verdict)],
    ];
    let mut top = column.top;
    for (index, cells) in rows.into_iter().enumerate() {
        page.line(
            &[DVec2::new(column.left, top), DVec2::new(column.left + column.width, top)],
            pen(if index == 0 { 0.9 } else { 0.35 }),
        );
        let mut bottom = top;
        for (place, (name, text)) in cells.iter().enumerate() {
            let mut cell = Column { left: column.left + 6.0, width: column.width - 12.0, top: top + 3.0 }.part(
                place,
                cells.len(),
                12.0,
            );
            page.paragraph(&mut cell, name, TextStyle::CAPTION, SMALLEST_TEXT, "muted");
            page.paragraph(
                &mut cell,
                text,
                if index == 0 { TextStyle::TITLE } else { TextStyle::NOTE },
                if index == 0 { 12.0 } else { 6.8 },
                "ink",
            );
            bottom = bottom.max(cell.top + 3.0);
        }
        top = bottom;
    }
    top
}

/// The box round the solids as they stand.
fn overall(job: &Job, pose: &Pose) -> Bounds {
    let scene = job.card.scene;
    let solids = pose
        .shown()
        .map(|posed| (posed, &scene.figure.parts[posed.key.part as usize]))
        .filter(|(_, part)| part.effect.is_none());
    let bounds = solids.map(|(posed, part)| match &part.geometry {
        Geometry::Rigid { form, .. } => {
            Bounds::of(scene.meshes[*form as usize].points.iter().map(|point| posed.frame.transform_point3(*point)))
        }
        Geometry::Flexible { link, .. } => link.mesh(&posed.points, Stretch::Whole, Detail::plain(0.05)).bounds(),
    });
    Some(bounds.fold(Bounds::EMPTY, Bounds::union))
        .filter(|bounds| !bounds.is_empty())
        .unwrap_or(Bounds::around(DVec3::ZERO, DVec3::ONE))
}

/// A dimension line beside an edge, set off from it along the unit vector `away`.
fn dimension(page: &mut SheetPage, ends: [DVec2; 2], away: DVec2, length: f64) {
    let (line, along) = (ends.map(|end| end + away * 9.0), (ends[1] - ends[0]).normalize_or_zero());
    for (index, inwards) in [along, -along].into_iter().enumerate() {
        page.line(&[ends[index] + away * 2.0, ends[index] + away * 11.5], pen(0.25));
        let head = [0.0, 1.0, -1.0].map(|side: f64| line[index] + inwards * 4.5 * side.abs() + away * 0.9 * side);
        page.add([Graphic::path(Path::straight(&[head.to_vec()], true, 0.0), Paint::text("ink"))]);
    }
    page.line(&line, pen(0.25));
    let (text, middle) = (Value::Number((length * 10.0).round() / 10.0).text(), line[0].midpoint(line[1]));
    let (offset, align) = if away.x < 0.0 { (DVec2::new(-2.5, 2.2), 1.0) } else { (DVec2::Y * 8.0, 0.5) };
    page.write(&text, TextStyle::UNIT.sized(6.3), "ink", middle + offset, align);
}

/// Draws the three views in a row along the foot of `room`. Returns their scale, and their top.
fn plain_views(page: &mut SheetPage, job: &Job, room: Rect) -> Result<(f64, f64), String> {
    let pose = job.card.scene.figure.pose(&job.still.state).map_err(|fault| fault.message)?;
    let bounds = overall(job, &pose);
    let views = VIEWS.map(|(name, turn, tilt)| (name, Camera::new(turn, tilt)));
    let sizes = views.map(|(_, camera)| (camera.view(1.0).abs() * bounds.size()).truncate());
    let (wide, high) = (sizes.iter().map(|size| size.x).sum::<f64>(), sizes[0].y.max(sizes[1].y));
    let scale = ((room.size().x - 3.0 * VIEW_MARGIN.x - 14.0) / wide).min(room.size().y * 0.25 / high);
    let (gap, foot) = ((room.size().x - wide * scale - 14.0) / 3.0, room.max.y - VIEW_MARGIN.y);
    let mut left = room.min.x + (gap + VIEW_MARGIN.x) / 2.0;
    for ((name, camera), size) in views.into_iter().zip(sizes) {
        let rect = Rect::new(left, foot - size.y * scale, size.x * scale, size.y * scale);
        let focus = (camera.view(1.0) * bounds.center()).truncate();
        let mut view = View::new(job, camera, scale, 0.28, focus, rect.center());
        let picture = view.picture(&job.still.state, &pose)?;
        page.add([view.graphic(&pose, &picture, Manner::LINES_ONLY)]);
        let corner = DVec2::new(rect.min.x, rect.max.y);
        dimension(page, [corner, rect.max], DVec2::Y, size.x);
        dimension(page, [rect.min, corner], DVec2::NEG_X, size.y);
        page.write(name, TextStyle::CAPTION.sized(6.3), "ink", DVec2::new(rect.center().x, foot + 30.0), 0.5);
        left += size.x * scale + gap;
    }
    Ok((scale, foot - high * scale))
}

pub fn page<'a>(job: &'a Job<'a>, is_assembly: bool) -> Result<SheetPage<'a>, String> {
    let (object, items) = (extent(job).size(), parts_list::items(job));
    let upright = object.y > 1.12 * object.x;
    let layouts = SHRINKS
        .iter()
        .flat_map(|shrink| [(1, false), (2, false), (2, true)].map(|(columns, summed)| (*shrink, columns, summed)));
    for (shrink, columns, summed) in layouts {
        let mut page = SheetPage::new(job.card.fonts, job.paper.sizes()[usize::from(!upright)], shrink);
        let room = border(&mut page);
        let side =
            Column { left: room.max.x - [142.0, 196.0][columns - 1], width: [142.0, 196.0][columns - 1], top: 0.0 };
        let scale_words = |iso: f64, plain: f64| match is_assembly {
            true => format!("1 unit is {:.2} mm", iso / MILLIMETRE),
            false => format!("1 unit is {:.2} mm; isometric {:.2} mm", plain / MILLIMETRE, iso / MILLIMETRE),
        };
        let top = room.max.y
            - title_block(&mut page.scratch(), job, side, &scale_words(MILLIMETRE * 88.0, MILLIMETRE * 88.0));
        let list = Rect { min: DVec2::new(side.left, room.min.y), max: DVec2::new(room.max.x, top) };
        let Some(listed) =
            parts_list::table(&mut page, &items, list, columns, summed).filter(|_| list.size().y > room.size().y * 0.4)
        else {
            continue;
        };
        page.line(&[list.min, DVec2::new(side.left, room.max.y)], pen(0.9));
        let views = Rect { max: DVec2::new(side.left, room.max.y), ..room };
        let (plain, foot) = if is_assembly { (0.0, views.max.y) } else { plain_views(&mut page, job, views)? };
        let above = Rect { max: DVec2::new(views.max.x, foot), ..views }.grown(-30.0);
        let mut view = View::filling(job, above, 0.42);
        let (picture, half) = (view.picture(&job.still.state, &job.still.pose)?, object * view.scale() / 2.0 + 14.0);
        let manner = if is_assembly { Manner::with_shadows(Shadows::None) } else { Manner::LINES_ONLY };
        page.add([view.graphic(&job.still.pose, &picture, manner)]);
        page.add(view.faults());
        parts_list::balloons(
            &mut page,
            &items[..listed],
            &picture,
            view.place,
            Rect { min: above.center() - half, max: above.center() + half },
        );
        title_block(&mut page, job, Column { top, ..side }, &scale_words(view.scale(), plain));
        return Ok(page);
    }
    Err(too_long(if is_assembly { "assembly sheet" } else { "drawing" }))
}
