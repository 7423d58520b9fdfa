//! Fonts, shaping and subsets. All text is measured by shaping it.

mod bitmap;
mod breaking;
mod color;
mod face;
mod fonts;
mod installed;
mod remembered;
mod shaping;
mod subset;
mod thai;
mod truetype;

pub use color::ColorLayer;
pub use fonts::Fonts;
pub use installed::{InstalledFace, InstalledFonts};
pub use shaping::{Cluster, Glyph, Shaped, clean};
pub use subset::{FontUse, repertoire};

/// One of the bundled fonts, or whichever is preferred to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Typeface {
    Sans,
    SansMedium,
    SansBold,
    Mono,
    MonoMedium,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TextStyle {
    pub typeface: Typeface,
    pub size: f64,
    /// Extra space after each letter, in ems.
    pub tracking: f64,
}

impl TextStyle {
    pub const TITLE: Self = Self { tracking: -0.025, ..Self::new(Typeface::SansBold, 38.0) };
    pub const HINT: Self = Self::new(Typeface::Sans, 20.0);
    pub const LABEL: Self = Self::new(Typeface::SansMedium, 20.0);
    pub const NOTE: Self = Self::new(Typeface::Sans, 17.0);
    pub const CONTROL: Self = Self::new(Typeface::SansMedium, 18.0);
    pub const SETTING: Self = Self::new(Typeface::MonoMedium, 18.0);
    pub const VALUE: Self = Self::new(Typeface::MonoMedium, 34.0);
    pub const UNIT: Self = Self::new(Typeface::Mono, 17.0);
    pub const TAG: Self = Self::new(Typeface::MonoMedium, 16.0);
    pub const CAPTION: Self = Self { tracking: 0.08, ..Self::new(Typeface::Mono, 15.0) };
    /// Print on a face is scaled by its place.
    pub const PRINT: Self = Self::new(Typeface::MonoMedium, 1.0);

    const fn new(typeface: Typeface, size: f64) -> Self {
        Self { typeface, size, tracking: 0.0 }
    }

    pub fn sized(self, size: f64) -> Self {
        Self { size, ..self }
    }

    /// The distance from one baseline to the next.
    pub fn leading(self) -> f64 {
        (self.size * 1.3).round()
    }
}
