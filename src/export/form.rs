//! Which form an output has.

use crate::error::Error;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum OutputForm {
    Svg,
    Png,
    Html,
    Tsx,
    Jsx,
    Pdf,
    Gif,
    Mp4,
    Webm,
    Glb,
    Stl,
}

impl OutputForm {
    /// Each with the extensions that name it, the usual one first.
    const EXTENSIONS: &[(Self, &[&str])] = &[
        (Self::Svg, &["svg"]),
        (Self::Png, &["png"]),
        (Self::Html, &["html", "htm"]),
        (Self::Tsx, &["tsx"]),
        (Self::Jsx, &["jsx"]),
        (Self::Pdf, &["pdf"]),
        (Self::Gif, &["gif"]),
        (Self::Mp4, &["mp4"]),
        (Self::Webm, &["webm"]),
        (Self::Glb, &["glb"]),
        (Self::Stl, &["stl"]),
    ];

    /// The form that a file's extension names.
    pub fn of(path: &Path) -> Result<Self, Error> {
        let is_its = |extension: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        let found = Self::EXTENSIONS.iter().find(|(_, extensions)| extensions.iter().any(is_its));
        found.map(|(form, _)| *form).ok_or_else(|| {
            let message = format!("the extension of {} names no output form", path.display());
            Error::wrong_call(message, &format!("end it in {}", Self::listed()))
        })
    }

    /// The usual extensions, as a sentence lists them.
    pub fn listed() -> String {
        let mut usual = Vec::from_iter(Self::EXTENSIONS.iter().map(|(_, extensions)| format!(".{}", extensions[0])));
        let last = usual.pop().unwrap_or_default();
        format!("{} or {last}", usual.join(", "))
    }

    pub(super) fn is_live(self) -> bool {
        matches!(self, Self::Html | Self::Tsx | Self::Jsx)
    }

    pub(super) fn has_pixels(self) -> bool {
        matches!(self, Self::Png | Self::Gif) || self.is_video()
    }

    pub(super) fn is_video(self) -> bool {
        matches!(self, Self::Mp4 | Self::Webm)
    }
}
