//! Reads the outline of an extrusion, or the profile of a lathe.

use super::{Outcome, Resolver, Site};
use crate::read::yaml::Kind;
use cutaway_core::angle;
use cutaway_kit::Outline;
use cutaway_model::Value;
use glam::DVec2;
use kurbo::{Affine, BezPath, Shape};

/// Rounding and uniting take time by the square of this.
const SEGMENT_LIMIT: usize = 2_000;
const FIGURES: [&str; 5] = ["circle", "rect", "polygon", "points", "path"];

impl<'a> Resolver<'a> {
    pub(super) fn outline(&mut self, site: Site<'a>) -> Outcome<Outline> {
        let site = self.follow(site);
        let items = self.items(site);
        let mut outline = Outline::default();
        if items.iter().any(|item| item.node.is_map()) {
            for (paths, cut) in self.each(items, Self::figures)? {
                if cut { &mut outline.holes } else { &mut outline.paths }.extend(paths);
            }
        } else {
            outline.paths.push(self.path(site)?);
        }
        let paths = || outline.paths.iter().chain(&outline.holes);
        let reach =
            |path: &BezPath| path.bounding_box().origin().to_vec2().length() + path.bounding_box().size().max_side();
        if paths().map(|path| path.elements().len()).sum::<usize>() > SEGMENT_LIMIT {
            self.fail(site, "this outline passes the limit of 2,000 segments", "use curves, or split the part")
        } else if !paths().all(|path| path.is_finite() && reach(path) < 4.0 * super::values::COORDINATE_LIMIT) {
            self.fail(
                site,
                "this outline passes the limit of coordinates within 10,000",
                "draw smaller: a figure is about 200 across",
            )
        } else if outline.paths.is_empty() || outline.crosses_itself() {
            self.fail(
                site,
                "this outline crosses itself, or encloses nothing",
                "list its points in order round the edge, or unite simple shapes",
            )
        } else {
            Ok(outline)
        }
    }

    /// Points, or SVG path data, which may hold values in braces.
    fn path(&mut self, site: Site<'a>) -> Outcome<BezPath> {
        let text = site.node.text.trim_start();
        let is_data = matches!(site.node.kind, Kind::Text)
            && text.starts_with(['M', 'm'])
            && text[1..].trim_start().starts_with(|next: char| next.is_ascii_digit() || "-.{".contains(next));
        let value = match is_data && self.lookup(site.scope, text).is_none() {
            true => self.template(site).and_then(|formula| self.fixed(site, formula.expr))?,
            false => self.constant(site)?,
        };
        if let Value::Text(data) = &value {
            // The reader turns an arc into as many curves as its radius calls for.
            let huge = data
                .split(|character: char| !character.is_ascii_digit() && character != '.')
                .any(|number| number.parse().is_ok_and(|number: f64| number > 1e5));
            return match huge || data.contains(['e', 'E']) {
                true => self.fail(
                    site,
                    "this outline passes the limit of coordinates within 10,000",
                    "write plain numbers, without exponents",
                ),
                false => BezPath::from_svg(data).or_else(|error| {
                    self.fail(site, format!("this is not SVG path data: {error}"), "write it as \"M0 0 H20 V10 Z\"")
                }),
            };
        }
        let point = |entry: &Value| match entry.entries().ok()? {
            [x, y] => Some(DVec2::new(x.number().ok()?, y.number().ok()?)),
            _ => None,
        };
        match value.entries().ok().and_then(|entries| entries.iter().map(point).collect::<Option<Vec<DVec2>>>()) {
            Some(points) if points.len() > 2 => Ok(Outline::polygon(points)),
            _ => self.fail(
                site,
                "an outline needs three points or more, each of two numbers",
                "write it as [[0, 0], [20, 0], [0, 10]]",
            ),
        }
    }

    /// The copies of one entry of a list to unite, and whether they are cut from the rest.
    fn figures(&mut self, site: Site<'a>) -> Outcome<(Vec<BezPath>, bool)> {
        self.fields(site, "an outline's shape", &[&FIGURES[..], &["sides", "at", "rotate", "repeat", "cut"]].concat())?;
        let (kind, _) = self.one_of(site, "this shape", &FIGURES)?;
        let scopes = self.repeat_scopes(site, SEGMENT_LIMIT / 4)?;
        let paths = self.each(scopes, |this, site| {
            let path = this.required(site, kind, |this, value| match kind {
                "circle" => Ok(Outline::circle(DVec2::ZERO, this.size(value)? / 2.0)),
                "polygon" => Ok(Outline::regular(
                    this.size(value)? / 2.0,
                    this.required(site, "sides", |this, sides| this.count(sides, 3, 64))?,
                )),
                "rect" => this.numbers(value, &[2], "[width, height]").and_then(|size| {
                    let half = DVec2::new(this.checked_size(value, size[0])?, this.checked_size(value, size[1])?) / 2.0;
                    Ok(Outline::rectangle(-half, half))
                }),
                _ => this.path(this.follow(value)),
            });
            let (at, turn) = (
                this.or(site, "at", Default::default(), Self::vector)?,
                angle::direction(this.or(site, "rotate", 0.0, Self::coordinate)?),
            );
            Ok(Affine::new([turn.x, turn.y, -turn.y, turn.x, at.x, at.y]) * path?)
        });
        Ok((paths?, self.or(site, "cut", false, Self::flag)?))
    }

    /// `site` once for each `i` of its `repeat`, or just once if it has none.
    pub(super) fn repeat_scopes(&mut self, site: Site<'a>, most: usize) -> Outcome<Vec<Site<'a>>> {
        Ok(match self.optional(site, "repeat", |this, count| this.count(count, 0, most))? {
            Some(count) => {
                (0..count).map(|index| site.within(self.scope_with(site.scope, &[("i", index as f64)]))).collect()
            }
            None => vec![site],
        })
    }
}
