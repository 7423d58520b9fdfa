//! The other files that a concept file names, and what it takes from those that it imports.

use crate::format::file::FILE;
use crate::read::tree::{Yaml, YamlKind};
use crate::read::yaml::{self, FILE_LIMIT};
use crate::{Diagnostic, Stock, did_you_mean};
use cutaway_model::Place;
use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

const IMPORT_LIMIT: usize = 64;
const TAKEN: [&str; 5] = ["components", "materials", "sizes", "fonts", "theme"];
/// The maps whose names are in one scope with those of `sizes`.
const NAMING: [&str; 9] = ["facts", "sizes", "inputs", "state", "let", "eased", "parts", "streams", "effects"];

#[derive(Clone, Debug)]
pub struct ImportedFile {
    /// From the concept file's folder.
    pub path: PathBuf,
    pub text: String,
}

/// Gives up to one byte more than a limit of the file at a path from the concept file's folder.
type FileReader<'a> = dyn Fn(&Path, u64) -> std::io::Result<Vec<u8>> + 'a;

/// What a concept file is read with.
#[derive(Default)]
pub struct Reading<'a> {
    /// Those that name a fact give it another value.
    pub settings: &'a [(String, String)],
    /// What the caller wants a close-up of.
    pub focus: Option<&'a str>,
    /// Nothing that is in it is made again.
    pub stock: Arc<Stock>,
    /// The concept file's own name in its folder.
    pub name: PathBuf,
    pub reader: Option<&'a FileReader<'a>>,
    /// It is filled in, even if the file turns out wrong. A place's `file` counts these from 1.
    pub imports: RefCell<Vec<ImportedFile>>,
}

impl Reading<'_> {
    /// A path that is written `at` some place, from the concept file's folder.
    pub fn path(&self, written: &str, at: Place) -> PathBuf {
        let imports = self.imports.borrow();
        let own = imports.get((at.file as usize).wrapping_sub(1)).and_then(|file| file.path.parent());
        own.map_or(written.into(), |folder| folder.join(written))
    }

    pub(crate) fn read(&self, path: &Path, limit: u64, at: Place) -> Result<Vec<u8>, Diagnostic> {
        let bytes = self.reader.ok_or(std::io::ErrorKind::NotFound.into()).and_then(|read| read(path, limit));
        let hint = "a path starts from the folder of the file that it is written in";
        bytes.map_err(|error| Diagnostic::new(at, format!("cannot read {}: {error}", path.display()), hint))
    }

    /// Gives `root` what it takes from the files that it imports. `within` are those that import it, and last itself.
    pub(crate) fn import(&self, root: &mut Yaml, within: &[PathBuf]) -> Result<(), Diagnostic> {
        let listed = root.get("import").map_or(Vec::new(), items);
        // What comes later wins, and the file's own entries last of all.
        for entry in listed.iter().rev() {
            if entry.is_map() || entry.is_list() || entry.text.trim().is_empty() {
                return Err(Diagnostic::new(entry.at, "an import is the path of a file", "write import: [parts.yaml]"));
            }
            let path = self.path(&entry.text, entry.at);
            let (plain, mut chain) = (without_dots(&path), within.to_vec());
            chain.push(plain.clone());
            if within.contains(&plain) {
                let names = Vec::from_iter(chain.iter().map(|path| path.display().to_string())).join(" imports ");
                let hint = "move what they share to a file that imports neither";
                return Err(Diagnostic::new(entry.at, format!("this import is circular: {names}"), hint));
            }
            if self.imports.borrow().iter().all(|known| without_dots(&known.path) != plain) {
                let mut other = self.open(path, entry.at)?;
                self.import(&mut other, &chain)?;
                TAKEN.into_iter().for_each(|key| take(root, &other, key));
            }
        }
        Ok(())
    }

    fn open(&self, path: PathBuf, at: Place) -> Result<Yaml, Diagnostic> {
        if self.imports.borrow().len() == IMPORT_LIMIT {
            return Err(Diagnostic::new(at, "the file passes the limit of 64 imports", "join some of them"));
        }
        let bytes = self.read(&path, FILE_LIMIT as u64, at)?;
        let text = yaml::decode(&bytes);
        self.imports.borrow_mut().push(ImportedFile { path, text: text.clone().unwrap_or_default().into() });
        let file = self.imports.borrow().len() as u32;

        let placed = |mistake: Diagnostic| Diagnostic { at: Place { file, ..mistake.at }, ..mistake };
        let mut root = text.and_then(yaml::parse).map_err(placed)?;
        root.change_places(&|at| Place { file, ..at });
        check_imported(&root).map(|()| root)
    }
}

fn check_imported(root: &Yaml) -> Result<(), Diagnostic> {
    let is_map = |node: &Yaml| node.is_map() || node.is_null();
    if !root.is_map() {
        let message = format!("an imported file is a map, and this is {}", root.describe());
        return Err(Diagnostic::new(
            root.at,
            message,
            "give it `components`, `materials`, `sizes`, `fonts` or `theme`",
        ));
    }
    for (key, value) in root.entries() {
        let (name, known) = (key.text.as_str(), FILE.names());
        let (message, hint) = match name {
            _ if !known.contains(&name) => (format!("a concept file has no key `{name}`"), did_you_mean(name, &known)),
            "format" if value.text != "1" => {
                ("this release reads format 1".into(), "write `format: 1`, or use a newer release".into())
            }
            "components" | "materials" | "sizes" | "theme" if !is_map(value) => {
                (format!("`{name}` must be a map"), "write each entry as `name: …`".into())
            }
            _ => continue,
        };
        return Err(Diagnostic::new(key.at, message, hint));
    }
    Ok(())
}

fn items(node: &Yaml) -> Vec<Yaml> {
    match &node.kind {
        YamlKind::List(items) => items.clone(),
        YamlKind::Null => Vec::new(),
        _ => vec![node.clone()],
    }
}

/// One spelling for the paths that lead to one place.
pub(crate) fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components().filter(|step| *step != Component::CurDir) {
        if step == Component::ParentDir && plain.file_name().is_some() {
            plain.pop();
        } else {
            plain.push(step);
        }
    }
    plain
}

/// Gives the map `own` the entries that it lacks of what `other` has under `key`.
fn take(own: &mut Yaml, other: &Yaml, key: &str) {
    let Some((name, mut given)) = other.entries().iter().find(|(name, _)| name.text == key).cloned() else { return };
    if let ("sizes", YamlKind::Map(sizes)) = (key, &mut given.kind) {
        sizes.retain(|(size, _)| NAMING.iter().all(|map| own.get(map).and_then(|map| map.get(&size.text)).is_none()));
    }
    let YamlKind::Map(entries) = &mut own.kind else { return };
    match entries.iter_mut().find(|(name, _)| name.text == key) {
        None => entries.push((name, given)),
        Some((_, own)) if own.is_null() => *own = given,
        Some((_, own)) if key == "fonts" => own.kind = YamlKind::List([items(own), items(&given)].concat()),
        Some((_, own)) if TAKEN.contains(&key) || key == "dark" => {
            for (entry, value) in given.entries() {
                if key == "theme" && entry.text == "dark" {
                    take(own, &given, "dark");
                } else if let (None, YamlKind::Map(entries)) = (own.get(&entry.text).map(drop), &mut own.kind) {
                    entries.push((entry.clone(), value.clone()));
                }
            }
        }
        Some(_) => {}
    }
}
