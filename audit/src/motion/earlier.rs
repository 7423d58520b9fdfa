//! Proofs from before an edit. One stands while its two solids and all of the figure's motion are as they were.

use super::prove::Proof;
use super::solids::{MovingSolid, MovingSolids};
use cutaway_kit::shelf::Recipe;
use std::fmt::{self, Debug, Write};
use std::hash::{DefaultHasher, Hasher};
use std::sync::{Arc, OnceLock};

pub struct EarlierProofs<'a> {
    solids: &'a MovingSolids<'a>,
    motion: OnceLock<u64>,
}

impl<'a> EarlierProofs<'a> {
    pub fn new(solids: &'a MovingSolids<'a>) -> Self {
        Self { solids, motion: OnceLock::new() }
    }

    /// What came of the same `attempt` to prove that `sides` stay apart, or else what `prove` gives.
    pub fn get_or_prove(&self, sides: [usize; 2], attempt: impl Debug, prove: impl Fn() -> Proof) -> Proof {
        let (scene, sides) = (self.solids.cores.scene, sides.map(|side| &self.solids.all[side]));
        let recipe = || {
            let digests = [self.motion(), digest(attempt), self.standing(sides[0]), self.standing(sides[1])];
            Recipe {
                solids: sides.iter().filter_map(|side| Some(scene.solids[side.form?].clone())).collect(),
                numbers: digests.iter().flat_map(|digest| [(digest >> 32) as f64, *digest as u32 as f64]).collect(),
            }
        };
        let kept = scene.stock.proofs.get_or_make(recipe, || Arc::new(prove()));
        kept.downcast_ref().cloned().unwrap_or_else(prove)
    }

    /// The model, the joints, and what decides which parts are shown.
    fn motion(&self) -> u64 {
        *self.motion.get_or_init(|| {
            let (figure, joints) = (&self.solids.cores.scene.figure, &self.solids.joints);
            let shows = Vec::from_iter(figure.parts.iter().map(|part| (&part.show, part.joint)));
            let values = Vec::from_iter(self.solids.variables.iter().map(|variable| &variable.values));
            digest((&figure.program, &figure.rig, &joints.rig, &joints.stretched, shows, values))
        })
    }

    /// All of a solid but its shape.
    fn standing(&self, solid: &MovingSolid) -> u64 {
        let MovingSolid { key, form, frame, joint, link, flag, conditions, leg, reach, size, ball } = solid;
        let gear = key.map(|key| &self.solids.cores.scene.parts[key.part as usize].gear);
        digest((key, form.is_some(), frame, joint, link, flag, conditions, leg, reach, size, ball, gear))
    }
}

/// Of the derived `Debug` text, which holds every field and each number in full.
fn digest(value: impl Debug) -> u64 {
    struct Digester(DefaultHasher);

    impl Write for Digester {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0.write(text.as_bytes());
            Ok(())
        }
    }

    let mut digester = Digester(DefaultHasher::new());
    write!(digester, "{value:?}").expect("a hasher takes any text");
    digester.0.finish()
}
