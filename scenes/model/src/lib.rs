//! A compiled figure and the machine that runs it. The page's player links this too, so nothing
//! here parses text or builds solids.

mod contact;
mod course;
mod crowd;
mod ease;
mod effect;
mod eval;
mod explosion;
mod expr;
mod fault;
mod figure;
mod functions;
mod item;
mod machine;
mod mark;
mod outcome;
mod pen;
mod pose;
mod program;
mod rig;
mod state;
mod stream;
mod tour;
mod value;
mod view;

pub use contact::{
    Blend, ContactJoint, ContactPair, MOST_COORDINATES, Mechanism, Mover, MoverDrive, Strength, Table, TableCell,
    Window, touching,
};
pub use course::Course;
pub use ease::{Eased, Glide, Pace};
pub use effect::{Effect, EffectKind};
pub use eval::Evaluator;
pub use explosion::{Explosion, STAGE, Way};
pub use expr::{Expr, Fold, Formula, ListOp, Place, Statement, Target};
pub use fault::{Fault, FaultKind};
pub use figure::{
    Annotation, Brand, Figure, Form, Geometry, Label, Line, LineStyle, Material, Part, Readout, Side, Subject, Words,
};
pub use functions::{BinaryOp, Function};
pub use machine::Machine;
pub use mark::{Print, Scribed, Scribing, Tick};
pub use pose::{Key, Pose, Posed};
pub use program::{Control, Input, Join, Pen, Program, Rule, Stop, Stream, Trigger, Variable};
pub use rig::{Joint, Motion, Point, Rig};
pub use state::{Event, Item, State};
pub use tour::{TourStep, Until, schedule};
pub use value::{Format, Value};
pub use view::{Focus, GLIDE_SECONDS, View, ViewChange, glided};

pub const STEPS_PER_SECOND: f64 = 60.0;
/// The most entries that a list may hold.
pub const LIST_LIMIT: usize = 10_000;
/// The most operations that one step, or one formula outside a step, may take.
pub const OPERATION_LIMIT: u32 = 100_000;
/// The most items that may be on the streams at once.
pub const ITEM_LIMIT: usize = 500;
