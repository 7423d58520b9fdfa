//! Proves that a formula stays within limits, by halving what it uses more than once.

use super::algebra::{Algebra, Sameness, one_period};
use super::model::Model;
use super::reading::Reading;
use super::region::StateRegion;
use super::slope::Slope;
use super::spans::{Span, Spans, median, middle, width};
use cutaway_model::Expr;

/// The work of one attempt, in operations on sets.
const BUDGET: usize = 400_000;
/// How many times what is repeated may be opened, to halve what is repeated within it.
const ATTEMPTS: usize = 3;

/// Whether each finite value of `expr` in `region` is within `limits`. `work` is shared with other regions.
pub fn is_confined<'a>(
    (model, algebra): (&Model<'a>, &Algebra<'a>),
    region: &StateRegion<'a>,
    expr: &'a Expr,
    limits: Span,
    work: &mut usize,
) -> bool {
    let mut reading = Reading::new(model, region);
    let values = reading.numbers(expr);
    if values.within(limits) == values {
        return true;
    }
    let mut opened = Vec::new();
    for attempt in 1..=ATTEMPTS {
        let shared = shared(model, expr, &opened);
        let pins = |source: &&'a Expr| {
            Some((*source, one_period(reading.pins_for(source)?, algebra.period(expr, source, Sameness::Value))))
        };
        let sources = Vec::from_iter(shared.iter().filter_map(pins));
        if !sources.is_empty() && halve(model, region, expr, limits, &sources, (work, attempt * BUDGET)) {
            return true;
        }
        opened.extend(shared);
    }
    false
}

/// The largest parts of `expr` that it uses twice, but for those `opened`; and the conditions that it chooses by.
fn shared<'a>(model: &Model<'a>, expr: &'a Expr, opened: &[&'a Expr]) -> Vec<&'a Expr> {
    let (mut seen, mut shared, mut pending) = (Vec::new(), Vec::new(), vec![expr]);
    while let Some(next) = pending.pop().filter(|_| seen.len() < 400) {
        let next = model.resolved(next);
        let is_closed = !opened.contains(&next) || !next.has_operands();
        match next {
            Expr::Const(_) => {}
            _ if is_closed && seen.contains(&next) => shared.push(next),
            _ => {
                seen.push(next);
                pending.extend(next.operands());
                shared.extend(if let Expr::If(operands) = next { Some(model.resolved(&operands[0])) } else { None });
            }
        }
    }
    let mut distinct = Vec::new();
    shared.into_iter().for_each(|expr| distinct.extend((!distinct.contains(&expr)).then_some(expr)));
    distinct
}

fn halve<'a>(
    model: &Model<'a>,
    region: &StateRegion<'a>,
    expr: &'a Expr,
    limits: Span,
    sources: &[(&'a Expr, Spans)],
    (work, budget): (&mut usize, usize),
) -> bool {
    let Some(whole) = sources.iter().map(|(_, values)| values.hull()).collect::<Option<Vec<Span>>>() else {
        return false;
    };
    // The sources are halved in turn.
    let mut pending = vec![(whole, 0)];
    while let Some((spans, turn)) = pending.pop() {
        let pins = Vec::from_iter(sources.iter().map(|(source, _)| *source).zip(spans.iter().copied()));
        let mut reading = Reading::pinned(model, region, pins);
        let open = Vec::from_iter((0..spans.len()).filter(|place| spans[*place][0].next_up() < spans[*place][1]));
        let is_within = |source: &usize| {
            let span = Slope::of(&mut reading, expr, sources[*source].0).map(|slope| slope.span);
            span.is_none_or(|[low, high]| limits[0] <= low && high <= limits[1])
        };
        let holds = open.iter().chain(open.is_empty().then_some(&0)).any(is_within);
        *work += reading.work;
        if holds {
            continue;
        }
        if open.is_empty() || *work > budget {
            return false;
        }
        let place = open[turn % open.len()];
        let span @ [low, high] = spans[place];
        let cut = if width(span) < 1e6 { middle(span) } else { median(span) };
        for half in [[low, cut], [cut, high]].into_iter().filter_map(|half| sources[place].1.within(half).hull()) {
            let mut spans = spans.clone();
            spans[place] = half;
            pending.push((spans, turn + 1));
        }
    }
    true
}
