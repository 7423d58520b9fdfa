//! Answers each question about a value or a part once, by the module whose job it is.

use super::anchors::{added_anchor_site, anchor_names, body_bounds, family_term, member_of, point};
use super::copies::{make_copies, open_inside};
use super::first_shape::FirstShape;
use super::instance::{INSTANCE_LIMIT, Inside, Instance, Layout, PartTree};
use super::placement::{find_frame, find_host, pack_pile, pile_site};
use super::shapes::first_shape;
use crate::compile::agenda::{Agenda, Answers};
use crate::compile::compiler::{Compiler, Lookup};
use crate::compile::mistakes::{Checked, Reported};
use crate::compile::named::{Facts, named_value};
use crate::compile::names::ValueId;
use crate::compile::site::Site;
use crate::compile::term::{Anchor, FamilyId, InstanceId, Term};
use cutaway_core::Bounds;
use glam::{DAffine3, DVec3};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question<'a> {
    Value(ValueId),
    Copies(FamilyId),
    Inside(InstanceId),
    Host(InstanceId),
    Shape(InstanceId),
    Frame(InstanceId),
    GroupBounds(InstanceId),
    AddedAnchor(InstanceId, &'a str),
    /// Of the first ball of its family to ask.
    Pile(InstanceId),
}

#[derive(Default)]
struct Answered<'a> {
    values: Answers<ValueId, Term>,
    copies: Answers<FamilyId, Rc<[InstanceId]>>,
    insides: Answers<InstanceId, Rc<Inside<'a>>>,
    hosts: Answers<InstanceId, Option<Anchor>>,
    shapes: Answers<InstanceId, Rc<FirstShape>>,
    frames: Answers<InstanceId, DAffine3>,
    group_bounds: Answers<InstanceId, Bounds>,
    anchors: Answers<(InstanceId, &'a str), Anchor>,
    piles: Answers<InstanceId, Rc<[DVec3]>>,
    stand_ins: Answers<InstanceId, Instance<'a>>,
}

pub struct Solver<'a> {
    compiler: &'a Compiler<'a>,
    facts: &'a Facts<'a>,
    tree: PartTree<'a>,
    agenda: Agenda<Question<'a>>,
    answered: Answered<'a>,
    /// For each pile, the ball whose host and size it is packed by.
    first_balls: RefCell<HashMap<FamilyId, InstanceId>>,
}

impl<'a> Solver<'a> {
    pub fn new(compiler: &'a Compiler<'a>, facts: &'a Facts<'a>, tree: PartTree<'a>) -> Self {
        let (agenda, answered, first_balls) = Default::default();
        Self { compiler, facts, tree, agenda, answered, first_balls }
    }

    fn ask(&'a self, question: Question<'a>) {
        if let Err(circle) = self.agenda.run(question, self.compiler, &|question| self.answer(question)) {
            circle.report(self.site_of(question), |question| self.subject_of(question));
        }
    }

    fn answer(&'a self, question: Question<'a>) {
        let (answered, mistakes) = (&self.answered, &self.compiler.mistakes);
        let instance = |id| self.tree.instance(id);
        match question {
            Question::Value(id) => {
                let value = self.compiler.names.value(id);
                answered.values.record(
                    id,
                    named_value(value.name, value.role, self.site_of(question), self.facts),
                    mistakes,
                );
            }
            Question::Copies(id) => answered.copies.record(id, make_copies(self.tree.family(id)), mistakes),
            Question::Inside(id) => answered.insides.record(id, open_inside(instance(id)).map(Rc::new), mistakes),
            Question::Host(id) => answered.hosts.record(id, find_host(instance(id)), mistakes),
            Question::Shape(id) => answered.shapes.record(id, first_shape(instance(id)).map(Rc::new), mistakes),
            Question::Frame(id) => answered.frames.record(id, find_frame(instance(id)), mistakes),
            Question::GroupBounds(id) => answered.group_bounds.record(id, body_bounds(instance(id)), mistakes),
            Question::AddedAnchor(id, name) => {
                let anchor = point(self, self.site_of(question), Some(instance(id)));
                answered.anchors.record((id, name), anchor, mistakes);
            }
            Question::Pile(id) => answered.piles.record(id, pack_pile(instance(id)), mistakes),
        }
    }

    /// Where what a question is about is written.
    fn site_of(&'a self, question: Question<'a>) -> Site<'a> {
        match question {
            Question::Value(id) => {
                let value = self.compiler.names.value(id);
                Site::new(self.compiler, value.node, value.scope)
            }
            Question::Copies(id) => self.tree.family(id).site,
            Question::AddedAnchor(id, name) => {
                let instance = self.tree.instance(id);
                added_anchor_site(instance, name).ok().flatten().unwrap_or(instance.site)
            }
            Question::Pile(id) => pile_site(self.tree.instance(id)),
            Question::Inside(id)
            | Question::Host(id)
            | Question::Shape(id)
            | Question::Frame(id)
            | Question::GroupBounds(id) => self.tree.instance(id).site,
        }
    }

    /// The name of what a question is about.
    fn subject_of(&'a self, question: Question<'a>) -> String {
        match question {
            Question::Value(id) => self.compiler.names.value(id).name.into(),
            Question::Copies(id) => self.family_name(id),
            Question::AddedAnchor(id, name) => format!("{}.{name}", self.instance_name(id)),
            Question::Pile(id) => self.family_name(self.tree.instance(id).family),
            Question::Inside(id)
            | Question::Host(id)
            | Question::Shape(id)
            | Question::Frame(id)
            | Question::GroupBounds(id) => self.instance_name(id),
        }
    }

    fn make_stand_in(&'a self, real: Instance<'a>) -> Checked<Instance<'a>> {
        let (shape, mistakes) = (real.shape()?, &self.compiler.mistakes);
        if self.tree.instance_count() >= INSTANCE_LIMIT {
            return self.tree.too_many_parts(real.key);
        }
        if mistakes.interrupted.get() {
            return Err(Reported);
        }
        let stand_in = self.tree.add_instance(real.name(), |id| Instance { id, ..real });
        self.answered.shapes.record(stand_in.id, Ok(shape), mistakes);
        self.answered.frames.record(stand_in.id, Ok(DAffine3::IDENTITY), mistakes);
        Ok(stand_in)
    }
}

impl<'a> Layout<'a> for Solver<'a> {
    fn tree(&self) -> &PartTree<'a> {
        &self.tree
    }

    fn copies(&'a self, id: FamilyId) -> Checked<Rc<[InstanceId]>> {
        self.answered.copies.get_or_find(id, || self.ask(Question::Copies(id)))
    }

    fn inside(&'a self, id: InstanceId) -> Checked<Rc<Inside<'a>>> {
        self.answered.insides.get_or_find(id, || self.ask(Question::Inside(id)))
    }

    fn host(&'a self, id: InstanceId) -> Checked<Option<Anchor>> {
        self.answered.hosts.get_or_find(id, || self.ask(Question::Host(id)))
    }

    fn shape(&'a self, id: InstanceId) -> Checked<Rc<FirstShape>> {
        self.answered.shapes.get_or_find(id, || self.ask(Question::Shape(id)))
    }

    fn frame(&'a self, id: InstanceId) -> Checked<DAffine3> {
        self.answered.frames.get_or_find(id, || self.ask(Question::Frame(id)))
    }

    fn group_bounds(&'a self, id: InstanceId) -> Checked<Bounds> {
        self.answered.group_bounds.get_or_find(id, || self.ask(Question::GroupBounds(id)))
    }

    fn added_anchor(&'a self, id: InstanceId, name: &'a str) -> Checked<Anchor> {
        self.answered.anchors.get_or_find((id, name), || self.ask(Question::AddedAnchor(id, name)))
    }

    fn pile(&'a self, ball: InstanceId) -> Checked<Rc<[DVec3]>> {
        let first = *self.first_balls.borrow_mut().entry(self.tree.instance(ball).family).or_insert(ball);
        self.answered.piles.get_or_find(first, || self.ask(Question::Pile(first)))
    }

    fn stand_in(&'a self, id: InstanceId) -> Checked<Instance<'a>> {
        let stand_ins = &self.answered.stand_ins;
        let make = || stand_ins.record(id, self.make_stand_in(self.tree.instance(id)), &self.compiler.mistakes);
        stand_ins.get_or_find(id, make)
    }
}

impl<'a> Lookup<'a> for Solver<'a> {
    fn value(&'a self, id: ValueId) -> Checked<Term> {
        self.answered.values.get_or_find(id, || self.ask(Question::Value(id)))
    }

    fn family(&'a self, id: FamilyId) -> Checked<Term> {
        family_term(self.tree.family(id))
    }

    fn copies(&'a self, id: FamilyId) -> Checked<Rc<[InstanceId]>> {
        Layout::copies(self, id)
    }

    fn member(&'a self, id: InstanceId, name: &str) -> Checked<Option<Term>> {
        member_of(self.tree.instance(id), name)
    }

    fn member_names(&'a self, id: InstanceId) -> Vec<&'a str> {
        [anchor_names(self.tree.instance(id)), vec!["size"]].concat()
    }

    fn family_name(&'a self, id: FamilyId) -> String {
        self.tree.family(id).name()
    }

    fn instance_name(&'a self, id: InstanceId) -> String {
        self.tree.instance(id).name()
    }
}
