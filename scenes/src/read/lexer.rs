//! Splits an expression into tokens.

/// A mistake, at a byte offset into the text that was read.
#[derive(Debug)]
pub struct Problem {
    pub offset: usize,
    pub message: String,
    pub hint: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(f64),
    Text(String),
    Name(String),
    Symbol(&'static str),
    End,
}

/// Longer ones first.
const SYMBOLS: [&str; 37] = [
    "===", "!==", "**", "<=", ">=", "==", "!=", "&&", "||", "=>", "+=", "-=", "*=", "/=", "%=", "++", "--", "+", "-",
    "*", "/", "%", "<", ">", "!", "?", ":", "(", ")", "[", "]", "{", "}", ",", ".", ";", "=",
];

/// Marks that combine with a letter count as letters, as many scripts need.
pub fn is_name_character(character: char) -> bool {
    character == '_' || unicode_ident::is_xid_continue(character)
}

/// The tokens of `source`, each with its byte offset.
pub fn tokens(source: &str) -> Result<Vec<(Token, usize)>, Problem> {
    let mut tokens = Vec::new();
    let mut rest = source.trim_start();
    while let Some(first) = rest.chars().next() {
        let offset = source.len() - rest.len();
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            let (token, length) =
                token(rest, first).map_err(|(message, hint)| Problem { offset, message, hint: hint.into() })?;
            tokens.push((token, offset));
            length
        };
        rest = rest[length..].trim_start();
    }
    tokens.push((Token::End, source.trim_end().len()));
    Ok(tokens)
}

fn token(rest: &str, first: char) -> Result<(Token, usize), (String, &'static str)> {
    let word = |from: usize| {
        rest[from..].find(|character| !is_name_character(character)).map_or(rest.len(), |length| from + length)
    };
    let digit_at = |offset: usize| rest.as_bytes().get(offset).is_some_and(u8::is_ascii_digit);
    if digit_at(0) || first == '.' && digit_at(1) {
        let mut end = word(usize::from(first == '.'));
        while digit_at(end + 1)
            && (rest[end..].starts_with('.')
                || rest[end..].starts_with(['-', '+']) && rest[..end].ends_with(['e', 'E']))
        {
            end = word(end + 1);
        }
        return match rest[..end].parse::<f64>() {
            Ok(number) if number.is_finite() => Ok((Token::Number(number), end)),
            _ => Err((
                format!("`{}` is not a finite number", &rest[..end]),
                "numbers have no unit, and a product needs its `*`",
            )),
        };
    }
    if is_name_character(first) {
        return Ok((Token::Name(rest[..word(0)].into()), word(0)));
    }
    if first == '\'' || first == '"' {
        let mut text = String::new();
        let mut characters = rest.char_indices().skip(1);
        while let Some((offset, character)) = characters.next() {
            match character {
                '\\' => text.extend(characters.next().map(|(_, escaped)| escaped)),
                _ if character == first => return Ok((Token::Text(text), offset + 1)),
                _ => text.push(character),
            }
        }
        return Err(("this text has no closing quote".into(), "close it with the quote that opens it"));
    }
    let symbol = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
    symbol.map(|symbol| (Token::Symbol(symbol), symbol.len())).ok_or_else(|| {
        let hint = match first {
            '“' | '”' | '‘' | '’' => "these are curly quotes; use straight ones: \" or '",
            '^' => "a power is written `a ** b`",
            '&' | '|' => "write `&&` or `||`",
            '−' | '–' | '—' => "this is a dash; use the minus of the keyboard: -",
            '°' => "angles are degrees already; leave the sign out",
            _ => "text within an expression goes in single quotes: \"'text'\"",
        };
        (format!("`{}` has no meaning in an expression", first.escape_debug()), hint)
    })
}
