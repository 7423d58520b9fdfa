//! A concept file's text, and the scene and fonts that it stands for.

use crate::arguments::Reading;
use crate::files::{Fence, read_up_to};
use cutaway_model::Place;
use cutaway_render::text::Fonts;
use cutaway_scenes::{Diagnostic, FILE_LIMIT, Scene};
use std::path::{Path, PathBuf};

const FONT_LIMIT: u64 = 64 << 20;

#[derive(Default)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// Why there is no text.
    unreadable: Option<Diagnostic>,
    /// Where the fonts that it names are.
    folder: PathBuf,
    fence: Fence,
}

impl Source {
    pub fn of_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn reads_as(&self, other: &Self) -> bool {
        (&self.text, &self.unreadable) == (&other.text, &other.unreadable)
    }

    pub fn read(path: &Path, fence: &Fence) -> Self {
        // A server's standard input is its client's.
        let (name, bytes) = match path == Path::new("-") && fence.is_open() {
            true => ("<stdin>".into(), read_up_to(std::io::stdin(), FILE_LIMIT as u64)),
            false => (path.display().to_string(), fence.read(path, FILE_LIMIT as u64)),
        };
        let text = bytes
            .map_err(|error| {
                Diagnostic::new(Place::default(), format!("cannot read {name}: {error}"), "check the path")
            })
            .and_then(|bytes| cutaway_scenes::decode(&bytes).map(str::to_owned));
        Self {
            name,
            unreadable: text.clone().err(),
            text: text.unwrap_or_default(),
            folder: path.parent().map_or(PathBuf::new(), Path::to_owned),
            fence: fence.clone(),
        }
    }

    pub fn load(&self, reading: &Reading) -> Result<(Scene, Fonts), Vec<Diagnostic>> {
        if let Some(diagnostic) = &self.unreadable {
            return Err(vec![diagnostic.clone()]);
        }
        let scene = Scene::read(&self.text, &reading.settings)?;
        let mut fonts = Fonts::new(&scene.lang);
        let named = scene.fonts.iter().map(|(path, at)| (self.folder.join(path), *at));
        let mut mistakes = Vec::new();
        for (path, at) in named.chain(reading.fonts.iter().map(|path| (path.clone(), Place::default()))) {
            match self.fence.read(&path, FONT_LIMIT) {
                Ok(bytes) if bytes.len() as u64 > FONT_LIMIT => mistakes.push(Diagnostic::new(
                    at,
                    format!("{} passes the limit of 64 MB for a font", path.display()),
                    "use a subset of it",
                )),
                Ok(bytes) => mistakes.extend((!fonts.add(bytes)).then(|| {
                    Diagnostic::new(
                        at,
                        format!("{} is not a font with outlines", path.display()),
                        "give a .ttf, .otf or .ttc file",
                    )
                })),
                Err(error) => mistakes.push(Diagnostic::new(
                    at,
                    format!("cannot read the font {}: {error}", path.display()),
                    "a path under `fonts` starts from the concept file's folder",
                )),
            }
        }
        if mistakes.is_empty() { Ok((scene, fonts)) } else { Err(mistakes) }
    }
}
