//! Reads the outline of an extrusion, or the profile of a lathe.

use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::text::path_data;
use crate::compile::values::{
    COORDINATE_LIMIT, DRAW_SMALLER, checked_size, constant, coordinate, count, flag, numbers, repeated, size, vector,
};
use crate::format::definition::KeyedKind;
use crate::format::parts::{OUTLINE_SHAPE, OutlineKind};
use crate::read::path_data::{self as svg, PathProblem};
use crate::read::tree::YamlKind;
use cutaway_core::angle;
use cutaway_kit::Outline;
use cutaway_model::Value;
use glam::{DVec2, DVec3};
use kurbo::{Affine, BezPath, Shape};

/// Rounding and uniting take time by the square of this.
const SEGMENT_LIMIT: usize = 2_000;
const TOO_FAR: &str = "this outline passes the limit of coordinates within 10,000";

pub fn outline(site: Site) -> Checked<Outline> {
    let site = site.followed();
    let items = site.items();
    let shapes = if items.iter().any(|item| item.node.is_map()) {
        each(items, |item| copies_of_shape(item).map(|(paths, is_cut)| (item, paths, is_cut)))?
    } else {
        vec![(site, vec![path(site)?], false)]
    };

    let segments = |paths: &[BezPath]| paths.iter().map(|path| path.elements().len()).sum::<usize>();
    if shapes.iter().map(|(_, paths, _)| segments(paths)).sum::<usize>() > SEGMENT_LIMIT {
        let longest = shapes.iter().max_by_key(|(_, paths, _)| segments(paths));
        return too_long(longest.map_or(site, |(shape, ..)| *shape));
    }
    let mut outline = Outline::default();
    for (paths, is_cut) in each(shapes, |(shape, paths, is_cut)| Ok((sound_paths(paths, shape)?, is_cut)))? {
        if is_cut { &mut outline.holes } else { &mut outline.paths }.extend(paths);
    }
    if outline.paths.is_empty() {
        return site.fail("this outline encloses nothing", "list a shape that is not `cut`");
    }
    Ok(outline)
}

fn too_long<T>(site: Site) -> Checked<T> {
    site.fail("this outline passes the limit of 2,000 segments", "use curves, or split the part")
}

/// The paths of the shape that is written at `site`, if each of them can bound a solid.
fn sound_paths(paths: Vec<BezPath>, site: Site) -> Checked<Vec<BezPath>> {
    let reach =
        |path: &BezPath| path.bounding_box().origin().to_vec2().length() + path.bounding_box().size().max_side();
    let shape = Outline { paths, ..Outline::default() };
    if !shape.paths.iter().all(|path| path.is_finite() && reach(path) < 4.0 * COORDINATE_LIMIT) {
        site.fail(TOO_FAR, DRAW_SMALLER)
    } else if shape.crosses_itself() {
        let hint = "list its points in order round the edge, or unite simple shapes";
        site.fail("this outline crosses itself, or encloses nothing", hint)
    } else {
        Ok(shape.paths)
    }
}

/// Points, or SVG path data, which may hold values in braces.
fn path(site: Site) -> Checked<BezPath> {
    let text = site.text().trim_start();
    let is_path_data = matches!(site.node.kind, YamlKind::Text)
        && text.starts_with(['M', 'm'])
        && text[1..].trim_start().starts_with(|next: char| next.is_ascii_digit() || "-+.{".contains(next))
        && site.lookup(text).is_none();
    if is_path_data {
        return svg_path(&path_data(site)?, site);
    }
    match &constant(site)? {
        Value::Text(data) => svg_path(data, site),
        points => polygon(points, site),
    }
}

fn svg_path(data: &str, site: Site) -> Checked<BezPath> {
    svg::read(data, SEGMENT_LIMIT).or_else(|problem| match problem {
        PathProblem::Misspelt(error) => {
            site.fail(format!("this is not SVG path data: {error}"), "write it as \"M0 0 H20 V10 Z\"")
        }
        PathProblem::TooLong => too_long(site),
        PathProblem::TooFar => site.fail(TOO_FAR, DRAW_SMALLER),
    })
}

fn polygon(points: &Value, site: Site) -> Checked<BezPath> {
    let point = |entry: &Value| match entry.entries().ok()? {
        [x, y] => Some(DVec2::new(x.number().ok()?, y.number().ok()?)),
        _ => None,
    };
    match points.entries().ok().and_then(|entries| entries.iter().map(point).collect::<Option<Vec<DVec2>>>()) {
        Some(points) if points.len() > 2 => Ok(Outline::polygon(points)),
        _ => site.fail(
            "an outline needs three points or more, each of two numbers",
            "write it as [[0, 0], [20, 0], [0, 10]]",
        ),
    }
}

/// The copies of one entry of a list to unite, and whether they are cut from the rest.
fn copies_of_shape(site: Site) -> Checked<(Vec<BezPath>, bool)> {
    site.check_keys(&OUTLINE_SHAPE)?;
    let (kind, _) = site.one_kind::<OutlineKind>("this shape")?;
    let paths = each(repeated(site, SEGMENT_LIMIT / 4)?, |copy| {
        let paths = copy.required(kind.name(), |value| simple_shapes(kind, value, copy));
        let at = copy.or("at", DVec3::ZERO, vector)?;
        let turn = angle::direction(copy.or("rotate", 0.0, coordinate)?);
        let place = Affine::new([turn.x, turn.y, -turn.y, turn.x, at.x, at.y]);
        Ok(Vec::from_iter(paths?.into_iter().map(|path| place * path)))
    });
    Ok((paths?.concat(), site.or("cut", false, flag)?))
}

fn simple_shapes(kind: OutlineKind, value: Site, site: Site) -> Checked<Vec<BezPath>> {
    if kind != OutlineKind::File {
        site.refuse(&["width"], "a shape that is not from a `file`", "give the shape its size");
    }
    Ok(vec![match kind {
        OutlineKind::Circle => Outline::circle(DVec2::ZERO, size(value)? / 2.0),
        OutlineKind::Polygon => Outline::regular(size(value)? / 2.0, site.required("sides", sides)?),
        OutlineKind::Rect => {
            let sizes = numbers(value, &[2], "[width, height]")?;
            let half = DVec2::new(checked_size(value, sizes[0])?, checked_size(value, sizes[1])?) / 2.0;
            Outline::rectangle(-half, half)
        }
        OutlineKind::Points | OutlineKind::Path => path(value.followed())?,
        OutlineKind::File => return super::drawn::shapes(value.followed(), site.optional("width", size)?),
    }])
}

/// Of a regular polygon.
pub fn sides(site: Site) -> Checked<usize> {
    count(site, 3, 64)
}
