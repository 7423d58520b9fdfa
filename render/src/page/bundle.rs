//! What the page's player is given.

use crate::card::{Card, Still};
use cutaway_core::{Mesh, PackedMeshes, angle};
use cutaway_model::{Event, Geometry, Label, Pose, View};
use cutaway_paint::Lens;
use cutaway_player::{Bundle, Views};
use glam::DVec3;

/// The hulls are taken over this many poses, besides the card's own.
const HULL_POSES: usize = 12;

/// The work that needs no card: it plans the explosion, which the scene keeps, and packs the meshes.
pub fn groundwork<'a>(card: &'a Card) -> impl FnOnce() -> PackedMeshes + Send + 'a {
    let (scene, pose) = (card.scene, &card.assembled);
    move || {
        scene.explosion(pose);
        PackedMeshes::new(&scene.meshes)
    }
}

pub fn of(card: &Card, still: &Still, starts: &[Event], meshes: PackedMeshes) -> Bundle {
    let dot = |(index, label): (usize, &Label)| {
        let own = [card.callouts[index].dot, card.project(label.subject.bearing(&still.pose))];
        card.labelled[index].then(|| own.map(|point| point - card.origin))
    };
    let plate = still.picture.plate().filter(|plate| card.scene.figure.parts[plate.key.part as usize].is_fixed());
    let foot = |part: u32| still.pose.parts[part as usize].frame.translation.z;
    Bundle {
        figure: card.scene.figure.clone(),
        meshes,
        starts: starts.to_vec(),
        dots: card.scene.figure.labels.iter().enumerate().map(dot).collect(),
        corners: [card.figure.min - card.origin, card.figure.max - card.origin],
        plate: plate.map(|plate| (plate.key.part, plate.level / card.scale - foot(plate.key.part))),
        views: views(card, still),
    }
}

fn views(card: &Card, still: &Still) -> Views {
    let mut named = vec![card.home.clone()];
    for (step, stop) in card.stops.iter().enumerate() {
        let view = View { labels: None, ..card.view_of_step(&card.home.0, step) };
        if named.iter().all(|(known, _)| *known != view) {
            named.extend(card.lens_for(&view, stop).ok().map(|lens| (view, lens)));
        }
    }
    let from_home = |(view, lens): (View, Lens)| (view, Lens { origin: lens.origin - card.origin, ..lens });
    Views {
        named: named.into_iter().map(from_home).collect(),
        room: [card.object.min - card.origin, card.object.max - card.origin],
        explosion: card.explosion().clone(),
        hulls: hulls(card, still),
    }
}

/// Spread over the sphere: so many round each of so many circles of latitude.
fn directions(round: u32, circles: u32) -> Vec<DVec3> {
    let direction = |index: u32| {
        let rise = angle::direction(180.0 * f64::from(index / round + 1) / f64::from(circles + 1) - 90.0);
        (angle::direction(360.0 * f64::from(index % round) / f64::from(round)) * rise.x).extend(rise.y)
    };
    (0..round * circles).map(direction).chain([DVec3::Z, DVec3::NEG_Z]).collect()
}

/// The one of `points` that is farthest in each direction.
fn farthest(points: &[DVec3], directions: &[DVec3]) -> Vec<DVec3> {
    let along = |direction: &DVec3| {
        let reaches = points.iter().map(|point| (point.dot(*direction), *point));
        reaches.fold((f64::MIN, DVec3::ZERO), |best, own| if own.0 > best.0 { own } else { best }).1
    };
    directions.iter().map(along).collect()
}

fn hulls(card: &Card, still: &Still) -> Vec<[DVec3; 2]> {
    let (scene, figure, few) = (card.scene, &card.scene.figure, directions(8, 3));
    let outermost = |mesh: &Mesh| {
        let mut points = farthest(&mesh.points, &few);
        points.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal));
        points.dedup();
        points
    };
    let forms = Vec::from_iter(scene.meshes.iter().map(outermost));
    let states = [&still.state].into_iter().chain(scene.rehearsal().some_glances(HULL_POSES));
    let poses = Vec::from_iter(states.filter_map(|state| figure.pose(state).ok()));
    let [whole, apart] = [0.0, 1.0].map(|amount| {
        let (mut points, mut last) = (Vec::new(), None::<Pose>);
        for mut pose in poses.iter().cloned() {
            card.explosion().apply(amount, &mut pose);
            for (index, posed) in pose.parts.iter().enumerate().filter(|(_, posed)| posed.shown) {
                match &figure.parts[posed.key.part as usize].geometry {
                    _ if last.as_ref().is_some_and(|last| last.parts.get(index) == Some(posed)) => {}
                    Geometry::Rigid { form, .. } => {
                        points.extend(forms[*form as usize].iter().map(|point| posed.frame.transform_point3(*point)))
                    }
                    Geometry::Flexible { .. } => points.extend(&posed.points),
                }
            }
            last = Some(pose);
        }
        farthest(&points, &directions(16, 7))
    });
    whole.into_iter().zip(apart).map(<[DVec3; 2]>::from).collect()
}
