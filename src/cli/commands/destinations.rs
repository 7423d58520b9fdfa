//! Which files a build writes for each concept file.

use crate::arguments::BuildCall;
use cutaway::{Error, OutputForm};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub fn of(call: &BuildCall) -> Result<Vec<(&PathBuf, Vec<PathBuf>)>, Error> {
    let refusal = |message: &str, hint: &str| Err(Error::wrong_call(message, hint));
    match (&call.out_dir, &call.files[..], call.outputs.is_empty()) {
        (Some(folder), _, true) => in_folder(call, folder),
        (Some(_), _, false) => refusal("--out-dir cannot be used with --output", "give one or the other"),
        (None, ..) if !call.to.is_empty() => refusal("--to goes with --out-dir", "an output's extension says its form"),
        (None, [file], _) => Ok(vec![(file, call.outputs.clone())]),
        (None, ..) => refusal("several files cannot share an output", "give --out-dir DIR --to svg,html instead"),
    }
}

fn in_folder<'a>(call: &'a BuildCall, folder: &Path) -> Result<Vec<(&'a PathBuf, Vec<PathBuf>)>, Error> {
    let mut extensions = Vec::new();
    for extension in call.to.iter().flat_map(|list| list.split(',')).map(|word| word.trim().trim_start_matches('.')) {
        if extension.contains(['.', '/', '\\']) || OutputForm::of(Path::new(&format!("a.{extension}"))).is_err() {
            let hint = format!("give any of {}", OutputForm::listed().replace('.', ""));
            return Err(Error::wrong_call(format!("`{extension}` is no output form"), &hint));
        }
        extensions.extend((!extensions.contains(&extension)).then_some(extension));
    }
    extensions.extend(extensions.is_empty().then_some("svg"));

    let (mut named, mut jobs) = (BTreeMap::new(), Vec::new());
    for file in &call.files {
        let Some(stem) = file.file_stem().filter(|_| file != Path::new("-")) else {
            let message = format!("{} has no name to give its outputs", file.display());
            return Err(Error::wrong_call(message, "name a file, or give --output"));
        };
        // Some file systems take names that differ in case for one.
        if let Some(other) = named.insert(stem.to_ascii_lowercase(), file) {
            let message = format!("{} and {} would write the same outputs", other.display(), file.display());
            return Err(Error::wrong_call(message, "rename one, or build them into different folders"));
        }
        let path = |extension: &&str| {
            let mut name = stem.to_owned();
            name.push(format!(".{extension}"));
            folder.join(name)
        };
        jobs.push((file, extensions.iter().map(path).collect()));
    }
    Ok(jobs)
}
