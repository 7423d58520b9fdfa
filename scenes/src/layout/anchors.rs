//! The named points of parts, and how a key names a point or a part.

use super::frames::{FACES, face_normal};
use super::instance::{Family, Instance, Layout};
use super::kind::{PartKind, Purpose};
use crate::catalogue;
use crate::compile::expression::term;
use crate::compile::mistakes::{Checked, each};
use crate::compile::site::Site;
use crate::compile::term::{Anchor, Term, coordinate_named};
use crate::compile::values::{vector, word};
use crate::format::parts::{POINT, RepeatKind};
use crate::read::tree::Yaml;
use cutaway_core::Bounds;
use cutaway_model::Expr;
use glam::{DAffine3, DVec3};

/// The names in the maps under `keys`, in the instance's description and in its component's.
fn names_under<'a>(instance: Instance<'a>, keys: &[&str]) -> Vec<&'a str> {
    let component = match instance.kind {
        PartKind::Catalogue(name) => catalogue::definition(name),
        PartKind::COMPONENT => instance.layout.tree().components.and_then(|all| all.get(instance.value.text())),
        _ => None,
    };
    let descriptions = [Some(instance.site.node), component].into_iter().flatten();
    let maps = descriptions.flat_map(|node| keys.iter().filter_map(|key| node.get(key)));
    maps.flat_map(Yaml::entries).map(|(name, _)| name.text.as_str()).collect()
}

/// The names of the anchors that the author or the component has added.
pub fn added_anchor_names<'a>(instance: Instance<'a>) -> Vec<&'a str> {
    names_under(instance, &["anchors"])
}

/// The name of the point on a shape's axis: the tip of a screw, the middle of anything else.
pub fn origin_name(instance: Instance) -> &'static str {
    if instance.kind == PartKind::SCREW { "tip" } else { "origin" }
}

/// Every name that may follow the instance's own, but `size`.
pub fn anchor_names<'a>(instance: Instance<'a>) -> Vec<&'a str> {
    let mut names = names_under(instance, &["anchors", "parts", "add", "cut"]);
    names.extend(FACES.map(|(name, _)| name));
    names.extend(["center", origin_name(instance)]);
    names
}

/// What `instance.name` stands for, if anything.
pub fn member_of(instance: Instance, name: &str) -> Checked<Option<Term>> {
    if let Some(name) = anchor_names(instance).into_iter().find(|known| *known == name) {
        return named_member(instance, name).map(Some);
    }
    Ok(match coordinate_named(name) {
        Some(axis) if instance.purpose != Purpose::Part => Some(Term::measured(instance.center()?.point()[axis])),
        _ if name == "size" => Some(Term::Vector(instance.bounds()?.size())),
        _ => joint_named(instance, name)?,
    })
}

/// The value of the joint of a group's member that has this `as`, if there is one.
pub fn joint_named(group: Instance, name: &str) -> Checked<Option<Term>> {
    let (names, inside) = (&group.site.compiler.names, group.inside()?);
    let joints = inside.families.first().map_or(Vec::new(), |member| names.joints_in(member.key.scope));
    let found = joints.into_iter().find(|value| names.value(*value).name == name);
    found.map(|value| group.site.compiler.lookup().value(value)).transpose()
}

/// What one of [`anchor_names`] stands for.
pub fn named_member<'a>(instance: Instance<'a>, name: &'a str) -> Checked<Term> {
    let anchor = if added_anchor_site(instance, name)?.is_some() {
        let anchor = instance.layout.added_anchor(instance.id, name)?;
        Anchor { host: anchor.host.or(Some(instance.id)), ..anchor }
    } else if let Some(family) = instance.inside()?.families.iter().find(|family| family.key.text() == name) {
        return family_term(*family);
    } else if name == origin_name(instance) {
        Anchor { local: instance.shape()?.origin, ..instance.center()? }
    } else {
        instance.face(face_normal(name).try_normalize())?
    };
    Ok(Term::Anchor(Box::new(anchor)))
}

/// Where the anchor with this name is written, if it is an added one.
pub fn added_anchor_site<'a>(instance: Instance<'a>, name: &str) -> Checked<Option<Site<'a>>> {
    let inside = instance.inside()?;
    let descriptions = [Some(instance.site.within(inside.own)), inside.definition];
    Ok(descriptions.into_iter().flatten().find_map(|site| site.get("anchors")?.get(name)))
}

/// What the name of a family stands for.
pub fn family_term(family: Family) -> Checked<Term> {
    let copies = family.layout.copies(family.id)?;
    Ok(if family.site.has_any::<RepeatKind>() { Term::Copies(family.id) } else { Term::Instance(copies[0]) })
}

/// The members that give a group its faces: those that a component names as its `body`, or all.
pub fn body(group: Instance) -> Checked<Vec<Instance>> {
    match group.inside()?.definition.and_then(|definition| definition.get("body")) {
        Some(body) => named_instances(group.layout, body),
        None => group.children(),
    }
}

/// The box round a group's body, in its own frame.
pub fn body_bounds(group: Instance) -> Checked<Bounds> {
    let to_group = group.frame()?.inverse();
    let boxes = each(body(group)?, |member| Ok(member.bounds()?.transformed(&(to_group * member.frame()?))))?;
    Ok(boxes.into_iter().reduce(Bounds::union).unwrap_or(Bounds::of([DVec3::ZERO])))
}

/// The instances that `site` names: one part, the copies of one, or a list of those.
pub fn named_instances<'a>(layout: &'a dyn Layout<'a>, site: Site) -> Checked<Vec<Instance<'a>>> {
    let mut terms = vec![term(site)?];
    let mut instances = Vec::new();
    while let Some(term) = terms.pop() {
        match term {
            Term::Instance(instance) => instances.push(layout.tree().instance(instance)),
            Term::Copies(family) => instances.extend(layout.tree().family(family).copies()?),
            Term::List(list) => terms.extend(list.into_iter().rev()),
            Term::Expr(Expr::Const(value)) if value.entries().is_ok_and(<[_]>::is_empty) => {}
            Term::Anchor(_) => {
                return site.fail("this is an anchor, and a part is needed", "leave the anchor's name off");
            }
            Term::Choice(..) => return site.fail("which part this is cannot follow the model", "name one part"),
            Term::Expr(_) | Term::Vector(_) => {
                return site.fail("this is a value, and a part is needed", "name a part");
            }
        }
    }
    Ok(instances)
}

pub fn anchor<'a>(layout: &'a dyn Layout<'a>, site: Site) -> Checked<Anchor> {
    anchor_of(layout, term(site)?, site)
}

pub fn anchor_of<'a>(layout: &'a dyn Layout<'a>, term: Term, site: Site) -> Checked<Anchor> {
    match term {
        Term::Anchor(anchor) => Ok(*anchor),
        Term::Instance(instance) => layout.tree().instance(instance).center(),
        Term::Copies(family) => {
            let id = layout.tree().family(family).name();
            let hint = format!("write \"{id}[0]\" or \"{id}[i]\"");
            site.fail(format!("`{id}` is repeated, so this must say which copy"), hint)
        }
        Term::Choice(..) => site.fail(
            "this anchor changes as the model runs, but placement is only worked out once",
            "move the part with `slide` or `turn`",
        ),
        Term::Expr(_) | Term::Vector(_) | Term::List(_) => {
            site.fail("expected an anchor, but this is a value", "name a face of a part, such as `base.top`")
        }
    }
}

/// The frame in which the members of `group`, or else the parts of the world, are written.
pub fn frame_within(group: Option<Instance>) -> Checked<DAffine3> {
    group.map_or(Ok(DAffine3::IDENTITY), Instance::member_frame)
}

/// An anchor, `[x, y, z]`, or `{on: anchor, at: [x, y, z]}`. Coordinates are those of the
/// members of `group`, or else the world's.
pub fn point<'a>(layout: &'a dyn Layout<'a>, site: Site, group: Option<Instance>) -> Checked<Anchor> {
    let site = site.followed();
    let origin = || Ok(Anchor { host: group.map(|group| group.id), ..Anchor::free(frame_within(group)?) });
    let (base, offset) = if site.node.is_map() {
        site.check_keys(&POINT)?;
        let base = site.get("on").or(site.get("in")).map(|on| anchor(layout, on));
        let offset = site.or("at", DVec3::ZERO, vector);
        let face = site.optional("face", |face| word(face, "face", &FACES));
        let base = base.unwrap_or_else(origin)?;
        (Anchor { normal: face?.or(base.normal), ..base }, offset?)
    } else {
        match term(site)? {
            Term::Expr(_) => (origin()?, vector(site)?),
            term => (anchor_of(layout, term, site)?, DVec3::ZERO),
        }
    };
    Ok(Anchor { local: base.local + offset, ..base })
}

/// A point of the instance itself, whose anchors go by their bare names.
pub fn own_point(instance: Instance, site: Site) -> Checked<Anchor> {
    point(instance.layout, site.within(instance.inside()?.own), Some(instance))
}
