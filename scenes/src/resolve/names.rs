//! Scopes, and the values that names stand for.

use super::compile::Term;
use super::{Memo, Outcome, Resolver, Site};
use crate::diagnostic::nearest;
use cutaway_model::{Expr, Formula, Material, Place, STEPS_PER_SECOND, Value};
use std::collections::BTreeMap;

/// The deepest that a value may nest through the `let`s that it uses.
const CHAIN_LIMIT: usize = 512;

#[derive(Default)]
pub struct Scope {
    parent: Option<usize>,
    names: BTreeMap<String, Binding>,
    /// The part whose anchors are in scope by their bare names.
    pub own: Option<usize>,
    /// Where the catalogue part that this scope is in was used.
    pub used_at: Place,
}

#[derive(Clone)]
pub enum Binding {
    Known(Expr),
    Lazy(usize),
    Family(usize),
    Stream,
    /// An anchor of this part.
    Own(usize),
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
}

/// A named value, which is compiled when it is first used.
pub struct Lazy<'a> {
    pub name: &'a str,
    pub role: Role,
    pub site: Site<'a>,
    term: Memo<Term>,
}

impl<'a> Resolver<'a> {
    pub(super) fn open_scope(&mut self, parent: Option<usize>) -> usize {
        let used_at = parent.map_or(Place::default(), |parent| self.scopes[parent].used_at);
        self.scopes.push(Scope { parent, used_at, ..Scope::default() });
        self.scopes.len() - 1
    }

    /// A scope within `parent` in which each of `names` is a constant number.
    pub(super) fn scope_with(&mut self, parent: usize, names: &[(&str, f64)]) -> usize {
        let scope = self.open_scope(Some(parent));
        for (name, number) in names {
            self.bind(scope, name, Binding::Known(Expr::number(*number)));
        }
        scope
    }

    pub(super) fn bind(&mut self, scope: usize, name: &str, binding: Binding) {
        self.scopes[scope].names.insert(name.into(), binding);
    }

    /// Binds the author's name at `key`, which must be new to the scope.
    pub(super) fn declare(&mut self, scope: usize, key: Site<'a>, binding: Binding) {
        let name = &key.node.text;
        if self.scopes[scope].names.contains_key(name) {
            let _ = self.fail::<()>(
                key,
                format!("the name `{name}` is used twice"),
                "values, parts and streams share their names: rename one",
            );
        } else {
            self.bind(scope, name, binding);
        }
    }

    pub(super) fn declare_value(&mut self, scope: usize, key: Site<'a>, role: Role, site: Site<'a>) -> usize {
        self.lazies.push(Lazy { name: &key.node.text, role, site, term: Memo::Pending });
        self.declare(scope, key, Binding::Lazy(self.lazies.len() - 1));
        self.lazies.len() - 1
    }

    /// Makes a new local and binds `name` to it.
    pub(super) fn declare_local(&mut self, scope: usize, name: &str) -> u32 {
        self.bind(scope, name, Binding::Known(Expr::Local(self.locals)));
        self.locals += 1;
        self.locals - 1
    }

    fn chain(&self, scope: usize) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(&self.scopes[scope]), |scope| scope.parent.map(|parent| &self.scopes[parent]))
    }

    pub(super) fn lookup(&self, scope: usize, name: &str) -> Option<Binding> {
        let found = self.chain(scope).find_map(|scope| {
            let own = || scope.own.filter(|own| self.anchor_names(*own).contains(&name)).map(Binding::Own);
            scope.names.get(name).cloned().or_else(own)
        });
        found.or_else(|| match name {
            "pi" => Some(Binding::Known(Expr::number(std::f64::consts::PI))),
            "t" => Some(Binding::Known(Expr::Time)),
            "dt" => Some(Binding::Known(Expr::number(1.0 / STEPS_PER_SECOND))),
            _ => None,
        })
    }

    /// What to say of a name that is not in scope.
    pub(super) fn unknown_name_hint(&self, scope: usize, name: &str) -> String {
        let own = self.chain(scope).filter_map(|scope| scope.own).flat_map(|own| self.anchor_names(own));
        let known: Vec<&str> =
            self.chain(scope).flat_map(|scope| scope.names.keys().map(String::as_str)).chain(own).collect();
        match (name, nearest(name, &known)) {
            ("i" | "j" | "index", _) => "only a part with `repeat`, `corners`, `ring` or `pile` has an index".into(),
            ("through", _) => "`through` is the host's extent, so the shape needs `on` or `in`".into(),
            ("Math", _) => "call the function by itself: max(a, b)".into(),
            _ if Material::BUILT_IN.contains(&name) => format!("within an expression it is text: '{name}'"),
            (_, Some(other)) => format!("did you mean `{other}`?"),
            _ => format!("declare it under `sizes`, `facts`, `state` or `parts`; if it is text, write \"'{name}'\""),
        }
    }

    /// What a parameter was given, if `site` is no more than its name; otherwise `site`.
    pub(super) fn follow(&self, site: Site<'a>) -> Site<'a> {
        let given = |site: &Site<'a>| match self.lookup(site.scope, &site.node.text) {
            Some(Binding::Lazy(lazy)) if self.lazies[lazy].role == Role::Parameter => Some(self.lazies[lazy].site),
            _ => None,
        };
        // Bounded, since defaults can name each other.
        std::iter::successors(Some(site), given).take(64).last().unwrap_or(site)
    }

    pub(super) fn force(&mut self, lazy: usize) -> Outcome<Term> {
        let Lazy { name, role, site, .. } = self.lazies[lazy];
        self.memo(
            |_| name.into(),
            site,
            |this| &mut this.lazies[lazy].term,
            |this| {
                Ok(match role {
                    Role::Fact => Term::Expr(Expr::Const(this.fact(name, site)?)),
                    Role::Input => Term::Expr(this.input(name, site)?),
                    Role::State => Term::Expr(this.formula(site).map(|start| this.variable(start))?),
                    Role::Eased => Term::Expr(this.eased(site)?),
                    Role::Size => match this.term(site)? {
                        Term::Expr(expr) => Term::Expr(Expr::Const(this.fixed(site, expr)?)),
                        geometry => geometry,
                    },
                    Role::Let | Role::Parameter => match this.term(site)? {
                        Term::Expr(expr) => Term::Expr(this.shared(Formula { expr, at: this.place(site) }, site)?),
                        geometry => geometry,
                    },
                })
            },
        )
    }

    /// An expression with the formula's value that is cheap to use many times.
    pub(super) fn shared(&mut self, formula: Formula, site: Site) -> Outcome<Expr> {
        if matches!(formula.expr, Expr::Const(_) | Expr::Variable(_) | Expr::Derived(_) | Expr::Local(_) | Expr::Time) {
            return Ok(formula.expr);
        }
        let depth = self.depth(&formula.expr, site)?;
        self.depths.push(depth);
        self.scene.figure.program.derived.push(formula);
        Ok(Expr::Derived(self.depths.len() as u32 - 1))
    }

    /// How deep evaluating `expr` recurses, which the page's stack must bear.
    pub(super) fn depth(&mut self, expr: &Expr, site: Site) -> Outcome<usize> {
        fn measure(resolver: &Resolver, expr: &Expr) -> usize {
            1 + match expr {
                Expr::Derived(slot) => resolver.depths[*slot as usize],
                Expr::Settled(eased) => {
                    measure(resolver, &resolver.scene.figure.program.eased[*eased as usize].to.expr)
                }
                _ => expr.operands().into_iter().map(|operand| measure(resolver, operand)).max().unwrap_or(0),
            }
        }
        match measure(self, expr) {
            depth if depth <= CHAIN_LIMIT => Ok(depth),
            _ => self.fail(
                site,
                "this passes the limit of nesting 512 deep through the values it uses",
                "keep a running result in `state`",
            ),
        }
    }

    /// The value of an expression that must be known before the model runs.
    pub(super) fn fixed(&mut self, site: Site, expr: Expr) -> Outcome<Value> {
        match expr {
            Expr::Const(value) => Ok(value),
            _ => self.fail(
                site,
                "this changes as the model runs, but it is only worked out once",
                "use `facts`, `sizes`, geometry and indices here; move a part with `slide`, `turn` or `stretch`",
            ),
        }
    }
}
