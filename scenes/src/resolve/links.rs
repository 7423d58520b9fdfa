//! Reads the parts that run from one point to another.

use super::anchors::Anchor;
use super::copies::Instance;
use super::shapes::Shape;
use super::{Outcome, Resolver, Site};
use cutaway_core::{Link, Stretch, angle};
use cutaway_kit::Solid;
use glam::{DAffine3, DVec3};

const VIA_LIMIT: usize = 200;

/// A link and the points that it runs through.
pub struct Route {
    pub link: Link,
    pub anchors: Vec<Anchor>,
}

impl Route {
    /// The link's solid is written from here, so that like links share it.
    pub fn origin(&self) -> DVec3 {
        self.anchors[0].point()
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn link_shape(&mut self, instance: usize) -> Outcome<Shape> {
        let Instance { site, parent, kind: (kind, value), .. } = self.instances[instance];
        if kind == "belt" {
            let route = self.belt(site, value)?;
            return Ok(shape_along(route, Vec::new()));
        }
        self.refuse(site, &["around"], &format!("a {kind}"), "give it `from` and `to`");
        let [from, to] = ["from", "to"].map(|key| self.required(site, key, |this, end| this.point(end, parent)));
        let via = self.each(self.items_of(site, "via"), |this, point| this.point(point, parent));
        let (link, flange) = self.link(site, kind, value)?;
        let mut anchors = [vec![from?], via?, vec![to?]].concat();
        if anchors.len() > VIA_LIMIT {
            return self.fail(site, "this link passes the limit of 200 points", "split it in two");
        }
        if anchors.windows(2).any(|pair| pair[0].point().distance(pair[1].point()) < 0.1) {
            return self.fail(
                site,
                "two of this link's points are in the same place",
                "a link needs a length: move `from` or `to`",
            );
        }
        if anchors.iter().any(|anchor| anchor.point().abs().max_element() > super::values::COORDINATE_LIMIT) {
            return self.fail(
                site,
                "this link passes the limit of coordinates within 10,000",
                "draw smaller: a figure is about 200 across",
            );
        }
        let mut flanges = Vec::new();
        if let ("pipe", Link::Tube { d, bore, bend }) = (kind, &link) {
            anchors = self.pipe_corners(site, &anchors, *d, *bend)?;
            let thickness = (d * 0.3).clamp(0.4, 4.0);
            for (end, next) in [(0, 1), (anchors.len() - 1, anchors.len() - 2)].into_iter().filter(|_| flange > 0.0) {
                let (at, heading) = (anchors[end].point(), (anchors[next].point() - anchors[end].point()).normalize());
                let (inner, outer) = ((bore + d) / 4.0, flange / 2.0);
                let disc = Solid::lathe([[inner, 0.0], [outer, 0.0], [outer, thickness], [inner, thickness]]);
                flanges.push(
                    disc.placed(DAffine3::from_mat3_translation(
                        angle::swing(DVec3::Z, heading),
                        at - anchors[0].point(),
                    )),
                );
            }
        }
        Ok(shape_along(Route { link, anchors }, flanges))
    }

    /// The link, and the diameter of its flanges or 0.
    fn link(&mut self, site: Site<'a>, kind: &str, value: Site<'a>) -> Outcome<(Link, f64)> {
        let known: &[&str] = match kind {
            "rod" => &["d"],
            "spring" => &["d", "turns", "wire"],
            "pipe" => &["d", "bore", "bend", "flange"],
            _ => &["d", "sag"],
        };
        self.fields(value, &format!("a {kind}"), known)?;
        let d = self.required(value, "d", Self::size)?;
        let flange = self.or(value, "flange", 0.0, |this, flange| this.within(flange, d + 0.2, 1e4))?;
        let link = match kind {
            "spring" => {
                self.refuse(site, &["via"], "a spring", "a spring is straight");
                let (turns, wire) = (
                    self.or(value, "turns", 8.0, |this, turns| this.within(turns, 1.0, 200.0)),
                    self.or(value, "wire", (d / 8.0).max(0.1), Self::size)?,
                );
                if wire > d / 2.0 - 0.05 {
                    return self.fail(value, "this wire is too thick to coil", "keep `wire` under half of `d`");
                }
                Link::Spring { d, turns: turns?, wire }
            }
            "cable" => Link::Cable { d, sag: self.or(value, "sag", 0.0, Self::coordinate)? },
            _ => {
                let bore = self.or(value, "bore", 0.0, |this, bore| this.within(bore, 0.0, (d - 0.2).max(0.0)));
                let bend = self.or(value, "bend", if kind == "pipe" { 1.5 * d } else { d }, |this, bend| {
                    this.within(bend, 0.55 * d, 1e4)
                });
                Link::Tube { d, bore: bore?, bend: bend? }
            }
        };
        Ok((link, flange))
    }

    /// The points of a pipe with its right-angled corners filled in, which move with its start.
    fn pipe_corners(&mut self, site: Site<'a>, anchors: &[Anchor], d: f64, bend: f64) -> Outcome<Vec<Anchor>> {
        let (start, end) = (anchors[0], anchors[anchors.len() - 1]);
        let to_start = start.frame.inverse();
        let mut points: Vec<DVec3> = anchors.iter().map(|anchor| to_start.transform_point3(anchor.point())).collect();
        let mut arriving = end.normal.map(|normal| -(to_start.matrix3 * end.frame.matrix3 * normal));
        // A face that is askew to the first is left by a stub along its normal.
        let stub = arriving.take_if(|heading| heading.abs().max_element() < 1.0 - 1e-6);
        if let (Some(heading), Some(last)) = (stub, points.last_mut()) {
            *last -= heading * 2.0 * bend;
        }
        let Some(corners) = cutaway_kit::route(&points, start.normal, arriving.map(DVec3::round), bend, 0.6 * d) else {
            return self.fail(
                site,
                "no pipe with right-angled bends joins these ends",
                "move them further apart, or add a `via`",
            );
        };
        let on_the_way = corners[..corners.len() - usize::from(stub.is_none())]
            .iter()
            .map(|local| Anchor { local: *local, ..start });
        Ok(on_the_way.chain([end]).collect())
    }

    fn belt(&mut self, site: Site<'a>, value: Site<'a>) -> Outcome<Route> {
        self.refuse(site, &["from", "to", "via"], "a belt", "give it `around`");
        self.fields(value, "a belt", &["around", "width", "thickness"])?;
        let pulleys = self.required(if site.has("around") { site } else { value }, "around", Self::named_instances)?;
        let seats = self.each(pulleys, |this, pulley| {
            // A pulley with rims says where the belt runs.
            let seat = match this.anchor_names(pulley).contains(&"seat") {
                true => this.named_member(pulley, "seat").and_then(|seat| this.anchor_of(seat, site))?,
                false => this.face(pulley, None)?,
            };
            let axis = this.shape(seat.host.unwrap_or(pulley))?.axis();
            let size = seat.bounds.size();
            Ok((
                seat,
                seat.frame.matrix3 * axis,
                size.dot(super::shapes::plane_of(axis)[0]) / 2.0,
                size.dot(axis.abs()),
            ))
        })?;
        let Some((first, axis, ..)) = seats.first().copied().filter(|_| (2..VIA_LIMIT).contains(&seats.len())) else {
            return self.fail(value, "a belt needs two pulleys or more", "list them under `around`");
        };
        if seats.iter().any(|(seat, other, _, width)| {
            axis.cross(*other).length() > 1e-6 || (seat.point() - first.point()).dot(axis).abs() > width / 2.0
        }) {
            return self.fail(
                value,
                "these pulleys do not lie in one plane",
                "give them one `axis`, and line them up along it",
            );
        }
        let narrowest = seats.iter().map(|seat| seat.3).fold(f64::MAX, f64::min);
        let (width, thickness) = (
            self.or(value, "width", (narrowest * 0.8).max(0.1), Self::size),
            self.or(value, "thickness", 1.0, Self::size),
        );
        let link =
            Link::Belt { radii: seats.iter().map(|seat| seat.2).collect(), axis, width: width?, thickness: thickness? };
        Ok(Route { link, anchors: seats.iter().map(|seat| seat.0).collect() })
    }
}

fn shape_along(route: Route, flanges: Vec<Solid>) -> Shape {
    let points: Vec<DVec3> =
        route.anchors.iter().map(|anchor| ((anchor.point() - route.origin()) * 1e9).round() / 1e9).collect();
    let along = |link: Link| Solid::Link { link, points: points.clone(), stretch: Stretch::Whole };
    let room = along(match route.link {
        Link::Spring { d, .. } => Link::Tube { d, bore: 0.0, bend: d },
        Link::Tube { d, bend, .. } => Link::Tube { d, bore: 0.0, bend },
        ref other => other.clone(),
    });
    let solid = Solid::combined([vec![along(route.link.clone())], flanges].concat(), Vec::new());
    Shape { solid: Some(solid), route: Some(route), ..Shape::of(room) }
}
