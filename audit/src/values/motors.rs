//! Bounds the contact joints that nothing can push by where they try to go.

use super::model::Model;
use super::reading::Reading;
use super::region::StateRegion;
use super::spans::{Span, around};
use cutaway_model::{Formula, Machine, Mechanism, Strength};

/// The variable of each such joint that keeps to less than its limits, and all that it can be. `all` holds every state.
pub fn unpushed_joints<'a>(model: &Model<'a>, all: &StateRegion<'a>) -> Vec<(usize, Span)> {
    // Without a driver, and with nothing that comes and goes, where a motor starts depends on no input.
    let is_left_alone = |mechanism: &&Mechanism| {
        mechanism.movers.iter().all(|mover| mover.strength() != Strength::Driven)
            && mechanism.pairs.iter().all(|pair| pair.show.is_empty())
    };
    let mechanisms = Vec::from_iter(model.program.mechanisms.iter().filter(is_left_alone));
    let Some(Ok(start)) = mechanisms.first().map(|_| Machine::start(model.program, &[])) else { return Vec::new() };

    let mut bounded = Vec::new();
    for mechanism in mechanisms {
        let movers = mechanism.movers.iter();
        let unpushed = movers.filter(|mover| mover.strength() == Strength::Motor || mechanism.pairs.is_empty());
        for joint in unpushed.filter_map(|mover| mover.contact_joint()) {
            let (slot, [low, high]) = (joint.variable as usize, joint.limits);
            let Ok(first) = start.state.variables[slot].number() else { continue };
            let bounds_of = |toward: &Formula| Reading::new(model, all).numbers(&toward.expr).hull();
            if let Some(targets) = joint.toward.as_ref().map_or(Some([first; 2]), bounds_of) {
                let span = around(targets.map(|target| target.clamp(low, high)).into_iter().chain([first]));
                bounded.extend((span != joint.limits).then_some((slot, span)));
            }
        }
    }
    bounded
}
