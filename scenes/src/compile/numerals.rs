//! The numerals of the catalogue's scales and dials, which are laid out by how long they are.

use super::site::Site;
use cutaway_model::{Expr, Format, Value};

const MOST_DIVISIONS: f64 = 1000.0;
/// Outside these steps, a power of ten is shorter than the zeros.
const PLAIN_STEPS: [f64; 2] = [1e-6, 1e8];

/// `graduations(low, high, divisions)`: a list of texts, which is empty if the ends follow the model.
pub fn graduations(arguments: Vec<Expr>, site: Site) -> Expr {
    let known = |argument: Expr| if let Expr::Const(value) = argument { value.number().ok() } else { None };
    let numbers = Vec::from_iter(arguments.into_iter().map(known));
    let texts = match numbers[..] {
        [Some(low), Some(high), Some(divisions)] if (1.0..=MOST_DIVISIONS).contains(&divisions) && low != high => {
            let numeral = |index: u32| numeral(low, (high - low) / divisions, f64::from(index));
            Vec::from_iter((0..=divisions as u32).map(numeral))
        }
        _ => Vec::new(),
    };
    texts.iter().for_each(|text| site.compiler.add_literal(text));
    Expr::Const(Value::list(texts.iter().map(|text| text.as_str().into())))
}

fn numeral(low: f64, step: f64, index: f64) -> String {
    let number = low + step * index;
    if number.abs() < step.abs() * 1e-9 {
        return "0".into();
    }
    if (PLAIN_STEPS[0]..PLAIN_STEPS[1]).contains(&step.abs()) {
        return Format::graduation(number, step);
    }
    let power = format!("{number:.9e}").split_once('e').map_or(0, |(_, power)| power.parse().unwrap_or(0));
    let unit = format!("1e{power}").parse().unwrap_or(1.0);
    format!("{}e{power}", Format::graduation(number / unit, step / unit))
}
