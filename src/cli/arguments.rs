//! The command line.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use cutaway::{
    CardOptions, CompileOptions, EffectsForm, Error, ExportOptions, Look, MomentOptions, OutputForm, ViewOptions,
};
use cutaway_print::{Paper, Sheet};
use cutaway_render::card::Aspect;
use cutaway_render::theme::Theme;
use std::path::PathBuf;

pub const HELP_HINT: &str = "run `cutaway --help`";

/// Draws a machine whose mechanism is an idea, and proves that the machine is sound.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 passed, 1 the audit failed, 2 the file or the call is wrong, 3 the machine lacks something."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Call,
    /// Print one JSON object on standard output, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Call {
    /// Audit concept files, then write each output
    Build(BuildCall),
    /// Run the checks alone
    Audit(AuditCall),
    /// Say where every part is, and what the model holds
    Inspect(InspectCall),
    /// Draw the figure, its seams, its faults and its motion, for looking them over
    Capture(CaptureCall),
    /// Serve the live figure and its findings on a loopback port, rebuilt on each save
    Preview(PreviewCall),
    /// Write a starter concept file
    New {
        /// Where; by default, standard output. An existing file is left as it is
        file: Option<PathBuf>,
    },
    /// List the catalogue of parts, or describe one
    Kit(KitCall),
    /// Print the JSON Schema of a concept file
    Schema,
    /// Say what this machine can do
    Doctor,
    /// Print the agent skill, or install it
    Skill {
        #[command(subcommand)]
        action: Option<SkillAction>,
    },
    /// Serve the Model Context Protocol on standard input and output
    Mcp {
        /// The only folder that it reads and writes under
        #[arg(long, default_value = ".", value_name = "DIR")]
        root: PathBuf,
    },
    /// Print a shell's completions
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct BuildCall {
    /// A concept file, where `-` is standard input; with --out-dir, any number of files
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[arg(short, long = "output", required_unless_present = "out_dir", value_name = "OUT")]
    #[arg(help = format!("A file to write: {}", OutputForm::listed()))]
    pub outputs: Vec<PathBuf>,
    /// A folder to write to instead, in which each output is named after its file
    #[arg(long, value_name = "DIR")]
    pub out_dir: Option<PathBuf>,
    /// With --out-dir: the extensions to write [default: svg]
    #[arg(long, value_name = "EXTENSION,...")]
    pub to: Vec<String>,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub look: LookFlags,
    #[command(flatten)]
    pub card: CardFlags,
    #[command(flatten)]
    pub view: ViewFlags,
    /// Write although the audit fails, with the faults marked
    #[arg(long)]
    pub draft: bool,
    /// For PDF: the form of the sheet. A storyboard is for SVG and PNG too
    #[arg(long, value_parser = sheet(), default_value = "poster")]
    pub sheet: Sheet,
    /// For PDF
    #[arg(long, value_parser = paper(), default_value = "a4")]
    pub paper: Paper,
    /// For STL: only this part, or this group
    #[arg(long, value_name = "ID")]
    pub part: Option<String>,
    /// Frames a second [default: 30 for video; 12.5 for GIF, or fewer for a long tour]
    #[arg(long, value_parser = rate)]
    pub fps: Option<f64>,
    /// For HTML and React: write the player to this file, and load it from there
    #[arg(long, value_name = "PATH")]
    pub runtime: Option<PathBuf>,
}

#[derive(Args)]
pub struct AuditCall {
    /// Concept files; `-` is standard input
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: ReadingFlags,
}

#[derive(Args)]
pub struct InspectCall {
    /// A concept file; `-` is standard input
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub card: CardFlags,
    #[command(flatten)]
    pub view: ViewFlags,
    /// With --aspect: the width in pixels of the image to measure [default: 1600]
    #[arg(long, value_name = "PX", value_parser = width)]
    pub width: Option<u32>,
    /// In place of every solid, give one brief entry for each part, with its copies and members taken together
    #[arg(long)]
    pub summary: bool,
    /// Give only this part in full, with its copies and members
    #[arg(long = "part", value_name = "ID")]
    pub parts: Vec<String>,
    /// Run only the model, and list each change of these values; of all, if none is named
    #[arg(long, value_name = "NAME,...", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    pub trace: Option<Vec<String>>,
}

#[derive(Args)]
pub struct CaptureCall {
    /// A concept file; `-` is standard input
    pub file: PathBuf,
    /// The folder for the images and their index.json
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    #[command(flatten)]
    pub reading: ReadingFlags,
    #[command(flatten)]
    pub look: LookFlags,
    /// Zoom on this part, its seams and its travel only
    #[arg(long, value_name = "ID")]
    pub part: Option<String>,
    /// Also drive the live page in Chrome
    #[arg(long)]
    pub browser: bool,
}

#[derive(Args)]
pub struct PreviewCall {
    /// A concept file
    pub file: PathBuf,
    #[command(flatten)]
    pub reading: ReadingFlags,
    /// By default, any that is free
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    pub port: u16,
}

#[derive(Args)]
pub struct KitCall {
    /// A part of the catalogue
    pub name: Option<String>,
    /// Draw it with its anchors named, as .png or .svg
    #[arg(short, long, value_name = "OUT", requires = "name")]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub look: LookFlags,
}

#[derive(Subcommand)]
pub enum SkillAction {
    /// Put the copy that matches this binary where an agent expects it. Edited files are kept
    Install {
        #[arg(long, value_enum, default_value = "claude")]
        agent: Agent,
        /// In this folder's project, and not for the user
        #[arg(long)]
        project: bool,
        /// In this folder of skills instead
        #[arg(long, value_name = "DIR", conflicts_with_all = ["agent", "project"])]
        dir: Option<PathBuf>,
        /// Replace edited files too
        #[arg(long)]
        force: bool,
    },
}

#[derive(Args)]
pub struct ReadingFlags {
    /// Start an input at this value, or give a fact another; with `@SECONDS`, change an input then
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
    /// One more font, tried before the installed ones
    #[arg(long = "font", value_name = "FILE")]
    pub fonts: Vec<PathBuf>,
}

#[derive(Args)]
pub struct RunFlags {
    /// Run the model this long first
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub time: Option<f64>,
    /// Press a button during that run
    #[arg(long = "press", value_name = "NAME@SECONDS")]
    pub presses: Vec<String>,
    /// Play the tour during that run, to its end unless --time is given
    #[arg(long)]
    pub tour: bool,
}

#[derive(Args)]
pub struct CardFlags {
    /// Leave the card out, and draw on a transparent ground
    #[arg(long)]
    pub bare: bool,
    /// For images: leave the controls out
    #[arg(long)]
    pub no_controls: bool,
    /// For images: lay the card out to this shape and for its width, so that its text can be read there
    #[arg(long, value_name = "W:H|auto", value_parser = aspect)]
    pub aspect: Option<Aspect>,
}

#[derive(Args)]
pub struct ViewFlags {
    /// Go round the z axis by this much, counter-clockwise from above
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = turn)]
    pub turn: Option<f64>,
    /// Look from this far above the horizon, from 0 to 90 [default: isometric]
    #[arg(long, value_name = "DEGREES", allow_negative_numbers = true, value_parser = tilt)]
    pub tilt: Option<f64>,
    /// Frame this part, group or anchor, and draw what hides it faint
    #[arg(long, value_name = "PART")]
    pub focus: Option<String>,
    /// The least that is seen across the focus, in units
    #[arg(long, value_name = "UNITS", allow_negative_numbers = true, value_parser = span)]
    pub span: Option<f64>,
    /// Take the machine apart, from 0 to 1
    #[arg(long, value_name = "0..1", allow_negative_numbers = true, value_parser = explode)]
    pub explode: Option<f64>,
}

#[derive(Args)]
pub struct LookFlags {
    /// `auto` follows the reader's setting, and is light where there is none
    #[arg(long, value_parser = theme(), default_value = "auto")]
    pub theme: Theme,
    /// The width in pixels [default: 1600, or 800 for GIF]
    #[arg(long, value_name = "PX", value_parser = width)]
    pub width: Option<u32>,
    /// How effects are drawn in PNG, GIF and video [default: gpu where there is an adapter]
    #[arg(long, value_parser = effects())]
    pub effects: Option<EffectsForm>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Agent {
    Claude,
    Codex,
    Opencode,
}

impl BuildCall {
    pub fn options(&self) -> ExportOptions {
        ExportOptions {
            moment: self.run.options(&self.card, &self.view),
            look: self.look.options(),
            draft: self.draft,
            sheet: self.sheet,
            paper: self.paper,
            fps: self.fps,
            part: self.part.clone(),
        }
    }

    pub fn compile_options(&self) -> CompileOptions {
        CompileOptions {
            focus: self.view.focus.clone(),
            is_dark: self.look.theme == Theme::Dark,
            ..self.reading.options()
        }
    }
}

impl ReadingFlags {
    pub fn options(&self) -> CompileOptions {
        CompileOptions { settings: self.settings.clone(), fonts: self.fonts.clone(), ..CompileOptions::default() }
    }
}

impl RunFlags {
    pub fn options(&self, card: &CardFlags, view: &ViewFlags) -> MomentOptions {
        let view = ViewOptions { turn: view.turn, tilt: view.tilt, explode: view.explode, span: view.span };
        let card = CardOptions { bare: card.bare, without_controls: card.no_controls, aspect: card.aspect };
        MomentOptions { time: self.time, presses: self.presses.clone(), tour: self.tour, card, view }
    }
}

impl LookFlags {
    pub fn options(&self) -> Look {
        Look { theme: self.theme, width: self.width, effects: self.effects }
    }
}

/// A refusal of the arguments, without the usage that follows it.
pub fn misuse(error: &clap::Error) -> Error {
    let message = error.to_string();
    let message = message.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
    Error::wrong_call(message, HELP_HINT)
}

/// Reads one of these words as what it stands for.
fn choice<T: Copy + Send + Sync>(choices: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    let meaning = |given: String| choices.iter().find(|(word, _)| *word == given).map(|(_, meaning)| *meaning);
    let words = PossibleValuesParser::new(choices.iter().map(|(word, _)| *word));
    words.try_map(move |given| meaning(given).ok_or("it is not one of the choices"))
}

pub fn theme() -> impl TypedValueParser<Value = Theme> {
    choice(&[("auto", Theme::Auto), ("light", Theme::Light), ("dark", Theme::Dark)])
}

pub fn effects() -> impl TypedValueParser<Value = EffectsForm> {
    choice(&[("gpu", EffectsForm::Gpu), ("flat", EffectsForm::Flat)])
}

pub fn sheet() -> impl TypedValueParser<Value = Sheet> {
    choice(&[
        ("poster", Sheet::Poster),
        ("drawing", Sheet::Drawing),
        ("detail", Sheet::Detail),
        ("storyboard", Sheet::Storyboard),
        ("assembly", Sheet::Assembly),
    ])
}

pub fn paper() -> impl TypedValueParser<Value = Paper> {
    choice(&[("a4", Paper::A4), ("letter", Paper::Letter)])
}

pub fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into())).ok_or("write it as NAME=VALUE")
}

pub fn width(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|width| (16..=cutaway_render::WIDTH_LIMIT).contains(width))
        .ok_or("give a whole number from 16 to the limit of 8,192 px")
}

pub fn aspect(text: &str) -> Result<Aspect, &'static str> {
    if text == "auto" {
        return Ok(Aspect::Auto);
    }
    let side = |text: &str| text.trim().parse::<f64>().ok().filter(|side| *side > 0.0);
    let ratio = text.split_once(':').and_then(|(width, height)| Some(side(width)? / side(height)?));
    let ratio = ratio.ok_or("write it as WIDTH:HEIGHT, such as 16:9, or as auto")?;
    (0.25..=4.0).contains(&ratio).then_some(Aspect::Ratio(ratio)).ok_or("give a shape within the limits of 1:4 and 4:1")
}

fn within(text: &str, low: f64, high: f64) -> Result<f64, String> {
    let number = text.parse().ok().filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| format!("give a number from {low} to the limit of {high}"))
}

pub fn rate(text: &str) -> Result<f64, String> {
    within(text, 0.1, 60.0)
}

pub fn turn(text: &str) -> Result<f64, String> {
    within(text, -3600.0, 3600.0)
}

pub fn tilt(text: &str) -> Result<f64, String> {
    within(text, 0.0, 90.0)
}

pub fn span(text: &str) -> Result<f64, String> {
    within(text, 0.1, 20_000.0)
}

pub fn explode(text: &str) -> Result<f64, String> {
    within(text, 0.0, 1.0)
}
