//! Writes outlines as the tables of a TrueType font, which every browser and reader takes, whatever kind of font
//! they came from.

use super::face::Face;
use cutaway_paint::{Path, Segment};
use glam::DVec2;
use skrifa::Tag;
use write_fonts::FontBuilder;

/// A glyph's counts and its steps from point to point must fit in 16 bits.
const MOST_POINTS: usize = 30_000;
const FARTHEST: f64 = 16_383.0;
const ON_CURVE: u8 = 0x01;
const MAY_OVERLAP: u8 = 0x40;

/// In the font's units, with y down.
pub(super) struct DrawnGlyph {
    pub outline: Path,
    pub advance: f64,
}

#[derive(Clone, Copy)]
struct Point {
    at: DVec2,
    is_on_curve: bool,
}

/// Each as 16 bits, signed or not.
pub(super) fn words(values: impl IntoIterator<Item = i32>) -> Vec<u8> {
    values.into_iter().flat_map(|value| (value as u16).to_be_bytes()).collect()
}

/// A 32-bit number as two of those.
pub(super) fn long(value: usize) -> [i32; 2] {
    [(value >> 16) as i32, value as i32]
}

/// Adds the tables of the glyphs and of their metrics. There must be room for them in one font.
pub(super) fn add_glyphs(font: &mut FontBuilder, face: &Face, glyphs: &[DrawnGlyph]) -> Option<()> {
    let count = i32::from(u16::try_from(glyphs.len()).ok()?);
    let (mut outlines, mut starts, mut metrics) = (Vec::new(), vec![0], Vec::new());
    let (mut min, mut max, mut widest, mut most_points, mut most_contours) = (DVec2::ZERO, DVec2::ZERO, 0, 0, 0);
    for glyph in glyphs {
        let contours = contours(&glyph.outline, face.units_per_em / 2000.0);
        let points = Vec::from_iter(contours.iter().flatten().map(|point| on_grid(point.at)));
        let bounds = [DVec2::min, DVec2::max].map(|pick| points.iter().copied().reduce(pick).unwrap_or_default());
        if !points.is_empty() {
            outlines.extend(packed(&contours, bounds, face.axis_count() > 0));
        }
        starts.push(outlines.len());
        let advance = glyph.advance.round().clamp(0.0, u16::MAX.into()) as i32;
        metrics.extend([advance, bounds[0].x as i32]);
        (min, max, widest) = (min.min(bounds[0]), max.max(bounds[1]), widest.max(advance));
        (most_points, most_contours) = (most_points.max(points.len() as i32), most_contours.max(contours.len() as i32));
    }
    // Browsers refuse an empty table.
    outlines.extend([0; 2]);

    let [left, bottom, right, top] = sides([min, max]);
    let lines = face.metrics();
    let lines = [lines.ascent, lines.descent, lines.leading].map(|height| height.round() as i32);
    let (version, magic, dates) = ([1, 0], long(0x5F0F_3CF5), [0; 8]);
    let (units, bounds) = ([3, face.units_per_em as i32], [left, bottom, right, top]);
    let head = [&version[..], &version, &[0; 2], &magic, &units, &dates, &bounds, &[0, 8, 2, 1, 0]].concat();
    let hhea = [&version[..], &lines, &[widest, left, 0, right, 1], &[0; 7], &[count]].concat();
    let maxp = [&version[..], &[count, most_points, most_contours, 0, 0, 2], &[0; 8]].concat();
    let loca = starts.into_iter().flat_map(long).collect();
    for (tag, table) in [(b"head", head), (b"hhea", hhea), (b"maxp", maxp), (b"hmtx", metrics), (b"loca", loca)] {
        font.add_raw(Tag::new(tag), words(table));
    }
    font.add_raw(Tag::new(b"glyf"), outlines);
    Some(())
}

fn sides([min, max]: [DVec2; 2]) -> [i32; 4] {
    [min.x, min.y, max.x, max.y].map(|side| side as i32)
}

/// With y up.
fn on_grid(point: DVec2) -> DVec2 {
    DVec2::new(point.x, -point.y).round().map(|value| value.clamp(-FARTHEST, FARTHEST))
}

/// Quadratic contours that keep within `tolerance` of `path`.
fn contours(path: &Path, tolerance: f64) -> Vec<Vec<Point>> {
    let mut contours: Vec<Vec<Point>> = Vec::new();
    for segment in &path.0 {
        contours.extend(matches!(segment, Segment::Move(_)).then(Vec::new));
        let (Some(contour), Some((end, handles))) = (contours.last_mut(), segment.points().split_last()) else {
            continue;
        };
        let handles = match (contour.last(), handles) {
            (Some(start), [first, second]) => quadratic_handles([start.at, *first, *second, *end], tolerance),
            _ => handles.to_vec(),
        };
        contour.extend(handles.into_iter().map(|at| Point { at, is_on_curve: false }));
        contour.push(Point { at: *end, is_on_curve: true });
    }
    let mut count = 0;
    let has_room = |contour: &Vec<Point>| {
        count += contour.len();
        count <= MOST_POINTS
    };
    contours.into_iter().map(without_implied).filter(|contour| contour.len() > 1).take_while(has_room).collect()
}

fn quadratic_handles(cubic: [DVec2; 4], tolerance: f64) -> Vec<DVec2> {
    let [start, first, second, end] = cubic.map(|point| kurbo::Point::new(point.x, point.y));
    let spline = kurbo::CubicBez::new(start, first, second, end).approx_spline(tolerance);
    match spline.as_ref().map(kurbo::QuadSpline::points) {
        Some([_, handles @ .., _]) => handles.iter().map(|point| DVec2::new(point.x, point.y)).collect(),
        _ => cubic[1..3].to_vec(),
    }
}

/// A contour closes by itself, and passes half-way between two handles in a row.
fn without_implied(mut contour: Vec<Point>) -> Vec<Point> {
    if contour.len() > 1 && contour[0].at == contour[contour.len() - 1].at {
        contour.pop();
    }
    let is_implied = |index: usize| {
        let (Some(before), own, Some(after)) = (contour[..index].last(), contour[index], contour.get(index + 1)) else {
            return false;
        };
        let is_between_handles = own.is_on_curve && !before.is_on_curve && !after.is_on_curve;
        is_between_handles && before.at.midpoint(after.at).abs_diff_eq(own.at, 0.51)
    };
    (0..contour.len()).filter(|index| !is_implied(*index)).map(|index| contour[index]).collect()
}

fn packed(contours: &[Vec<Point>], bounds: [DVec2; 2], may_overlap: bool) -> Vec<u8> {
    let ends = contours.iter().scan(-1, |end, contour| {
        *end += contour.len() as i32;
        Some(*end)
    });
    let header = words([contours.len() as i32].into_iter().chain(sides(bounds)).chain(ends).chain([0]));
    let (mut flags, mut steps, mut pen) = (Vec::new(), [Vec::new(), Vec::new()], DVec2::ZERO);
    for point in contours.iter().flatten() {
        let step = on_grid(point.at) - std::mem::replace(&mut pen, on_grid(point.at));
        let step = step.to_array().map(|length| length as i32);
        let mut flag = if point.is_on_curve { ON_CURVE } else { 0 };
        for (axis, steps) in steps.iter_mut().enumerate() {
            let (is_short, is_same_or_positive) = (0x02 << axis, 0x10 << axis);
            match u8::try_from(step[axis].abs()) {
                Ok(0) => flag |= is_same_or_positive,
                Ok(length) => {
                    flag |= is_short | if step[axis] > 0 { is_same_or_positive } else { 0 };
                    steps.push(length);
                }
                Err(_) => steps.extend(words([step[axis]])),
            }
        }
        flags.push(flag | if may_overlap && flags.is_empty() { MAY_OVERLAP } else { 0 });
    }
    let mut bytes = [header, flags, steps.concat()].concat();
    bytes.resize(bytes.len().next_multiple_of(2), 0);
    bytes
}
