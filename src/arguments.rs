//! The command line.

use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::PathBuf;

/// Draws a machine whose mechanism is an idea, and proves that the machine is sound.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit status: 0 passed, 1 the audit failed, 2 the file or the call is wrong, 3 the machine lacks something."
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// Print one JSON object on standard output, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Audit a concept file, then write each output
    Build(Build),
    /// Run the checks alone
    Audit {
        /// Concept files; `-` is standard input
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Say where every part is, and what the model holds
    Inspect {
        /// A concept file; `-` is standard input
        file: PathBuf,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        run: Run,
        /// Measure the drawing without its card
        #[arg(long)]
        bare: bool,
    },
    /// Draw the figure, its seams, its faults and its motion, for looking them over
    Capture(Capture),
    /// Serve the live figure and its findings on a loopback port, rebuilt on each save
    Preview {
        /// A concept file
        file: PathBuf,
        #[command(flatten)]
        reading: Reading,
        /// By default, any that is free
        #[arg(long, default_value_t = 0, hide_default_value = true)]
        port: u16,
    },
    /// Write a starter concept file
    New {
        /// Where; by default, standard output. An existing file is left as it is
        file: Option<PathBuf>,
    },
    /// List the catalogue of parts, or describe one
    Kit {
        /// A part of the catalogue
        name: Option<String>,
        /// Draw it with its anchors named, as .png or .svg
        #[arg(short, long, value_name = "OUT", requires = "name")]
        output: Option<PathBuf>,
        #[command(flatten)]
        look: Look,
    },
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
pub struct Build {
    /// A concept file; `-` is standard input
    pub file: PathBuf,
    /// A file to write: .svg, .png, .html, .tsx, .jsx, .pdf or .gif
    #[arg(short, long = "output", required = true, value_name = "OUT")]
    pub outputs: Vec<PathBuf>,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub run: Run,
    #[command(flatten)]
    pub look: Look,
    /// Leave the card out, and draw on a transparent ground
    #[arg(long)]
    pub bare: bool,
    /// Write although the audit fails, with the faults marked
    #[arg(long)]
    pub draft: bool,
    /// For PDF: the form of the sheet
    #[arg(long, value_enum, default_value = "poster")]
    pub sheet: Sheet,
    /// For PDF
    #[arg(long, value_enum, default_value = "a4")]
    pub paper: Paper,
    /// For GIF: frames a second [default: 12.5, or fewer for a long tour]
    #[arg(long, value_parser = rate)]
    pub fps: Option<f64>,
    /// For HTML and React: write the player to this file, and load it from there
    #[arg(long, value_name = "PATH")]
    pub runtime: Option<PathBuf>,
}

#[derive(Args)]
pub struct Capture {
    /// A concept file; `-` is standard input
    pub file: PathBuf,
    /// The folder for the images and their index.json
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub look: Look,
    /// Zoom on this part, its seams and its travel only
    #[arg(long, value_name = "ID")]
    pub part: Option<String>,
    /// Also drive the live page in Chrome
    #[arg(long)]
    pub browser: bool,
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

#[derive(Args, Default)]
pub struct Reading {
    /// Start an input at this value, or give a fact another; with `@SECONDS`, change an input then
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = setting)]
    pub settings: Vec<(String, String)>,
    /// One more font, tried before the installed ones
    #[arg(long = "font", value_name = "FILE")]
    pub fonts: Vec<PathBuf>,
}

#[derive(Args, Default)]
pub struct Run {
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
pub struct Look {
    /// `auto` follows the reader's setting, and is light where there is none
    #[arg(long, value_enum, default_value = "auto")]
    pub theme: Theme,
    /// The width in pixels [default: 1600, or 800 for GIF]
    #[arg(long, value_name = "PX", value_parser = width)]
    pub width: Option<u32>,
    /// How effects are drawn in PNG and GIF [default: gpu where there is an adapter]
    #[arg(long, value_enum)]
    pub effects: Option<Effects>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Theme {
    Auto,
    Light,
    Dark,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Effects {
    Gpu,
    Flat,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Sheet {
    Poster,
    Drawing,
    Detail,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Agent {
    Claude,
    Codex,
    Opencode,
}

impl Look {
    pub fn svg_options(&self) -> cutaway_render::SvgOptions {
        use cutaway_render::theme::Theme::{Auto, Dark, Light};
        cutaway_render::SvgOptions {
            theme: [Auto, Light, Dark][self.theme as usize],
            width: self.width,
            ..Default::default()
        }
    }
}

fn setting(text: &str) -> Result<(String, String), &'static str> {
    text.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into())).ok_or("write it as NAME=VALUE")
}

fn width(text: &str) -> Result<u32, &'static str> {
    text.parse()
        .ok()
        .filter(|width| (16..=cutaway_render::WIDTH_LIMIT).contains(width))
        .ok_or("give a whole number from 16 to the limit of 8,192 px")
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|rate| (0.1..=50.0).contains(rate))
        .ok_or("give a number from 0.1 to the limit of 50 that a GIF can play")
}
