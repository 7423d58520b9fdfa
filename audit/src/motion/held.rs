//! Proves parts mounted: first by contacts that never open, then for the rest by whichever contacts
//! hold in each cell, since support may change hands.

use super::cell::Cell;
use super::goal::{Budget, Goal, Judgement};
use super::kept::KeptByModel;
use super::prove::{Proof, prove};
use super::solids::{MovingSolid, MovingSolids};
use super::touch::Touch;
use crate::Finding;
use crate::mount;
use crate::solid::{PosedWorld, Sets};
use cutaway_model::Pose;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// For showing that one contact never opens.
const CONTACT_BUDGET: i64 = 600_000;

/// A solid that needs support, or one end of it.
type Need = (usize, Option<usize>);

/// Parts and ends that no lasting contact holds, and that may touch each other.
pub struct Held<'a> {
    solids: &'a MovingSolids<'a>,
    needs: Vec<Need>,
    /// Each need, by its place, with what may support it and how.
    supports: Vec<(usize, usize, Touch<'a>)>,
    variables: Vec<usize>,
}

/// The goals that are left once lasting contacts have done what they can. `near` are the pairs that may ever touch.
pub fn unheld<'a>(solids: &'a MovingSolids<'a>, kept: &KeptByModel, near: &[[usize; 2]]) -> Vec<Held<'a>> {
    let is_part = |solid: &usize| solids.all[*solid].leg.is_none();
    let mut neighbours = vec![Vec::new(); solids.all.len()];
    for &[a, b] in near.iter().filter(|pair| pair.iter().all(is_part)) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let touch = |(solid, end): Need, host: usize| Touch::new(solids, [solid, host], end.map(|end| (solid, end)));
    let lasts = |need: Need, host: usize, budget: i64| {
        let is_pinned =
            || need.1.is_none() && kept.are_pinned_in_contact([need.0, host].map(|solid| &solids.all[solid]));
        let is_proved = || prove(solids, &touch(need, host), solids.everywhere(), &mut Budget(budget)) == Proof::Proved;
        solids.implies(need.0, host) && (is_pinned() || is_proved())
    };
    let is_borne = |solid: &MovingSolid| solid.key.is_none_or(|key| solids.cores.scene.parts[key.part as usize].floats);
    let mut held = Vec::from_iter(solids.all.iter().map(is_borne));
    // Cheap proofs spread as far as they can before a dear one is tried.
    let mut tried = [0, 0];
    let mut order = Vec::from_iter((0..held.len()).filter(|solid| held[*solid]));
    while let Some(round) = (0..2).find(|round| tried[*round] < order.len()) {
        let mut hosts: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &host in &order[tried[round]..] {
            neighbours[host]
                .iter()
                .filter(|part| !held[**part])
                .for_each(|part| hosts.entry(*part).or_default().push(host));
        }
        tried[round] = order.len();
        let budget = [CONTACT_BUDGET / 500, CONTACT_BUDGET][round];
        let found: Vec<usize> = hosts
            .par_iter()
            .filter(|(part, hosts)| hosts.iter().any(|host| lasts((**part, None), *host, budget)))
            .map(|(part, _)| *part)
            .collect();
        found.iter().for_each(|part| held[*part] = true);
        order.extend(found);
    }
    let links = (0..solids.all.len())
        .filter(|solid| solids.all[*solid].link.as_ref().is_some_and(|(link, _)| link.diameter().is_some()));
    let ends: Vec<Need> = links.flat_map(|link| [(link, Some(0)), (link, Some(1))]).collect();
    let is_loose = |need: &&Need| {
        ![CONTACT_BUDGET / 500, CONTACT_BUDGET]
            .iter()
            .any(|budget| neighbours[need.0].iter().any(|host| lasts(**need, *host, *budget)))
    };
    let mut groups: Vec<Vec<Need>> = ends.par_iter().filter(is_loose).map(|need| vec![*need]).collect();
    let loose = || (0..solids.all.len()).filter(|solid| is_part(solid) && !held[*solid]);
    let (mut sets, mut joined) = (Sets::new(held.len()), BTreeMap::<usize, Vec<Need>>::new());
    loose().for_each(|part| {
        neighbours[part].iter().filter(|other| !held[**other]).for_each(|other| sets.join(part, *other))
    });
    loose().for_each(|part| joined.entry(sets.find(part)).or_default().push((part, None)));
    groups.extend(joined.into_values());
    let goal = |needs: Vec<Need>| {
        let hosts = needs
            .iter()
            .enumerate()
            .flat_map(|(place, need)| neighbours[need.0].iter().map(move |host| (place, *need, *host)));
        let supports: Vec<_> = hosts.map(|(place, need, host)| (place, host, touch(need, host))).collect();
        let mut variables: Vec<usize> = supports.iter().flat_map(|(.., touch)| touch.variables()).copied().collect();
        variables.extend(needs.iter().filter_map(|(solid, _)| solids.all[*solid].flag));
        variables.sort_unstable();
        variables.dedup();
        Held { solids, needs, supports, variables }
    };
    groups.into_iter().map(goal).collect()
}

impl Held<'_> {
    /// Those that may touch something held come first, since the rest hang on them.
    pub fn ids(&self) -> Vec<String> {
        let outside = self.supports.iter().filter(|(_, host, _)| self.needs.binary_search(&(*host, None)).is_err());
        let first = BTreeSet::from_iter(outside.map(|(place, ..)| *place));
        let rest = (0..self.needs.len()).filter(|place| !first.contains(place));
        first.iter().copied().chain(rest).map(|place| self.solids.id(self.needs[place].0)).collect()
    }

    /// Which needs are met by the supports that `counts`, which is asked only where it matters.
    fn spread(&self, mut counts: impl FnMut(usize) -> bool) -> Vec<bool> {
        let (mut met, mut asked) = (vec![false; self.needs.len()], vec![false; self.supports.len()]);
        loop {
            let before = met.clone();
            for (index, (place, host, _)) in self.supports.iter().enumerate() {
                let is_held = self.needs.binary_search(&(*host, None)).map_or(true, |host| met[host]);
                if !met[*place] && is_held && !std::mem::replace(&mut asked[index], true) {
                    met[*place] = counts(index);
                }
            }
            if met == before {
                return met;
            }
        }
    }
}

impl Goal for Held<'_> {
    fn variables(&self) -> &[usize] {
        &self.variables
    }

    fn judge(&self, cell: &Cell, budget: &mut Budget) -> Judgement {
        let shown = |solid: usize| self.solids.all[solid].flag.map_or([1.0; 2], |flag| cell.get(flag));
        let mut judged = vec![None; self.supports.len()];
        let mut judge = |index: usize| {
            let (place, host, touch) = &self.supports[index];
            *judged[index].get_or_insert_with(|| match touch.pair.is_hidden(cell) {
                true => Judgement::Fails,
                false => match touch.judge(cell, budget) {
                    Judgement::Holds if shown(*host)[0] < 0.5 && !self.solids.implies(self.needs[*place].0, *host) => {
                        Judgement::Unsure(self.solids.all[*host].flag)
                    }
                    judgement => judgement,
                },
            })
        };
        let unmet = |met: Vec<bool>| (0..met.len()).find(|place| !met[*place] && shown(self.needs[*place].0)[1] > 0.5);
        let surely = self.spread(|index| judge(index) == Judgement::Holds);
        if unmet(surely.clone()).is_none() {
            return Judgement::Holds;
        }
        if unmet(self.spread(|index| judge(index) != Judgement::Fails)).is_some() {
            return Judgement::Fails;
        }
        let open = self.supports.iter().zip(judged).filter(|((place, ..), _)| !surely[*place]);
        Judgement::Unsure(
            open.filter_map(|(_, judged)| if let Some(Judgement::Unsure(variable)) = judged { variable } else { None })
                .next(),
        )
    }

    fn finding(&self, pose: &Pose, _: bool) -> Option<Finding> {
        let ids = self.ids();
        let is_end = self.needs[0].1.is_some();
        let world = PosedWorld::new(self.solids.cores, pose);
        let findings = if is_end { mount::check_ends(&world) } else { mount::check_support(&world) };
        findings.into_iter().find(|finding| finding.parts.iter().any(|part| ids.contains(part)))
    }
}
