//! A place in the file's tree: how to go on from it, check its keys, and report a mistake at it.

use super::compiler::Compiler;
use super::mistakes::{Checked, Reported};
use super::names::{Binding, NamedValue, Role, ScopeId, ValueId};
use crate::format::definition::{KeySet, KeyedKind, names};
use crate::read::lexer::Problem;
use crate::read::syntax::is_name;
use crate::read::tree::{Yaml, YamlKind};
use crate::{Diagnostic, did_you_mean};
use cutaway_model::{Expr, Place};

/// Words that authors reach for, and the keys that they stand for.
const SYNONYMS: [(&str, &str); 14] = [
    ("height", "h"),
    ("length", "h"),
    ("diameter", "d"),
    ("radius", "d"),
    ("r", "d"),
    ("position", "at"),
    ("offset", "at"),
    ("translate", "at"),
    ("rotation", "rotate"),
    ("count", "repeat"),
    ("color", "material"),
    ("colour", "color"),
    ("description", "about"),
    ("children", "parts"),
];

/// A node, and the scope in which its names are looked up.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub node: &'a Yaml,
    pub scope: ScopeId,
    pub compiler: &'a Compiler<'a>,
    /// It runs only if a condition holds that is not known until the model runs.
    pub is_guarded: bool,
    /// It may change the model, and draw random numbers.
    pub is_in_rule: bool,
}

/// Going from one site to another.
impl<'a> Site<'a> {
    pub fn new(compiler: &'a Compiler<'a>, node: &'a Yaml, scope: ScopeId) -> Self {
        Self { node, scope, compiler, is_guarded: false, is_in_rule: false }
    }

    pub fn text(self) -> &'a str {
        &self.node.text
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.node.get(key).map(|node| self.with(node))
    }

    pub fn has(self, key: &str) -> bool {
        self.node.get(key).is_some()
    }

    pub fn has_any<K: KeyedKind>(self) -> bool {
        K::KEYS.iter().any(|key| self.has(key.name))
    }

    pub fn with(self, node: &'a Yaml) -> Self {
        Self { node, ..self }
    }

    pub fn within(self, scope: ScopeId) -> Self {
        Self { scope, ..self }
    }

    pub fn in_new_scope(self) -> Self {
        self.within(self.compiler.names.open(self.scope))
    }

    /// The site in a new scope, in which each of these names is a constant number.
    pub fn knowing(self, numbers: &[(&str, f64)]) -> Self {
        let site = self.in_new_scope();
        for (name, number) in numbers {
            self.compiler.names.bind(site.scope, name, Binding::Known(Expr::number(*number)));
        }
        site
    }

    pub fn guarded(self) -> Self {
        Self { is_guarded: true, ..self }
    }

    pub fn in_rule(self) -> Self {
        Self { is_in_rule: true, ..self }
    }

    /// What a parameter was given, if this is no more than its name; otherwise this.
    pub fn followed(self) -> Self {
        // Bounded, since defaults can name each other.
        std::iter::successors(Some(self), |site| site.parameter(site.text())).take(64).last().unwrap_or(self)
    }

    /// What the parameter with this name was given, if there is one.
    pub fn parameter(self, name: &str) -> Option<Self> {
        let given = self.compiler.names.lookup_value(self.scope, name, Role::Parameter)?;
        Some(self.with(given.node).within(given.scope))
    }

    /// A list's items; a lone value stands for a list of one.
    pub fn items(self) -> Vec<Self> {
        match &self.node.kind {
            YamlKind::List(items) => items.iter().map(|item| self.with(item)).collect(),
            YamlKind::Null => Vec::new(),
            _ => vec![self],
        }
    }

    /// The items of the list under `key`, if there is one.
    pub fn items_of(self, key: &str) -> Vec<Self> {
        self.get(key).map_or(Vec::new(), Self::items)
    }

    /// The well-named entries of the map under `key`, each as its name and its value.
    pub fn named(self, key: &str) -> Vec<(Self, Self)> {
        let Some(map) = self.get(key) else { return Vec::new() };
        if !map.node.is_map() && !map.node.is_null() {
            let message = format!("`{key}` must be a map from names, but this is {}", map.node.describe());
            map.report(message, "write each entry as `name: …`");
        }
        let mut entries = Vec::new();
        for (name, value) in map.node.entries() {
            if is_name(&name.text) && !["true", "false"].contains(&name.text.as_str()) {
                entries.push((map.with(name), map.with(value)));
            } else {
                let hint =
                    "a name has letters, digits and `_`, does not start with a digit, and is not `true` or `false`";
                map.with(name).report(format!("`{}` cannot be a name", name.text), hint);
            }
        }
        entries
    }
}

/// Names.
impl<'a> Site<'a> {
    pub fn lookup(self, name: &str) -> Option<Binding> {
        self.compiler.names.lookup(self.scope, name)
    }

    pub fn has_value(self, name: &str, role: Role) -> bool {
        self.compiler.names.lookup_value(self.scope, name, role).is_some()
    }

    /// Binds the name that is written here, which must be new to its scope.
    pub fn declare(self, binding: Binding) {
        let (names, name) = (&self.compiler.names, self.text());
        if names.is_bound_in(self.scope, name) {
            let hint = "values, parts and streams share their names: rename one";
            self.report(format!("the name `{name}` is used twice"), hint);
        } else {
            names.bind(self.scope, name, binding);
        }
    }

    pub fn declare_value(self, role: Role, value: Self) -> ValueId {
        let named = NamedValue { name: self.text(), role, node: value.node, scope: value.scope };
        let id = self.compiler.names.add_value(named);
        self.declare(Binding::Value(id));
        id
    }

    pub fn declare_local(self, name: &str) -> u32 {
        self.compiler.names.bind_local(self.scope, name)
    }
}

/// Mistakes.
impl Site<'_> {
    /// Where it is written. What is in the catalogue counts as written where it is used.
    pub fn place(self) -> Place {
        if self.is_in_catalogue() { self.compiler.names.used_at(self.scope) } else { self.node.at }
    }

    pub fn is_in_catalogue(self) -> bool {
        (self.node.at.line, self.node.at.column) == (0, 0)
    }

    /// The place of a byte offset into its text.
    pub fn place_within(self, offset: usize) -> Place {
        let at = self.place();
        if self.is_in_catalogue() {
            return at;
        }
        let before = self.text().get(..offset).unwrap_or_default();
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        Place {
            file: at.file,
            line: at.line + before.matches('\n').count() as u32,
            column: at.column + last_line.chars().count() as u32 + u32::from(self.node.quoted),
        }
    }

    pub fn report(self, message: impl Into<String>, hint: impl Into<String>) -> Reported {
        self.report_at(self.place(), message.into(), hint.into())
    }

    pub fn fail<T>(self, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
        Err(self.report(message, hint))
    }

    /// Fails at a byte offset into its text.
    pub fn fail_at<T>(self, offset: usize, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
        Err(self.report_at(self.place_within(offset), message.into(), hint.into()))
    }

    /// The result of parsing its text.
    pub fn parsed<T>(self, result: Result<T, Problem>) -> Checked<T> {
        result.or_else(|problem| self.fail_at(problem.offset, problem.message, problem.hint))
    }

    fn report_at(self, at: Place, message: String, hint: String) -> Reported {
        self.compiler.mistakes.report(if self.is_in_catalogue() {
            let message = format!("these fields do not make a part: {message}");
            Diagnostic::new(at, message, "check their sizes against `cutaway kit`")
        } else {
            Diagnostic::new(at, message, hint)
        })
    }
}

/// The keys of a map.
impl Site<'_> {
    /// Checks that this is a map. Unknown keys are reported, and do not stop the others being read.
    pub fn check_keys(self, keys: &KeySet) -> Checked<()> {
        self.check_keys_among(keys.what, &keys.names())
    }

    pub fn check_keys_among(self, what: &str, known: &[&str]) -> Checked<()> {
        if !self.node.is_map() {
            let example = Vec::from_iter(known.iter().take(2).map(|key| format!("{key}: …"))).join(", ");
            let message = format!("{what} must be a map, but this is {}", self.node.describe());
            return self.fail(message, format!("write it as {{ {example} }}"));
        }
        for (key, value) in self.node.entries().iter().filter(|(key, _)| !known.contains(&key.key())) {
            let message = format!("`{}` is not a key of {what}", key.text);
            self.with(key).report(message, unknown_key_hint(key, value, known));
        }
        Ok(())
    }

    /// Refuses those of `keys` that the map has, since they would do nothing there.
    pub fn refuse(self, keys: &[&str], what: &str, hint: &str) {
        for (key, _) in self.node.entries().iter().filter(|(key, _)| keys.contains(&key.key())) {
            self.with(key).report(format!("`{}` does not apply to {what}", key.key()), hint);
        }
    }

    /// The one of `keys` that the map has, and its value.
    pub fn one_of<'k>(self, what: &str, keys: &[&'k str]) -> Checked<(&'k str, Self)> {
        let mut found = self.node.entries().iter().filter_map(|(key, value)| {
            let name = keys.iter().find(|known| **known == key.key())?;
            Some((*name, key, value))
        });
        match (found.next(), found.next()) {
            (Some((name, _, value)), None) => Ok((name, self.with(value))),
            (Some((first, ..)), Some((second, key, _))) => {
                self.with(key).fail(format!("{what} has both `{first}` and `{second}`"), "keep one of them")
            }
            _ if self.has_wrong_key() => Err(Reported),
            _ => self.fail(format!("{what} does not say what it is"), format!("add one of: {}", keys.join(", "))),
        }
    }

    /// The one kind whose key the map has, and that key's value.
    pub fn one_kind<K: KeyedKind>(self, what: &str) -> Checked<(K, Self)> {
        let (name, value) = self.one_of(what, &names(&[K::KEYS]))?;
        Ok((K::named(name).ok_or(Reported)?, value))
    }

    /// Reads the value under `key`, if there is one.
    pub fn optional<T>(self, key: &str, read: impl FnOnce(Self) -> Checked<T>) -> Checked<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn or<T>(self, key: &str, default: T, read: impl FnOnce(Self) -> Checked<T>) -> Checked<T> {
        self.get(key).map_or(Ok(default), read)
    }

    pub fn required<T>(self, key: &str, read: impl FnOnce(Self) -> Checked<T>) -> Checked<T> {
        match self.get(key) {
            Some(value) => read(value),
            None if self.has_wrong_key() => Err(Reported),
            None => self.fail(format!("`{key}` is missing"), format!("add `{key}: …` here")),
        }
    }

    /// A misspelt key has its own message, which says all there is to say of one that is missing.
    fn has_wrong_key(self) -> bool {
        self.node.entries().iter().any(|(key, _)| self.compiler.mistakes.has_one_at(key.at))
    }
}

fn unknown_key_hint(key: &Yaml, value: &Yaml, known: &[&str]) -> String {
    match SYNONYMS.iter().find(|(word, meant)| *word == key.text && known.contains(meant)) {
        Some((_, "d")) => "sizes across are diameters: write `d`".into(),
        Some((_, meant)) => format!("did you mean `{meant}`?"),
        None if key.text.contains(':') => "put a space after the colon".into(),
        None if value.is_null() => {
            "inside `{ }`, a comma ends a value unless it is in quotes: say: \"Yes, it turns\"".into()
        }
        None => did_you_mean(&key.text, known),
    }
}
