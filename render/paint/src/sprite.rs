//! A solid's own visible surface at one rotation. Sliding it is only a shift.

use crate::body::Body;
use crate::drawing::{Drawing, Engraving, Ink, Shape};
use crate::extent::Extent;
use crate::nearer::{add_hidden, add_hidden_spans, keep_outside};
use crate::sheet::{Sheet, Vertex, depth_on};
use crate::{Region, chain};
use cutaway_core::{Finish, angle, camera};
use glam::{DAffine2, DMat3, DVec2, DVec3};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// A part smaller than this across takes the finer outline.
const SMALL: f64 = 75.0;
/// How often a face that hides itself is halved before what is left of that is let be.
const MOST_SPLITS: u32 = 6;
/// A silhouette with nothing this far outside it is on the outline: facets stray as far.
const RIM: f64 = 0.3;
/// How far print stands off its face, so that the face does not hide it.
const PRINT_LIFT: f64 = 0.3;

pub struct Sprite {
    pub body: Rc<Body>,
    /// From the solid's frame to the camera's.
    pub view: DMat3,
    pub points: Vec<DVec3>,
    pub extent: Extent,
    /// The least and the greatest corner of its outline.
    pub bounds: [DVec2; 2],
    /// Those that show, each with what shows of it if that is not all.
    pub sheets: Vec<(Sheet, Option<Region>)>,
    /// The edges of the sheets that do not show, which glass lets through.
    pub hidden_lines: Vec<[DVec3; 2]>,
    pub drawing: Rc<Drawing>,
    pub footprint: OnceCell<Region>,
}

impl Sprite {
    /// `turn` takes the solid's frame to the world's, and there are `scale` pixels to a unit.
    pub fn new(body: Rc<Body>, turn: DMat3, scale: f64) -> Self {
        let (view, for_normals) = (camera::view(scale) * turn, turn.inverse().transpose());
        let points: Vec<DVec3> = body.mesh.points.iter().map(|point| view * *point).collect();
        let vertex = |corner: &cutaway_core::Corner| {
            let normal = (for_normals * corner.normal).normalize_or_zero();
            Vertex {
                at: points[corner.point as usize],
                tone: tone(normal, &body),
                facing: normal.dot(camera::NEAR) - 1e-4,
            }
        };
        let vertices: Vec<Vertex> = body.mesh.corners.iter().map(vertex).collect();
        let mut sheets = Vec::new();
        for (triangles, finish) in body.mesh.face_ranges() {
            let normal = |corner: &u32| body.mesh.corners[*corner as usize].normal;
            let first = normal(&body.mesh.triangles[triangles.start][0]);
            let flat = body.mesh.triangles[triangles.clone()]
                .iter()
                .flatten()
                .all(|corner| normal(corner).distance_squared(first) < 1e-10);
            add_sheets(
                &body,
                &vertices,
                triangles,
                finish,
                flat.then(|| camera::view(1.0) * (for_normals * first).normalize_or_zero()),
                0,
                &mut sheets,
            );
        }
        let visible: Vec<Option<Region>> =
            sheets.iter().map(|sheet| if body.mesh.convex { None } else { unhidden(sheet, &sheets) }).collect();
        let (sheets, gone): (Vec<_>, Vec<_>) = sheets
            .into_iter()
            .zip(visible)
            .partition(|(_, visible)| visible.as_ref().is_none_or(|visible| !visible.is_empty()));
        let hidden_lines = gone.iter().flat_map(|(sheet, _)| &sheet.lines).map(|(_, ends)| *ends).collect();
        let mut sprite = Self {
            extent: Extent::of(points.iter().copied()),
            bounds: [DVec2::ZERO; 2],
            body,
            view,
            points,
            sheets,
            hidden_lines,
            drawing: Rc::default(),
            footprint: OnceCell::new(),
        };
        sprite.drawing = Rc::new(sprite.draw(&gone));
        sprite.bounds = sprite.drawing.outline.bounds();
        sprite
    }

    /// Each sheet that shows, and what shows of it.
    pub fn visible(&self) -> impl Iterator<Item = (&Sheet, &Region)> {
        self.sheets.iter().map(|(sheet, visible)| (sheet, visible.as_ref().unwrap_or_else(|| sheet.outline())))
    }

    /// The part of this sprite that `front`, moved by `shift`, hides.
    pub fn hidden_by(&self, front: &Self, shift: DVec3) -> Region {
        let (reach, within) = (front.extent.shifted(shift), self.extent.shifted(-shift));
        let fronts: Vec<&Sheet> =
            front.sheets.iter().map(|(sheet, _)| sheet).filter(|sheet| sheet.extent.may_hide(&within)).collect();
        let mut hidden = Region::default();
        for (sheet, visible) in self.sheets.iter().filter(|(sheet, _)| reach.may_hide(&sheet.extent)) {
            let mut cover = Region::default();
            fronts.iter().for_each(|front| add_hidden(front, shift, sheet, &mut cover));
            if !cover.is_empty() {
                hidden.0.extend(cover.and(visible.as_ref().unwrap_or_else(|| sheet.outline())).0);
            }
        }
        if hidden.0.len() > 1 { hidden.merged() } else { hidden }
    }

    /// Adds the spans of a segment that the sprite is more than `bias` in front of.
    pub fn add_hidden_spans(&self, ends: [DVec3; 2], bias: f64, spans: &mut Vec<[f64; 2]>) {
        if self.extent.may_hide(&Extent::of(ends).grown(0.05)) {
            self.sheets.iter().for_each(|(sheet, _)| add_hidden_spans(sheet, ends, bias, spans));
        }
    }

    /// What shows of the sheets that `pick` takes, where their tone is above `tone`.
    fn region(&self, pick: impl Fn(&Sheet) -> bool, tone: f64) -> Region {
        let (mut edges, mut clipped) = (Vec::new(), Region::default());
        for (sheet, visible) in self.sheets.iter().filter(|(sheet, _)| pick(sheet) && sheet.tones[1] > tone) {
            match visible {
                None => sheet.trace(|vertex| vertex.tone - tone, &mut edges),
                Some(visible) if sheet.tones[0] > tone => clipped.add(visible, DVec2::ZERO),
                Some(visible) => clipped.0.extend(sheet.region_where(|vertex| vertex.tone - tone).and(visible).0),
            }
        }
        let whole = chain::contours(&edges);
        if clipped.is_empty() {
            return whole;
        }
        clipped.0.extend(whole.0);
        clipped.merged()
    }

    /// Each tone is laid over all lighter ones, so no crack can open between two bands. `gone` are the sheets that do not show.
    fn draw(&self, gone: &[(Sheet, Option<Region>)]) -> Drawing {
        let outline = self.region(|_| true, -1e3);
        let is_skin = |sheet: &Sheet| sheet.finish == Finish::Skin;
        let mut shapes = Vec::new();
        for band in 0..5u8 {
            let low = if band == 0 { -1e3 } else { f64::from(band) / 2.0 - 0.25 };
            let high = if band == 4 { 1e3 } else { f64::from(band) / 2.0 + 0.25 };
            let is_used =
                self.sheets.iter().any(|(sheet, _)| is_skin(sheet) && sheet.tones[1] > low && sheet.tones[0] <= high);
            if is_used || band == 4 && shapes.is_empty() {
                // A ball has the two midpoints and nothing between them.
                let ink = Ink::Tone(if self.body.form.ball && band == 2 { 1 } else { band });
                shapes.push(Shape::new(
                    ink,
                    if shapes.is_empty() { outline.0.clone() } else { self.region(is_skin, low).0 },
                ));
            }
        }
        let cut = self.region(|sheet| sheet.finish == Finish::Cut, -1e3);
        let hatching = hatch(&cut, self.body.form.cross_hatched);
        shapes.extend([
            Shape::new(Ink::Recess, self.region(|sheet| sheet.finish == Finish::Recess, -1e3).0),
            Shape::new(Ink::Cut, cut.0),
            Shape::new(Ink::Hatch, hatching),
        ]);
        shapes.push(Shape::new(Ink::Tick, self.ticks()));
        let [min, max] = outline.bounds();
        let silhouette =
            if (max - min).max_element() < SMALL || self.body.form.flat { Ink::Fine } else { Ink::Silhouette };
        for ink in [Ink::Crease, Ink::CutEdge, Ink::Silhouette] {
            let mut segments = Vec::new();
            for (sheet, visible) in self.sheets.iter().chain(gone) {
                for ends in
                    sheet.lines.iter().filter(|(kind, _)| *kind == ink).map(|(_, ends)| ends.map(DVec3::truncate))
                {
                    let known = segments.len();
                    visible.iter().for_each(|visible| visible.keep_beside(ends, &mut segments));
                    // Where the surface is seen edge on, a neighbour's facets can hide a stretch of the outline.
                    let is_on_rim = || {
                        let outwards = (ends[0] - ends[1]).perp().normalize_or_zero() * RIM;
                        outline.spans(ends[0] + outwards, ends[1] + outwards).is_empty()
                    };
                    if visible.is_none() || ink == Ink::Silhouette && segments[known..] != [ends] && is_on_rim() {
                        segments.truncate(known);
                        segments.push(ends);
                    }
                }
            }
            shapes.push(Shape::new(if ink == Ink::Silhouette { silhouette } else { ink }, chain::polylines(&segments)));
        }
        shapes.retain(|shape| !shape.lines.is_empty());
        Drawing { engravings: self.engravings(&outline), outline, shapes, silhouette }
    }

    fn ticks(&self) -> Vec<Vec<DVec2>> {
        let mut segments = Vec::new();
        for ends in self.body.form.ticks.iter().map(|ends| ends.map(|end| self.view * end)) {
            let mut hidden = Vec::new();
            self.add_hidden_spans(ends, PRINT_LIFT, &mut hidden);
            keep_outside(ends.map(DVec3::truncate), hidden, &mut segments);
        }
        segments.into_iter().map(Vec::from).collect()
    }

    fn engravings(&self, outline: &Region) -> Vec<Engraving> {
        let engrave = |(index, print): (usize, &cutaway_model::Print)| {
            let [center, right, up] = [print.center, print.right, print.up].map(|vector| self.view * vector);
            let normal = up.cross(right);
            if normal.z < 0.05 * normal.length() {
                return None;
            }
            let plane = DVec3::new(-normal.x, -normal.y, normal.dot(center)) / normal.z;
            let mut above = Region::default();
            for (sheet, _) in &self.sheets {
                above.0.extend(
                    sheet.region_where(|vertex| vertex.at.z - depth_on(plane, vertex.at.truncate()) - PRINT_LIFT).0,
                );
            }
            let place = DAffine2::from_cols(right.truncate(), -up.truncate(), center.truncate());
            Some(Engraving { index: index as u32, place, clip: outline.minus(&above) })
        };
        self.body.form.prints.iter().enumerate().filter_map(engrave).collect()
    }
}

fn tone(normal: DVec3, body: &Body) -> f64 {
    match (body.form.flat, body.form.ball) {
        (true, _) => 0.5,
        // A step from the lighter midpoint to the darker, along a crescent at the lower right.
        (_, true) => {
            1.25 + 0.25 * (0.62 - normal.dot(camera::NEAR * 0.86 - camera::RIGHT * 0.33 - camera::DOWN * 0.39))
        }
        _ => 1.35 + 0.65 * normal.x + 0.35 * normal.y - 1.35 * normal.z,
    }
}

/// Adds the sheet of some triangles, or of their halves if it overlaps itself.
fn add_sheets(
    body: &Body,
    vertices: &[Vertex],
    triangles: Range<usize>,
    finish: Finish,
    normal: Option<DVec3>,
    splits: u32,
    sheets: &mut Vec<Sheet>,
) {
    let Some(sheet) = Sheet::new(body, vertices, triangles.clone(), finish, normal) else { return };
    if body.mesh.convex
        || normal.is_some()
        || splits == MOST_SPLITS
        || triangles.len() < 4
        || !overlaps_itself(sheet.outline())
    {
        return sheets.push(sheet);
    }
    let middle = triangles.start + triangles.len() / 2;
    for half in [triangles.start..middle, middle..triangles.end] {
        add_sheets(body, vertices, half, finish, normal, splits + 1, sheets);
    }
}

fn overlaps_itself(outline: &Region) -> bool {
    let crosses = |contour: &[DVec2]| {
        let side = |[from, to]: [DVec2; 2], point: DVec2| (to - from).perp_dot(point - from);
        let parts = |edge: [DVec2; 2], other: [DVec2; 2]| side(edge, other[0]) * side(edge, other[1]) < 0.0;
        let edges = || crate::region::edges(contour);
        edges()
            .enumerate()
            .any(|(index, edge)| edges().skip(index + 2).any(|other| parts(edge, other) && parts(other, edge)))
    };
    let is_plain = matches!(&outline.0[..], [contour] if contour.len() < 48 && !crosses(contour));
    !is_plain && (outline.area() - outline.merged().area()).abs() > 0.3
}

/// What the other sheets leave of `sheet`, or `None` if that is all of it.
fn unhidden(sheet: &Sheet, sheets: &[Sheet]) -> Option<Region> {
    let mut hidden = Region::default();
    sheets
        .iter()
        .filter(|other| !std::ptr::eq(*other, sheet))
        .for_each(|other| add_hidden(other, DVec3::ZERO, sheet, &mut hidden));
    if hidden.is_empty() {
        return None;
    }
    Some(sheet.outline().minus(&hidden))
        .filter(|visible| visible.is_empty() || sheet.outline().area() - visible.area() > 0.05)
}

fn hatch(cut: &Region, crossed: bool) -> Vec<Vec<DVec2>> {
    let (along, spacing) = if crossed { (angle::direction(-120.0), 5.0) } else { (angle::direction(-45.0), 7.0) };
    let [min, max] = Region(
        cut.0
            .iter()
            .map(|contour| contour.iter().map(|point| DVec2::new(point.dot(along), point.dot(along.perp()))).collect())
            .collect(),
    )
    .bounds();
    let rows = if cut.is_empty() { 0..0 } else { (min.y / spacing).floor() as i64..(max.y / spacing).ceil() as i64 };
    let strokes = rows.flat_map(|row| {
        let [from, to] =
            [min.x - 1.0, max.x + 1.0].map(|at| along * at + along.perp() * ((row as f64 + 0.5) * spacing));
        cut.spans(from, to).into_iter().map(move |span| span.map(|share| from.lerp(to, share)).to_vec())
    });
    strokes.collect()
}
