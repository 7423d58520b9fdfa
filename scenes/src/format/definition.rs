//! The terms in which keys are defined.

#[derive(Clone, Copy, Debug)]
pub struct KeyDefinition {
    pub name: &'static str,
    /// What an editor says of it.
    pub about: &'static str,
    pub holds: Holds,
}

/// The keys that one kind of map may have.
#[derive(Debug)]
pub struct KeySet {
    /// What a message calls such a map.
    pub what: &'static str,
    /// In the order in which a hint lists them.
    pub groups: &'static [&'static [KeyDefinition]],
}

/// What may be written under a key.
#[derive(Clone, Copy, Debug)]
pub enum Holds {
    /// A number, an expression, a word, or a list of those.
    Value,
    Text,
    /// The text of a control, which may be left empty.
    Caption,
    Version,
    Point,
    Outline,
    Shape,
    Part,
    /// The fields that the catalogue gives for the part of this key's name.
    CatalogueFields,
    /// A map with any keys.
    AnyMap,
    AnyMapOrEmpty,
    Map(&'static KeySet),
    MapOrEmpty(&'static KeySet),
    /// A map from the author's names.
    Named(&'static Holds),
    OneOrList(&'static Holds),
    Either(&'static [Holds]),
}

/// A key that holds a value.
pub const fn key(name: &'static str, about: &'static str) -> KeyDefinition {
    KeyDefinition { name, about, holds: Holds::Value }
}

impl KeyDefinition {
    pub const fn holding(self, holds: Holds) -> Self {
        Self { holds, ..self }
    }
}

impl KeySet {
    pub fn keys(&self) -> impl Iterator<Item = &'static KeyDefinition> + use<> {
        self.groups.iter().copied().flatten()
    }

    pub fn names(&self) -> Vec<&'static str> {
        names(self.groups)
    }
}

pub fn names(groups: &[&[KeyDefinition]]) -> Vec<&'static str> {
    groups.iter().copied().flatten().map(|key| key.name).collect()
}

/// An enum whose variants are each written as a key of their own.
pub trait KeyedKind: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
    /// In the order of [`Self::ALL`].
    const KEYS: &'static [KeyDefinition];

    fn name(self) -> &'static str;

    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name)
    }
}

/// Defines a [`KeyedKind`], with each variant beside its key.
macro_rules! keyed_kind {
    ($(#[$doc:meta])* $kind:ident { $($variant:ident => $key:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $kind {
            $($variant,)*
        }

        impl KeyedKind for $kind {
            const ALL: &'static [Self] = &[$(Self::$variant,)*];
            const KEYS: &'static [KeyDefinition] = &[$($key,)*];

            fn name(self) -> &'static str {
                Self::KEYS[self as usize].name
            }
        }
    };
}
pub(crate) use keyed_kind;
