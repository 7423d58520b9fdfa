//! The file as a tree that remembers where each value was written.

use cutaway_model::Place;

#[derive(Clone, Debug)]
pub struct Yaml {
    pub kind: YamlKind,
    pub at: Place,
    /// A scalar as it was written, so that `007` can be text as well as a number.
    pub text: String,
    pub quoted: bool,
}

#[derive(Clone, Debug)]
pub enum YamlKind {
    Null,
    Bool(bool),
    Number(f64),
    Text,
    List(Vec<Yaml>),
    Map(Vec<(Yaml, Yaml)>),
}

impl Yaml {
    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| name.key() == key).map(|(_, value)| value)
    }

    /// A map's entries; anything else has none.
    pub fn entries(&self) -> &[(Self, Self)] {
        if let YamlKind::Map(entries) = &self.kind { entries } else { &[] }
    }

    /// The node as a key of the format. YAML 1.1 tools rewrite `on` as `true`.
    pub fn key(&self) -> &str {
        if self.text == "true" { "on" } else { &self.text }
    }

    pub fn is_map(&self) -> bool {
        matches!(self.kind, YamlKind::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.kind, YamlKind::List(_))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.kind, YamlKind::Null)
    }

    /// Whether `word` is anywhere in its values.
    pub fn mentions(&self, word: &str) -> bool {
        match &self.kind {
            YamlKind::List(items) => items.iter().any(|item| item.mentions(word)),
            YamlKind::Map(entries) => entries.iter().any(|(_, value)| value.mentions(word)),
            _ => self.text.contains(word),
        }
    }

    pub fn describe(&self) -> &'static str {
        match self.kind {
            YamlKind::Null => "empty",
            YamlKind::Bool(_) => "true or false",
            YamlKind::Number(_) => "a number",
            YamlKind::Text => "text",
            YamlKind::List(_) => "a list",
            YamlKind::Map(_) => "a map",
        }
    }

    /// Forgets where the tree was written, for one that is not from the author's file.
    pub fn unplaced(mut self) -> Self {
        self.change_places(&|_| Place::default());
        self
    }

    pub fn change_places(&mut self, change: &impl Fn(Place) -> Place) {
        self.at = change(self.at);
        match &mut self.kind {
            YamlKind::List(items) => items.iter_mut().for_each(|item| item.change_places(change)),
            YamlKind::Map(entries) => {
                entries.iter_mut().flat_map(|(key, value)| [key, value]).for_each(|node| node.change_places(change))
            }
            _ => {}
        }
    }
}
