//! From what is listed under `against` to the mechanisms that the model solves. Each pair's clear poses are
//! tabulated here, from its solids, so that the page needs no meshes for them.

mod chain;
mod columns;
mod float;
mod grouping;
mod listing;
mod tabulate;

pub use listing::read;

use super::assemble::Assembly;
use super::rig::Rigging;
use crate::compile::compiler::Compiler;
use crate::compile::mistakes::{Checked, each};
use crate::stock::Tabulated;
use crate::{ContactInfo, Diagnostic, Drive, Stock};
use chain::Chain;
use columns::Columns;
use cutaway_core::{Detail, Mesh};
use cutaway_kit::Solid;
use cutaway_kit::proximity::Core;
use cutaway_kit::shelf::Recipe;
use cutaway_model::{ContactJoint, Form, Formula, Geometry, Joint, Mechanism, Part, Rig, Stream};
use glam::{DAffine3, DVec3};
use grouping::{DrivenJoint, Grouping, TabledPair};
use listing::{ListedPair, Listing, RigidSet};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Larger than the audit's cores by more than a table can be out, so what is clear here is clear there.
const DETAIL: Detail = Detail { tolerance: 0.004, inset: 0.002 };

pub struct Contacts {
    pub mechanisms: Vec<Mechanism>,
    pub infos: Vec<ContactInfo>,
}

/// What tables are made from.
struct Shapes<'a> {
    parts: &'a [Part],
    solids: &'a [Solid],
    forms: &'a [Form],
    rig: &'a Rig,
    contacts: &'a BTreeMap<u32, ContactJoint>,
    streams: &'a [Stream],
    stock: &'a Stock,
}

/// The compiler's program has its streams by now.
pub fn solve(
    listing: &Listing,
    rigging: &Rigging,
    assembly: &Assembly,
    stock: &Stock,
    compiler: &Compiler,
) -> Checked<Contacts> {
    // Two that list each other are one pair.
    let first_like = |pair: &ListedPair| {
        let [first, second] = pair.bodies.each_ref().map(|body| &body.parts);
        let is_like = |own: &ListedPair| {
            [[first, second], [second, first]].contains(&own.bodies.each_ref().map(|body| &body.parts))
        };
        listing.pairs.iter().position(is_like).unwrap_or(0)
    };
    let firsts = Vec::from_iter(listing.pairs.iter().map(first_like));
    let distinct = Vec::from_iter(BTreeSet::from_iter(firsts.iter().copied()));
    let tabled = {
        let (rig, program) = (rigging.rig(), compiler.program.borrow());
        let shapes = Shapes {
            parts: &assembly.parts,
            solids: &assembly.forms.solids,
            forms: &assembly.forms.forms,
            rig: &rig,
            contacts: &listing.joints,
            streams: &program.streams,
            stock,
        };
        shapes.tabulate_all(&Vec::from_iter(distinct.iter().map(|index| &listing.pairs[*index])))
    };
    let tabled = each(tabled, |made| made.map_err(|mistake| compiler.mistakes.report(mistake)))?;
    let can_meet = BTreeMap::from_iter(
        distinct.iter().zip(&tabled).filter(|(_, own)| own.is_some()).map(|(index, _)| *index).zip(0..),
    );
    let pairs = Vec::from_iter(tabled.into_iter().flatten());

    let passed =
        pairs.iter().flat_map(|pair| &pair.coordinates).flat_map(|(_, members)| members).map(|(joint, _)| *joint);
    let driven = each(BTreeSet::from_iter(passed.filter(|joint| !listing.joints.contains_key(joint))), |index| {
        let (expr, drive) = (compiler.joints().position(index)?, rigging.drive(index));
        let joint = &rigging.rig().joints[index as usize];
        let wraps = joint.pivot().is_some() && matches!(drive, Drive::Join | Drive::Aim);
        Ok((
            index,
            DrivenJoint {
                by: Formula { expr, at: joint.at },
                wraps,
                is_coupled: matches!(drive, Drive::Mesh | Drive::Belt),
            },
        ))
    })?;
    let (program, driven) = (compiler.program.borrow(), BTreeMap::from_iter(driven));
    let grouped = Grouping { program: &program, contacts: &listing.joints, driven: &driven, pairs: &pairs }.group();
    let (mechanisms, places) = grouped.map_err(|mistake| compiler.mistakes.report(mistake))?;

    let info = |(pair, first): (&ListedPair, &usize)| {
        let place: Option<Option<(usize, usize)>> = can_meet.get(first).map(|tabled: &usize| places[*tabled]);
        // Where only formulas move them, nothing gives way, and the audit must keep them apart.
        let parts = if place == Some(None) {
            Default::default()
        } else {
            pair.bodies.each_ref().map(|body| body.parts.clone())
        };
        ContactInfo { names: pair.names.clone(), at: pair.at, parts, pair: place.flatten() }
    };
    Ok(Contacts { mechanisms, infos: listing.pairs.iter().zip(&firsts).map(info).collect() })
}

impl Shapes<'_> {
    /// The form and the frame of each part of a body.
    fn placed(&self, body: &RigidSet) -> Vec<(usize, DAffine3)> {
        let rigid = |part: &u32| match self.parts[*part as usize].geometry {
            Geometry::Rigid { form, frame } => Some((form as usize, frame)),
            Geometry::Flexible { .. } => None,
        };
        body.parts.iter().filter_map(rigid).collect()
    }

    /// The centre and the radius of a body that is one plain ball.
    fn ball(&self, body: &RigidSet) -> Option<(DVec3, f64)> {
        let [(form, frame)] = self.placed(body)[..] else { return None };
        let bounds = self.solids[form].bounds();
        let radius = bounds.size().x / 2.0 - DETAIL.inset - DETAIL.tolerance;
        self.forms[form].ball.then(|| (frame.transform_point3(bounds.center()), radius))
    }

    fn tabulate_all<'p>(&self, pairs: &[&'p ListedPair]) -> Vec<Result<Option<TabledPair<'p>>, Diagnostic>> {
        let chained = |pair: &&ListedPair| {
            let chain = self.chain(pair)?;
            Ok((self.stock.tables.get(|| self.recipe(pair, &chain)), chain))
        };
        let chained: Vec<Result<_, Diagnostic>> = pairs.iter().map(chained).collect();
        let lacking = pairs.iter().zip(&chained).filter(|(_, own)| matches!(own, Ok((None, _))));
        let cores = self.cores(lacking.flat_map(|(pair, _)| &pair.bodies));

        let tabled = |(listed, chained): (&&'p ListedPair, Result<(Option<Tabulated>, Chain), Diagnostic>)| {
            let (kept, chain) = chained?;
            let make = || {
                let made = self.tabulate(listed, &chain, listed.bodies.each_ref().map(|body| &cores[&body.parts]));
                made.inspect(|made| self.stock.tables.put(|| self.recipe(listed, &chain), made))
            };
            let members = |(scale, step)| (scale, chain.axis(step).map_or(Vec::new(), |axis| axis.members.clone()));
            let tabulated = kept.map_or_else(make, Ok)?;
            Ok(tabulated.map(|(table, steps)| TabledPair {
                listed,
                table,
                coordinates: steps.into_iter().map(members).collect(),
            }))
        };
        pairs.par_iter().zip(chained).map(tabled).collect()
    }

    /// The core of each body, by its parts.
    fn cores<'p>(&self, bodies: impl Iterator<Item = &'p RigidSet>) -> BTreeMap<&'p Vec<u32>, Core> {
        let bodies = BTreeMap::from_iter(bodies.map(|body| (&body.parts, body)));
        let forms = BTreeSet::from_iter(bodies.values().flat_map(|body| self.placed(body)).map(|(form, _)| form));
        let meshes: BTreeMap<usize, Mesh> =
            forms.into_par_iter().map(|form| (form, self.solids[form].mesh(DETAIL))).collect();
        let core = |body: &RigidSet| {
            Core::of_all(&Vec::from_iter(
                self.placed(body).iter().map(|(form, frame)| meshes[form].clone().transformed(frame)),
            ))
        };
        bodies.into_par_iter().map(|(parts, body)| (parts, core(body))).collect()
    }

    fn chain(&self, listed: &ListedPair) -> Result<Chain, Diagnostic> {
        let course = listed.bodies[1].stream.map(|stream| &self.streams[stream as usize].course);
        if course.is_some_and(|course| course.length() == 0.0) {
            let message = format!("the path of `{}` is not fixed where it starts", listed.bodies[1].name);
            let hint = "parts stop items only up to the first point that follows the model or `rides`";
            return Err(Diagnostic::new(listed.at, message, hint));
        }
        let is_round = |side: usize, joint: &Joint| {
            let is_round = |pivot, (form, frame): &(usize, DAffine3)| {
                self.solids[*form]
                    .is_round_about(frame.inverse().transform_point3(pivot), frame.matrix3.transpose() * joint.axis)
            };
            joint.pivot().is_some_and(|pivot| self.placed(&listed.bodies[side]).iter().all(|own| is_round(pivot, own)))
        };
        Chain::between(listed, self.rig, course, is_round)
    }

    fn recipe(&self, listed: &ListedPair, chain: &Chain) -> Recipe {
        let mut recipe = Recipe { solids: Vec::new(), numbers: vec![is_itself(listed).into()] };
        for body in &listed.bodies {
            let placed = self.placed(body);
            recipe.numbers.extend([placed.len() as f64, self.ball(body).is_some().into()]);
            recipe.numbers.extend(placed.iter().flat_map(|(_, frame)| frame.to_cols_array()));
            recipe.solids.extend(placed.iter().map(|(form, _)| self.solids[*form].clone()));
        }
        recipe.numbers.extend(chain.numbers(|joint| self.contacts.contains_key(&joint)));
        recipe
    }

    fn tabulate(&self, listed: &ListedPair, chain: &Chain, cores: [&Core; 2]) -> Result<Tabulated, Diagnostic> {
        let [first, second] = listed.bodies.each_ref().map(|body| &body.name);
        let mistake = |message: String, hint: &str| Diagnostic::new(listed.at, message, hint);
        if cores.iter().any(|core| core.nodes.is_empty()) {
            let hint = "make its thinnest parts thicker";
            return Err(mistake(
                format!("no solid could be made of `{first}` or `{second}` to find their contact"),
                hint,
            ));
        }
        let coordinates = chain.coordinates(cores, |joint| self.contacts.contains_key(&joint));
        let balls = listed.bodies.each_ref().map(|body| self.ball(body));
        let Some(columns) = Columns::new(chain, cores, balls, coordinates).filter(|_| !is_itself(listed)) else {
            return Ok(None);
        };
        let table = tabulate::tabulate(&columns).map_err(|tabulate::TooIntricate| {
            let message = format!("the contact of `{first}` and `{second}` passes the limit of 150,000 measurements");
            mistake(message, "give each joint between them a `range`, or list only the parts that touch")
        })?;
        Ok(table.map(|table| (table, columns.coordinates.iter().map(|own| (own.scale, own.step)).collect())))
    }
}

/// A body that is listed against itself, as one copy among all is, cannot move against itself.
fn is_itself(listed: &ListedPair) -> bool {
    listed.bodies[1].stream.is_none() && listed.bodies[0].joint == listed.bodies[1].joint
}
