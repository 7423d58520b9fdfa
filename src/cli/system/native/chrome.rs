//! Where this machine keeps Chrome, or another browser of its family.

use cutaway_audit::{Browser, BrowserTab};
use std::path::{Path, PathBuf};

const PROGRAMS: [&str; 14] = [
    "google-chrome-stable",
    "google-chrome-beta",
    "google-chrome-dev",
    "google-chrome-unstable",
    "chromium",
    "chromium-browser",
    "microsoft-edge-stable",
    "microsoft-edge-beta",
    "microsoft-edge-dev",
    "chrome",
    "chrome-browser",
    "msedge",
    "microsoft-edge",
    "google-chrome",
];

pub struct Chrome {
    pub path: PathBuf,
}

impl Chrome {
    /// What is said where none is found.
    pub const LACK: &str = "--browser needs Chrome, and none was found";
    pub const HINT: &str = "install Chrome or Chromium (on Debian: apt install chromium), or name one with CUTAWAY_CHROME; a build needs its `browser` feature";

    /// The one that `CUTAWAY_CHROME` names, or else one that is installed. A build without `browser` finds none.
    pub fn find() -> Option<Self> {
        let named = |variable: &str| std::env::var_os(variable).map(PathBuf::from);
        let places = match named("CUTAWAY_CHROME") {
            Some(path) => vec![path],
            None => {
                let on_path = PROGRAMS.iter().filter_map(|program| which::which(program).ok());
                named("CHROME").into_iter().chain(on_path).chain(mac_places()).chain(windows_places()).collect()
            }
        };
        places.into_iter().find(|path| cfg!(feature = "browser") && path.is_file()).map(|path| Self { path })
    }
}

fn mac_places() -> impl Iterator<Item = PathBuf> {
    let channels = |maker: &str| ["", " Beta", " Dev", " Canary"].map(|channel| format!("{maker}{channel}"));
    let names = channels("Google Chrome").into_iter().chain(["Chromium".into()]).chain(channels("Microsoft Edge"));
    names.map(|name| format!("/Applications/{name}.app/Contents/MacOS/{name}").into())
}

fn windows_places() -> impl Iterator<Item = PathBuf> {
    let programs = [r"Google\Chrome\Application\chrome.exe", r"Microsoft\Edge\Application\msedge.exe"];
    programs.into_iter().flat_map(|program| {
        let folders = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].into_iter().filter_map(std::env::var_os);
        folders.map(move |folder| Path::new(&folder).join(program))
    })
}

impl Browser for Chrome {
    #[cfg(feature = "browser")]
    fn open(&self) -> Result<Box<dyn BrowserTab>, cutaway_audit::BrowserError> {
        Ok(Box::new(super::devtools::ChromeTab::launch(&self.path)?))
    }

    #[cfg(not(feature = "browser"))]
    fn open(&self) -> Result<Box<dyn BrowserTab>, cutaway_audit::BrowserError> {
        Err("this build lacks the `browser` feature".into())
    }
}
