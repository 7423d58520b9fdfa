//! From a source to the scene and the fonts that it stands for.

use crate::error::Error;
use crate::options::CompileOptions;
use crate::source::Source;
use crate::world::World;
use cutaway_model::Place;
use cutaway_render::text::Fonts;
use cutaway_scenes::{Diagnostic, FontChoice, Reading, Scene};
use std::path::Path;

const FONT_LIMIT: u64 = 64 << 20;

/// It is closed, so that nothing can be drawn from it but through the audit.
pub struct Compiled {
    pub(crate) scene: Scene,
    pub(crate) fonts: Fonts,
    /// Those that name an input belong to the run.
    pub(crate) settings: Vec<(String, String)>,
}

impl Compiled {
    /// Each part's id, and where it is written.
    pub fn part_places(&self) -> impl Iterator<Item = (&str, Place)> {
        self.scene.figure.parts.iter().filter(|part| part.at.file == 0).map(|part| (part.id.as_str(), part.at))
    }
}

pub fn compile(world: &dyn World, source: &Source, options: &CompileOptions) -> Result<Compiled, Error> {
    if let Some(mistake) = &source.unreadable {
        return Err(mistake.clone().into());
    }
    let reader = |path: &Path, limit: u64| world.read(&source.folder.join(path), limit);
    let reading = Reading {
        settings: &options.settings,
        focus: options.focus.as_deref(),
        stock: world.stock(),
        name: Path::new(&source.name).file_name().unwrap_or_default().into(),
        reader: Some(&reader),
        ..Reading::default()
    };
    let scene = Scene::read_with(&source.text, &reading);
    source.imports.replace(reading.imports.take());
    let scene = scene.map_err(Error::Input)?;

    let mut fonts = Fonts::new(&scene.lang).with_installed(world.installed_fonts());
    let named = scene.fonts.iter().map(|(path, at)| (source.folder.join(path), *at));
    let given = options.fonts.iter().map(|path| (path.clone(), Place::default()));
    let mut mistakes: Vec<Diagnostic> =
        named.chain(given).filter_map(|(path, at)| add_font(world, &mut fonts, &path, at).err()).collect();
    let [light, dark] = &scene.typefaces;
    for (kind, is_mono) in [(0, false), (1, true)] {
        let choices = if options.is_dark && !dark[kind].is_empty() { &dark[kind] } else { &light[kind] };
        mistakes.extend(prefer(world, &source.folder, &mut fonts, choices, is_mono).err());
    }
    if !mistakes.is_empty() {
        return Err(Error::Input(mistakes));
    }
    Ok(Compiled { scene, fonts, settings: options.settings.clone() })
}

fn add_font(world: &dyn World, fonts: &mut Fonts, path: &Path, at: Place) -> Result<(), Diagnostic> {
    if fonts.add(font_file(world, path, at)?) { Ok(()) } else { Err(no_font(path, at)) }
}

/// Puts a theme's typeface before all others.
fn prefer(
    world: &dyn World,
    folder: &Path,
    fonts: &mut Fonts,
    choices: &[(FontChoice, Place)],
    is_mono: bool,
) -> Result<(), Diagnostic> {
    let (mut files, mut sources) = (Vec::new(), Vec::new());
    for (choice, at) in choices {
        match choice {
            FontChoice::File(path) => {
                files.push(font_file(world, &folder.join(path), *at)?);
                sources.push((path.as_path(), *at));
            }
            FontChoice::Family(name) => {
                let members = fonts.family(name);
                if members.is_empty() {
                    let hint = "install it, or give the path of its file";
                    return Err(Diagnostic::new(*at, format!("no font of the family `{name}` is found"), hint));
                }
                files.extend(members);
                sources.resize(files.len(), (Path::new(name), *at));
            }
        }
    }
    fonts.prefer(files, is_mono).map_err(|unread| no_font(sources[unread].0, sources[unread].1))
}

fn font_file(world: &dyn World, path: &Path, at: Place) -> Result<Vec<u8>, Diagnostic> {
    let name = path.display();
    let bytes = world.read(path, FONT_LIMIT).map_err(|error| {
        let hint = "a path under `fonts` or `theme` starts from the concept file's folder";
        Diagnostic::new(at, format!("cannot read the font {name}: {error}"), hint)
    })?;
    if bytes.len() as u64 > FONT_LIMIT {
        return Err(Diagnostic::new(at, format!("{name} passes the limit of 64 MB for a font"), "use a subset of it"));
    }
    Ok(bytes)
}

fn no_font(path: &Path, at: Place) -> Diagnostic {
    Diagnostic::new(at, format!("{} is not a font with outlines", path.display()), "give a .ttf, .otf or .ttc file")
}
