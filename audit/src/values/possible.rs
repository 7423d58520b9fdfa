//! The values of any kind that a formula can give. One that always fails gives none.

use super::arithmetic;
use super::numbers::Numbers;
use super::spans::{FINITE, Span};
use cutaway_model::{BinaryOp, LIST_LIMIT, Value};
use std::collections::BTreeSet;
use std::sync::Arc;

/// The entries of a longer list are not told apart.
pub const MOST_ENTRIES: usize = 256;
/// Nothing is known of lists that nest deeper.
const DEEPEST: usize = 3;
const ANY_LENGTH: Span = [0.0, LIST_LIMIT as f64];

/// `true` and `false` are among the numbers.
#[derive(Clone, Debug, Default)]
pub struct Possible {
    pub numbers: Numbers,
    pub texts: Texts,
    pub lists: Option<Arc<Lists>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Texts {
    #[default]
    None,
    /// One at least.
    Among(Arc<BTreeSet<Arc<str>>>),
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Lists {
    /// Of this length, with each entry known by itself.
    Fixed(Vec<Possible>),
    Loose {
        length: Span,
        entry: Possible,
    },
    Any,
}

impl Texts {
    pub fn only(text: Arc<str>) -> Self {
        Self::Among(Arc::new([text].into()))
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::None)
    }
}

impl PartialEq for Possible {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_shared = self.lists.as_ref().map(Arc::as_ptr) == other.lists.as_ref().map(Arc::as_ptr);
        self.numbers == other.numbers && self.texts == other.texts && (is_shared || self.lists == other.lists)
    }
}

impl From<Numbers> for Possible {
    fn from(numbers: Numbers) -> Self {
        Self { numbers, ..Self::default() }
    }
}

impl From<Texts> for Possible {
    fn from(texts: Texts) -> Self {
        Self { texts, ..Self::default() }
    }
}

impl From<Lists> for Possible {
    fn from(lists: Lists) -> Self {
        let lists = match lists {
            _ if lists.depth() > DEEPEST => Lists::Any,
            Lists::Fixed(ref entries) if entries.len() > MOST_ENTRIES => {
                Lists::Loose { length: lists.length(), entry: lists.entry() }
            }
            lists => lists,
        };
        Self { lists: Some(Arc::new(lists)), ..Self::default() }
    }
}

impl From<&Value> for Possible {
    fn from(value: &Value) -> Self {
        match value {
            Value::Number(number) => Numbers::exactly(*number).into(),
            Value::Bool(truth) => Numbers::truths(!truth, *truth).into(),
            Value::Text(text) => Texts::only(text.clone()).into(),
            Value::List(entries) => Lists::Fixed(entries.iter().map(Self::from).collect()).into(),
        }
    }
}

impl Lists {
    pub fn length(&self) -> Span {
        match self {
            Self::Fixed(entries) => [entries.len() as f64; 2],
            Self::Loose { length, .. } => *length,
            Self::Any => ANY_LENGTH,
        }
    }

    /// All that any entry can be.
    pub fn entry(&self) -> Possible {
        match self {
            Self::Fixed(entries) => Possible::any_of(entries),
            Self::Loose { entry, .. } => entry.clone(),
            Self::Any => Possible::any(),
        }
    }

    fn depth(&self) -> usize {
        let of = |entry: &Possible| entry.lists.as_ref().map_or(0, |lists| lists.depth());
        1 + match self {
            Self::Fixed(entries) => entries.iter().map(of).max().unwrap_or(0),
            Self::Loose { entry, .. } => of(entry),
            Self::Any => 0,
        }
    }

    /// The two as one, entry by entry if they have one length.
    fn merged(
        &self,
        other: &Self,
        entries: &dyn Fn(&Possible, &Possible) -> Possible,
        lengths: impl Fn(Span, Span) -> Span,
    ) -> Possible {
        Possible::from(match (self, other) {
            (Self::Any, _) | (_, Self::Any) => Self::Any,
            (Self::Fixed(own), Self::Fixed(others)) if own.len() == others.len() => {
                Self::Fixed(own.iter().zip(others).map(|(own, other)| entries(own, other)).collect())
            }
            _ => Self::Loose {
                length: lengths(self.length(), other.length()),
                entry: entries(&self.entry(), &other.entry()),
            },
        })
    }

    /// Whether two lists can differ, and whether they can be equal.
    fn likeness(&self, other: &Self) -> [bool; 2] {
        let ([own_least, own_most], [least, most]) = (self.length(), other.length());
        match (self, other) {
            _ if own_least > most || least > own_most => [true, false],
            (Self::Fixed(own), Self::Fixed(others)) => own
                .iter()
                .zip(others)
                .map(|(own, other)| own.likeness(other))
                .fold([false, true], |all, entry| [all[0] || entry[0], all[1] && entry[1]]),
            _ => [true, true],
        }
    }
}

impl Possible {
    pub fn any() -> Self {
        Self { numbers: Numbers::any(), texts: Texts::Any, lists: Some(Arc::new(Lists::Any)) }
    }

    pub fn any_of<'p>(options: impl IntoIterator<Item = &'p Self>) -> Self {
        options.into_iter().fold(Self::default(), |all, option| all.union(option))
    }

    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.is_numeric()
    }

    /// Whether it is never text or a list.
    pub fn is_numeric(&self) -> bool {
        self.texts.is_empty() && self.lists.is_none()
    }

    /// Whether it is never a number or text.
    pub fn is_list(&self) -> bool {
        self.numbers.is_empty() && self.texts.is_empty()
    }

    /// Its entries, if it is always a list of one length.
    pub fn entries(&self) -> Option<&[Self]> {
        match self.lists.as_deref() {
            Some(Lists::Fixed(entries)) if self.is_list() => Some(entries),
            _ => None,
        }
    }

    /// Whether it can count as `truth` in a condition.
    pub fn can_be(&self, truth: bool) -> bool {
        let as_number = match truth {
            true => self.numbers.nan || self.numbers.hull().is_some_and(|hull| hull != [0.0; 2]),
            false => self.numbers.spans.contains(0.0),
        };
        let as_text = match &self.texts {
            Texts::Among(texts) => texts.iter().any(|text| text.is_empty() != truth),
            Texts::None => false,
            Texts::Any => true,
        };
        as_number || as_text || truth && self.lists.is_some()
    }

    /// Whether the two can differ, and whether they can be equal.
    pub fn likeness(&self, other: &Self) -> [bool; 2] {
        let numbers = arithmetic::apply(BinaryOp::Equal, &self.numbers, &other.numbers).spans;
        let texts = match (&self.texts, &other.texts) {
            (own, others) if own.is_empty() || others.is_empty() => [false; 2],
            (Texts::Among(own), Texts::Among(others)) => [own.union(others).count() > 1, !own.is_disjoint(others)],
            _ => [true; 2],
        };
        let lists =
            self.lists.as_ref().zip(other.lists.as_ref()).map_or([false; 2], |(own, other)| own.likeness(other));
        let kinds = |value: &Self| [!value.numbers.is_empty(), !value.texts.is_empty(), value.lists.is_some()];
        let (own, others) = (kinds(self), kinds(other));
        let kinds_differ = (0..3).any(|first| (0..3).any(|second| first != second && own[first] && others[second]));
        [kinds_differ || numbers.contains(0.0) || texts[0] || lists[0], numbers.contains(1.0) || texts[1] || lists[1]]
    }

    pub fn union(&self, other: &Self) -> Self {
        if self.is_empty() {
            return other.clone();
        }
        if self == other {
            return self.clone();
        }
        let texts = match (&self.texts, &other.texts) {
            (Texts::None, own) | (own, Texts::None) => own.clone(),
            (Texts::Among(own), Texts::Among(others)) => Texts::Among(Arc::new(&**own | others)),
            _ => Texts::Any,
        };
        let lists = match (&self.lists, &other.lists) {
            (Some(own), Some(other)) => own.merged(other, &Self::union, |a, b| [a[0].min(b[0]), a[1].max(b[1])]).lists,
            (own, other) => own.clone().or(other.clone()),
        };
        Self { numbers: self.numbers.union(&other.numbers), texts, lists }
    }

    /// As [`Numbers::widened`], for a set that holds `old`.
    pub fn widened(&self, old: &Self, ceiling: Span) -> Self {
        let lengths =
            |new: Span, old: Span| [0, 1].map(|end| if new[end] == old[end] { new[end] } else { ANY_LENGTH[end] });
        let lists = match (&self.lists, &old.lists) {
            (Some(own), Some(old)) => own.merged(old, &|own, old| own.widened(old, ceiling), lengths).lists,
            (own, _) => own.clone(),
        };
        Self { numbers: self.numbers.widened(&old.numbers, ceiling), texts: self.texts.clone(), lists }
    }

    /// With `change` made to its numbers, and to those of its entries.
    pub fn map_numbers(&self, change: &dyn Fn(&Numbers) -> Numbers) -> Self {
        let lists = self.lists.as_deref().map(|lists| match lists {
            Lists::Fixed(entries) => Lists::Fixed(entries.iter().map(|entry| entry.map_numbers(change)).collect()),
            Lists::Loose { length, entry } => Lists::Loose { length: *length, entry: entry.map_numbers(change) },
            Lists::Any => Lists::Any,
        });
        Self { numbers: change(&self.numbers), texts: self.texts.clone(), lists: lists.map(Arc::new) }
    }

    /// What is left when the model has refused all that is not finite.
    pub fn finite(&self) -> Self {
        if self.is_finite() { self.clone() } else { self.map_numbers(&Numbers::finite) }
    }

    fn is_finite(&self) -> bool {
        let has_finite_entries = |lists: &Lists| match lists {
            Lists::Fixed(entries) => entries.iter().all(Self::is_finite),
            Lists::Loose { entry, .. } => entry.is_finite(),
            Lists::Any => true,
        };
        let has_ends = self.numbers.hull().is_none_or(|[low, high]| low.is_finite() && high.is_finite());
        !self.numbers.nan && has_ends && self.lists.as_deref().is_none_or(has_finite_entries)
    }

    /// Whether it has one value, which [`Self::only`] would have to make.
    pub fn is_one_value(&self) -> bool {
        match (&self.texts, self.entries()) {
            _ if self.is_numeric() => self.numbers.only().is_some(),
            (_, Some(entries)) => entries.iter().all(Self::is_one_value),
            (Texts::Among(texts), _) => texts.len() == 1 && self.numbers.is_empty() && self.lists.is_none(),
            _ => false,
        }
    }

    /// Its numbers, with those of its entries.
    pub fn all_numbers(&self) -> Numbers {
        match self.lists.as_deref() {
            None => self.numbers.clone(),
            Some(Lists::Any) => self.numbers.union(&Numbers::between(FINITE)),
            Some(lists) => self.numbers.union(&lists.entry().all_numbers()),
        }
    }

    /// Sets that make it up between them: each piece of its numbers, each text, and the rest.
    pub fn pieces(&self) -> Vec<Self> {
        let numbers = self.numbers.spans.pieces().iter().map(|piece| Self::from(self.numbers.within(*piece)));
        let mut pieces = Vec::from_iter(numbers.chain(self.numbers.nan.then(|| Numbers::exactly(f64::NAN).into())));
        match &self.texts {
            Texts::Among(texts) => pieces.extend(texts.iter().map(|text| Texts::only(text.clone()).into())),
            Texts::None => {}
            Texts::Any => pieces.push(Texts::Any.into()),
        }
        pieces.extend(self.lists.is_some().then(|| Self { lists: self.lists.clone(), ..Self::default() }));
        pieces
    }

    /// Each of its values by itself, if they are no more than `most`.
    pub fn each_value(&self, most: usize) -> Option<Vec<Self>> {
        let mut values = Vec::new();
        for piece in self.pieces() {
            match piece.entries() {
                Some(entries) => values.extend(each_list(entries, most)?),
                None if piece.numbers.only().is_some()
                    || matches!(&piece.texts, Texts::Among(texts) if texts.len() == 1) =>
                {
                    values.push(piece)
                }
                None => return None,
            }
        }
        (values.len() <= most).then_some(values)
    }

    /// Its value, if it has only one. `true` comes back as 1, and -0 as 0.
    pub fn only(&self) -> Option<Value> {
        match (&self.texts, self.entries()) {
            _ if self.is_numeric() => self.numbers.only().map(Value::Number),
            (_, Some(entries)) => entries.iter().map(Self::only).collect::<Option<Vec<_>>>().map(Value::list),
            (Texts::Among(texts), _) if texts.len() == 1 && self.numbers.is_empty() && self.lists.is_none() => {
                texts.first().cloned().map(Value::Text)
            }
            _ => None,
        }
    }
}

fn each_list(entries: &[Possible], most: usize) -> Option<Vec<Possible>> {
    let mut lists = vec![Vec::new()];
    for entry in entries {
        let values = entry.each_value(most / lists.len().max(1))?;
        let longer = |list: &Vec<Possible>| {
            Vec::from_iter(values.iter().map(|value| [&list[..], std::slice::from_ref(value)].concat()))
        };
        lists = lists.iter().flat_map(longer).collect();
    }
    Some(lists.into_iter().map(|list| Lists::Fixed(list).into()).collect())
}
