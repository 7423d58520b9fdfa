//! Checks the shape of nodes: maps and their keys, lists, names and plain text.

use super::{Outcome, Resolver, Site};
use crate::did_you_mean;
use crate::read::syntax::is_name;
use crate::read::yaml::Kind;

/// Words that authors reach for, and the keys that they stand for.
const SYNONYMS: [(&str, &str); 14] = [
    ("height", "h"),
    ("length", "h"),
    ("diameter", "d"),
    ("radius", "d"),
    ("r", "d"),
    ("position", "at"),
    ("offset", "at"),
    ("translate", "at"),
    ("rotation", "rotate"),
    ("count", "repeat"),
    ("color", "material"),
    ("colour", "color"),
    ("description", "about"),
    ("children", "parts"),
];

impl<'a> Resolver<'a> {
    /// Checks that `site` is a map. Unknown keys are reported, and do not stop the others being read.
    pub(super) fn fields(&mut self, site: Site<'a>, what: &str, known: &[&str]) -> Outcome<()> {
        if !site.node.is_map() {
            let example = known.iter().take(2).map(|key| format!("{key}: …")).collect::<Vec<_>>().join(", ");
            return self.fail(
                site,
                format!("{what} must be a map, but this is {}", site.node.describe()),
                format!("write it as {{ {example} }}"),
            );
        }
        for (key, value) in site.node.entries().iter().filter(|(key, _)| !known.contains(&key.key())) {
            let synonym = SYNONYMS.iter().find(|(word, meant)| *word == key.text && known.contains(meant));
            let hint = match (&value.kind, synonym) {
                (_, Some((_, "d"))) => "sizes across are diameters: write `d`".into(),
                (_, Some((_, meant))) => format!("did you mean `{meant}`?"),
                _ if key.text.contains(':') => "put a space after the colon".into(),
                (Kind::Null, _) => {
                    "inside `{ }`, a comma ends a value unless it is in quotes: say: \"Yes, it turns\"".into()
                }
                _ => did_you_mean(&key.text, known),
            };
            let _ = self.fail::<()>(site.with(key), format!("`{}` is not a key of {what}", key.text), hint);
        }
        Ok(())
    }

    /// The one of `keys` that the map has.
    pub(super) fn one_of<'k>(&mut self, site: Site<'a>, what: &str, keys: &[&'k str]) -> Outcome<(&'k str, Site<'a>)> {
        let mut found = site
            .node
            .entries()
            .iter()
            .filter_map(|(key, value)| Some((*keys.iter().find(|known| **known == key.key())?, key, value)));
        match (found.next(), found.next()) {
            (Some((name, _, value)), None) => Ok((name, site.with(value))),
            (Some((first, ..)), Some((second, key, _))) => {
                self.fail(site.with(key), format!("{what} has both `{first}` and `{second}`"), "keep one of them")
            }
            _ if site.node.entries().iter().any(|(key, _)| self.faulted.contains(&key.at)) => Err(super::Reported),
            _ => self.fail(site, format!("{what} does not say what it is"), format!("add one of: {}", keys.join(", "))),
        }
    }

    /// Refuses those of `keys` that the map has, since they would do nothing there.
    pub(super) fn refuse(&mut self, site: Site<'a>, keys: &[&str], what: &str, hint: &str) {
        for (key, _) in site.node.entries().iter().filter(|(key, _)| keys.contains(&key.key())) {
            let _ = self.fail::<()>(site.with(key), format!("`{}` does not apply to {what}", key.key()), hint);
        }
    }

    /// A list's items; a lone value stands for a list of one.
    pub(super) fn items(&self, site: Site<'a>) -> Vec<Site<'a>> {
        match &site.node.kind {
            Kind::List(items) => items.iter().map(|item| site.with(item)).collect(),
            Kind::Null => Vec::new(),
            _ => vec![site],
        }
    }

    /// The items of the list under `key`, if there is one.
    pub(super) fn items_of(&self, site: Site<'a>, key: &str) -> Vec<Site<'a>> {
        site.get(key).map_or(Vec::new(), |list| self.items(list))
    }

    /// The well-named entries of the map under `key`, each as its key and its value.
    pub(super) fn named(&mut self, site: Site<'a>, key: &str) -> Vec<(Site<'a>, Site<'a>)> {
        let Some(map) = site.get(key) else { return Vec::new() };
        if !matches!(map.node.kind, Kind::Map(_) | Kind::Null) {
            let _ = self.fail::<()>(
                map,
                format!("`{key}` must be a map from names, but this is {}", map.node.describe()),
                "write each entry as `name: …`",
            );
        }
        let mut entries = Vec::new();
        for (name, value) in map.node.entries() {
            if is_name(&name.text) && !["true", "false"].contains(&name.text.as_str()) {
                entries.push((map.with(name), map.with(value)));
            } else {
                let hint =
                    "a name has letters, digits and `_`, does not start with a digit, and is not `true` or `false`";
                let _ = self.fail::<()>(map.with(name), format!("`{}` cannot be a name", name.text), hint);
            }
        }
        entries
    }

    /// A scalar, as text, with no values in it.
    pub(super) fn plain(&mut self, site: Site<'a>) -> Outcome<String> {
        let hint = match site.node.kind {
            Kind::Map(_) => "`{` starts a YAML map; put the text in quotes: text: \"{n}\"",
            Kind::List(_) => "`[` starts a YAML list; put the text in quotes",
            Kind::Null if site.node.text.is_empty() => "`#` starts a comment; put the value in quotes: color: \"#0a7\"",
            _ => return Ok(site.node.text.clone()),
        };
        self.fail(site, format!("expected text, but this is {}", site.node.describe()), hint)
    }

    /// Plain text that the reader will see.
    pub(super) fn shown(&mut self, site: Site<'a>) -> Outcome<String> {
        let text = self.plain(site)?;
        if text.len() > 10_000 {
            return self.fail(site, "this text passes the limit of 10,000 bytes", "shorten it");
        }
        self.scene.literals += &text;
        Ok(text)
    }
}
