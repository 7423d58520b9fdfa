//! Lists the skill's files, for the binary to carry.

use std::path::{Path, PathBuf};

fn files_under(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let path = entry?.path();
        if !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".")) {
            files.extend(if path.is_dir() { files_under(&path)? } else { vec![path] });
        }
    }
    files.sort();
    Ok(files)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // The wasm lies in that folder, and reads it.
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rerun-if-changed=build.rs");
        return Ok(());
    }
    let folder = Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("skill/cutaway");
    println!("cargo::rerun-if-changed=skill/cutaway");
    let mut list = String::new();
    for path in files_under(&folder)? {
        let name = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
        list += &format!("({name:?}, include_bytes!({path:?})),\n");
    }
    Ok(std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("skill.rs"), format!("[{list}]"))?)
}
