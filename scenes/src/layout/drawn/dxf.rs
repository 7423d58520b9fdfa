//! The closed loops of a DXF file, about its own origin. A loop within another is a hole.
//!
//! The crates that read DXF ask for the time and for random numbers, which the engine's wasm has not.

use super::complaint::{Complaint, SEGMENT_LIMIT, too_many_segments};
use super::loops;
use cutaway_core::angle;
use glam::DVec3;
use kurbo::{Affine, Arc, BezPath, Point, Vec2};

/// Millimetres to each of the units that `$INSUNITS` names.
const UNITS: [(f64, f64); 4] = [(1.0, 25.4), (2.0, 304.8), (5.0, 10.0), (6.0, 1000.0)];
const BLOCK_DEPTH_LIMIT: usize = 16;
/// A spline gets this many straight pieces between two knots.
const SPLINE_PIECES: usize = 10;

/// A word with the code 0, and the codes and values that follow it.
struct Record<'a> {
    kind: &'a str,
    fields: Vec<(i32, &'a str)>,
}

impl Record<'_> {
    fn text(&self, code: i32) -> &str {
        self.fields.iter().find(|(own, _)| *own == code).map_or("", |(_, value)| value)
    }

    fn all(&self, code: i32) -> Vec<f64> {
        self.fields.iter().filter(|(own, _)| *own == code).filter_map(|(_, value)| number(value)).collect()
    }

    fn or(&self, code: i32, default: f64) -> f64 {
        number(self.text(code)).unwrap_or(default)
    }

    /// Its y has the code ten on from its x.
    fn point(&self, code: i32) -> Point {
        Point::new(self.or(code, 0.0), self.or(code + 10, 0.0))
    }

    fn is_closed(&self) -> bool {
        self.or(70, 0.0) as u32 & 1 == 1
    }
}

fn number(text: &str) -> Option<f64> {
    text.parse().ok().filter(|number: &f64| number.abs() < 1e12)
}

fn records(text: &str) -> Result<Vec<Record<'_>>, Complaint> {
    let (mut records, mut lines) = (Vec::<Record>::new(), text.trim_end().lines().map(str::trim).zip(1..));
    while let (Some((code, line)), Some((value, _))) = (lines.next(), lines.next()) {
        let wrong = |_| (format!("cannot be read as DXF at its line {line}"), "save it as ASCII DXF, not binary");
        match (code.parse().map_err(wrong)?, records.last_mut()) {
            (0, _) => records.push(Record { kind: value, fields: Vec::new() }),
            (code, Some(record)) => record.fields.push((code, value)),
            (_, None) => {}
        }
    }
    Ok(records)
}

pub fn shapes(text: &str) -> Result<BezPath, Complaint> {
    let records = records(text)?;
    let header = records.iter().flat_map(|record| record.fields.windows(2));
    let units = header.into_iter().find(|pair| pair[0] == (9, "$INSUNITS")).and_then(|pair| number(pair[1].1));
    let scale = UNITS.iter().find(|(code, _)| Some(*code) == units).map_or(1.0, |(_, scale)| *scale);

    let mut reader = StrokeReader { records: &records, strokes: Vec::new(), work: 0 };
    reader.add(reader.between("SECTION", "ENTITIES", "ENDSEC").1, Affine::scale(scale), 0)?;
    let path = loops::enclosed(loops::joined(reader.strokes), true);
    if path.is_empty() {
        return Err((
            "has no closed loop".into(),
            "make the ends of its lines and arcs meet, and save it as ASCII DXF",
        ));
    }
    Ok(path)
}

struct StrokeReader<'a> {
    records: &'a [Record<'a>],
    strokes: Vec<BezPath>,
    /// Segments and insertions so far.
    work: usize,
}

impl<'a> StrokeReader<'a> {
    /// The base point of the section or the block with this name, and what it holds.
    fn between(&self, kind: &str, name: &str, end: &str) -> (Point, &'a [Record<'a>]) {
        let start = self.records.iter().position(|record| record.kind == kind && record.text(2) == name);
        start.map_or((Point::ZERO, &[]), |start| {
            let rest = &self.records[start + 1..];
            (self.records[start].point(10), &rest[..rest.iter().position(|own| own.kind == end).unwrap_or(rest.len())])
        })
    }

    fn add(&mut self, records: &[Record], outer: Affine, depth: usize) -> Result<(), Complaint> {
        // What is on the paper, and not in the model, is a frame or a title.
        for (index, record) in records.iter().enumerate().filter(|(_, record)| record.text(67) != "1") {
            // One that was mirrored is written as seen from below.
            let is_from_below = record.or(230, 1.0) < 0.0 && !["LINE", "SPLINE", "ELLIPSE"].contains(&record.kind);
            let place = if is_from_below { outer * Affine::FLIP_X } else { outer };
            if record.kind == "INSERT" && depth < BLOCK_DEPTH_LIMIT {
                let ((base, inner), turn) =
                    (self.between("BLOCK", record.text(2), "ENDBLK"), angle::direction(record.or(50, 0.0)));
                let own = Affine::new([turn.x, turn.y, -turn.y, turn.x, record.point(10).x, record.point(10).y])
                    * Affine::scale_non_uniform(record.or(41, 1.0), record.or(42, 1.0));
                self.work += 1;
                self.add(inner, place * own * Affine::translate(-base.to_vec2()), depth + 1)?;
            } else if let Some(stroke) = stroke(record, &records[index + 1..]) {
                self.work += stroke.elements().len();
                self.strokes.push(place * stroke);
            }
            if self.work > SEGMENT_LIMIT {
                return Err(too_many_segments());
            }
        }
        Ok(())
    }
}

/// The vertices of an old polyline are the records that follow it.
fn stroke(record: &Record, following: &[Record]) -> Option<BezPath> {
    let (center, radius) = (record.point(10), record.or(40, 0.0));
    let sweep = |from: f64, to: f64| Some((to - from).rem_euclid(360.0)).filter(|own| *own > 1e-6).unwrap_or(360.0);
    match record.kind {
        "LINE" => polyline(vec![(center, 0.0), (record.point(11), 0.0)], false),
        "CIRCLE" | "ARC" => {
            let (from, to) = (record.or(50, 0.0), record.or(51, 0.0));
            Some(Affine::translate(center.to_vec2()) * Affine::scale(radius) * unit_arc(from, sweep(from, to)))
        }
        "ELLIPSE" => {
            let (long, [from, to]) = (record.point(11), [41, 42].map(|code| record.or(code, 0.0).to_degrees()));
            let short = Vec2::new(-long.y, long.x) * radius * record.or(230, 1.0).signum();
            Some(Affine::new([long.x, long.y, short.x, short.y, center.x, center.y]) * unit_arc(from, sweep(from, to)))
        }
        "LWPOLYLINE" => {
            let mut vertices: Vec<(Point, f64)> = Vec::new();
            for (code, value) in record.fields.iter().filter_map(|(code, value)| Some((*code, number(value)?))) {
                match (code, vertices.last_mut()) {
                    (10, _) => vertices.push((Point::new(value, 0.0), 0.0)),
                    (20, Some((point, _))) => point.y = value,
                    (42, Some((_, bulge))) => *bulge = value,
                    _ => {}
                }
            }
            polyline(vertices, record.is_closed())
        }
        "POLYLINE" => {
            let vertices = following.iter().take_while(|own| own.kind == "VERTEX");
            let drawn = vertices.filter(|own| own.or(70, 0.0) as u32 & 16 == 0);
            polyline(drawn.map(|own| (own.point(10), own.or(42, 0.0))).collect(), record.is_closed())
        }
        "SPLINE" => polyline(spline(record)?.into_iter().map(|point| (point, 0.0)).collect(), record.is_closed()),
        _ => None,
    }
}

fn unit_arc(from: f64, sweep: f64) -> BezPath {
    BezPath::from_iter(kurbo::Shape::path_elements(
        &Arc::new(Point::ZERO, (1.0, 1.0), from.to_radians(), sweep.to_radians(), 0.0),
        1e-4,
    ))
}

/// Each vertex has the bulge of the piece that it starts: the tangent of a quarter of its arc.
fn polyline(mut vertices: Vec<(Point, f64)>, is_closed: bool) -> Option<BezPath> {
    let mut path = BezPath::new();
    path.move_to(vertices.first()?.0);
    vertices.extend(is_closed.then_some(vertices[0]));
    for pair in vertices.windows(2).filter(|pair| pair[0].0 != pair[1].0) {
        let ((from, bulge), to) = (pair[0], pair[1].0);
        if bulge.abs() < 1e-6 {
            path.line_to(to);
            continue;
        }
        let center = from.midpoint(to) + (to - from).turn_90() * (1.0 - bulge * bulge) / (4.0 * bulge);
        let spoke = from - center;
        let place = Affine::new([spoke.x, spoke.y, -spoke.y, spoke.x, center.x, center.y]);
        path.extend((place * unit_arc(0.0, 4.0 * libm::atan(bulge).to_degrees())).iter().skip(1));
    }
    Some(path)
}

/// Points along it, by de Boor's rule; or those that it is fitted to, if it has no others.
fn spline(record: &Record) -> Option<Vec<Point>> {
    let points = |code: i32| record.all(code).into_iter().zip(record.all(code + 10));
    let (degree, weights) = (record.or(71, 3.0) as usize, record.all(41));
    let weighted = |(index, (x, y)): (usize, (f64, f64))| DVec3::new(x, y, 1.0) * *weights.get(index).unwrap_or(&1.0);
    let (controls, mut knots) = (Vec::from_iter(points(10).enumerate().map(weighted)), record.all(40));
    if controls.is_empty() {
        return Some(points(11).map(Point::from).collect());
    }
    let count = Some(controls.len()).filter(|count| (1..=11).contains(&degree) && *count > degree)?;
    if knots.len() != count + degree + 1 {
        knots = (0..=count + degree).map(|knot| knot.clamp(degree, count) as f64).collect();
    }
    let at = |span: usize, share: f64| {
        let place = knots[span] + (knots[span + 1] - knots[span]) * share;
        let mut near = controls[span - degree..=span].to_vec();
        for round in 1..=degree {
            for own in (round..=degree).rev() {
                let (low, high) = (knots[span - degree + own], knots[span + 1 + own - round]);
                near[own] = near[own - 1].lerp(near[own], (place - low) / (high - low));
            }
        }
        Point::new(near[degree].x / near[degree].z, near[degree].y / near[degree].z)
    };
    let spans = Vec::from_iter((degree..count).filter(|span| knots[span + 1] > knots[*span]));
    let pieces = if degree == 1 { 1 } else { SPLINE_PIECES };
    let along = spans.iter().flat_map(|span| (0..pieces).map(|piece| at(*span, piece as f64 / pieces as f64)));
    Some(along.chain([at(*spans.last()?, 1.0)]).collect())
}
