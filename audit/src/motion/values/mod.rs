//! What can be known of a model's values without running it.

mod affine;
mod flow;
mod ranges;
mod spans;

pub use affine::{Affine, Algebra, common_period};
pub use flow::idle_inputs;
pub use ranges::Ranges;
pub use spans::{Span, Spans, middle, width};
