//! The named points of parts, and what `part.name` stands for.

use super::compile::Term;
use super::copies::{Purpose, catalogue_component};
use super::{Outcome, Resolver, Site};
use crate::did_you_mean;
use crate::read::yaml::Node;
use cutaway_core::Bounds;
use cutaway_model::{Expr, Function};
use glam::{DAffine3, DVec3};

pub const FACES: [(&str, DVec3); 6] = [
    ("top", DVec3::Z),
    ("bottom", DVec3::NEG_Z),
    ("front", DVec3::NEG_Y),
    ("back", DVec3::Y),
    ("left", DVec3::NEG_X),
    ("right", DVec3::X),
];

/// A point on a host, with what placing something there needs to know of that host.
#[derive(Clone, Copy)]
pub struct Anchor {
    /// From the host's own directions to the world. The other fields are in those directions.
    pub frame: DAffine3,
    pub local: DVec3,
    /// The outward normal of the face that it is on.
    pub normal: Option<DVec3>,
    pub bounds: Bounds,
    pub host: Option<usize>,
}

impl Anchor {
    /// A point that is on nothing.
    pub fn free(frame: DAffine3, local: DVec3) -> Self {
        Self { frame, local, normal: None, bounds: Bounds::of([local]), host: None }
    }

    pub fn point(&self) -> DVec3 {
        self.frame.transform_point3(self.local)
    }
}

/// The outward normal of the face with this name; zero for any other anchor.
pub fn face_normal(name: &str) -> DVec3 {
    FACES.iter().find(|(face, _)| *face == name).map_or(DVec3::ZERO, |(_, normal)| *normal)
}

/// The middle of the face of `bounds` that looks along `normal`.
pub fn face_center(bounds: Bounds, normal: DVec3) -> DVec3 {
    bounds.center() + normal * bounds.size() / 2.0
}

impl<'a> Resolver<'a> {
    /// The component's definition as it is written, if the instance uses one.
    fn written_definition(&self, instance: usize) -> Option<&'a Node> {
        let (kind, value) = self.instances[instance].kind;
        catalogue_component(kind)
            .or_else(|| self.root.get("components")?.get(&value.node.text).filter(|_| kind == "use"))
    }

    fn keys_under(&self, instance: usize, keys: &[&str]) -> Vec<&'a str> {
        let descriptions = [Some(self.instances[instance].site.node), self.written_definition(instance)];
        let maps = descriptions.into_iter().flatten().flat_map(|node| keys.iter().filter_map(|key| node.get(key)));
        maps.flat_map(Node::entries).map(|(name, _)| name.text.as_str()).collect()
    }

    /// The names of the anchors that the author or the component has added.
    pub(super) fn added_anchors(&self, instance: usize) -> Vec<&'a str> {
        self.keys_under(instance, &["anchors"])
    }

    /// The name of the point on a shape's axis: the tip of a screw, the middle of anything else.
    pub(super) fn origin_name(&self, instance: usize) -> &'static str {
        if self.instances[instance].kind.0 == "screw" { "tip" } else { "origin" }
    }

    /// Every name that may follow the instance's own, but `size`.
    pub(super) fn anchor_names(&self, instance: usize) -> Vec<&'a str> {
        let mut names = self.keys_under(instance, &["anchors", "parts", "add", "cut"]);
        names.extend(FACES.iter().map(|(name, _)| name).chain(&["center"]));
        names.push(self.origin_name(instance));
        names
    }

    pub(super) fn member(&mut self, owner: Term, name: &str, site: Site<'a>, offset: usize) -> Outcome<Term> {
        let coordinate = ["x", "y", "z"].iter().position(|axis| *axis == name);
        let number = |number: f64| Ok(Term::Expr(Expr::number((number * 1e9).round() / 1e9)));
        match (owner, coordinate) {
            (Term::Choice(index, options), _) => {
                Ok(Term::Choice(index, self.each(options, |this, option| this.member(option, name, site, offset))?))
            }
            (Term::Anchor(anchor), Some(axis)) => number(anchor.point()[axis]),
            (Term::Vector(vector), Some(axis)) => number(vector[axis]),
            (Term::Instance(instance), _) if self.anchor_names(instance).contains(&name) => {
                self.named_member(instance, name)
            }
            (Term::Instance(instance), _) if name == "size" => Ok(Term::Vector(self.bounds(instance)?.size())),
            (Term::Instance(instance), Some(axis)) if self.purpose(instance) != Purpose::Part => {
                number(self.face(instance, None)?.point()[axis])
            }
            (Term::Instance(instance), _) => {
                let id = self.instances[instance].id.clone();
                let hint = match coordinate {
                    Some(_) => format!("a position belongs to an anchor: `{id}.center.{name}`"),
                    None => did_you_mean(name, &[&self.anchor_names(instance)[..], &["size"]].concat()),
                };
                Err(self.reject(site, offset, format!("`{id}` has no anchor `{name}`"), hint))
            }
            (Term::Copies(family), _) => {
                let id = self.families[family].id.clone();
                Err(self.reject(
                    site,
                    offset,
                    format!("`{id}` is repeated, so this must say which copy"),
                    format!("write \"{id}[0].{name}\" or \"{id}[i].{name}\""),
                ))
            }
            (Term::Expr(list), _) if name == "length" => {
                self.fold(Expr::Call(Function::Len, vec![list]), site, offset).map(Term::Expr)
            }
            (Term::Anchor(_) | Term::Vector(_), _) => {
                Err(self.reject(site, offset, format!("a point has no `{name}`"), "use x, y or z"))
            }
            _ => Err(self.reject(
                site,
                offset,
                format!("this is a value, which has no `{name}`"),
                "see whether a value has the name of the part that is meant",
            )),
        }
    }

    /// What one of [`Self::anchor_names`] stands for.
    pub(super) fn named_member(&mut self, instance: usize, name: &str) -> Outcome<Term> {
        let inside = self.inside(instance)?;
        let written = [Some(self.instances[instance].site.within(inside.own)), inside.definition];
        let anchor = if let Some(site) = written.into_iter().flatten().find_map(|site| site.get("anchors")?.get(name)) {
            let id = |this: &Self| format!("{}.{name}", this.instances[instance].id);
            let anchor = self.memo(
                id,
                site,
                |this| this.instances[instance].anchors.entry(name.into()).or_default(),
                |this| this.point(site, Some(instance)),
            )?;
            Anchor { host: anchor.host.or(Some(instance)), ..anchor }
        } else if let Some((_, family)) = inside.families.iter().find(|(known, _)| *known == name) {
            return self.family_term(*family);
        } else if name == self.origin_name(instance) {
            Anchor { local: self.shape(instance)?.origin, ..self.face(instance, None)? }
        } else {
            self.face(instance, face_normal(name).try_normalize())?
        };
        Ok(Term::Anchor(Box::new(anchor)))
    }

    /// The anchor in the middle of a face, or else at the centre.
    pub(super) fn face(&mut self, instance: usize, normal: Option<DVec3>) -> Outcome<Anchor> {
        let (frame, bounds) = (self.frame(instance)?, self.bounds(instance)?);
        Ok(Anchor {
            frame,
            local: face_center(bounds, normal.unwrap_or_default()),
            normal,
            bounds,
            host: Some(instance),
        })
    }

    /// The box round the instance's first shape, or round a group's members, in its own frame.
    pub(super) fn bounds(&mut self, instance: usize) -> Outcome<Bounds> {
        let site = self.instances[instance].site;
        if !self.instances[instance].is_group() {
            return Ok(self.shape(instance)?.bounds);
        }
        self.memo(
            |this| this.instances[instance].id.clone(),
            site,
            |this| &mut this.instances[instance].group_bounds,
            |this| {
                let to_group = this.frame(instance)?.inverse();
                let members = this.body(instance)?;
                let boxes = this.each(members, |this, member| {
                    Ok(this.bounds(member)?.transformed(&(to_group * this.frame(member)?)))
                })?;
                Ok(boxes.into_iter().reduce(Bounds::union).unwrap_or(Bounds::of([DVec3::ZERO])))
            },
        )
    }

    /// The members that give a group its faces: those that a component names as its `body`, or all.
    pub(super) fn body(&mut self, group: usize) -> Outcome<Vec<usize>> {
        match self.inside(group)?.definition.and_then(|definition| definition.get("body")) {
            Some(body) => self.named_instances(body),
            None => self.children(group),
        }
    }

    pub(super) fn anchor(&mut self, site: Site<'a>) -> Outcome<Anchor> {
        let term = self.term(site)?;
        self.anchor_of(term, site)
    }

    pub(super) fn anchor_of(&mut self, term: Term, site: Site<'a>) -> Outcome<Anchor> {
        match term {
            Term::Anchor(anchor) => Ok(*anchor),
            Term::Instance(instance) => self.face(instance, None),
            Term::Copies(family) => {
                let id = &self.families[family].id;
                self.fail(
                    site,
                    format!("`{id}` is repeated, so this must say which copy"),
                    format!("write \"{id}[0]\" or \"{id}[i]\""),
                )
            }
            Term::Choice(..) => self.fail(
                site,
                "this anchor changes as the model runs, but placement is only worked out once",
                "move the part with `slide` or `turn`",
            ),
            _ => {
                self.fail(site, "expected an anchor, but this is a value", "name a face of a part, such as `base.top`")
            }
        }
    }

    /// An anchor, `[x, y, z]`, or `{on: anchor, at: [x, y, z]}`. Coordinates are those of the
    /// members of `group`, or else the world's.
    pub(super) fn point(&mut self, site: Site<'a>, group: Option<usize>) -> Outcome<Anchor> {
        let site = self.follow(site);
        let origin =
            |this: &mut Self| Ok(Anchor { host: group, ..Anchor::free(this.member_frame(group)?, DVec3::ZERO) });
        let (anchor, offset) = if site.node.is_map() {
            self.fields(site, "a point", &["on", "in", "at", "face"])?;
            let anchor = site.get("on").or(site.get("in")).map(|on| self.anchor(on));
            let (offset, face) = (
                self.or(site, "at", DVec3::ZERO, Self::vector),
                self.optional(site, "face", |this, face| this.word(face, "face", &FACES)),
            );
            let anchor = anchor.unwrap_or_else(|| origin(self))?;
            (Anchor { normal: face?.or(anchor.normal), ..anchor }, offset?)
        } else {
            match self.term(site)? {
                Term::Expr(_) => (origin(self)?, self.vector(site)?),
                term => (self.anchor_of(term, site)?, DVec3::ZERO),
            }
        };
        Ok(Anchor { local: anchor.local + offset, ..anchor })
    }
}
