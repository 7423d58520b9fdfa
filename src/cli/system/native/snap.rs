//! A program that is installed as a snap has a temporary folder of its own, and may write in few of ours.

use super::files::{home, read};
use std::path::{Path, PathBuf};

const LAUNCHERS: &str = "/snap/bin/";
const SCRIPT_LIMIT: u64 = 16 << 10;

/// A folder that both we and `program` can write to, if it is a snap.
pub fn writable_folder(program: &Path) -> Option<PathBuf> {
    let folder = home()?.join("snap").join(name(program)?).join("common");
    std::fs::create_dir_all(&folder).ok().map(|()| folder)
}

/// Of the snap that `program` is, is a link to, or starts: Ubuntu's `chromium-browser` is a script that does.
fn name(program: &Path) -> Option<String> {
    let script = read(program, SCRIPT_LIMIT).ok().filter(|bytes| bytes.starts_with(b"#!")).unwrap_or_default();
    let target = program.read_link().unwrap_or_default();
    [program.to_string_lossy(), target.to_string_lossy(), String::from_utf8_lossy(&script)].iter().find_map(|text| {
        let (_, launcher) = text.split_once(LAUNCHERS)?;
        let name = launcher.split(|character: char| !character.is_ascii_alphanumeric() && character != '-').next()?;
        (!name.is_empty()).then(|| name.to_owned())
    })
}
