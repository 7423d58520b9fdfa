//! The sets of values, against what the model really gives. Each test is seeded, and `CUTAWAY_CASES` runs more of it.

mod operators;
mod programs;
mod slopes;

use super::numbers::Numbers;
use super::possible::{Lists, Possible, Texts};
use cutaway_model::Value;
use cutaway_scenes::Scene;
use fastrand::Rng;

fn seeds(quick: u64) -> impl Iterator<Item = (u64, Rng)> {
    let cases = std::env::var("CUTAWAY_CASES").map_or(quick, |cases| cases.parse().unwrap());
    (0..cases).map(|seed| (seed, Rng::with_seed(seed)))
}

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

fn holds_number(numbers: &Numbers, number: f64) -> bool {
    match number.is_nan() {
        true => numbers.nan,
        false => numbers.spans.contains(number) && (numbers.fractional || number.floor() == number),
    }
}

fn holds(possible: &Possible, value: &Value) -> bool {
    match (value, &possible.texts, possible.lists.as_deref()) {
        (Value::Text(_), Texts::Any, _) | (Value::List(_), _, Some(Lists::Any)) => true,
        (Value::Text(text), Texts::Among(texts), _) => texts.contains(text),
        (Value::List(_), _, None) => false,
        (Value::List(entries), _, Some(Lists::Fixed(each))) => {
            entries.len() == each.len() && each.iter().zip(entries.iter()).all(|(own, entry)| holds(own, entry))
        }
        (Value::List(entries), _, Some(Lists::Loose { length: [least, most], entry: own })) => {
            (*least..=*most).contains(&(entries.len() as f64)) && entries.iter().all(|entry| holds(own, entry))
        }
        (number, ..) => holds_number(&possible.numbers, number.number().unwrap()),
    }
}

/// A figure that is nothing but this model. `None` if it is refused, as for a constant that is not finite.
fn scene_of(model: &str) -> Option<Scene> {
    Scene::read(&format!("title: T\nparts: {{ a: {{ box: [1, 1, 1] }} }}\n{model}"), &[]).ok()
}
