//! The tree of parts: each entry of a map is a family, and each of its copies an instance.

use super::anchors::Anchor;
use super::compile::Term;
use super::names::{Binding, Role};
use super::shapes::{SHAPES, Shape};
use super::{Memo, Outcome, Reported, Resolver, Site};
use crate::did_you_mean;
use crate::read::yaml::{self, Kind, Node};
use cutaway_kit::catalogue::COMPONENTS;
use glam::{DAffine3, DVec3};
use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;
use std::sync::OnceLock;

pub const PART_LIMIT: usize = 10_000;
/// Groups and the shapes of `add` and `cut` are instances too.
const INSTANCE_LIMIT: usize = 6 * PART_LIMIT;
const COMPONENT_DEPTH_LIMIT: usize = 16;

pub const LINKS: [&str; 5] = ["rod", "spring", "pipe", "cable", "belt"];
pub const MODIFIERS: [&str; 5] = ["round", "fillet", "chamfer", "hollow", "arc"];
pub const PLACEMENT: [&str; 6] = ["on", "in", "at", "anchor", "align", "rotate"];
pub const REPEATS: [&str; 4] = ["repeat", "corners", "ring", "pile"];
pub const JOINTS: [&str; 3] = ["stretch", "turn", "slide"];
const OF_PARTS: [&str; 18] = [
    "parts", "use", "with", "add", "cut", "drill", "section", "material", "show", "marks", "name", "mesh", "rides",
    "from", "to", "via", "around", "anchors",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Part,
    Add,
    Cut,
    Section,
    Effect,
}

pub struct Family<'a> {
    pub id: String,
    /// Where its name is written, and its description.
    key: Site<'a>,
    site: Site<'a>,
    pub purpose: Purpose,
    parent: Option<usize>,
    copies: Memo<Range<usize>>,
    /// The number of copies along `i` and `j`.
    pub grid: [usize; 2],
    /// The centres of a pile's balls, in its vessel's frame.
    pub pile: Memo<Rc<[DVec3]>>,
}

pub struct Instance<'a> {
    pub id: String,
    pub key: Site<'a>,
    /// Its description, in a scope that has its indices.
    pub site: Site<'a>,
    /// The key that says what it is, and that key's value.
    pub kind: (&'a str, Site<'a>),
    pub family: usize,
    pub index: usize,
    /// The group that it is in, or the part that it is a shape of.
    pub parent: Option<usize>,
    pub host: Memo<Option<Anchor>>,
    pub shape: Memo<Rc<Shape>>,
    pub frame: Memo<DAffine3>,
    pub inside: Memo<Rc<Inside<'a>>>,
    pub anchors: BTreeMap<String, Memo<Anchor>>,
    pub joints: Memo<super::joints::Carried>,
    pub group_bounds: Memo<cutaway_core::Bounds>,
    /// Its place among the figure's parts, once it is one.
    pub part: Option<u32>,
}

/// What an instance holds.
pub struct Inside<'a> {
    /// A group's members, or a part's `add` and `cut` shapes.
    pub families: Vec<(&'a str, usize)>,
    /// The scope in which its anchors go by their bare names.
    pub own: usize,
    /// A component's definition, in the scope of its members.
    pub definition: Option<Site<'a>>,
}

/// The definition of a part of the catalogue that is written as a component.
pub fn catalogue_component(name: &str) -> Option<&'static Node> {
    static PARSED: [OnceLock<Option<Node>>; COMPONENTS.len()] = [const { OnceLock::new() }; COMPONENTS.len()];
    let index = COMPONENTS.iter().position(|(known, _)| *known == name)?;
    PARSED[index].get_or_init(|| yaml::parse(COMPONENTS[index].1).ok().map(Node::unplaced)).as_ref()
}

impl<'a> Instance<'a> {
    pub fn is_group(&self) -> bool {
        ["parts", "use"].contains(&self.kind.0) || self.is_from_catalogue()
    }

    pub fn is_from_catalogue(&self) -> bool {
        COMPONENTS.iter().any(|(name, _)| *name == self.kind.0)
    }

    pub fn is_link(&self) -> bool {
        LINKS.contains(&self.kind.0)
    }

    /// A copy of which nothing is worked out yet.
    fn fresh(
        id: String,
        key: Site<'a>,
        site: Site<'a>,
        kind: (&'a str, Site<'a>),
        family: usize,
        index: usize,
        parent: Option<usize>,
    ) -> Self {
        let (host, shape, frame, inside) = Default::default();
        let (anchors, joints, group_bounds) = Default::default();
        Self {
            id,
            key,
            site,
            kind,
            family,
            index,
            parent,
            host,
            shape,
            frame,
            inside,
            anchors,
            joints,
            group_bounds,
            part: None,
        }
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn add_family(
        &mut self,
        key: Site<'a>,
        site: Site<'a>,
        purpose: Purpose,
        parent: Option<usize>,
    ) -> usize {
        let id =
            parent.map_or(key.node.text.clone(), |parent| format!("{}.{}", self.instances[parent].id, key.node.text));
        self.families.push(Family {
            id,
            key,
            site,
            purpose,
            parent,
            copies: Memo::Pending,
            grid: [1, 1],
            pile: Memo::Pending,
        });
        self.families.len() - 1
    }

    /// Declares the entries of the map under `key` in `scope`.
    pub(super) fn declare_families(
        &mut self,
        site: Site<'a>,
        key: &str,
        scope: usize,
        purpose: Purpose,
        parent: Option<usize>,
    ) -> Vec<(&'a str, usize)> {
        let entries = self.named(site.within(scope), key).into_iter().map(|(name, description)| {
            let family = self.add_family(name, description, purpose, parent);
            self.declare(scope, name, Binding::Family(family));
            (name.node.text.as_str(), family)
        });
        entries.collect()
    }

    pub(super) fn family_term(&mut self, family: usize) -> Outcome<Term> {
        let copies = self.copies(family)?;
        Ok(if REPEATS.iter().any(|key| self.families[family].site.has(key)) {
            Term::Copies(family)
        } else {
            Term::Instance(copies.start)
        })
    }

    /// The instances of a family.
    pub(super) fn copies(&mut self, family: usize) -> Outcome<Range<usize>> {
        let Family { key, site, parent, purpose, .. } = self.families[family];
        self.memo(
            |this| this.families[family].id.clone(),
            site,
            |this| &mut this.families[family].copies,
            |this| {
                let kind = this.kind(site, purpose);
                let grid = this.grid(site)?;
                let (kind, first) = (kind?, this.instances.len());
                let count = grid.map_or(1, |[columns, rows]| columns * rows);
                if count > PART_LIMIT || first + count > INSTANCE_LIMIT {
                    return this.too_many_parts(key);
                }
                this.families[family].grid = grid.unwrap_or([1, 1]);
                for index in 0..count {
                    let (id, scope) = match grid {
                        Some([columns, _]) => {
                            let indices = [
                                ("i", (index % columns) as f64),
                                ("j", (index / columns) as f64),
                                ("index", index as f64),
                            ];
                            (format!("{}[{index}]", this.families[family].id), this.scope_with(site.scope, &indices))
                        }
                        None => (this.families[family].id.clone(), site.scope),
                    };
                    this.instances.push(Instance::fresh(
                        id,
                        key,
                        site.within(scope),
                        (kind.0, kind.1.within(scope)),
                        family,
                        index,
                        parent,
                    ));
                }
                Ok(first..first + count)
            },
        )
    }

    pub(super) fn too_many_parts<T>(&mut self, key: Site<'a>) -> Outcome<T> {
        if self.diagnostics.iter().any(|diagnostic| diagnostic.message.contains("10,000 parts")) {
            return Err(Reported);
        }
        Err(self.report(crate::Diagnostic::new(
            self.place(key),
            "the figure passes the limit of 10,000 parts",
            "repeat less: let one part stand for many",
        )))
    }

    /// Checks a description's keys, and finds the one that says what it is.
    fn kind(&mut self, site: Site<'a>, purpose: Purpose) -> Outcome<(&'a str, Site<'a>)> {
        if purpose == Purpose::Effect {
            let others = ["level", "show", "rides", "axis", "from", "to", "repeat", "step", "corners", "ring"];
            self.fields(site, "an effect", &[&super::effects::EFFECTS[..], &PLACEMENT, &others].concat())?;
            return self.one_of(site, "this effect", &super::effects::EFFECTS);
        }
        let mut kinds = SHAPES.to_vec();
        let mut others = [&["axis", "step"][..], &MODIFIERS, &PLACEMENT, &REPEATS].concat();
        if purpose == Purpose::Part {
            kinds.extend(LINKS.iter().chain(&["parts", "use"]).chain(COMPONENTS.iter().map(|(name, _)| name)));
            others.extend(OF_PARTS.iter().chain(&JOINTS));
        }
        self.fields(
            site,
            if purpose == Purpose::Part { "a part" } else { "a shape" },
            &[&kinds[..], &others].concat(),
        )?;
        let kind = self.one_of(site, "this part", &kinds)?;
        let shape_only = [&MODIFIERS[..], &["add", "cut", "stretch", "pile"]].concat();
        if LINKS.contains(&kind.0) {
            let placed =
                [&shape_only[..], &PLACEMENT, &JOINTS, &["axis", "step", "corners", "ring", "rides", "marks"]].concat();
            self.refuse(site, &placed, "a link", "a link runs `from` one point `to` another, and follows them");
        } else {
            self.refuse(
                site,
                &["from", "to", "via", "around"],
                "a part that is not a link",
                "make it a rod, spring, pipe, cable or belt",
            );
        }
        if !SHAPES.contains(&kind.0) {
            self.refuse(
                site,
                &shape_only,
                "a group or a part of the catalogue",
                "put it on a part that has a plain shape",
            );
        }
        if ["parts", "use"].contains(&kind.0) {
            self.refuse(site, &["axis"], "a group", "turn it with `rotate`");
        }
        for (key, owner) in
            [("with", "use"), ("mesh", "gear"), ("pile", "sphere")].into_iter().filter(|(_, owner)| *owner != kind.0)
        {
            self.refuse(site, &[key], &format!("`{}`", kind.0), &format!("it goes with `{owner}`"));
        }
        if !site.has("repeat") {
            self.refuse(site, &["step"], "a part without `repeat`", "add `repeat`, or move the part with `at`");
        }
        Ok(kind)
    }

    fn grid(&mut self, site: Site<'a>) -> Outcome<Option<[usize; 2]>> {
        if !REPEATS.iter().any(|key| site.has(key)) {
            return Ok(None);
        }
        let count = |this: &mut Self, site: Site<'a>| match this.number(site)? > PART_LIMIT as f64 {
            true => this.too_many_parts(site),
            false => this.count(site, 0, PART_LIMIT),
        };
        Ok(Some(match self.one_of(site, "this part", &REPEATS)? {
            ("corners", _) => [2, 2],
            ("ring", ring) => self
                .fields(ring, "a ring", &["count", "d", "start", "span"])
                .and_then(|()| Ok([self.required(ring, "count", count)?, 1]))?,
            (key, value) => match &self.follow(value).node.kind {
                Kind::List(counts) if key == "repeat" && counts.len() == 2 => {
                    let value = self.follow(value);
                    [count(self, value.with(&counts[0]))?, count(self, value.with(&counts[1]))?]
                }
                _ => [count(self, value)?, 1],
            },
        }))
    }

    /// A stand-in for the instance that lies at the origin, to measure what is needed to place it.
    pub(super) fn ghost(&mut self, instance: usize) -> Outcome<usize> {
        let shape = self.shape(instance)?;
        let real = &self.instances[instance];
        if self.instances.len() >= INSTANCE_LIMIT {
            return self.too_many_parts(real.key);
        }
        let mut ghost =
            Instance::fresh(real.id.clone(), real.key, real.site, real.kind, real.family, real.index, real.parent);
        (ghost.shape, ghost.frame) = (Memo::Done(Ok(shape)), Memo::Done(Ok(DAffine3::IDENTITY)));
        self.instances.push(ghost);
        Ok(self.instances.len() - 1)
    }

    /// The instance and those that it is within, innermost first.
    pub(super) fn lineage(&self, instance: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(instance), |instance| self.instances[*instance].parent)
    }

    pub(super) fn inside(&mut self, instance: usize) -> Outcome<Rc<Inside<'a>>> {
        let site = self.instances[instance].site;
        self.memo(
            |this| this.instances[instance].id.clone(),
            site,
            |this| &mut this.instances[instance].inside,
            |this| {
                let own = this.open_scope(Some(site.scope));
                this.scopes[own].own = Some(instance);
                let definition = this.definition(instance)?;
                let families = match definition {
                    Some(definition) => {
                        this.declare_families(definition, "parts", definition.scope, Purpose::Part, Some(instance))
                    }
                    None if site.has("parts") => {
                        let scope = this.open_scope(Some(site.scope));
                        this.declare_families(site, "parts", scope, Purpose::Part, Some(instance))
                    }
                    None => [("add", Purpose::Add), ("cut", Purpose::Cut)]
                        .map(|(key, purpose)| this.declare_families(site, key, own, purpose, Some(instance)))
                        .concat(),
                };
                Ok(Rc::new(Inside { families, own, definition }))
            },
        )
    }

    /// The component that the instance uses, in a new scope that holds its parameters.
    fn definition(&mut self, instance: usize) -> Outcome<Option<Site<'a>>> {
        let Instance { site, key, kind: (kind, value), .. } = self.instances[instance];
        let (name, node, given, scope) = if let Some(node) = catalogue_component(kind) {
            // The catalogue must not see the author's names.
            let scope = self.open_scope(None);
            self.scopes[scope].used_at = self.place(key);
            (kind.to_owned(), node, Some(value), scope)
        } else if kind == "use" {
            let (name, components) = (self.plain(value)?, self.root.get("components").map_or(&[][..], Node::entries));
            let Some((_, node)) = components.iter().find(|(known, _)| known.text == name) else {
                let hint = match catalogue_component(&name) {
                    Some(_) => format!("it is in the catalogue: write `{name}: {{ … }}` in place of `use`"),
                    None => {
                        did_you_mean(&name, &Vec::from_iter(components.iter().map(|(known, _)| known.text.as_str())))
                    }
                };
                return self.fail(value, format!("there is no component `{name}`"), hint);
            };
            (name, node, site.get("with"), self.open_scope(Some(site.scope)))
        } else {
            return Ok(None);
        };
        if self.lineage(instance).filter(|outer| self.instances[*outer].kind.0 == "use").count() > COMPONENT_DEPTH_LIMIT
        {
            return self.fail(
                value,
                "components pass the limit of nesting 16 deep",
                format!("see whether `{name}` uses itself"),
            );
        }
        let definition = Site { node, scope };
        let parameters = self.named(definition, "params");
        let given = given.filter(|given| !matches!(given.node.kind, Kind::Null));
        if let Some(given) = given {
            self.fields(
                given,
                &format!("`{name}`"),
                &Vec::from_iter(parameters.iter().map(|(key, _)| key.node.text.as_str())),
            )?;
        }
        for (parameter, default) in parameters {
            match given.and_then(|given| given.get(&parameter.node.text)) {
                None if matches!(default.node.kind, Kind::Null) => {
                    return self.required(given.unwrap_or(value), &parameter.node.text, |_, _| Ok(None));
                }
                given => drop(self.declare_value(scope, parameter, Role::Parameter, given.unwrap_or(default))),
            }
        }
        for (key, value) in self.named(definition, "sizes") {
            self.declare_value(scope, key, Role::Let, value);
        }
        Ok(Some(definition))
    }

    /// The instances directly within this one.
    pub(super) fn children(&mut self, instance: usize) -> Outcome<Vec<usize>> {
        let inside = self.inside(instance)?;
        Ok(self.each(&inside.families, |this, (_, family)| this.copies(*family))?.into_iter().flatten().collect())
    }

    /// The leaf parts of an instance: itself, or all that are in its group.
    pub(super) fn leaves(&mut self, instance: usize) -> Outcome<Vec<usize>> {
        if !self.instances[instance].is_group() {
            return Ok(vec![self.owner(instance)]);
        }
        let children = self.children(instance)?;
        Ok(self.each(children, Self::leaves)?.concat())
    }

    /// The part that the instance is, or is a shape of.
    pub(super) fn owner(&self, instance: usize) -> usize {
        self.lineage(instance).find(|outer| self.purpose(*outer) == Purpose::Part).unwrap_or(instance)
    }

    pub(super) fn purpose(&self, instance: usize) -> Purpose {
        self.families[self.instances[instance].family].purpose
    }

    /// The instances that `site` names: one part, the copies of one, or a list of those.
    pub(super) fn named_instances(&mut self, site: Site<'a>) -> Outcome<Vec<usize>> {
        let mut terms = vec![self.term(site)?];
        let mut instances = Vec::new();
        while let Some(term) = terms.pop() {
            match term {
                Term::Instance(instance) => instances.push(instance),
                Term::Copies(family) => instances.extend(self.copies(family)?),
                Term::List(list) => terms.extend(list.into_iter().rev()),
                Term::Expr(cutaway_model::Expr::Const(value)) if value.entries().is_ok_and(<[_]>::is_empty) => {}
                Term::Anchor(_) => {
                    return self.fail(site, "this is an anchor, and a part is needed", "leave the anchor's name off");
                }
                Term::Choice(..) => {
                    return self.fail(site, "which part this is cannot follow the model", "name one part");
                }
                _ => return self.fail(site, "this is a value, and a part is needed", "name a part"),
            }
        }
        Ok(instances)
    }
}
