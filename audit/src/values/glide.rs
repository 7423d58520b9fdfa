//! Where one step can take an eased value.

use super::numbers::Numbers;
use super::possible::{Lists, Possible};
use cutaway_model::{Eased, Expr, Glide, Pace};

/// An eased value after a step.
pub struct Glided {
    pub value: Possible,
    pub aim: Possible,
    /// All that it has been during the step, with both ends.
    pub passed: Possible,
}

/// From `value`, which was bound for `aim` and is now bound for `target`. With `strides`, one that
/// sets out from rest is taken just one step.
pub fn glide(eased: &Eased, [value, aim, target]: [&Possible; 3], strides: bool) -> Glided {
    let (Pace::Time(pace) | Pace::Speed(pace)) = &eased.pace;
    let pace = if let Expr::Const(pace) = &pace.expr { pace.number().ok() } else { None };
    // When a glide is given longer it goes back towards where it set out, so `aim` holds every earlier target.
    let can_go_back = pace.is_none() && matches!(eased.pace, Pace::Time(_));
    let entry = |place: usize, [value, aim, target]: [&Numbers; 3]| match (value.only(), target.only(), pace) {
        _ if can_go_back => value.union(aim).union(target).filled(),
        (Some(from), Some(to), Some(pace)) if strides && aim.only() == Some(from) => {
            Numbers::exactly(Glide::first_step(eased, place, [from, to], pace))
        }
        _ => value.union(target).filled(),
    };
    let between = |old: &Numbers, new: &Numbers| Possible::from(old.union(new).filled());

    let (new, passed) = match (value.entries(), aim.entries(), target.entries()) {
        _ if [value, aim, target].iter().all(|each| each.is_numeric()) => {
            let new = entry(0, [&value.numbers, &aim.numbers, &target.numbers]);
            (new.clone().into(), between(&value.numbers, &new))
        }
        (Some(values), Some(aims), Some(targets)) if values.len() == aims.len() && aims.len() == targets.len() => {
            let step = |place: usize| {
                let new = entry(place, [values, aims, targets].map(|list| &list[place].numbers));
                (new.clone().into(), between(&values[place].numbers, &new))
            };
            let (new, passed) = (0..values.len()).map(step).unzip();
            (Lists::Fixed(new).into(), Lists::Fixed(passed).into())
        }
        // Its length changes, so any entry may take the place of any other.
        _ => {
            let all = Possible::any_of([value, aim, target]).all_numbers().finite().filled();
            let spread =
                |shape: &Possible| shape.map_numbers(&|own| if own.is_empty() { own.clone() } else { all.clone() });
            (spread(target), spread(value))
        }
    };
    Glided { aim: if can_go_back { new.clone() } else { target.clone() }, value: new, passed }
}
