//! Aids to writing a file or a command: `new`, `schema` and `completions`.

use crate::arguments::Arguments;
use crate::host::Host;
use crate::outcome::Outcome;
use crate::system;
use clap::CommandFactory;
use cutaway::Error;
use serde_json::json;
use std::path::{Path, PathBuf};

const STARTER: &str = include_str!("../../starter.yaml");

pub fn new(host: &Host, file: Option<PathBuf>) -> Result<Outcome, Error> {
    let Some(file) = file.filter(|file| file != Path::new("-")) else {
        return Ok(Outcome::saying(STARTER.into(), json!({ "source": STARTER })));
    };
    if system::exists(&file) {
        return Err(Error::wrong_call(format!("{} exists already", file.display()), "give another name"));
    }
    Ok(Outcome::default().having_written(host.fence.write_all(vec![(file, STARTER.into())])?))
}

pub fn schema() -> Outcome {
    let schema = cutaway_scenes::schema();
    Outcome::saying(format!("{schema:#}\n"), schema)
}

pub fn completions(shell: clap_complete::Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "cutaway", &mut script);
    let script = String::from_utf8_lossy(&script).into_owned();
    Outcome::saying(script.clone(), json!({ "script": script }))
}
