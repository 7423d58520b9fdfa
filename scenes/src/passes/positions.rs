//! Answers for where joints are: what an `as` names, and what a linkage or an `aim` comes to.

use super::joints::{Surroundings, opted_drive};
use super::linkage::{self, Linkage};
use super::rig::Rigging;
use crate::Drive;
use crate::compile::compiler::JointLookup;
use crate::compile::expression::formula;
use crate::compile::folding::{expr_of, fold};
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::compile::term::FamilyId;
use crate::format::parts::RepeatKind;
use crate::layout::anchors::joint_named;
use crate::layout::instance::Instance;
use crate::layout::joint_names::written_joints;
use cutaway_model::Expr;
use std::cell::{Cell, OnceCell};

pub struct Positions<'a> {
    file: Site<'a>,
    pub rigging: &'a Rigging<'a>,
    linkage: OnceCell<Checked<Linkage>>,
    is_solving: Cell<bool>,
}

impl<'a> Positions<'a> {
    pub fn new(file: Site<'a>, rigging: &'a Rigging<'a>) -> Self {
        Self { file, rigging, linkage: OnceCell::new(), is_solving: Cell::new(false) }
    }

    /// Solves the file's `joins`, once. What they are made of must not need the result.
    pub fn linkage(&self) -> Checked<&Linkage> {
        if self.linkage.get().is_none() {
            if self.is_solving.replace(true) {
                let hint = "what carries or drives a linkage cannot follow one of its own free joints";
                return self.file.get("joins").unwrap_or(self.file).fail("this linkage depends on itself", hint);
            }
            let solved = linkage::solve(self.file, self.rigging);
            self.is_solving.set(false);
            if self.file.compiler.mistakes.interrupted.get() {
                return Err(Reported);
            }
            self.linkage.get_or_init(|| solved);
        }
        self.linkage.get().and_then(|solved| solved.as_ref().ok()).ok_or(Reported)
    }

    /// The joint of this name on one instance, or within it.
    fn named_on(&'a self, instance: Instance<'a>, name: &str) -> Checked<Expr> {
        let is_named = |joint: &Site| joint.get("as").is_some_and(|own| own.text() == name);
        let Some(joint) = written_joints(instance.site).into_iter().find(is_named) else {
            return expr_of(joint_named(instance, name)?.ok_or(Reported)?, instance.key, 0);
        };
        // These need nothing of the rig, so what carries a part may follow that part's joint.
        let is_opted_out = opted_drive(instance, joint)?.is_some_and(|(drive, _)| drive == Drive::Against);
        if let Some(by) = joint.get("by").or(joint.get("to")).filter(|_| !is_opted_out) {
            return Ok(formula(by)?.expr);
        }
        if joint.has("against") || joint.has("toward") {
            return Ok(Expr::Variable(self.rigging.variable_of(joint)));
        }
        self.rigging.carried(instance)?;
        let origins = self.rigging.origins().clone();
        let found =
            origins.iter().find(|(_, own)| own.instance.id == instance.id && std::ptr::eq(own.site.node, joint.node));
        self.position(*found.ok_or(Reported)?.0)
    }
}

impl<'a> JointLookup<'a> for Positions<'a> {
    fn named(&'a self, family: FamilyId, name: &str) -> Checked<Expr> {
        let family = self.rigging.layout.tree().family(family);
        let mut positions = each(family.copies()?, |copy| self.named_on(copy, name))?;
        if family.site.has_any::<RepeatKind>() {
            fold(Expr::List(positions), family.key, 0)
        } else {
            positions.pop().ok_or(Reported)
        }
    }

    fn position(&'a self, joint: u32) -> Checked<Expr> {
        if self.rigging.drive(joint) == Drive::Join && !linkage::is_solved(self.rigging, joint) {
            self.linkage()?;
        }
        let written = self.rigging.rig().joints[joint as usize].formula().map(|by| by.expr.clone());
        written.map_or_else(|| linkage::aim(self.rigging, joint), Ok)
    }
}
