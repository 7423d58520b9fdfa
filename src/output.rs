//! The output forms, and writing them so that no failure harms what was there.

use crate::build::wrong_call;
use cutaway_audit::Report;
use cutaway_model::Event;
use cutaway_render::SvgOptions;
use cutaway_render::card::{Card, Still};
use std::io::Write;
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

#[derive(Clone, Copy)]
pub enum Form {
    Svg,
    Png,
    Html,
}

impl Form {
    pub fn of(path: &Path) -> Result<Self, Report> {
        match path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).as_deref() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("html" | "htm") => Ok(Self::Html),
            _ => Err(wrong_call(
                format!("the extension of {} names no output form", path.display()),
                "end it in .svg, .png or .html",
            )),
        }
    }

    pub fn render(self, card: &Card, still: &Still, starts: &[Event], options: &SvgOptions) -> Result<Vec<u8>, Report> {
        match self {
            Self::Svg => Ok(cutaway_render::svg(card, still, options).into_bytes()),
            Self::Html => Ok(cutaway_render::html(card, still, starts, options).into_bytes()),
            Self::Png => cutaway_render::png(&cutaway_render::svg(
                card,
                still,
                &SvgOptions { for_raster: true, ..options.clone() },
            ))
            .map_err(|reason| wrong_call(reason, "use a smaller --width")),
        }
    }
}

/// Writes every file beside its place first, and only then moves them in.
pub fn write_all<'a>(files: impl Iterator<Item = (&'a Path, Vec<u8>)>) -> Result<(), Report> {
    let failed = |path: &Path, error: std::io::Error| {
        wrong_call(
            format!("cannot write {}: {error}", path.display()),
            "check that the folder can be written to, and has room",
        )
    };
    let staged = files
        .map(|(path, bytes)| stage(path, &bytes).map_err(|error| failed(path, error)))
        .collect::<Result<Vec<_>, _>>()?;
    staged
        .into_iter()
        .try_for_each(|(file, path)| file.persist(&path).map(drop).map_err(|error| failed(&path, error.error)))
}

fn stage(path: &Path, bytes: &[u8]) -> std::io::Result<(NamedTempFile, PathBuf)> {
    // A link keeps pointing where it did.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(std::io::Error::other("it is not a plain file"));
    }
    let folder = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(folder)?;
    let mut file =
        tempfile::Builder::new().prefix(".cutaway").make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    Ok((file, path))
}
