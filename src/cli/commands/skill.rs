//! The agent skill that matches this binary: printing it, and installing it without losing a user's edits.

use crate::arguments::{Agent, SkillAction};
use crate::host::Host;
use crate::outcome::Outcome;
use cutaway::Error;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../../skill/cutaway/", $name)))),*] };
}

const FILES: [(&str, &str); 8] = files![
    "SKILL.md",
    "references/format.md",
    "references/mechanisms.md",
    "references/catalogue.md",
    "references/clock.yaml",
    "references/lock.yaml",
    "references/connection-pool.yaml",
    "references/gear-train.yaml"
];
/// Holds the hash of each file as it was installed, which tells an edit from an older release.
const RECEIPT: &str = ".installed.json";

/// FNV-1a, which stays the same from release to release.
fn hash(bytes: &[u8]) -> String {
    format!(
        "{:016x}",
        bytes
            .iter()
            .fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01B3))
    )
}

fn folder_of(agent: Agent, project: bool) -> Option<PathBuf> {
    let (setting, own, shared) = match agent {
        Agent::Claude => (std::env::var_os("CLAUDE_CONFIG_DIR").map(PathBuf::from), ".claude", ".claude"),
        Agent::Codex => (None, ".agents", ".agents"),
        Agent::Opencode => (
            std::env::var_os("XDG_CONFIG_HOME").map(|folder| PathBuf::from(folder).join("opencode")),
            ".config/opencode",
            ".opencode",
        ),
    };
    Some(
        if project { PathBuf::from(shared) } else { setting.or_else(|| Some(std::env::home_dir()?.join(own)))? }
            .join("skills"),
    )
}

pub fn skill(host: &Host, action: Option<SkillAction>) -> Result<Outcome, Error> {
    let Some(SkillAction::Install { agent, project, dir, force }) = action else {
        return Ok(Outcome::saying(FILES[0].1.into(), json!({ "files": BTreeMap::from(FILES) })));
    };
    let folder = dir
        .or_else(|| folder_of(agent, project))
        .ok_or_else(|| Error::wrong_call("there is no home folder to install in", "name a folder with --dir"))?
        .join("cutaway");
    let mut receipt: BTreeMap<String, String> = std::fs::read(folder.join(RECEIPT))
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default();
    let (mut files, mut kept) = (Vec::new(), Vec::new());
    for (name, text) in FILES {
        let there = std::fs::read(folder.join(name)).ok();
        if !force && there.is_some_and(|there| there != text.as_bytes() && receipt.get(name) != Some(&hash(&there))) {
            kept.push(folder.join(name).display().to_string());
        } else {
            receipt.insert(name.into(), hash(text.as_bytes()));
            files.push((folder.join(name), text.into()));
        }
    }
    files.push((folder.join(RECEIPT), format!("{:#}\n", json!(receipt)).into_bytes()));
    let mut written = host.fence.write_all(files)?;
    written.pop();
    let text = kept
        .iter()
        .map(|path| format!("kept {}, which has been edited; --force replaces it\n", cutaway_render::text::clean(path)))
        .collect();
    Ok(Outcome::saying(text, json!({ "kept": kept })).having_written(written))
}
