//! No modules import each other in a circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A path from the root of a crate, such as `["read", "yaml"]`.
type ItemPath = Vec<String>;

/// The modules of one crate, each with the words and signs of its source.
struct CrateSource(BTreeMap<ItemPath, Vec<String>>);

impl CrateSource {
    /// `root` is the crate's `lib.rs` or `main.rs`.
    fn read(root: &Path) -> Self {
        let mut modules = BTreeMap::new();
        let mut pending = vec![(ItemPath::new(), root.to_owned())];
        while let Some((module, file)) = pending.pop() {
            let source = tokens(&fs::read_to_string(&file).unwrap());
            for declaration in source.windows(3).filter(|tokens| tokens[0] == "mod" && tokens[2] == ";") {
                let child = [&module[..], &declaration[1..2]].concat();
                let folder = root.with_file_name(child.join("/"));
                let file =
                    if folder.join("mod.rs").exists() { folder.join("mod.rs") } else { folder.with_extension("rs") };
                pending.push((child, file));
            }
            modules.insert(module, source);
        }
        Self(modules)
    }

    /// Every path into the crate that a module spells, and whether it only hands that item on.
    fn paths_in(&self, module: &ItemPath) -> Vec<(ItemPath, bool)> {
        let source = &self.0[module];
        let (mut paths, mut next) = (Vec::new(), 0);
        while next + 1 < source.len() {
            let first = &source[next];
            let is_child = self.0.contains_key(&[&module[..], &source[next..=next]].concat());
            let is_ours = is_child || ["crate", "super", "self"].contains(&first.as_str());
            if !is_ours || source[next + 1] != "::" || source[..next].ends_with(&["::".into()]) {
                next += 1;
                continue;
            }
            let is_reexport = matches!(&source[..next], [.., before, last] if last == "use" && ["pub", ")"].contains(&before.as_str()));
            paths.extend(use_tree(source, &mut next, module.clone()).into_iter().map(|path| (path, is_reexport)));
        }
        paths
    }

    /// The module in which the item at `path` is written.
    fn home_of(&self, path: &[String]) -> ItemPath {
        let depth = (0..=path.len()).rev().find(|depth| self.0.contains_key(&path[..*depth])).unwrap();
        let module = path[..depth].to_vec();
        let mut paths = self.paths_in(&module).into_iter();
        match paths.find(|(source, is_reexport)| *is_reexport && source.last() == path.get(depth) && source != path) {
            Some((source, _)) => self.home_of(&source),
            None => module,
        }
    }

    fn imports_of(&self, module: &ItemPath) -> BTreeSet<ItemPath> {
        let used = self.paths_in(module).into_iter().filter(|(_, is_reexport)| !is_reexport);
        used.map(|(path, _)| self.home_of(&path)).filter(|home| home != module).collect()
    }

    /// The modules that lie on a circle of imports, or between two.
    fn tangled(&self) -> Vec<String> {
        let mut imports = BTreeMap::from_iter(self.0.keys().map(|module| (module, self.imports_of(module))));
        let is_loose_end = |module: &ItemPath, imports: &BTreeMap<&ItemPath, BTreeSet<ItemPath>>| {
            imports[module].iter().all(|other| !imports.contains_key(other))
                || imports.values().all(|others| !others.contains(module))
        };
        while let Some(module) = imports.keys().copied().find(|module| is_loose_end(module, &imports)) {
            imports.remove(module);
        }
        imports.keys().map(|module| [&["crate".to_owned()], &module[..]].concat().join("::")).collect()
    }
}

/// Words, `::` and single signs, without the comments.
fn tokens(source: &str) -> Vec<String> {
    let is_in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut tokens = Vec::new();
    for line in source.lines() {
        let mut rest = line.trim_start();
        while let Some(first) = rest.chars().next().filter(|_| !rest.starts_with("//")) {
            let length = match first {
                ':' if rest.starts_with("::") => 2,
                _ if is_in_word(first) => rest.find(|next| !is_in_word(next)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            tokens.push(rest[..length].to_owned());
            rest = rest[length..].trim_start();
        }
    }
    tokens
}

/// Reads `a::b::{c, d::e}` from `next` on, as the paths that it spells from `path`.
fn use_tree(source: &[String], next: &mut usize, mut path: ItemPath) -> Vec<ItemPath> {
    let segment = &source[*next];
    *next += 1;
    match segment.as_str() {
        "{" => {
            let mut paths = Vec::new();
            while source[*next] != "}" {
                match source[*next].as_str() {
                    "," => *next += 1,
                    "as" => *next += 2,
                    _ => paths.extend(use_tree(source, next, path.clone())),
                }
            }
            *next += 1;
            return paths;
        }
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        "self" => {}
        _ => path.push(segment.clone()),
    }
    if source[*next] != "::" {
        return vec![path];
    }
    *next += 1;
    use_tree(source, next, path)
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    for root in ["scenes/src/lib.rs", "scenes/model/src/lib.rs", "src/lib.rs", "src/cli/main.rs"] {
        let source = CrateSource::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(root));
        assert!(source.0.keys().any(|module| !source.imports_of(module).is_empty()), "no imports under {root}");
        assert_eq!(source.tangled(), Vec::<String>::new(), "under {root}");
    }
}

#[test]
fn a_circle_is_found_through_reexports_and_plain_paths() {
    let tangled = |last: &str| {
        let modules = [
            ("", "mod a; mod b; pub use a::First;"),
            ("a", "use crate::b::{self, inner::{Third as Other}}; pub struct First;"),
            ("b", "mod inner;"),
            ("b inner", last),
        ];
        let module =
            |(path, source): (&str, &str)| (path.split_whitespace().map(String::from).collect(), tokens(source));
        CrateSource(modules.map(module).into()).tangled()
    };
    assert_eq!(tangled("use crate::First;"), ["crate::a", "crate::b::inner"]);
    assert_eq!(tangled("type Third = super::super::a::First;"), ["crate::a", "crate::b::inner"]);
    assert_eq!(tangled("pub struct Third; // Not a crate::First."), Vec::<String>::new());
}
