//! The top level of the file, and the order in which it is read.

use super::assemble::Assembly;
use super::compile::Term;
use super::copies::Purpose;
use super::names::{Binding, Role};
use super::{Outcome, Reported, Resolver, Site};
use crate::read::yaml::Kind;
use cutaway_model::{Formula, Material, Place};

const KEYS: [&str; 25] = [
    "title",
    "parts",
    "format",
    "hint",
    "about",
    "number",
    "facts",
    "sizes",
    "inputs",
    "state",
    "let",
    "eased",
    "rules",
    "always",
    "readouts",
    "tour",
    "components",
    "materials",
    "lang",
    "fonts",
    "streams",
    "lines",
    "labels",
    "effects",
    "details",
];
const VALUES: [(&str, Role); 6] = [
    ("facts", Role::Fact),
    ("sizes", Role::Size),
    ("inputs", Role::Input),
    ("state", Role::State),
    ("let", Role::Let),
    ("eased", Role::Eased),
];

impl<'a> Resolver<'a> {
    pub(super) fn document(&mut self) -> Outcome<()> {
        let root = Site { node: self.root, scope: self.open_scope(None) };
        self.scene.at = root.get("title").map_or(Place { line: 1, column: 1 }, |title| title.node.at);
        self.fields(root, "a concept file", &KEYS)?;
        if let Some(format) = root
            .get("format")
            .filter(|format| !matches!(format.node.kind, Kind::Number(1.0)) && format.node.text != "1")
        {
            return self.fail(
                format,
                format!("this release reads format 1, and the file is format {}", format.node.text),
                "write `format: 1`, or use a newer release",
            );
        }
        let mut values = Vec::new();
        for (key, role) in VALUES {
            values.extend(
                self.named(root, key)
                    .into_iter()
                    .map(|(name, value)| self.declare_value(root.scope, name, role, value))
                    .collect::<Vec<_>>(),
            );
        }
        let families: Vec<usize> = self
            .declare_families(root, "parts", root.scope, Purpose::Part, None)
            .iter()
            .map(|(_, family)| *family)
            .collect();
        let effects = self.declare_families(root, "effects", root.scope, Purpose::Effect, None);
        let streams = self.named(root, "streams");
        for (name, _) in &streams {
            self.declare(root.scope, *name, Binding::Stream);
        }
        for (_, component) in self.named(root, "components") {
            let _ = self
                .fields(component, "a component", &["parts", "params", "sizes", "anchors", "body"])
                .and_then(|()| self.required(component, "parts", |_, _| Ok(())));
        }
        let _ = self.required(root, "parts", |this, parts| {
            if parts.node.entries().is_empty() {
                this.fail(parts, "the figure has no parts", "add one: base: { box: [120, 80, 8] }")
            } else {
                Ok(())
            }
        });
        self.materials(root);
        self.named_values(&values);
        let _ = self.card(root);

        let mut assembly = Assembly::default();
        let _ = self.add_parts(&families, &mut assembly);
        let effects = self.each(effects, |this, (_, family)| this.copies(family)).unwrap_or_default();
        let _ = self.each(effects.into_iter().flatten(), |this, effect| this.effect(effect, &mut assembly));
        let _ = self.each(streams, |this, (name, stream)| this.stream(name, stream, &mut assembly));
        let inputs = self.named(root, "inputs");
        let _ = self.each(inputs, |this, (name, input)| this.handles(&name.node.text, input));
        let _ = self.each(self.items_of(root, "labels"), Self::label);
        self.scene.details = self.each(self.items_of(root, "details"), Self::detail).unwrap_or_default();
        let lines = self.named(root, "lines");
        let _ = self.each(lines, |this, (name, line)| this.line(name, line));
        self.scene.figure.readouts = self.each(self.items_of(root, "readouts"), Self::readout).unwrap_or_default();
        self.scene.figure.program.rules = self.each(self.items_of(root, "rules"), Self::rule).unwrap_or_default();
        self.scene.figure.program.always =
            self.each(self.items_of(root, "always"), Self::condition).unwrap_or_default();
        self.scene.figure.program.tour = self.tour(root).unwrap_or_default();
        if !self.diagnostics.is_empty() {
            return Err(Reported);
        }
        if assembly.is_empty() {
            return self.fail(
                root.get("parts").unwrap_or(root),
                "the figure has no parts",
                "give a `repeat` a count above 0",
            );
        }
        self.build_meshes(&assembly)
    }

    /// Compiles every named value, used or not, and puts what was found on demand back in the file's order.
    fn named_values(&mut self, values: &[usize]) {
        for &value in values {
            let lazy = &self.lazies[value];
            let (name, at, role) = (lazy.name, self.place(lazy.site), lazy.role);
            if let Ok(Term::Expr(expr)) = self.force(value)
                && role != Role::Size
            {
                self.scene.figure.program.named.push((name.into(), Formula { expr, at }));
            }
        }
        self.scene.figure.program.inputs.sort_by_key(|input| input.at);
        self.scene.facts.sort_by_key(|fact| fact.at);
    }

    fn card(&mut self, root: Site<'a>) -> Outcome<()> {
        let title = self.required(root, "title", |this, title| match this.shown(title)? {
            text if text.trim().is_empty() => this.fail(title, "the title is empty", "say what the figure shows"),
            text => Ok(text),
        });
        let [hint, about] = ["hint", "about"].map(|key| self.or(root, key, String::new(), Self::shown));
        let number = self.optional(root, "number", |this, number| this.count(number, 0, 9999));
        let lang = self.or(root, "lang", "en".into(), |this, lang| match this.plain(lang)? {
            tag if tag.split('-').all(|piece| {
                (1..=8).contains(&piece.len()) && piece.bytes().all(|byte| byte.is_ascii_alphanumeric())
            }) =>
            {
                Ok(tag)
            }
            _ => this.fail(lang, "this is not a language tag", "write one such as en, ko or pt-BR"),
        });
        let fonts = self.each(self.items_of(root, "fonts"), |this, font| Ok((this.plain(font)?, this.place(font))));
        let scene = &mut self.scene;
        (scene.title, scene.hint, scene.about, scene.lang, scene.fonts) = (title?, hint?, about?, lang?, fonts?);
        scene.number = number?.map(|number| number as u32);
        Ok(())
    }

    fn materials(&mut self, root: Site<'a>) {
        self.scene.figure.materials =
            Material::BUILT_IN.map(|name| Material { name: name.into(), color: None, sheer: None }).to_vec();
        for (name, site) in self.named(root, "materials") {
            let color =
                self.fields(site, "a material", &["color"]).and_then(|()| self.required(site, "color", Self::color));
            let material =
                Material { name: name.node.text.clone(), color: Some(color.unwrap_or_default()), sheer: None };
            if material.is_glass() {
                let _ = self.fail::<()>(
                    name,
                    "`glass` cannot be given another colour",
                    "give the material a name of its own",
                );
            }
            // A built-in name takes the author's colour.
            let materials = &mut self.scene.figure.materials;
            match materials.iter_mut().find(|known| known.name == material.name) {
                Some(known) => *known = material,
                None => materials.push(material),
            }
        }
    }

    fn color(&mut self, site: Site<'a>) -> Outcome<[u8; 3]> {
        let text = self.plain(site)?;
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .and_then(|digits| digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok([r, g, b].map(|digit| digit * 17)),
            Some(digits @ [_, _, _, _, _, _]) => Ok([0, 2, 4].map(|first| digits[first] * 16 + digits[first + 1])),
            _ => self.fail(site, "this is not a colour", "write it as \"#0a7\" or \"#00aa77\""),
        }
    }
}
