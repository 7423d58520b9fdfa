//! Scopes, and what the names in them stand for.

use super::term::{FamilyId, InstanceId};
use crate::diagnostic::nearest;
use crate::read::tree::Yaml;
use cutaway_model::{Expr, Material, Place, STEPS_PER_SECOND};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScopeId(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ValueId(usize);

#[derive(Default)]
struct NameScope<'a> {
    parent: Option<ScopeId>,
    bindings: BTreeMap<String, Binding>,
    /// The part whose anchors are in scope by their bare names, and those names.
    own: Option<(InstanceId, Vec<&'a str>)>,
    /// Where the catalogue part that this scope is in was used.
    used_at: Place,
}

#[derive(Clone)]
pub enum Binding {
    Known(Expr),
    Value(ValueId),
    Family(FamilyId),
    /// By its place among the streams as they are written.
    Stream(usize),
    /// An anchor of this part.
    Own(InstanceId),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Fact,
    Size,
    Input,
    State,
    Let,
    Eased,
    Parameter,
    /// The `as` of a joint on this family, or within it.
    Joint(FamilyId),
}

/// A value that the author has named. It is compiled when it is first used.
#[derive(Clone, Copy)]
pub struct NamedValue<'a> {
    pub name: &'a str,
    pub role: Role,
    pub node: &'a Yaml,
    pub scope: ScopeId,
}

#[derive(Default)]
pub struct Namespace<'a> {
    scopes: RefCell<Vec<NameScope<'a>>>,
    values: RefCell<Vec<NamedValue<'a>>>,
    locals: Cell<u32>,
}

impl<'a> Namespace<'a> {
    /// A scope that sees none of the others. What has no place of its own in it counts as written `used_at`.
    pub fn open_outermost(&self, used_at: Place) -> ScopeId {
        self.add_scope(NameScope { used_at, ..NameScope::default() })
    }

    pub fn open(&self, parent: ScopeId) -> ScopeId {
        self.add_scope(NameScope { parent: Some(parent), used_at: self.used_at(parent), ..NameScope::default() })
    }

    /// A scope in which these `anchors` of a part go by their bare names.
    pub fn open_within_part(&self, parent: ScopeId, part: InstanceId, anchors: Vec<&'a str>) -> ScopeId {
        let scope = self.open(parent);
        self.scopes.borrow_mut()[scope.0].own = Some((part, anchors));
        scope
    }

    fn add_scope(&self, scope: NameScope<'a>) -> ScopeId {
        let mut scopes = self.scopes.borrow_mut();
        scopes.push(scope);
        ScopeId(scopes.len() - 1)
    }

    pub fn used_at(&self, scope: ScopeId) -> Place {
        self.scopes.borrow()[scope.0].used_at
    }

    pub fn is_bound_in(&self, scope: ScopeId, name: &str) -> bool {
        self.scopes.borrow()[scope.0].bindings.contains_key(name)
    }

    pub fn bind(&self, scope: ScopeId, name: &str, binding: Binding) {
        self.scopes.borrow_mut()[scope.0].bindings.insert(name.into(), binding);
    }

    /// Makes a new local and binds `name` to it.
    pub fn bind_local(&self, scope: ScopeId, name: &str) -> u32 {
        let local = self.locals.replace(self.locals.get() + 1);
        self.bind(scope, name, Binding::Known(Expr::Local(local)));
        local
    }

    pub fn add_value(&self, value: NamedValue<'a>) -> ValueId {
        let mut values = self.values.borrow_mut();
        values.push(value);
        ValueId(values.len() - 1)
    }

    pub fn value(&self, value: ValueId) -> NamedValue<'a> {
        self.values.borrow()[value.0]
    }

    /// The names of joints in a scope, in the order of the file.
    pub fn joints_in(&self, scope: ScopeId) -> Vec<ValueId> {
        let is_wanted = |value: &NamedValue| matches!(value.role, Role::Joint(_)) && value.scope == scope;
        (0..)
            .zip(self.values.borrow().iter())
            .filter(|(_, value)| is_wanted(value))
            .map(|(id, _)| ValueId(id))
            .collect()
    }

    pub fn count_values(&self, role: Role) -> usize {
        self.values.borrow().iter().filter(|value| value.role == role).count()
    }

    pub fn lookup(&self, scope: ScopeId, name: &str) -> Option<Binding> {
        let found = outwards(&self.scopes.borrow(), scope).find_map(|scope| {
            let own = || scope.own.as_ref().filter(|(_, anchors)| anchors.contains(&name));
            scope.bindings.get(name).cloned().or_else(|| own().map(|(part, _)| Binding::Own(*part)))
        });
        found.or_else(|| predefined(name).map(Binding::Known))
    }

    /// The value that `name` stands for, if it is one with this role.
    pub fn lookup_value(&self, scope: ScopeId, name: &str, role: Role) -> Option<NamedValue<'a>> {
        match self.lookup(scope, name)? {
            Binding::Value(value) => Some(self.value(value)).filter(|value| value.role == role),
            _ => None,
        }
    }

    /// What to say of a name that is not in scope.
    pub fn unknown_name_hint(&self, scope: ScopeId, name: &str) -> String {
        let scopes = self.scopes.borrow();
        let bound = outwards(&scopes, scope).flat_map(|scope| scope.bindings.keys().map(String::as_str));
        let anchors = outwards(&scopes, scope).flat_map(|scope| &scope.own).flat_map(|(_, anchors)| anchors);
        let known: Vec<&str> = bound.chain(anchors.copied()).collect();
        match (name, nearest(name, &known)) {
            ("i" | "j" | "index", _) => "only a part with `repeat`, `corners`, `ring` or `pile` has an index".into(),
            ("through", _) => "`through` is the host's extent, so the shape needs `on` or `in`".into(),
            ("Math", _) => "call the function by itself: max(a, b)".into(),
            _ if Material::BUILT_IN.contains(&name) => format!("within an expression it is text: '{name}'"),
            (_, Some(other)) => format!("did you mean `{other}`?"),
            _ => format!("declare it under `sizes`, `facts`, `state` or `parts`; if it is text, write \"'{name}'\""),
        }
    }
}

/// `scope` and those that it is within.
fn outwards<'s, 'a>(scopes: &'s [NameScope<'a>], scope: ScopeId) -> impl Iterator<Item = &'s NameScope<'a>> {
    std::iter::successors(Some(&scopes[scope.0]), |scope| scope.parent.map(|parent| &scopes[parent.0]))
}

fn predefined(name: &str) -> Option<Expr> {
    match name {
        "pi" => Some(Expr::number(std::f64::consts::PI)),
        "t" => Some(Expr::Time),
        "dt" => Some(Expr::number(1.0 / STEPS_PER_SECOND)),
        _ => None,
    }
}
