//! The agent skill that matches this binary: printing it, and installing it without losing a user's edits.

use crate::arguments::{Agent, SkillAction};
use crate::host::Host;
use crate::outcome::Outcome;
use crate::system;
use cutaway::Error;
use serde_json::json;
use std::collections::BTreeMap;
use std::path::PathBuf;

const FILE_LIMIT: u64 = 64 << 20;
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
        Agent::Claude => (system::variable("CLAUDE_CONFIG_DIR").map(PathBuf::from), ".claude", ".claude"),
        Agent::Codex => (None, ".agents", ".agents"),
        Agent::Opencode => (
            system::variable("XDG_CONFIG_HOME").map(|folder| PathBuf::from(folder).join("opencode")),
            ".config/opencode",
            ".opencode",
        ),
    };
    Some(
        if project { PathBuf::from(shared) } else { setting.or_else(|| Some(system::home()?.join(own)))? }
            .join("skills"),
    )
}

/// The files whose names are `wanted`.
fn shipped(wanted: impl Fn(&String) -> bool) -> Result<BTreeMap<String, Vec<u8>>, Error> {
    let read = |name: String| system::skill_file(&name).map(|bytes| (name, bytes));
    system::skill_names()
        .and_then(|names| names.into_iter().filter(wanted).map(read).collect())
        .map_err(|error| Error::lacking(format!("cannot read the skill's own folder: {error}"), "install it again"))
}

/// What an agent reads.
fn printed() -> Result<Outcome, Error> {
    let files = shipped(|name| !name.starts_with("scripts/"))?;
    let texts = BTreeMap::from_iter(files.iter().map(|(name, bytes)| (name.as_str(), String::from_utf8_lossy(bytes))));
    Ok(Outcome::saying(texts.get("SKILL.md").cloned().unwrap_or_default().into(), json!({ "files": texts })))
}

pub fn skill(host: &Host, action: Option<SkillAction>) -> Result<Outcome, Error> {
    let Some(SkillAction::Install { agent, project, dir, force }) = action else { return printed() };
    let folder = dir
        .or_else(|| folder_of(agent, project))
        .ok_or_else(|| Error::wrong_call("there is no home folder to install in", "name a folder with --dir"))?
        .join("cutaway");
    let mut receipt: BTreeMap<String, String> = system::read(&folder.join(RECEIPT), FILE_LIMIT)
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default();
    let (mut files, mut kept) = (Vec::new(), Vec::new());
    for (name, bytes) in shipped(|_| true)? {
        let path = folder.join(&name);
        let there = system::read(&path, FILE_LIMIT).ok();
        if !force && there.is_some_and(|there| there != bytes && receipt.get(&name) != Some(&hash(&there))) {
            kept.push(path.display().to_string());
        } else {
            receipt.insert(name, hash(&bytes));
            files.push((path, bytes));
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
