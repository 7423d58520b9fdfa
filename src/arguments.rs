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
}

#[derive(Args)]
pub struct Build {
    /// A concept file; `-` is standard input
    pub file: PathBuf,
    /// A file to write; its extension picks the form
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
}

#[derive(Args)]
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
    /// The width in pixels
    #[arg(long, value_name = "PX", default_value_t = 1600, value_parser = width)]
    pub width: u32,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Theme {
    Auto,
    Light,
    Dark,
}

impl From<Theme> for cutaway_render::theme::Theme {
    fn from(theme: Theme) -> Self {
        match theme {
            Theme::Auto => Self::Auto,
            Theme::Light => Self::Light,
            Theme::Dark => Self::Dark,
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
