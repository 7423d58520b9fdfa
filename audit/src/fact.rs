//! Every real number says where it comes from.

use crate::{Check, Finding};
use cutaway_scenes::{Fact, Scene, spelt_value};

pub fn check(scene: &Scene) -> Vec<Finding> {
    let warn = |fact: &Fact| {
        let hint = format!(
            "write `{}: {{ value: {}, source: … }}`; a number that only sizes the drawing belongs under `sizes`",
            fact.name,
            spelt_value(&fact.value)
        );
        Finding::warning(Check::Fact, fact.at, format!("the fact `{}` has no source", fact.name), hint)
    };
    scene.facts.iter().filter(|fact| fact.source.is_none()).map(warn).collect()
}
