//! The `cutaway` command, end to end. One binary, since linking each costs more than running it.

mod cards;
mod checks;
mod commands;
mod contacts;
mod conveying;
mod couplings;
mod examples;
mod format;
mod generated;
mod imports;
mod keys;
mod library;
mod linkages;
mod machines;
mod manual;
mod mistakes;
mod model;
mod motion;
mod outlines;
mod outputs;
mod painter;
mod print;
mod seeded;
mod support;
mod verdicts;
