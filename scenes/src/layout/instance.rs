//! The tree of parts: each entry of a map is a family, and each of its copies an instance.

use super::first_shape::FirstShape;
use super::frames::face_center;
use super::kind::{PartKind, Purpose};
use crate::Diagnostic;
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::names::ScopeId;
use crate::compile::site::Site;
use crate::compile::term::{Anchor, FamilyId, InstanceId};
use crate::read::tree::Yaml;
use cutaway_core::Bounds;
use glam::{DAffine3, DMat3, DVec3};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub const PART_LIMIT: usize = 10_000;
/// Groups and the shapes of `add` and `cut` are instances too.
pub const INSTANCE_LIMIT: usize = 6 * PART_LIMIT;

/// The questions that can be asked about parts. Each is answered once, when it is first asked.
pub trait Layout<'a> {
    fn tree(&self) -> &PartTree<'a>;
    fn copies(&'a self, family: FamilyId) -> Checked<Rc<[InstanceId]>>;
    fn inside(&'a self, instance: InstanceId) -> Checked<Rc<Inside<'a>>>;
    fn host(&'a self, instance: InstanceId) -> Checked<Option<Anchor>>;
    fn shape(&'a self, instance: InstanceId) -> Checked<Rc<FirstShape>>;
    fn frame(&'a self, instance: InstanceId) -> Checked<DAffine3>;
    fn group_bounds(&'a self, group: InstanceId) -> Checked<Bounds>;
    /// One of those under its `anchors`.
    fn added_anchor(&'a self, instance: InstanceId, name: &'a str) -> Checked<Anchor>;
    /// The centres of all the balls of the pile that `ball` is in, in its vessel's frame.
    fn pile(&'a self, ball: InstanceId) -> Checked<Rc<[DVec3]>>;
    /// A stand-in for the instance that lies at the origin, to measure what is needed to place it.
    fn stand_in(&'a self, instance: InstanceId) -> Checked<Instance<'a>>;
}

#[derive(Clone, Copy)]
pub struct Family<'a> {
    pub layout: &'a dyn Layout<'a>,
    pub id: FamilyId,
    /// Where its name is written, and its description.
    pub key: Site<'a>,
    pub site: Site<'a>,
    pub purpose: Purpose,
    pub parent: Option<InstanceId>,
}

#[derive(Clone, Copy)]
pub struct Instance<'a> {
    pub layout: &'a dyn Layout<'a>,
    pub id: InstanceId,
    pub family: FamilyId,
    /// Where its name is written.
    pub key: Site<'a>,
    /// Its description, in a scope that has its indices.
    pub site: Site<'a>,
    pub purpose: Purpose,
    pub kind: PartKind,
    /// The value of the key that says what it is.
    pub value: Site<'a>,
    pub index: usize,
    /// The number of its family's copies along `i` and `j`.
    pub grid: [usize; 2],
    /// The group that it is in, or the part that it is a shape of.
    pub parent: Option<InstanceId>,
}

/// What an instance holds.
pub struct Inside<'a> {
    /// A group's members, or a part's `add` and `cut` shapes.
    pub families: Vec<Family<'a>>,
    /// The scope in which its anchors go by their bare names.
    pub own: ScopeId,
    /// A component's definition, in the scope of its members.
    pub definition: Option<Site<'a>>,
}

/// The families and instances so far, each with its name in full.
#[derive(Default)]
pub struct PartTree<'a> {
    /// The author's `components`.
    pub components: Option<&'a Yaml>,
    families: RefCell<Vec<(String, Family<'a>)>>,
    instances: RefCell<Vec<(String, Instance<'a>)>>,
    is_over_limit: Cell<bool>,
}

impl<'a> PartTree<'a> {
    pub fn new(components: Option<&'a Yaml>) -> Self {
        Self { components, ..Self::default() }
    }

    pub fn family(&self, id: FamilyId) -> Family<'a> {
        self.families.borrow()[id.0].1
    }

    pub fn instance(&self, id: InstanceId) -> Instance<'a> {
        self.instances.borrow()[id.0].1
    }

    pub fn instance_count(&self) -> usize {
        self.instances.borrow().len()
    }

    /// Adds the instance that `make` makes of its id.
    pub fn add_instance(&self, name: String, make: impl FnOnce(InstanceId) -> Instance<'a>) -> Instance<'a> {
        let instance = make(InstanceId(self.instance_count()));
        self.instances.borrow_mut().push((name, instance));
        instance
    }

    pub fn is_over_limit(&self) -> bool {
        self.is_over_limit.get()
    }

    /// Reports that there are too many parts, once for the whole file.
    pub fn too_many_parts<T>(&self, site: Site) -> Checked<T> {
        if !self.is_over_limit() {
            let (mistakes, before) = (&site.compiler.mistakes, site.compiler.mistakes.count());
            let hint = "repeat less: let one part stand for many";
            mistakes.report(Diagnostic::new(site.place(), "the figure passes the limit of 10,000 parts", hint));
            self.is_over_limit.set(mistakes.count() > before);
        }
        Err(Reported)
    }
}

impl<'a> Family<'a> {
    /// Adds a family to the tree.
    pub fn add(
        layout: &'a dyn Layout<'a>,
        key: Site<'a>,
        site: Site<'a>,
        purpose: Purpose,
        parent: Option<Instance>,
    ) -> Self {
        let name = parent.map_or(key.text().into(), |parent| format!("{}.{}", parent.name(), key.text()));
        let mut families = layout.tree().families.borrow_mut();
        let parent = parent.map(|parent| parent.id);
        let family = Self { layout, id: FamilyId(families.len()), key, site, purpose, parent };
        families.push((name, family));
        family
    }

    pub fn name(self) -> String {
        self.layout.tree().families.borrow()[self.id.0].0.clone()
    }

    pub fn copies(self) -> Checked<Vec<Instance<'a>>> {
        Ok(self.layout.copies(self.id)?.iter().map(|copy| self.layout.tree().instance(*copy)).collect())
    }
}

/// Its place in the tree.
impl<'a> Instance<'a> {
    /// Its id in the figure, such as `lane[2].post`.
    pub fn name(self) -> String {
        self.layout.tree().instances.borrow()[self.id.0].0.clone()
    }

    pub fn other(self, id: InstanceId) -> Self {
        self.layout.tree().instance(id)
    }

    pub fn parent(self) -> Option<Self> {
        self.parent.map(|parent| self.other(parent))
    }

    /// Itself and those that it is within, innermost first.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |instance| instance.parent())
    }

    /// The part that it is, or is a shape of.
    pub fn owner(self) -> Self {
        self.lineage().find(|outer| outer.purpose == Purpose::Part).unwrap_or(self)
    }

    pub fn is_group(self) -> bool {
        self.kind.has_members()
    }

    pub fn inside(self) -> Checked<Rc<Inside<'a>>> {
        self.layout.inside(self.id)
    }

    /// The instances directly within it.
    pub fn children(self) -> Checked<Vec<Self>> {
        Ok(each(&self.inside()?.families, |family| family.copies())?.concat())
    }

    /// Its leaf parts: itself, or all that are in its group.
    pub fn leaves(self) -> Checked<Vec<Self>> {
        if self.is_group() { Ok(each(self.children()?, Self::leaves)?.concat()) } else { Ok(vec![self.owner()]) }
    }

    /// Its `i`, `j` and `index`.
    pub fn indices(self) -> [(&'static str, f64); 3] {
        indices(self.index, self.grid)
    }
}

/// Where it stands, as written.
impl Instance<'_> {
    /// The anchor that it is `on` or `in`.
    pub fn host(self) -> Checked<Option<Anchor>> {
        self.layout.host(self.id)
    }

    pub fn shape(self) -> Checked<Rc<FirstShape>> {
        self.layout.shape(self.id)
    }

    /// From its own frame to the world, before any joint.
    pub fn frame(self) -> Checked<DAffine3> {
        self.layout.frame(self.id)
    }

    /// The frame in which its members are written.
    pub fn member_frame(self) -> Checked<DAffine3> {
        let orientation = if self.is_group() { self.shape()?.orientation } else { DMat3::IDENTITY };
        Ok(self.frame()? * DAffine3::from_mat3(orientation))
    }

    /// The box round its first shape, or round a group's members, in its own frame.
    pub fn bounds(self) -> Checked<Bounds> {
        if self.is_group() { self.layout.group_bounds(self.id) } else { Ok(self.shape()?.bounds) }
    }

    pub fn center(self) -> Checked<Anchor> {
        self.face(None)
    }

    /// The anchor in the middle of a face, or else at the centre.
    pub fn face(self, normal: Option<DVec3>) -> Checked<Anchor> {
        let (frame, bounds) = (self.frame()?, self.bounds()?);
        let local = face_center(bounds, normal.unwrap_or_default());
        Ok(Anchor { frame, local, normal, bounds, host: Some(self.id) })
    }
}

/// The `i`, `j` and `index` of a copy in a grid.
pub fn indices(index: usize, [columns, _]: [usize; 2]) -> [(&'static str, f64); 3] {
    [("i", (index % columns) as f64), ("j", (index / columns) as f64), ("index", index as f64)]
}
