//! The operators, functions and methods that may meet text and lists, on sets of values.

use super::arithmetic::{self, ROUNDING};
use super::numbers::Numbers;
use super::possible::{Lists, MOST_ENTRIES, Possible, Texts};
use super::spans::{Span, Spans, around};
use cutaway_model::{BinaryOp, Function, LIST_LIMIT, ListOp, Value};

/// What `random` and `hash` give.
pub const CHANCE: Span = [0.0, 1f64.next_down()];

/// Any operator but `&&` and `||`.
pub fn apply(op: BinaryOp, left: &Possible, right: &Possible) -> Possible {
    match op {
        BinaryOp::Equal | BinaryOp::Unequal => {
            let [differ, same] = left.likeness(right);
            if op == BinaryOp::Equal { Numbers::truths(differ, same) } else { Numbers::truths(same, differ) }.into()
        }
        BinaryOp::Index => left.lists.as_ref().map_or_else(Possible::default, |lists| entry_at(lists, &right.numbers)),
        _ => {
            let is_joining = op == BinaryOp::Add && !(left.texts.is_empty() && right.texts.is_empty());
            let texts = if is_joining { Texts::Any } else { Texts::default() };
            Possible { numbers: arithmetic::apply(op, &left.numbers, &right.numbers), texts, lists: None }
        }
    }
}

/// Whether the operator is sure to give a value for these operands.
pub fn surely_applies(op: BinaryOp, left: &Possible, right: &Possible) -> bool {
    match op {
        BinaryOp::Equal | BinaryOp::Unequal => true,
        BinaryOp::Index => left.lists.as_ref().is_some_and(|lists| {
            let is_within = |[low, high]: Span| low >= 0.0 && high < lists.length()[0];
            let Numbers { spans, nan, fractional } = &right.numbers;
            left.is_list() && right.is_numeric() && !nan && !fractional && spans.hull().is_none_or(is_within)
        }),
        _ => left.is_numeric() && right.is_numeric(),
    }
}

/// Whether the function is sure to give a value for these arguments.
pub fn surely_gives(function: Function, arguments: &[Possible]) -> bool {
    use Function::{Fill, Hypot, IndexOf, Interp, Len, Max, Min, Range, Sort, Sum};
    let are_numbers = |values: &[Possible]| !values.is_empty() && values.iter().all(Possible::is_numeric);
    match (function, arguments) {
        (Min | Max | Hypot | Sum | Sort, [list]) if list.is_list() => list.entries().is_some_and(are_numbers),
        (Len | IndexOf, [list, ..]) => list.is_list(),
        (Range | Fill, [count, ..]) => {
            count.is_numeric() && count.numbers.and(&Numbers::whole([0.0, LIST_LIMIT as f64])) == count.numbers
        }
        (Interp | Sum | Sort, _) => false,
        _ => are_numbers(arguments),
    }
}

fn entry_at(lists: &Lists, index: &Numbers) -> Possible {
    match lists {
        Lists::Fixed(entries) => Possible::any_of(places(index, entries.len()).map(|place| &entries[place])),
        _ => lists.entry(),
    }
}

/// The places in a list of `length` that `index` can name.
fn places(index: &Numbers, length: usize) -> impl Iterator<Item = usize> {
    let [low, high] = index.hull().unwrap_or([1.0, 0.0]);
    (low as usize..length.min((high + 1.0) as usize)).filter(|place| index.spans.contains(*place as f64))
}

/// `whole`, with what `indices` lead to within it changed.
pub fn with_entry(whole: &Possible, indices: &[Possible], change: &dyn Fn(&Possible) -> Possible) -> Possible {
    let Some((index, deeper)) = indices.split_first() else { return change(whole) };
    let changed = |entry: &Possible| with_entry(entry, deeper, change);
    match whole.lists.as_deref() {
        None => Possible::default(),
        Some(Lists::Any) => Lists::Any.into(),
        Some(Lists::Loose { length, entry }) => {
            Lists::Loose { length: *length, entry: entry.union(&changed(entry)) }.into()
        }
        Some(Lists::Fixed(entries)) => {
            let (places, mut entries) = (Vec::from_iter(places(&index.numbers, entries.len())), entries.clone());
            for &place in &places {
                let new = changed(&entries[place]);
                entries[place] = if places.len() == 1 { new } else { entries[place].union(&new) };
            }
            if places.is_empty() { Possible::default() } else { Lists::Fixed(entries).into() }
        }
    }
}

/// The list after a method has changed it, and what the method gives.
pub fn change(op: ListOp, list: &Possible, argument: &Possible) -> [Possible; 2] {
    let Some(lists) = list.lists.as_deref() else { return Default::default() };
    let [least, most] = lists.length();
    if op == ListOp::Push {
        let length = [least + 1.0, (most + 1.0).min(LIST_LIMIT as f64)];
        let longer = match lists {
            Lists::Fixed(entries) => Lists::Fixed([&entries[..], &[argument.finite()]].concat()),
            _ => Lists::Loose { length, entry: lists.entry().union(&argument.finite()) },
        };
        return [longer.into(), Numbers::whole(length).into()];
    }
    let index = match op {
        ListOp::Pop => Numbers::whole([least - 1.0, most - 1.0]),
        ListOp::Shift => Numbers::exactly(0.0),
        _ => argument.numbers.clone(),
    };
    let shorter = match lists {
        Lists::Fixed(entries) => {
            let without = |place: usize| Lists::Fixed([&entries[..place], &entries[place + 1..]].concat()).into();
            Possible::any_of(&Vec::from_iter(places(&index, entries.len()).map(without)))
        }
        _ => Lists::Loose { length: [least, most].map(|length| (length - 1.0).max(0.0)), entry: lists.entry() }.into(),
    };
    [shorter, entry_at(lists, &index)]
}

pub fn call(function: Function, arguments: &[Possible]) -> Possible {
    if arguments.iter().any(Possible::is_empty) {
        return Possible::default();
    }
    let numbers = Vec::from_iter(arguments.iter().map(|argument| &argument.numbers));
    let of_numbers = Possible::from(arithmetic::call(function, &numbers).unwrap_or_default());
    let of_list = |image: &dyn Fn(&Lists) -> Possible| arguments[0].lists.as_deref().map(image).unwrap_or_default();
    match (function, arguments) {
        (Function::Min | Function::Max | Function::Hypot, [_]) => {
            of_numbers.union(&of_list(&|lists| spread(function, lists).into()))
        }
        (Function::Interp, [value, xs, ys]) => interpolate(&value.numbers, xs, ys).into(),
        (Function::Len, [value]) => {
            let of_texts = match &value.texts {
                Texts::Among(texts) => Numbers::points(texts.iter().map(|text| text.chars().count() as f64)),
                Texts::None => Numbers::default(),
                Texts::Any => Numbers::whole([0.0, f64::MAX]),
            };
            of_list(&|lists| Numbers::whole(lists.length()).into()).union(&of_texts.into())
        }
        (Function::Sum, _) => of_list(&|lists| sum(lists).into()),
        (Function::Sort, [list]) => match list.only().map(|list| function.call(&[list])) {
            Some(sorted) => sorted.as_ref().map(Possible::from).unwrap_or_default(),
            None => of_list(&|lists| repeated(&Numbers::whole(lists.length()), &|_| lists.entry().numbers.into())),
        },
        (Function::Range, [count]) => repeated(&count.numbers, &|places| Numbers::whole(places).into()),
        (Function::Fill, [count, value]) => repeated(&count.numbers, &|_| value.clone()),
        (Function::IndexOf, [_, value]) => of_list(&|lists| index_of(lists, value).into()),
        (Function::Hash, [value]) => {
            let hashed = |value: &Possible| function.call(&[value.only()?]).and_then(|hash| hash.number()).ok();
            let known = value.each_value(MOST_ENTRIES).map(|values| Numbers::points(values.iter().filter_map(hashed)));
            known.unwrap_or_else(|| Numbers::between(CHANCE)).into()
        }
        _ => of_numbers,
    }
}

/// The lists of `count` entries, each of which `entry` gives from the places where it may stand.
fn repeated(count: &Numbers, entry: &dyn Fn(Span) -> Possible) -> Possible {
    let counts = count.and(&Numbers::whole([0.0, LIST_LIMIT as f64]));
    match counts.hull() {
        None => Possible::default(),
        Some([least, most]) if least == most && most <= MOST_ENTRIES as f64 => {
            Lists::Fixed((0..most as u32).map(|place| entry([place.into(); 2])).collect()).into()
        }
        Some(length) => Lists::Loose { length, entry: entry([0.0, length[1] - 1.0]) }.into(),
    }
}

/// `min`, `max` or `hypot` of a list.
fn spread(function: Function, lists: &Lists) -> Numbers {
    match lists {
        Lists::Fixed(entries) => {
            arithmetic::call(function, &Vec::from_iter(entries.iter().map(|entry| &entry.numbers))).unwrap_or_default()
        }
        _ if function == Function::Hypot => Numbers { nan: true, ..Numbers::between([0.0, f64::INFINITY]) },
        _ => lists.entry().numbers,
    }
}

fn sum(lists: &Lists) -> Numbers {
    if let Lists::Fixed(entries) = lists {
        let add = |sum: Numbers, entry: &Possible| arithmetic::apply(BinaryOp::Add, &sum, &entry.numbers);
        return entries.iter().fold(Numbers::exactly(0.0), add);
    }
    let entry = lists.entry().numbers.union(&Numbers::exactly(0.0));
    if !entry.spans.is_bounded() {
        return Numbers::any();
    }
    // Each addition rounds.
    let most = lists.length()[1] * (1.0 + lists.length()[1] * ROUNDING);
    Numbers::new(Spans::new(entry.hull().map(|hull| hull.map(|end| end * most))), entry.nan, entry.fractional)
}

fn index_of(lists: &Lists, value: &Possible) -> Numbers {
    let Lists::Fixed(entries) = lists else { return Numbers::whole([-1.0, lists.length()[1] - 1.0]) };
    let mut found = Vec::new();
    for (place, entry) in entries.iter().enumerate() {
        let [can_differ, can_match] = entry.likeness(value);
        found.extend(can_match.then_some(place as f64));
        if !can_differ {
            return Numbers::points(found);
        }
    }
    Numbers::points(found.into_iter().chain([-1.0]))
}

/// The two lists of an `interp`, if they are known, sound and of ordinary size.
pub fn table(xs: &Possible, ys: &Possible) -> Option<[Vec<f64>; 2]> {
    let known = |list: &Possible| -> Option<Vec<f64>> {
        list.entries()?.iter().map(|entry| entry.numbers.only().filter(|_| entry.numbers.spans.is_bounded())).collect()
    };
    Some([known(xs)?, known(ys)?]).filter(|[xs, ys]| !xs.is_empty() && xs.len() == ys.len() && xs.is_sorted())
}

/// What the model gives at `x`, from a [`table`].
pub fn look_up(table: &[Vec<f64>; 2]) -> impl Fn(f64) -> f64 {
    let [xs, ys] = table.each_ref().map(|list| Value::list(list.iter().copied().map(Value::Number)));
    move |x| Function::Interp.call(&[x.into(), xs.clone(), ys.clone()]).and_then(|y| y.number()).unwrap_or(f64::NAN)
}

fn interpolate(value: &Numbers, xs: &Possible, ys: &Possible) -> Numbers {
    let Some(table) = table(xs, ys) else {
        let [xs, ys] = [xs, ys].map(Possible::all_numbers);
        let is_ordinary = [&xs, &ys].iter().all(|list| list.spans.is_bounded() && !list.nan);
        let Some([low, high]) = ys.hull().filter(|_| is_ordinary) else { return Numbers::any() };
        // Between two knots that are a few of the least numbers apart, the share is very coarse.
        let slack = (low.abs() + high.abs()) * ROUNDING
            + if xs.fractional && xs.spans.within([-1e-290, 1e-290]).hull().is_some_and(|hull| hull != [0.0; 2]) {
                1.0
            } else {
                0.0
            };
        return Numbers::between([low - slack, high + slack]);
    };
    let at = look_up(&table);
    // It only rises or only falls from one knot to just before the next.
    let image = |[low, high]: Span| {
        let knots = table[0].iter().filter(|knot| low < **knot && **knot <= high);
        around(knots.flat_map(|knot| [knot.next_down(), *knot]).chain([low, high]).map(&at))
    };
    Numbers::new(value.spans.map(image), false, true).union(&Numbers::points(value.nan.then(|| at(f64::NAN))))
}
