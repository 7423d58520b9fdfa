//! Reads a concept file into a [`Scene`], or says everything that is wrong with it.

pub mod catalogue;
mod cores;
mod diagnostic;
mod read;
mod resolve;
mod scene;
mod schema;
mod script;

pub use diagnostic::{Diagnostic, did_you_mean};
pub use read::yaml::{FILE_LIMIT, decode};
pub use resolve::face_normal;
pub use scene::{DetailView, Fact, GearInfo, LinkInfo, PartInfo, Scene};
pub use schema::schema;
pub use script::Script;
