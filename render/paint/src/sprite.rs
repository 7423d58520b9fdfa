//! A solid's own visible surface at one rotation. Sliding it is only a shift.

use crate::drawing::{Engraving, Ink, InkedPath, PartDrawing};
use crate::edged_mesh::EdgedMesh;
use crate::nearer::{add_hidden, add_hidden_spans, keep_outside};
use crate::patch::{Patch, SeenMesh, Vertex, depth_on};
use crate::slabs::Slabs;
use crate::{Projection, Region, chain, specks};
use cutaway_core::{Camera, Finish, angle};
use cutaway_model::{Form, Tick};
use glam::{DAffine2, DMat3, DVec2, DVec3};
use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

/// A part smaller than this across takes the finer outline.
pub(crate) const SMALL: f64 = 75.0;
/// How often a face that hides itself is halved before what is left of that is let be.
const MOST_SPLITS: u32 = 6;
/// Points. Seen edge on, the patches of a ring nearly coincide, and a boolean would find where each crosses every other.
const MOST_TAKEN_AT_ONCE: usize = 200;
/// A silhouette with nothing this far outside it is on the outline: facets stray as far.
const RIM: f64 = 0.3;
/// How far print stands off its face, so that the face does not hide it.
const PRINT_LIFT: f64 = 0.3;

pub struct Sprite {
    pub body: Rc<EdgedMesh>,
    pub projection: Rc<Projection>,
    /// From the solid's frame to the camera's.
    pub view: DMat3,
    pub points: Vec<DVec3>,
    pub slabs: Slabs,
    /// The least and the greatest corner of its outline.
    pub bounds: [DVec2; 2],
    /// Those that show, each with what shows of it if that is not all.
    pub patches: Vec<(Patch, Option<Region>)>,
    /// The edges of the patches that do not show, which glass lets through.
    pub hidden_lines: Vec<[DVec3; 2]>,
    pub drawing: Rc<PartDrawing>,
    pub footprint: OnceCell<Region>,
}

impl Sprite {
    /// `turn` takes the solid's frame to the world's.
    pub fn new(body: Rc<EdgedMesh>, turn: DMat3, projection: &Rc<Projection>) -> Self {
        let (camera, view) = (&projection.camera, projection.view * turn);
        let for_normals = turn.inverse().transpose();
        let in_world = |normal: DVec3| (for_normals * normal).normalize_or_zero();
        let points: Vec<DVec3> = body.mesh.points.iter().map(|point| view * *point).collect();
        let vertex = |corner: &cutaway_core::Corner| {
            let normal = in_world(corner.normal);
            Vertex {
                at: points[corner.point as usize],
                tone: tone(normal, &body.form, camera),
                facing: normal.dot(camera.near()) - 1e-4,
            }
        };
        let seen = SeenMesh { body: &body, vertices: body.mesh.corners.iter().map(vertex).collect(), projection };

        let mut patches = Vec::new();
        for (triangles, finish) in body.mesh.face_ranges() {
            let normal = body.flat_normal(triangles.clone()).map(|normal| camera.view(1.0) * in_world(normal));
            add_patches(&seen, triangles, finish, normal, 0, &mut patches);
        }

        let visible: Vec<Option<Region>> =
            patches.iter().map(|patch| if body.mesh.convex { None } else { unhidden(patch, &patches) }).collect();
        let (patches, gone): (Vec<_>, Vec<_>) = patches
            .into_iter()
            .zip(visible)
            .partition(|(_, visible)| visible.as_ref().is_none_or(|visible| !visible.is_empty()));
        let hidden_lines = gone.iter().flat_map(|(patch, _)| &patch.lines).map(|(_, ends)| *ends).collect();
        let mut sprite = Self {
            slabs: Slabs::of(points.iter().copied(), projection),
            projection: projection.clone(),
            bounds: [DVec2::ZERO; 2],
            body,
            view,
            points,
            patches,
            hidden_lines,
            drawing: Rc::default(),
            footprint: OnceCell::new(),
        };
        sprite.drawing = Rc::new(sprite.draw(&gone));
        sprite.bounds = sprite.drawing.outline.bounds();
        sprite
    }

    /// Each patch that shows, and what shows of it.
    pub fn visible(&self) -> impl Iterator<Item = (&Patch, &Region)> {
        self.patches.iter().map(|(patch, visible)| (patch, visible.as_ref().unwrap_or_else(|| patch.outline())))
    }

    /// The part of this sprite that `front`, moved by `shift`, hides.
    pub fn hidden_by(&self, front: &Self, shift: DVec3) -> Region {
        let (reach, within) =
            (front.slabs.shifted(shift, &self.projection), self.slabs.shifted(-shift, &self.projection));
        let fronts: Vec<&Patch> =
            front.patches.iter().map(|(patch, _)| patch).filter(|patch| patch.slabs.may_hide(&within)).collect();
        let mut hidden = Region::default();
        for (patch, visible) in self.patches.iter().filter(|(patch, _)| reach.may_hide(&patch.slabs)) {
            let mut cover = Region::default();
            fronts.iter().for_each(|front| add_hidden(front, shift, patch, &mut cover));
            if !cover.is_empty() {
                hidden.0.extend(cover.and(visible.as_ref().unwrap_or_else(|| patch.outline())).0);
            }
        }
        if hidden.0.len() > 1 { specks::filled(hidden.merged()) } else { hidden }
    }

    /// Adds the spans of a segment that the sprite is more than `bias` in front of.
    pub fn add_hidden_spans(&self, ends: [DVec3; 2], bias: f64, spans: &mut Vec<[f64; 2]>) {
        if self.slabs.may_hide(&Slabs::of(ends, &self.projection).grown(0.05)) {
            self.patches.iter().for_each(|(patch, _)| add_hidden_spans(patch, ends, bias, spans));
        }
    }

    /// What shows of the patches that `pick` takes, where their tone is above `tone`.
    fn region(&self, pick: impl Fn(&Patch) -> bool, tone: f64) -> Region {
        let (mut edges, mut clipped) = (Vec::new(), Region::default());
        for (patch, visible) in self.patches.iter().filter(|(patch, _)| pick(patch) && patch.tones[1] > tone) {
            match visible {
                None => patch.trace(|vertex| vertex.tone - tone, &mut edges),
                Some(visible) if patch.tones[0] > tone => clipped.add(visible, DVec2::ZERO),
                Some(visible) => clipped.0.extend(patch.region_where(|vertex| vertex.tone - tone).and(visible).0),
            }
        }
        let whole = chain::contours(&edges);
        if clipped.is_empty() {
            return whole;
        }
        clipped.0.extend(whole.0);
        clipped.merged()
    }

    /// Each tone is laid over all lighter ones, so no crack can open between two bands. `gone` are the patches that do not show.
    fn draw(&self, gone: &[(Patch, Option<Region>)]) -> PartDrawing {
        let outline = specks::filled(self.region(|_| true, -1e3));
        let is_skin = |patch: &Patch| patch.finish == Finish::Skin;
        let mut shapes = Vec::new();
        for band in 0..5u8 {
            let low = if band == 0 { -1e3 } else { f64::from(band) / 2.0 - 0.25 };
            let high = if band == 4 { 1e3 } else { f64::from(band) / 2.0 + 0.25 };
            let is_used =
                self.patches.iter().any(|(patch, _)| is_skin(patch) && patch.tones[1] > low && patch.tones[0] <= high);
            if is_used || band == 4 && shapes.is_empty() {
                // A ball has the two midpoints and nothing between them.
                let ink = Ink::Tone(if self.body.form.ball && band == 2 { 1 } else { band });
                shapes.push(InkedPath::new(
                    ink,
                    if shapes.is_empty() { outline.0.clone() } else { self.region(is_skin, low).0 },
                ));
            }
        }
        let cut = self.region(|patch| patch.finish == Finish::Cut, -1e3);
        let hatching = hatch(&cut, self.body.form.cross_hatched);
        shapes.extend([
            InkedPath::new(Ink::Recess, self.region(|patch| patch.finish == Finish::Recess, -1e3).0),
            InkedPath::new(Ink::Cut, cut.0),
            InkedPath::new(Ink::Hatch, hatching),
        ]);
        shapes.extend(self.ticks());
        let [min, max] = outline.bounds();
        let silhouette =
            if (max - min).max_element() < SMALL || self.body.form.flat { Ink::Fine } else { Ink::Silhouette };
        let is_on_rim = |[from, to]: [DVec2; 2]| {
            let outwards = (from - to).perp().normalize_or_zero() * RIM;
            outline.spans(from + outwards, to + outwards).is_empty()
        };
        let first_edge = shapes.len();
        for ink in [Ink::Crease, Ink::CutEdge, Ink::Silhouette] {
            let mut segments = Vec::new();
            for (patch, visible) in self.patches.iter().chain(gone) {
                for (kind, ends) in patch.lines.iter().map(|(kind, ends)| (*kind, ends.map(DVec3::truncate))) {
                    // Facets can make the outline double back, and it must not break there.
                    let is_outline = || (ink, kind) == (Ink::Silhouette, Ink::Far) && is_on_rim([ends[1], ends[0]]);
                    if kind != ink && !is_outline() {
                        continue;
                    }
                    let known = segments.len();
                    visible.iter().for_each(|visible| visible.keep_beside(ends, &mut segments));
                    // Where the surface is seen edge on, a neighbour's facets can hide a stretch of the outline.
                    if visible.is_none() || ink == Ink::Silhouette && segments[known..] != [ends] && is_on_rim(ends) {
                        segments.truncate(known);
                        segments.push(ends);
                    }
                }
            }
            shapes.push(InkedPath::new(
                if ink == Ink::Silhouette { silhouette } else { ink },
                chain::polylines(&segments),
            ));
        }
        specks::remove(&mut shapes[first_edge..]);
        shapes.retain(|shape| !shape.lines.is_empty());
        PartDrawing { engravings: self.engravings(&outline), outline, shapes, silhouette }
    }

    /// From its form's frame to the world's.
    fn turn(&self) -> DMat3 {
        self.projection.view.inverse() * self.view
    }

    fn band_of(&self, normal: DVec3) -> u8 {
        band(self.turn() * normal, &self.projection.camera)
    }

    fn ticks(&self) -> impl Iterator<Item = InkedPath> {
        let mut bands: [Vec<[DVec2; 2]>; 5] = Default::default();
        let (form, bounds) = (&self.body.form, self.body.bounds);
        let (_, ticks) = form.marks_under(self.turn());
        for (Tick { ends: [foot, tip], normal }, written) in ticks.into_iter().zip(&form.ticks) {
            // A part can shrink to less than the length of a tick.
            let tip = tip.max(bounds.min.min(written.ends[1])).min(bounds.max.max(written.ends[1]));
            let ends = [foot, tip].map(|end| self.view * end);
            let mut hidden = Vec::new();
            self.add_hidden_spans(ends, PRINT_LIFT, &mut hidden);
            keep_outside(ends.map(DVec3::truncate), hidden, &mut bands[usize::from(self.band_of(normal))]);
        }
        let path = |(band, segments): (u8, Vec<_>)| {
            InkedPath::new(Ink::Tick(band), segments.into_iter().map(Vec::from).collect())
        };
        (0..).zip(bands).map(path)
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
            for (patch, _) in &self.patches {
                above.0.extend(
                    patch.region_where(|vertex| vertex.at.z - depth_on(plane, vertex.at.truncate()) - PRINT_LIFT).0,
                );
            }
            let place = DAffine2::from_cols(right.truncate(), -up.truncate(), center.truncate());
            let band = self.band_of(print.right.cross(print.up));
            Some(Engraving { index: index as u32, band, place, clip: outline.minus(&above) })
        };
        let (prints, _) = self.body.form.marks_under(self.turn());
        prints.iter().enumerate().filter_map(engrave).collect()
    }
}

/// From 0, the tone of a top, to 2, that of a right side.
pub(crate) fn tone(normal: DVec3, form: &Form, camera: &Camera) -> f64 {
    if form.flat {
        return 0.5;
    }
    if form.ball {
        // A step from the lighter midpoint to the darker, along a crescent at the lower right.
        let light = camera.near() * 0.86 - camera.right() * 0.33 - camera.down() * 0.39;
        return 1.25 + 0.25 * (0.62 - normal.dot(light));
    }
    let lit = camera.as_lit(normal);
    1.35 + 0.65 * lit.x + 0.35 * lit.y - 1.35 * lit.z
}

/// The band of tone of a flat face that looks this way in the world.
pub(crate) fn band(normal: DVec3, camera: &Camera) -> u8 {
    (2.0 * tone(normal.normalize_or_zero(), &Form::default(), camera) + 0.5).clamp(0.0, 4.0) as u8
}

/// Adds the patch of some triangles, or of their halves if it overlaps itself.
fn add_patches(
    seen: &SeenMesh,
    triangles: Range<usize>,
    finish: Finish,
    normal: Option<DVec3>,
    splits: u32,
    patches: &mut Vec<Patch>,
) {
    let Some(patch) = Patch::new(seen, triangles.clone(), finish, normal) else { return };
    if seen.body.mesh.convex
        || normal.is_some()
        || splits == MOST_SPLITS
        || triangles.len() < 4
        || !overlaps_itself(patch.outline())
    {
        return patches.push(patch);
    }
    let middle = triangles.start + triangles.len() / 2;
    for half in [triangles.start..middle, middle..triangles.end] {
        add_patches(seen, half, finish, normal, splits + 1, patches);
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

/// What the other patches leave of `patch`, or `None` if that is all of it.
fn unhidden(patch: &Patch, patches: &[Patch]) -> Option<Region> {
    let (mut visible, mut hidden) = (None, Region::default());
    let mut others = patches.iter().filter(|other| !std::ptr::eq(*other, patch)).peekable();
    while let Some(other) = others.next() {
        add_hidden(other, DVec3::ZERO, patch, &mut hidden);
        let points: usize = hidden.0.iter().map(Vec::len).sum();
        if points > MOST_TAKEN_AT_ONCE || (points > 0 && others.peek().is_none()) {
            let rest = visible.as_ref().unwrap_or(patch.outline()).minus(&std::mem::take(&mut hidden));
            if rest.is_empty() {
                return Some(rest);
            }
            visible = Some(rest);
        }
    }
    visible.filter(|visible| patch.outline().area() - visible.area() > 0.05)
}

/// The direction of a section's lines, and how far apart they are.
pub(crate) fn hatching(crossed: bool) -> (DVec2, f64) {
    if crossed { (angle::direction(-120.0), 5.0) } else { (angle::direction(-45.0), 7.0) }
}

fn hatch(cut: &Region, crossed: bool) -> Vec<Vec<DVec2>> {
    let (along, spacing) = hatching(crossed);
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
