//! Reads a concept file into a [`Scene`], or says everything that is wrong with it.

mod body;
pub mod catalogue;
mod compile;
mod cores;
mod diagnostic;
mod explode;
mod files;
pub mod format;
mod layout;
mod passes;
mod read;
mod rehearsal;
mod scene;
mod script;
mod stock;
mod words;

pub use diagnostic::{Diagnostic, did_you_mean};
pub use files::{ImportedFile, Reading};
pub use format::schema::schema;
pub use layout::frames::face_normal;
pub use read::spelling::{spelt_expression, spelt_value};
pub use read::yaml::{FILE_LIMIT, decode};
pub use scene::{
    ContactInfo, DetailView, Drive, Fact, FontChoice, GearInfo, JoinInfo, LinkInfo, PartInfo, Rehearsal, Scene,
};
pub use script::Script;
pub use stock::Stock;
pub use words::{CardWord, CardWords};
