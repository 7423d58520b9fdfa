//! Lists the files of `catalogue`, so that a new part needs nothing but its own file.

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=catalogue");
    let mut names = Vec::new();
    for file in fs::read_dir("catalogue")? {
        let file_name = file?.file_name().to_string_lossy().into_owned();
        names.extend(file_name.strip_suffix(".yaml").map(str::to_owned));
    }
    names.sort();

    let (mut components, mut solids) = (String::new(), String::new());
    for name in names {
        let definition = fs::read_to_string(format!("catalogue/{name}.yaml"))?;
        let has_members = definition.lines().any(|line| line.starts_with("parts:"));
        let list = if has_members { &mut components } else { &mut solids };
        *list += &format!("entry!({name:?}),");
    }

    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or(io::ErrorKind::NotFound)?);
    fs::write(out.join("components.rs"), format!("[{components}]"))?;
    fs::write(out.join("solids.rs"), format!("[{solids}]"))
}
