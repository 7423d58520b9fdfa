//! Sorts contact joints and streams into mechanisms, each after those whose joints drive it.

use super::listing::ListedPair;
use crate::Diagnostic;
use cutaway_kit::proximity::Sets;
use cutaway_model::{
    BinaryOp, Blend, ContactJoint, ContactPair, Expr, Formula, Mechanism, Mover, MoverDrive, Program, Table,
};
use std::collections::{BTreeMap, BTreeSet};

/// A pair whose bodies can meet.
pub struct TabledPair<'a> {
    pub listed: &'a ListedPair,
    pub table: Table,
    /// For each coordinate, its scale and the joints that add up to it.
    pub coordinates: Vec<(f64, Vec<(u32, f64)>)>,
}

/// A joint that a formula moves.
pub struct DrivenJoint {
    pub by: Formula,
    pub wraps: bool,
    /// It follows another by teeth or a belt, which pass a push back as well.
    pub is_coupled: bool,
}

pub struct Grouping<'a> {
    pub program: &'a Program,
    pub contacts: &'a BTreeMap<u32, ContactJoint>,
    pub driven: &'a BTreeMap<u32, DrivenJoint>,
    pub pairs: &'a [TabledPair<'a>],
}

/// The mechanisms, and where each pair is in them.
type Grouped = (Vec<Mechanism>, Vec<Option<(usize, usize)>>);

/// A joint as so many times one that is a mover, and a constant.
#[derive(Clone, Copy)]
struct Share {
    mover: u32,
    rate: f64,
    offset: f64,
}

impl Grouping<'_> {
    /// A joint that is a multiple of a contact joint drives what it meets, unless that pushes back on the same
    /// mechanism. Then it is solved as part of that joint.
    pub fn group(&self) -> Result<Grouped, Diagnostic> {
        self.group_tying(|joint| joint.is_coupled).or_else(|_| self.group_tying(|_| true))
    }

    fn contact_with(&self, variable: u32) -> Option<u32> {
        self.contacts.iter().find(|(_, joint)| joint.variable == variable).map(|(index, _)| *index)
    }

    /// `expr` as a multiple of one contact joint, and a constant.
    fn share_of(&self, expr: &Expr) -> Option<Share> {
        let known = |expr: &Expr| if let Expr::Const(value) = expr { value.number().ok() } else { None };
        let line = |expr: &Expr, rate: f64, offset: f64| {
            self.share_of(expr).map(|own| Share { rate: own.rate * rate, offset: own.offset * rate + offset, ..own })
        };
        match expr {
            Expr::Variable(slot) => Some(Share { mover: self.contact_with(*slot)?, rate: 1.0, offset: 0.0 }),
            Expr::Derived(slot) => self.share_of(&self.program.derived[*slot as usize].expr),
            Expr::Binary(op, operands) => match (op, known(&operands[0]), known(&operands[1])) {
                (BinaryOp::Add, Some(number), _) => line(&operands[1], 1.0, number),
                (BinaryOp::Add, _, Some(number)) => line(&operands[0], 1.0, number),
                (BinaryOp::Subtract, Some(number), _) => line(&operands[1], -1.0, number),
                (BinaryOp::Subtract, _, Some(number)) => line(&operands[0], 1.0, -number),
                (BinaryOp::Multiply, Some(number), _) => line(&operands[1], number, 0.0),
                (BinaryOp::Multiply, _, Some(number)) => line(&operands[0], number, 0.0),
                (BinaryOp::Divide, _, Some(number)) if number != 0.0 => line(&operands[0], number.recip(), 0.0),
                _ => None,
            },
            _ => None,
        }
    }

    /// Adds the contact joints that `expr` reads. `opened` are the `let`s that have been looked in.
    fn add_read(&self, expr: &Expr, opened: &mut BTreeSet<u32>, read: &mut BTreeSet<u32>) {
        match expr {
            Expr::Variable(slot) => read.extend(self.contact_with(*slot)),
            Expr::Derived(slot) if opened.insert(*slot) => {
                self.add_read(&self.program.derived[*slot as usize].expr, opened, read)
            }
            _ => expr.operands().for_each(|operand| self.add_read(operand, opened, read)),
        }
    }

    fn group_tying(&self, is_tied: impl Fn(&DrivenJoint) -> bool) -> Result<Grouped, Diagnostic> {
        let share = |joint: u32| {
            let tied = self.driven.get(&joint).filter(|own| is_tied(own)).and_then(|own| self.share_of(&own.by.expr));
            tied.unwrap_or(Share { mover: joint, rate: 1.0, offset: 0.0 })
        };
        let movers_of = |pair: &TabledPair| {
            Vec::from_iter(
                pair.coordinates.iter().flat_map(|(_, members)| members).map(|(joint, _)| share(*joint).mover),
            )
        };
        // The members of the sets are the contact joints, then the streams.
        let place = |joint: &u32| self.contacts.keys().position(|own| own == joint);
        let members_of = |pair: &TabledPair| {
            let stream = pair.listed.bodies[1].stream.map(|stream| self.contacts.len() + stream as usize);
            Vec::from_iter(movers_of(pair).iter().filter_map(place).chain(stream))
        };
        let mut sets = Sets::new(self.contacts.len() + self.program.streams.len());
        for members in self.pairs.iter().map(members_of) {
            members.windows(2).for_each(|two| sets.join(two[0], two[1]));
        }
        let mut waiting: BTreeMap<usize, Vec<usize>> =
            (0..self.contacts.len()).map(|own| (sets.find(own), Vec::new())).collect();
        for (index, pair) in self.pairs.iter().enumerate() {
            members_of(pair)
                .first()
                .into_iter()
                .for_each(|member| waiting.entry(sets.find(*member)).or_default().push(index));
        }
        let set_of = BTreeMap::from_iter(self.contacts.keys().enumerate().map(|(own, joint)| (*joint, sets.find(own))));

        let (mut mechanisms, mut places) = (Vec::new(), vec![None; self.pairs.len()]);
        while let Some(first) = waiting.values().flatten().next().copied().or((!waiting.is_empty()).then_some(0)) {
            let is_ready = |(set, pairs): &(&usize, &Vec<usize>), with_targets: bool| {
                let (mut opened, mut read, mut aimed) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
                for pair in pairs.iter().map(|pair| &self.pairs[*pair]) {
                    let drivers =
                        movers_of(pair).into_iter().filter_map(|mover| self.driven.get(&mover)).map(|own| &own.by);
                    let shows = pair.listed.bodies.iter().flat_map(|body| &body.show);
                    drivers.chain(shows).for_each(|formula| self.add_read(&formula.expr, &mut opened, &mut read));
                }
                let own = self.contacts.iter().filter(|(joint, _)| with_targets && set_of[*joint] == **set);
                own.flat_map(|(_, own)| &own.toward)
                    .for_each(|toward| self.add_read(&toward.expr, &mut opened, &mut aimed));
                read.extend(aimed.into_iter().filter(|joint| set_of[joint] != **set));
                read.iter().all(|joint| !waiting.contains_key(&set_of[joint]))
            };
            // A target may be a step behind, where a driver may not.
            let ready = [true, false]
                .into_iter()
                .find_map(|with_targets| waiting.iter().find(|own| is_ready(own, with_targets)));
            let Some((&set, pairs)) = ready else {
                let message = "this contact moves a joint that drives it, so neither can be solved first";
                let hint = "make the driven joint a plain multiple of the other, or give it `against` too";
                return Err(Diagnostic::new(self.pairs[first].listed.at, message, hint));
            };
            pairs.iter().enumerate().for_each(|(within, pair)| places[*pair] = Some((mechanisms.len(), within)));
            let joints = set_of.iter().filter(|(_, own)| **own == set).map(|(joint, _)| *joint).collect();
            mechanisms.push(self.mechanism(joints, pairs, &share));
            waiting.remove(&set);
        }
        Ok((mechanisms, places))
    }

    fn mechanism(&self, mut joints: Vec<u32>, pairs: &[usize], share: &dyn Fn(u32) -> Share) -> Mechanism {
        let mut scales = BTreeMap::<u32, f64>::new();
        let mut blend = |(scale, members): &(f64, Vec<(u32, f64)>)| {
            let mut blend = Blend::default();
            for (Share { mover, rate, offset }, sign) in members.iter().map(|(joint, sign)| (share(*joint), sign)) {
                joints.extend((!joints.contains(&mover)).then_some(mover));
                blend.terms.push((joints.iter().take_while(|own| **own != mover).count() as u32, rate * sign));
                blend.offset += offset * sign;
                let most = scales.entry(mover).or_default();
                *most = most.max(scale * rate.abs());
            }
            blend
        };
        let pair = |TabledPair { listed, table, coordinates }: &TabledPair| ContactPair {
            names: listed.bodies.each_ref().map(|body| body.name.clone()),
            at: listed.at,
            stream: listed.bodies[1].stream,
            coordinates: coordinates.iter().map(&mut blend).collect(),
            table: table.clone(),
            show: listed.bodies.iter().flat_map(|body| body.show.clone()).collect(),
        };
        let pairs = pairs.iter().map(|index| &self.pairs[*index]).map(pair).collect();
        let mover = |joint: &u32| {
            let drive = match self.driven.get(joint) {
                Some(own) => MoverDrive::Formula { by: own.by.clone(), wraps: own.wraps },
                None => MoverDrive::Contact(self.contacts[joint].clone()),
            };
            // One that touches nothing need not go in strides.
            Mover { drive, scale: scales.get(joint).copied().unwrap_or(0.0).max(1e-6) }
        };
        Mechanism { movers: joints.iter().map(mover).collect(), pairs }
    }
}
