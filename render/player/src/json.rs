//! Just enough of a JSON writer. A library's, with its float formatting, would add a fifth to the player.

use cutaway_model::Value;

/// A reply: JSON, the numbers that must arrive exactly, and bytes in bulk.
#[derive(Default)]
pub struct Reply {
    pub text: String,
    pub numbers: Vec<f64>,
    pub bytes: Vec<u8>,
}

impl Reply {
    pub fn clear(&mut self) {
        self.text.clear();
        self.numbers.clear();
        self.bytes.clear();
    }

    fn separate(&mut self) -> &mut String {
        if !self.text.is_empty() && !self.text.ends_with(['[', '{', ':']) {
            self.text.push(',');
        }
        &mut self.text
    }

    pub fn key(&mut self, key: &str) -> &mut Self {
        self.string(key).text.push(':');
        self
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        let out = self.separate();
        out.push('"');
        for character in text.chars() {
            match character {
                '"' | '\\' => out.extend(['\\', character]),
                _ => out.push(if character.is_control() { ' ' } else { character }),
            }
        }
        out.push('"');
        self
    }

    /// A number, to a thousandth.
    pub fn number(&mut self, value: f64) -> &mut Self {
        let mut digits = String::new();
        cutaway_paint::push_number(&mut digits, value);
        let unsigned = digits.trim_start_matches('-');
        self.separate().extend([
            &digits[..digits.len() - unsigned.len()],
            if unsigned.starts_with('.') { "0" } else { "" },
            unsigned,
        ]);
        self
    }

    pub fn list(&mut self, numbers: &[f64]) -> &mut Self {
        numbers.iter().copied().fold(self.open('['), Self::number).close(']')
    }

    pub fn flag(&mut self, truth: bool) -> &mut Self {
        self.separate().push_str(if truth { "true" } else { "false" });
        self
    }

    pub fn null(&mut self) -> &mut Self {
        self.separate().push_str("null");
        self
    }

    pub fn open(&mut self, bracket: char) -> &mut Self {
        self.separate().push(bracket);
        self
    }

    pub fn close(&mut self, bracket: char) -> &mut Self {
        self.text.push(bracket);
        self
    }

    /// A value of the model. Each of its numbers is written as its index in `numbers`.
    pub fn value(&mut self, value: &Value) -> &mut Self {
        match value {
            Value::Number(number) => {
                self.numbers.push(*number);
                self.number(self.numbers.len() as f64 - 1.0)
            }
            Value::Bool(truth) => self.flag(*truth),
            Value::Text(text) => self.string(text),
            Value::List(entries) => entries.iter().fold(self.open('['), Self::value).close(']'),
        }
    }
}
