//! Reads what each contact joint and stream works `against`, as pairs of rigid bodies.

use super::float;
use crate::Drive;
use crate::compile::expression::{formula, streams_named};
use crate::compile::mistakes::{Checked, Reported, each};
use crate::compile::site::Site;
use crate::format::parts::Substance;
use crate::layout::anchors::named_instances;
use crate::layout::instance::Instance;
use crate::layout::kind::PartKind;
use crate::passes::assemble::Assembly;
use crate::passes::joints::{JointOrigin, Surroundings};
use crate::passes::rig::Rigging;
use crate::read::syntax;
use crate::read::tree::YamlKind;
use cutaway_model::{ContactJoint, Expr, Formula, Geometry, Place};
use std::collections::BTreeMap;

const JOINT_LIMIT: usize = 200;
const PAIR_LIMIT: usize = 2000;
/// Where `low` and `high` are, for a joint without a `range`.
const ENDLESS: f64 = 1e15;

/// Parts that move as one, and come and go together.
#[derive(Clone, PartialEq)]
pub struct RigidSet {
    pub name: String,
    pub joint: Option<u32>,
    pub parts: Vec<u32>,
    pub show: Vec<Formula>,
    /// It is any item of this stream.
    pub stream: Option<u32>,
}

pub struct ListedPair {
    /// An item is the second.
    pub bodies: [RigidSet; 2],
    /// The one that lists the other, then that other; and where.
    pub names: [String; 2],
    pub at: Place,
}

#[derive(Default)]
pub struct Listing {
    /// By their place in the rig.
    pub joints: BTreeMap<u32, ContactJoint>,
    pub pairs: Vec<ListedPair>,
}

struct Lister<'r, 'a> {
    rigging: &'r Rigging<'a>,
    assembly: &'r mut Assembly,
    listing: Listing,
}

/// `streams` has the description of each stream.
pub fn read<'a>(rigging: &Rigging<'a>, assembly: &mut Assembly, streams: &[Site<'a>]) -> Checked<Listing> {
    let mut lister = Lister { rigging, assembly, listing: Listing::default() };
    let origin = |joint: &u32| rigging.origins()[joint].clone();
    let joints = rigging.joints_with(Drive::Against);
    if let Some(extra) = joints.get(JOINT_LIMIT) {
        return origin(extra).site.fail("the figure passes the limit of 200 contact joints", "drive some with `by`");
    }
    let of_joints = each(&joints, |joint| lister.add_joint(*joint, origin(joint)));
    let of_streams = each((0..).zip(streams), |(stream, site)| {
        let own = vec![lister.item_of(stream)?];
        each(site.items_of("against"), |named| lister.add_pairs(&own, named))
    });
    of_joints.and(of_streams)?;

    note_drivers(rigging, &joints, &lister.listing.pairs);
    Ok(lister.listing)
}

/// A push passes both ways, so each of the contact `joints` is moved by all that its body meets. One whose body meets
/// nothing is moved through what rides it.
fn note_drivers(rigging: &Rigging, joints: &[u32], pairs: &[ListedPair]) {
    let chain = |body: &RigidSet| Vec::from_iter(rigging.rig().chain(body.joint));
    let (mut direct, mut through_riders) = (Vec::new(), Vec::new());
    for [first, second] in pairs.iter().map(|pair| pair.bodies.each_ref()).filter(|[first, second]| first != second) {
        for (own, other) in [(first, second), (second, first)] {
            for joint in chain(own).into_iter().filter(|joint| joints.contains(joint)) {
                if own.joint.is_some_and(|own| origin_id(rigging, own) == origin_id(rigging, joint)) {
                    direct.push((joint, &other.name));
                } else if !chain(other).contains(&joint) {
                    through_riders.push((joint, &other.name));
                }
            }
        }
    }
    through_riders.retain(|(joint, _)| direct.iter().all(|(other, _)| other != joint));
    direct.into_iter().chain(through_riders).for_each(|(joint, name)| rigging.note_driver(joint, name.clone()));
}

fn origin_id(rigging: &Rigging, joint: u32) -> Option<usize> {
    rigging.origins().get(&joint).map(|origin| origin.instance.id.0)
}

impl<'a> Lister<'_, 'a> {
    fn add_joint(&mut self, index: u32, JointOrigin { instance, site, .. }: JointOrigin<'a>) -> Checked<()> {
        let joint = self.rigging.rig().joints[index as usize].clone();
        let limits = joint.limits().map(|limit| limit.clamp(-ENDLESS, ENDLESS));
        let (mut toward, speed) =
            (site.optional("toward", |toward| target(toward, limits))?, site.optional("speed", formula)?);
        if let Some(speed) = site.get("speed").filter(|_| is_not_positive(speed.as_ref())) {
            return speed.fail("`speed` must be a number above 0", "write how far the joint may go in a second");
        }
        let own = self.bodies_of(instance, Some(self.rigging.carried(instance)?.rigid))?;

        let mut is_float = false;
        for named in site.get("against").map_or(Vec::new(), |against| against.followed().items()) {
            let Some(water) = self.water_named(named)? else {
                self.add_pairs(&own, named)?;
                continue;
            };
            site.refuse(&["toward"], "a float", "the water says where it goes");
            toward = Some(float::level(instance, &joint, (water, named), self.rigging, self.assembly)?);
            self.rigging.note_driver(index, water.name());
            is_float = true;
        }
        for part in own.iter().flat_map(|body| &body.parts).filter(|_| is_float && joint.range.is_none()) {
            self.assembly.infos[*part as usize].floats = true;
        }
        match (&toward, &speed) {
            (None, Some(_)) => {
                return site.fail("`speed` needs somewhere to go", "add `toward`: a position, `low` or `high`");
            }
            (Some(_), None) if joint.range.is_none() && !is_float => {
                let hint = "add `range: [low, high]`; or add a `speed`, to make it a motor or a weight";
                return site.fail("a sprung joint needs a `range`, for when it touches nothing", hint);
            }
            _ => {}
        }
        self.listing
            .joints
            .insert(index, ContactJoint { variable: self.rigging.variable_of(site), limits, toward, speed });
        Ok(())
    }

    fn water_named(&self, named: Site<'a>) -> Checked<Option<Instance<'a>>> {
        let instances =
            if streams_at(named)?.is_empty() { named_instances(self.rigging.layout, named)? } else { Vec::new() };
        match instances[..] {
            [water] if water.kind == PartKind::Effect(Substance::Water) => Ok(Some(water)),
            _ => Ok(None),
        }
    }

    fn add_pairs(&mut self, own: &[RigidSet], named: Site<'a>) -> Checked<()> {
        let mut others = each(streams_at(named)?, |stream| self.item_of(stream))?;
        if others.is_empty() {
            for instance in named_instances(self.rigging.layout, named)? {
                let bodies =
                    if let PartKind::Effect(_) = instance.kind { Vec::new() } else { self.bodies_of(instance, None)? };
                if bodies.is_empty() {
                    let hint = "list a part that keeps its shape; only a joint can float on water";
                    return named.fail(
                        format!("`{}` is not a rigid solid, so nothing can work against it", instance.name()),
                        hint,
                    );
                }
                others.extend(bodies);
            }
        }
        for (first, second) in own.iter().flat_map(|first| others.iter().map(move |second| (first, second))) {
            if first.stream.is_some() && second.stream.is_some() {
                return named.fail("the items of all streams wait for each other already", "list only parts here");
            }
            let bodies = if first.stream.is_some() { [second, first] } else { [first, second] }.map(RigidSet::clone);
            let names = [first, second].map(|body| body.name.clone());
            self.listing.pairs.push(ListedPair { bodies, names, at: named.place() });
        }
        if self.listing.pairs.len() > PAIR_LIMIT {
            return named.fail("the figure passes the limit of 2,000 pairs in contact", "name one copy: \"pin[i]\"");
        }
        Ok(())
    }

    fn item_of(&self, stream: u32) -> Checked<RigidSet> {
        let (index, part) =
            (0..).zip(&self.assembly.parts).find(|(_, part)| part.stream == Some(stream)).ok_or(Reported)?;
        Ok(RigidSet { name: part.id.clone(), joint: None, parts: vec![index], show: Vec::new(), stream: Some(stream) })
    }

    /// An instance's parts and their riders, but for riders with a joint of their own; or `only` those on one joint.
    fn bodies_of(&self, instance: Instance<'a>, only: Option<Option<u32>>) -> Checked<Vec<RigidSet>> {
        let leaves = instance.leaves()?;
        let joints = match only {
            Some(joint) => vec![joint],
            None => each(&leaves, |leaf| Ok(self.rigging.carried(*leaf)?.rigid))?,
        };
        let (mut pending, mut seen, mut bodies) =
            (vec![instance], std::collections::BTreeSet::new(), Vec::<RigidSet>::new());
        while let Some(next) = pending.pop() {
            if !seen.insert(next.id) {
                continue;
            }
            pending.extend(self.rigging.riders_of(next));
            if next.is_group() {
                pending.extend(next.children()?);
                continue;
            }
            for index in self.assembly.parts_of(next)? {
                let part = &self.assembly.parts[index as usize];
                if !joints.contains(&part.joint) || !matches!(part.geometry, Geometry::Rigid { .. }) {
                    continue;
                }
                let is_its = |body: &&mut RigidSet| {
                    body.joint == part.joint
                        && body.show.iter().map(|own| &own.expr).eq(part.show.iter().map(|own| &own.expr))
                };
                match bodies.iter_mut().find(is_its) {
                    Some(body) => body.parts.push(index),
                    None => {
                        let (name, show) = (instance.name(), part.show.clone());
                        bodies.push(RigidSet { name, joint: part.joint, parts: vec![index], show, stream: None });
                    }
                }
            }
        }
        bodies.iter_mut().for_each(|body| body.parts.sort_unstable());
        Ok(bodies)
    }
}

fn streams_at(named: Site) -> Checked<Vec<u32>> {
    let ast = matches!(named.node.kind, YamlKind::Text)
        .then(|| named.parsed(syntax::expression(named.text())))
        .transpose()?;
    Ok(ast.map_or(Ok(None), |ast| streams_named(&ast, named))?.map_or(Vec::new(), Vec::from_iter))
}

/// What `toward` says. A value that is named `low` or `high` is written in brackets.
fn target(toward: Site, [low, high]: [f64; 2]) -> Checked<Formula> {
    let word = [toward, toward.followed()]
        .into_iter()
        .find_map(|site| [("low", low), ("high", high)].into_iter().find(|(word, _)| site.text() == *word));
    word.map_or_else(|| formula(toward), |(_, end)| Ok(Formula::constant(end, toward.place())))
}

fn is_not_positive(formula: Option<&Formula>) -> bool {
    matches!(formula, Some(Formula { expr: Expr::Const(known), .. }) if !known.number().is_ok_and(|number| number > 0.0))
}
