//! What a caller may choose. The defaults are those of the command line.

use cutaway_audit::Browser;
use cutaway_print::{Paper, Sheet};
use cutaway_render::card::{Aspect, CardShape, Framing};
use cutaway_render::theme::Theme;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Default)]
pub struct CompileOptions {
    /// Names of inputs or facts, each with its value as `--set` spells it.
    pub settings: Vec<(String, String)>,
    /// More fonts, which the world reads.
    pub fonts: Vec<PathBuf>,
    /// The part, group or anchor to show a close-up of.
    pub focus: Option<String>,
    /// It is for the dark theme alone, and so takes that one's typefaces.
    pub is_dark: bool,
}

/// Which moment of the model's run is shown, and on what card.
#[derive(Clone, Default)]
pub struct MomentOptions {
    /// In seconds. By default it is the start, or the end of the tour if that is played.
    pub time: Option<f64>,
    /// Each as `NAME@SECONDS`.
    pub presses: Vec<String>,
    pub tour: bool,
    pub card: CardOptions,
    pub view: ViewOptions,
}

/// What is to differ from the file's own view. The focus is named when it is compiled.
#[derive(Clone, Copy, Default)]
pub struct ViewOptions {
    pub turn: Option<f64>,
    pub tilt: Option<f64>,
    pub explode: Option<f64>,
    pub span: Option<f64>,
}

#[derive(Clone, Copy, Default)]
pub struct CardOptions {
    pub bare: bool,
    /// These two are for images. A live figure has its controls, and fits itself to its page.
    pub without_controls: bool,
    pub aspect: Option<Aspect>,
}

impl CardOptions {
    /// How to lay out an image this many pixels wide, unless the standard card serves.
    pub(crate) fn framing(self, pixels: f64) -> Option<Framing> {
        let shape = self.aspect.map(|aspect| CardShape { aspect, pixels });
        let framing = Framing { bare: self.bare, has_controls: !self.without_controls, shape, ..Framing::default() };
        (self.without_controls || shape.is_some()).then_some(framing)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub theme: Theme,
    /// In pixels.
    pub width: Option<u32>,
    /// By default they are shaded where the world has an adapter.
    pub effects: Option<EffectsForm>,
}

/// How images draw effects.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum EffectsForm {
    Gpu,
    Flat,
}

pub struct ExportOptions {
    pub moment: MomentOptions,
    pub look: Look,
    /// Whether to export although the audit fails, with the faults marked.
    pub draft: bool,
    pub sheet: Sheet,
    pub paper: Paper,
    /// Frames a second.
    pub fps: Option<f64>,
    /// For STL: the id of the only part, or group, to write.
    pub part: Option<String>,
}

impl Default for ExportOptions {
    fn default() -> Self {
        Self {
            moment: MomentOptions::default(),
            look: Look::default(),
            draft: false,
            sheet: Sheet::Poster,
            paper: Paper::A4,
            fps: None,
            part: None,
        }
    }
}

#[derive(Default)]
pub struct CaptureOptions<'a> {
    pub look: Look,
    /// The id of the only part to zoom on.
    pub part: Option<&'a str>,
    /// Where to drive the live page as well.
    pub browser: Option<&'a dyn Browser>,
}
