//! What can be known of a model's values without running it: for each formula a set that holds
//! every value that it can really give, as the model's own floating-point arithmetic gives it.

mod algebra;
mod arithmetic;
mod calls;
mod cases;
mod confine;
mod flow;
mod glide;
mod model;
mod motors;
mod narrow;
mod numbers;
mod possible;
mod reading;
mod region;
mod search;
mod slope;
mod spans;
mod statements;
mod step;
#[cfg(test)]
mod tests;

pub use algebra::{Algebra, Sameness, common_period, one_period};
pub use cases::Trait;
pub use confine::is_confined;
pub use flow::{causes, idle_inputs};
pub use model::slots_read;
pub use reading::Reading;
pub use region::StateRegion;
pub use search::{KnownCovers, Reachable};
pub use slope::Slope;
pub use spans::{Span, Spans, around, middle, width};
