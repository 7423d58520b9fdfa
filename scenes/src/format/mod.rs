//! Every key of the concept file, defined once. The reader takes from here which keys a map may have and
//! which to suggest, the schema takes their descriptions too, and a test holds the manual to them.

pub mod definition;
pub mod file;
pub mod index;
pub mod model;
pub mod parts;
pub mod schema;
