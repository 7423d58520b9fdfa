//! Reads a node as the kind of value that its key calls for.

use super::expression::formula;
use super::folding::fixed;
use super::mistakes::{Checked, Reported};
use super::site::Site;
use crate::did_you_mean;
use crate::read::syntax::is_name;
use cutaway_model::{Expr, Formula, Value};
use glam::DVec3;

pub const COORDINATE_LIMIT: f64 = 10_000.0;
/// The hint for whatever passes that limit.
pub const DRAW_SMALLER: &str = "draw smaller: a figure is about 200 across";
const THINNEST: f64 = 0.1;
const AXES: [(&str, DVec3); 6] = [
    ("x", DVec3::X),
    ("y", DVec3::Y),
    ("z", DVec3::Z),
    ("-x", DVec3::NEG_X),
    ("-y", DVec3::NEG_Y),
    ("-z", DVec3::NEG_Z),
];

pub fn constant(site: Site) -> Checked<Value> {
    fixed(formula(site)?.expr, site)
}

pub fn flag(site: Site) -> Checked<bool> {
    Ok(number(site)? != 0.0)
}

pub fn number(site: Site) -> Checked<f64> {
    let hint = "write a number, or an expression that gives one";
    constant(site)?.number().or_else(|message| site.followed().fail(message, hint))
}

pub fn number_within(site: Site, low: f64, high: f64) -> Checked<f64> {
    let number = number(site)?;
    if (low..=high).contains(&number) {
        return Ok(number);
    }
    let message = format!("{} is outside the limit of {low} to {high}", Value::Number(number).text());
    site.followed().fail(message, "bring it within that")
}

pub fn coordinate(site: Site) -> Checked<f64> {
    number_within(site, -COORDINATE_LIMIT, COORDINATE_LIMIT)
}

/// A size that may be 0, for none.
pub fn amount(site: Site) -> Checked<f64> {
    if number(site)? == 0.0 { Ok(0.0) } else { size(site) }
}

pub fn size(site: Site) -> Checked<f64> {
    checked_size(site, number(site)?)
}

pub fn checked_size(site: Site, size: f64) -> Checked<f64> {
    let text = || Value::Number(size).text();
    let (message, hint) = if size <= 0.0 {
        (format!("a size must be above 0, and this is {}", text()), "nothing may be thinner than the limit of 0.1")
    } else if size < THINNEST - 1e-9 {
        (format!("{} is thinner than the limit of 0.1", text()), "draw larger: a figure is about 200 across")
    } else if size > 2.0 * COORDINATE_LIMIT {
        (format!("{} passes the limit of coordinates within 10,000", text()), DRAW_SMALLER)
    } else {
        return Ok(size);
    };
    site.followed().fail(message, hint)
}

/// A whole number from `low` to `high`.
pub fn count(site: Site, low: usize, high: usize) -> Checked<usize> {
    let number = number_within(site, low as f64, high as f64)?;
    if (number - number.round()).abs() < 1e-9 {
        return Ok(number.round() as usize);
    }
    site.followed().fail(format!("{number} is not a whole number"), "round it with floor(…) or round(…)")
}

/// A list of numbers, as long as one of `lengths`. `example` shows how it is written.
pub fn numbers(site: Site, lengths: &[usize], example: &str) -> Checked<Vec<f64>> {
    let value = constant(site)?;
    let wrong = |message: String| site.followed().report(message, format!("write it as {example}"));
    let entries = value.entries().map_err(wrong)?;
    let numbers: Vec<f64> = entries.iter().map(Value::number).collect::<Result<_, _>>().map_err(wrong)?;
    if numbers.iter().any(|number| number.abs() > 2.0 * COORDINATE_LIMIT) {
        return site.fail("this passes the limit of coordinates within 10,000", DRAW_SMALLER);
    }
    if !lengths.contains(&numbers.len()) {
        return Err(wrong(format!("this list has {} numbers", numbers.len())));
    }
    Ok(numbers)
}

pub fn vector(site: Site) -> Checked<DVec3> {
    let numbers = numbers(site, &[2, 3], "[x, y, z] or [x, y]")?;
    Ok(DVec3::new(numbers[0], numbers[1], numbers.get(2).copied().unwrap_or(0.0)))
}

/// Two numbers, the first no higher than the second.
pub fn interval(site: Site) -> Checked<[f64; 2]> {
    let value = constant(site)?;
    let ends: Vec<_> = value.entries().unwrap_or_default().iter().map(Value::number).collect();
    match ends[..] {
        [Ok(low), Ok(high)] if low <= high => Ok([low, high]),
        _ => site.fail("expected two numbers, the lower first", "write it as [low, high]"),
    }
}

/// One of `options`, by its bare name or by an expression that may follow the model.
pub fn keyword(written: Site, what: &str, options: &[&str]) -> Checked<Formula> {
    let site = written.followed();
    // A parameter may share its name with an option, so each step along the way is tried.
    if let Some(given) = [written, site].into_iter().find(|site| options.contains(&site.text())) {
        return Ok(Formula::constant(given.text(), given.place()));
    }
    let unknown = |word: &str| site.fail(format!("there is no {what} `{word}`"), did_you_mean(word, options));
    if is_name(site.text().trim_start_matches(['-', '+'])) && site.lookup(site.text()).is_none() {
        return unknown(site.text());
    }

    let formula = formula(site)?;
    let mut outcomes = vec![&formula.expr];
    while let Some(outcome) = outcomes.pop() {
        match outcome {
            Expr::If(operands) => outcomes.extend(&operands[1..]),
            Expr::Const(value) if !options.contains(&value.text().as_str()) => return unknown(&value.text()),
            _ => {}
        }
    }
    Ok(formula)
}

/// What one of the names in `table` stands for.
pub fn word<T: Copy>(site: Site, what: &str, table: &[(&str, T)]) -> Checked<T> {
    let options = Vec::from_iter(table.iter().map(|(name, _)| *name));
    let word = fixed(keyword(site, what, &options)?.expr, site)?.text();
    table.iter().find(|(name, _)| *name == word).map(|(_, meaning)| *meaning).ok_or(Reported)
}

pub fn axis(site: Site) -> Checked<DVec3> {
    word(site, "axis", &AXES)
}

/// An axis by its name, or any direction as a list.
pub fn direction(site: Site) -> Checked<DVec3> {
    if !site.followed().node.is_list() {
        return axis(site);
    }
    let hint = "write x, y, z or a list such as [1, 0, 1]";
    vector(site)?.try_normalize().ok_or_else(|| site.report("this direction has no length", hint))
}

/// `site` once for each `i` of its `repeat`, or just once if it has none.
pub fn repeated(site: Site, most: usize) -> Checked<Vec<Site>> {
    Ok(match site.optional("repeat", |copies| count(copies, 0, most))? {
        Some(copies) => (0..copies).map(|index| site.knowing(&[("i", index as f64)])).collect(),
        None => vec![site],
    })
}

/// The `tone` under `site`. An empty `default` leaves it to the figure.
pub fn tone(site: Site, default: &str) -> Checked<Formula> {
    const TONES: [&str; 4] = ["ink", "muted", "accent", "alert"];
    site.or("tone", Formula::constant(default, site.place()), |tone| keyword(tone, "tone", &TONES))
}
