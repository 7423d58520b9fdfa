//! Reads the parts that run from one point to another.

use super::anchors::{anchor_names, anchor_of, named_instances, named_member, point};
use super::first_shape::{FirstShape, LinkCourse};
use super::frames::plane_of;
use super::instance::Instance;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::term::Anchor;
use crate::compile::values::{COORDINATE_LIMIT, DRAW_SMALLER, coordinate, number_within, size};
use crate::format::definition::{KeySet, KeyedKind};
use crate::format::parts::{BELT, CABLE, LinkKind, PIPE, ROD, SPRING};
use cutaway_core::{Link, Stretch, angle};
use cutaway_kit::Solid;
use glam::{DAffine3, DVec3};

const VIA_LIMIT: usize = 200;

/// Reads the fields of a link of this diameter, given the part and the link's own map.
type ReadLink = fn(Site, Site, f64) -> Checked<Link>;

pub fn link_shape(instance: Instance, kind: LinkKind) -> Checked<FirstShape> {
    let (keys, read): (&KeySet, ReadLink) = match kind {
        LinkKind::Belt => return Ok(shape_along(belt(instance)?, Vec::new())),
        LinkKind::Rod => (&ROD, |_, value, d| tube(value, d, d)),
        LinkKind::Pipe => (&PIPE, |_, value, d| tube(value, d, 1.5 * d)),
        LinkKind::Cable => {
            (&CABLE, |_, value, d| Ok(Link::Cable { d, sag: value.or("sag", 0.0, coordinate)?, led: [false; 2] }))
        }
        LinkKind::Spring => (&SPRING, spring),
    };
    let Instance { site, value, .. } = instance;
    site.refuse(&["around"], &format!("a {}", kind.name()), "give it `from` and `to`");
    let on_the_way = |site: Site| point(instance.layout, site, instance.parent());
    let [from, to] = ["from", "to"].map(|end| site.required(end, on_the_way));
    let via = each(site.items_of("via"), on_the_way);

    value.check_keys(keys)?;
    let d = value.required("d", size)?;
    let flange = value.optional("flange", |flange| number_within(flange, d + 0.2, 1e4))?;
    let link = read(site, value, d)?;
    let anchors = [vec![from?], via?, vec![to?]].concat();
    check_points(site, &anchors)?;

    if let Link::Cable { d, sag, .. } = link {
        let lead = value.optional("lead", |lead| number_within(lead, 0.0, COORDINATE_LIMIT))?;
        return Ok(shape_along(cable(anchors, d, sag, lead), Vec::new()));
    }
    let (LinkKind::Pipe, &Link::Tube { bore, bend, .. }) = (kind, &link) else {
        return Ok(shape_along(LinkCourse { link, anchors }, Vec::new()));
    };
    let anchors = pipe_corners(site, &anchors, d, bend)?;
    let flanges = flange.map_or(Vec::new(), |flange| flanges(&anchors, d, bore, flange));
    Ok(shape_along(LinkCourse { link, anchors }, flanges))
}

fn tube(value: Site, d: f64, default_bend: f64) -> Checked<Link> {
    let bore = value.or("bore", 0.0, |bore| number_within(bore, 0.0, (d - 0.2).max(0.0)));
    let bend = value.or("bend", default_bend, |bend| number_within(bend, 0.55 * d, 1e4));
    Ok(Link::Tube { d, bore: bore?, bend: bend? })
}

fn spring(site: Site, value: Site, d: f64) -> Checked<Link> {
    site.refuse(&["via"], "a spring", "a spring is straight");
    let turns = value.or("turns", 8.0, |turns| number_within(turns, 1.0, 200.0));
    let wire = value.or("wire", (d / 8.0).max(0.1), size)?;
    if wire > d / 2.0 - 0.05 {
        return value.fail("this wire is too thick to coil", "keep `wire` under half of `d`");
    }
    Ok(Link::Spring { d, turns: turns?, wire })
}

/// A cable, led out of the faces that it ends on if it has a `lead`, or would otherwise run through one.
fn cable(mut anchors: Vec<Anchor>, d: f64, sag: f64, lead: Option<f64>) -> LinkCourse {
    let last = anchors.len() - 1;
    let ends =
        [(0, 1), (last, last - 1)].map(|(end, next)| (anchors[end], anchors[next].point() - anchors[end].point()));
    let droop = DVec3::Z * sag * if last == 1 { 4.0 } else { 0.0 };
    let is_needed = ends.iter().any(|(end, chord)| grazes(end, *chord - droop, d));
    let handles = ends.map(|(end, chord)| {
        // This much lets it turn on a radius of three diameters.
        let easy = (d * (2.0 * chord.length() + 11.0 * sag.abs())).sqrt();
        let lead = lead.or(is_needed.then_some(easy)).filter(|lead| *lead > 0.0)?;
        Some(Anchor { local: end.local + end.normal? * lead.max(d), ..end })
    });
    anchors.splice(last..last, handles[1]);
    anchors.splice(1..1, handles[0]);
    LinkCourse { link: Link::Cable { d, sag, led: handles.map(|handle| handle.is_some()) }, anchors }
}

/// Whether a cable that sets out from a face along `way` is still in the host a diameter on, where it may not be.
fn grazes(end: &Anchor, way: DVec3, d: f64) -> bool {
    let (Some(normal), Some(way)) = (end.normal, (end.frame.matrix3.inverse() * way).try_normalize()) else {
        return false;
    };
    let nearest_side = (-normal).reject_from_normalized(way).normalize_or_zero() * d / 2.0;
    let reached = way * d + nearest_side;
    // A bare point with a `face` does not say how wide that is.
    let is_on_face = end.bounds.size() == DVec3::ZERO || end.bounds.contains(end.local + reached);
    reached.dot(normal) < -0.05 && is_on_face
}

fn check_points(site: Site, anchors: &[Anchor]) -> Checked<()> {
    if anchors.len() > VIA_LIMIT {
        site.fail("this link passes the limit of 200 points", "split it in two")
    } else if anchors.windows(2).any(|pair| pair[0].point().distance(pair[1].point()) < 0.1) {
        site.fail("two of this link's points are in the same place", "a link needs a length: move `from` or `to`")
    } else if anchors.iter().any(|anchor| anchor.point().abs().max_element() > COORDINATE_LIMIT) {
        site.fail("this link passes the limit of coordinates within 10,000", DRAW_SMALLER)
    } else {
        Ok(())
    }
}

/// The points of a pipe with its right-angled corners filled in, which move with its start.
fn pipe_corners(site: Site, anchors: &[Anchor], d: f64, bend: f64) -> Checked<Vec<Anchor>> {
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
        return site
            .fail("no pipe with right-angled bends joins these ends", "move them further apart, or add a `via`");
    };
    let before_end = &corners[..corners.len() - usize::from(stub.is_none())];
    Ok(before_end.iter().map(|local| Anchor { local: *local, ..start }).chain([end]).collect())
}

/// A disc of diameter `flange` at each end of a pipe, from the pipe's start.
fn flanges(anchors: &[Anchor], d: f64, bore: f64, flange: f64) -> Vec<Solid> {
    let (inner, outer, thickness) = ((bore + d) / 4.0, flange / 2.0, (d * 0.3).clamp(0.4, 4.0));
    let disc = Solid::lathe([[inner, 0.0], [outer, 0.0], [outer, thickness], [inner, thickness]]);
    let at_end = |(end, next): (usize, usize)| {
        let at = anchors[end].point();
        let facing = angle::swing(DVec3::Z, (anchors[next].point() - at).normalize());
        disc.clone().placed(DAffine3::from_mat3_translation(facing, at - anchors[0].point()))
    };
    [(0, 1), (anchors.len() - 1, anchors.len() - 2)].map(at_end).into()
}

/// Where a belt runs on a pulley.
#[derive(Clone, Copy)]
struct BeltSeat {
    center: Anchor,
    /// In the world.
    axis: DVec3,
    radius: f64,
    width: f64,
}

impl BeltSeat {
    fn of(pulley: Instance, belt: Site) -> Checked<Self> {
        // A pulley with rims says where the belt runs.
        let center = match anchor_names(pulley).contains(&"seat") {
            true => anchor_of(pulley.layout, named_member(pulley, "seat")?, belt)?,
            false => pulley.center()?,
        };
        let axis = center.host.map_or(pulley, |host| pulley.other(host)).shape()?.axis();
        let size = center.bounds.size();
        let (radius, width) = (size.dot(plane_of(axis)[0]) / 2.0, size.dot(axis.abs()));
        Ok(Self { center, axis: center.frame.matrix3 * axis, radius, width })
    }

    fn is_out_of_plane_with(&self, first: &Self) -> bool {
        let offset = (self.center.point() - first.center.point()).dot(first.axis);
        first.axis.cross(self.axis).length() > 1e-6 || offset.abs() > self.width / 2.0
    }
}

/// The pulleys of a belt, in the order of its points.
pub fn pulleys_of(belt: Instance) -> Checked<Vec<Instance>> {
    let lister = if belt.site.has("around") { belt.site } else { belt.value };
    lister.required("around", |around| named_instances(belt.layout, around))
}

fn belt(instance: Instance) -> Checked<LinkCourse> {
    let Instance { site, value, .. } = instance;
    site.refuse(&["from", "to", "via"], "a belt", "give it `around`");
    value.check_keys(&BELT)?;
    let seats = each(pulleys_of(instance)?, |pulley| BeltSeat::of(pulley, site))?;
    if !(2..VIA_LIMIT).contains(&seats.len()) {
        return value.fail("a belt needs two pulleys or more", "list them under `around`");
    }
    if seats.iter().any(|seat| seat.is_out_of_plane_with(&seats[0])) {
        return value.fail("these pulleys do not lie in one plane", "give them one `axis`, and line them up along it");
    }

    let narrowest = seats.iter().map(|seat| seat.width).fold(f64::MAX, f64::min);
    let (width, thickness) = (value.or("width", (narrowest * 0.8).max(0.1), size), value.or("thickness", 1.0, size));
    let radii = seats.iter().map(|seat| seat.radius).collect();
    let link = Link::Belt { radii, axis: seats[0].axis, width: width?, thickness: thickness? };
    Ok(LinkCourse { link, anchors: seats.iter().map(|seat| seat.center).collect() })
}

fn shape_along(course: LinkCourse, flanges: Vec<Solid>) -> FirstShape {
    let points: Vec<DVec3> =
        course.anchors.iter().map(|anchor| ((anchor.point() - course.origin()) * 1e9).round() / 1e9).collect();
    let along = |link: Link| Solid::Link { link, points: points.clone(), stretch: Stretch::Whole };
    let room = along(match course.link {
        Link::Spring { d, .. } => Link::Tube { d, bore: 0.0, bend: d },
        Link::Tube { d, bend, .. } => Link::Tube { d, bore: 0.0, bend },
        ref other => other.clone(),
    });
    let solid = Solid::combined([vec![along(course.link.clone())], flanges].concat(), Vec::new());
    FirstShape { solid: Some(solid), course: Some(course), ..FirstShape::of(room) }
}
