//! Parts that push, stop and carry each other. There are no forces: a body moves just far enough to stay
//! clear, by tables that were made when the figure was built.

mod bodies;
mod mechanism;
mod push;
mod solve;
mod table;

pub use mechanism::{Blend, ContactJoint, ContactPair, Mechanism, Mover, MoverDrive, Strength};
pub use solve::touching;
pub(crate) use solve::{follow, has_room, start, stride_of, take_positions};
pub use table::{MOST_COORDINATES, Table, TableCell, Window};
