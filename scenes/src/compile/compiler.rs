//! What all the expressions of one file share.

use super::mistakes::{Checked, Mistakes};
use super::names::{Namespace, ValueId};
use super::term::{FamilyId, InstanceId, Term};
use crate::Reading;
use cutaway_model::{Expr, Place, Program};
use std::cell::{Cell, OnceCell, RefCell};
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

/// Answers for the names in an expression. A part's size may use a value and a value may measure a part, so
/// expressions cannot all be compiled before parts are laid out, or after: each asks for what it needs.
pub trait Lookup<'a> {
    fn value(&'a self, value: ValueId) -> Checked<Term>;
    /// What the name of a part stands for: its one instance, or its copies.
    fn family(&'a self, family: FamilyId) -> Checked<Term>;
    fn copies(&'a self, family: FamilyId) -> Checked<Rc<[InstanceId]>>;
    /// What `instance.name` stands for, if anything.
    fn member(&'a self, instance: InstanceId, name: &str) -> Checked<Option<Term>>;
    fn member_names(&'a self, instance: InstanceId) -> Vec<&'a str>;
    fn family_name(&'a self, family: FamilyId) -> String;
    fn instance_name(&'a self, instance: InstanceId) -> String;
}

/// Answers for the positions of joints, which a linkage works out from the whole rig.
pub trait JointLookup<'a> {
    /// What the `as` with this name stands for, on the copies of a family or within them.
    fn named(&'a self, family: FamilyId, name: &str) -> Checked<Expr>;
    /// The value of a joint of the rig.
    fn position(&'a self, joint: u32) -> Checked<Expr>;
}

#[derive(Default)]
pub struct Compiler<'a> {
    pub mistakes: Mistakes,
    pub names: Namespace<'a>,
    /// The variables and the derived values so far.
    pub program: RefCell<Program>,
    /// How deep each of the program's derived values nests.
    pub derived_depths: RefCell<Vec<usize>>,
    /// The list entries made while folding constants, which a hostile file could multiply.
    pub folded: Cell<usize>,
    /// Every piece of text that the file can put on show.
    pub literals: RefCell<String>,
    /// How deep the stack is, in levels of an expression.
    pub nesting: Cell<usize>,
    /// Where a mistake of the whole file is reported.
    pub title_at: Place,
    pub reading: Option<&'a Reading<'a>>,
    /// For each stream as it is written, the streams that it becomes.
    pub streams: RefCell<Vec<Range<u32>>>,
    lookups: OnceCell<(&'a dyn Lookup<'a>, &'a dyn JointLookup<'a>)>,
}

impl<'a> Compiler<'a> {
    pub fn new(title_at: Place, reading: &'a Reading<'a>) -> Self {
        Self { title_at, reading: Some(reading), ..Self::default() }
    }

    /// A path that is written `at` some place, from the concept file's folder.
    pub fn path(&self, written: &str, at: Place) -> PathBuf {
        self.reading.map_or(written.into(), |reading| reading.path(written, at))
    }

    /// Must come before any name is compiled.
    pub fn connect(&self, lookup: &'a dyn Lookup<'a>, joints: &'a dyn JointLookup<'a>) {
        self.lookups.get_or_init(|| (lookup, joints));
    }

    pub fn lookup(&self) -> &'a dyn Lookup<'a> {
        self.lookups().0
    }

    pub fn joints(&self) -> &'a dyn JointLookup<'a> {
        self.lookups().1
    }

    fn lookups(&self) -> (&'a dyn Lookup<'a>, &'a dyn JointLookup<'a>) {
        *self.lookups.get().expect("the compiler is connected as soon as it is made")
    }

    pub fn add_literal(&self, text: &str) {
        self.literals.borrow_mut().push_str(text);
    }

    pub fn add_folded(&self, entries: usize) {
        self.folded.set(self.folded.get() + entries);
    }

    /// Does `work` this many `levels` further down the stack.
    pub fn nested<T>(&self, levels: usize, work: impl FnOnce() -> T) -> T {
        let outer = self.nesting.replace(self.nesting.get() + levels);
        let result = work();
        self.nesting.set(outer);
        result
    }
}
