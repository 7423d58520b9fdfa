//! Turns the file's tree into a scene. Names are resolved on demand, so the file's order never
//! matters, and every mistake is collected on the way.

mod anchors;
mod annotations;
mod assemble;
mod compile;
mod copies;
mod cutting;
mod document;
mod effects;
mod fields;
mod joints;
mod links;
mod marks;
mod model;
mod names;
mod outlines;
mod placement;
mod shapes;
mod statements;
mod streams;
mod values;

pub use anchors::face_normal;

use crate::read::yaml::Node;
use crate::{Diagnostic, Scene};
use copies::{Family, Instance};
use cutaway_model::Place;
use names::{Lazy, Scope};
use std::collections::HashSet;

/// More mistakes than this are no help to anyone.
const MOST_MISTAKES: usize = 200;

/// The mistake is in the list of diagnostics already.
#[derive(Clone, Copy, Debug)]
struct Reported;

type Outcome<T> = Result<T, Reported>;

/// A node, and the scope in which its names are looked up.
#[derive(Clone, Copy)]
struct Site<'a> {
    node: &'a Node,
    scope: usize,
}

impl<'a> Site<'a> {
    fn get(self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.with(node))
    }

    fn has(self, key: &str) -> bool {
        self.node.get(key).is_some()
    }

    fn with(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    fn within(self, scope: usize) -> Self {
        Self { scope, ..self }
    }
}

/// Something that is worked out once, when it is first needed.
#[derive(Clone, Default)]
enum Memo<T> {
    #[default]
    Pending,
    /// Being worked out, by the task at this depth of the trail.
    Busy(usize),
    Done(Outcome<T>),
}

struct Resolver<'a> {
    root: &'a Node,
    settings: &'a [(String, String)],
    scene: Scene,
    diagnostics: Vec<Diagnostic>,
    faulted: HashSet<Place>,
    scopes: Vec<Scope>,
    lazies: Vec<Lazy<'a>>,
    families: Vec<Family<'a>>,
    instances: Vec<Instance<'a>>,
    /// The names of what is being worked out, outermost first.
    trail: Vec<String>,
    /// How deep each of the program's derived values nests.
    depths: Vec<usize>,
    locals: u32,
    /// How many conditions round the expression being compiled are only known when the model runs.
    guards: usize,
    in_rule: bool,
    /// The list entries made while folding constants, which a hostile file could multiply.
    folded: usize,
}

pub fn resolve(root: &Node, settings: &[(String, String)]) -> Result<Scene, Vec<Diagnostic>> {
    let mut resolver = Resolver {
        root,
        settings,
        scene: Scene::default(),
        diagnostics: Vec::new(),
        faulted: HashSet::new(),
        scopes: Vec::new(),
        lazies: Vec::new(),
        families: Vec::new(),
        instances: Vec::new(),
        trail: Vec::new(),
        depths: Vec::new(),
        locals: 0,
        guards: 0,
        in_rule: false,
        folded: 0,
    };
    let _ = resolver.document();
    resolver.diagnostics.sort_by_key(|diagnostic| diagnostic.at);
    if resolver.diagnostics.is_empty() { Ok(resolver.scene) } else { Err(resolver.diagnostics) }
}

impl<'a> Resolver<'a> {
    /// Where a site is written. What is in the catalogue counts as written where it is used.
    fn place(&self, site: Site) -> Place {
        if site.node.at.line > 0 { site.node.at } else { self.scopes[site.scope].used_at }
    }

    /// Records a mistake, unless another copy of the same part has made it already.
    fn report(&mut self, diagnostic: Diagnostic) -> Reported {
        if self.diagnostics.len() < MOST_MISTAKES && self.faulted.insert(diagnostic.at) {
            self.diagnostics.push(diagnostic);
        }
        Reported
    }

    fn fail<T>(&mut self, site: Site, message: impl Into<String>, hint: impl Into<String>) -> Outcome<T> {
        let diagnostic = match site.node.at.line {
            0 => Diagnostic::new(
                self.place(site),
                format!("these fields do not make a part: {}", message.into()),
                "check their sizes against `cutaway kit`",
            ),
            _ => Diagnostic::new(site.node.at, message, hint),
        };
        Err(self.report(diagnostic))
    }

    /// The value in `cell`, which `work` finds the first time. Needing it to find it is a circle.
    fn memo<T: Clone>(
        &mut self,
        name: impl FnOnce(&Self) -> String,
        site: Site,
        cell: impl Fn(&mut Self) -> &mut Memo<T>,
        work: impl FnOnce(&mut Self) -> Outcome<T>,
    ) -> Outcome<T> {
        match cell(self).clone() {
            Memo::Done(outcome) => outcome,
            Memo::Busy(depth) => {
                let mut circle = self.trail[depth..].to_vec();
                circle.dedup();
                if circle.len() > 12 {
                    circle.splice(6..circle.len() - 5, ["…".to_owned()]);
                }
                let message = format!("these depend on each other in a circle: {} → {}", circle.join(" → "), circle[0]);
                self.fail(site, message, "make one of them stand on its own. Values that wait for each other need a `state` between them, set by a rule with `every: dt`")
            }
            Memo::Pending => {
                *cell(self) = Memo::Busy(self.trail.len());
                self.trail.push(name(self));
                let context = (std::mem::take(&mut self.guards), std::mem::take(&mut self.in_rule));
                // A chain of ten thousand parts may be written last to first.
                let outcome = stacker::maybe_grow(1 << 20, 16 << 20, || work(self));
                (self.guards, self.in_rule) = context;
                self.trail.pop();
                *cell(self) = Memo::Done(outcome.clone());
                outcome
            }
        }
    }

    /// Does `work` for every item, even after one has failed, so that all mistakes are found.
    fn each<T, U>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut work: impl FnMut(&mut Self, T) -> Outcome<U>,
    ) -> Outcome<Vec<U>> {
        Vec::from_iter(items.into_iter().map(|item| work(self, item))).into_iter().collect()
    }

    /// Reads the value under `key`, if there is one.
    fn optional<T>(
        &mut self,
        site: Site<'a>,
        key: &str,
        read: impl FnOnce(&mut Self, Site<'a>) -> Outcome<T>,
    ) -> Outcome<Option<T>> {
        site.get(key).map(|value| read(self, value)).transpose()
    }

    fn or<T>(
        &mut self,
        site: Site<'a>,
        key: &str,
        default: T,
        read: impl FnOnce(&mut Self, Site<'a>) -> Outcome<T>,
    ) -> Outcome<T> {
        Ok(self.optional(site, key, read)?.unwrap_or(default))
    }

    fn required<T>(
        &mut self,
        site: Site<'a>,
        key: &str,
        read: impl FnOnce(&mut Self, Site<'a>) -> Outcome<T>,
    ) -> Outcome<T> {
        match site.get(key) {
            Some(value) => read(self, value),
            // A misspelt key has its own message, which says all there is to say.
            None if site.node.entries().iter().any(|(key, _)| self.faulted.contains(&key.at)) => Err(Reported),
            None => self.fail(site, format!("`{key}` is missing"), format!("add `{key}: …` here")),
        }
    }
}
