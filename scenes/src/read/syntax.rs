//! The grammar of expressions, statements and text with values in it.

use super::lexer::{Problem, Token, is_name_character, tokens};
use cutaway_model::{BinaryOp, Format, Value};

const NESTING_LIMIT: usize = 64;
/// A long sum is as deep as it is long, and everything that walks it is recursive.
const OPERATOR_LIMIT: usize = 256;

#[derive(Clone, Debug)]
pub struct Ast {
    pub kind: AstKind,
    pub offset: usize,
}

#[derive(Clone, Debug)]
pub enum AstKind {
    Literal(Value),
    Name(String),
    List(Vec<Ast>),
    Not(Box<Ast>),
    Binary(BinaryOp, Box<[Ast; 2]>),
    If(Box<[Ast; 3]>),
    Member(Box<Ast>, String),
    Call(String, Vec<Ast>),
    Method(Box<Ast>, String, Vec<Ast>),
    Lambda(Vec<String>, Box<Ast>),
}

#[derive(Debug)]
pub enum StatementAst {
    Let(String, Ast),
    Assign(Ast, Option<BinaryOp>, Ast),
    Do(Ast),
    If(Ast, Vec<StatementAst>, Vec<StatementAst>),
    For(String, Ast, Vec<StatementAst>),
}

#[derive(Debug)]
pub enum TextPiece {
    Text(String),
    Value(Ast, Format),
}

pub fn is_name(text: &str) -> bool {
    text.chars().all(is_name_character) && text.starts_with(|first: char| !first.is_ascii_digit())
}

pub fn expression(source: &str) -> Result<Ast, Problem> {
    whole_expression(source, 0)
}

fn whole_expression(source: &str, base: usize) -> Result<Ast, Problem> {
    let mut parser = Parser::new(source, base)?;
    let ast = parser.expression()?;
    if *parser.peek() == Token::End { Ok(ast) } else { Err(parser.unexpected("an operator or the end")) }
}

pub fn statements(source: &str) -> Result<Vec<StatementAst>, Problem> {
    let mut parser = Parser::new(source, 0)?;
    let statements = parser.statements()?;
    if *parser.peek() == Token::End { Ok(statements) } else { Err(parser.unexpected("a statement")) }
}

/// Splits text into what is literal and the values in braces.
pub fn template(source: &str) -> Result<Vec<TextPiece>, Problem> {
    let mut pieces = Vec::new();
    let mut start = 0;
    while let Some(found) = source[start..].find(['{', '}']) {
        let open = start + found;
        let (brace, after) = source[open..].split_at(1);
        if brace == "}" || after.starts_with('{') {
            pieces.push(TextPiece::Text(source[start..=open].into()));
            start = open + 1 + usize::from(after.starts_with(brace));
            continue;
        }
        let mut quote = None;
        let length = after.find(|character| {
            quote = if quote == Some(character) {
                None
            } else {
                quote.or(Some(character).filter(|mark| "'\"".contains(*mark)))
            };
            character == '}' && quote.is_none()
        });
        let unclosed = || Problem {
            offset: open,
            message: "this `{` is not closed".into(),
            hint: "close it with `}`, or write `{{` for a brace".into(),
        };
        let inner = &after[..length.ok_or_else(unclosed)?];
        let with_format = inner
            .rsplit_once(':')
            .and_then(|(value, format)| Some((whole_expression(value, open + 1).ok()?, number_format(format)?)));
        let (value, format) =
            with_format.map_or_else(|| Ok((whole_expression(inner, open + 1)?, Format::default())), Ok)?;
        pieces.extend([TextPiece::Text(source[start..open].into()), TextPiece::Value(value, format)]);
        start = open + inner.len() + 2;
    }
    pieces.push(TextPiece::Text(source[start..].into()));
    Ok(pieces)
}

/// Reads `[0digits][,][.decimals][f|d|%]`.
fn number_format(text: &str) -> Option<Format> {
    let numbers = text.strip_suffix(['f', 'd', '%']).unwrap_or(text);
    let (width, decimals) = match numbers.split_once('.') {
        Some((width, decimals)) => (width, Some(decimals.parse().ok().filter(|decimals| *decimals <= 12)?)),
        None => (numbers, text.ends_with('d').then_some(0)),
    };
    let digits = match width.trim_end_matches(',') {
        "" => 0,
        digits => digits.strip_prefix('0')?.parse().ok().filter(|digits| *digits <= 20)?,
    };
    Some(Format { decimals, digits, thousands: width.ends_with(','), percent: text.ends_with('%') })
}

struct Parser {
    tokens: Vec<(Token, usize)>,
    next: usize,
    nesting: usize,
    operators: usize,
}

/// From the loosest binding to the tightest.
const LEVELS: [&[(&str, BinaryOp)]; 6] = [
    &[("||", BinaryOp::Or)],
    &[("&&", BinaryOp::And)],
    &[("==", BinaryOp::Equal), ("===", BinaryOp::Equal), ("!=", BinaryOp::Unequal), ("!==", BinaryOp::Unequal)],
    &[("<", BinaryOp::Less), ("<=", BinaryOp::AtMost), (">", BinaryOp::Greater), (">=", BinaryOp::AtLeast)],
    &[("+", BinaryOp::Add), ("-", BinaryOp::Subtract)],
    &[("*", BinaryOp::Multiply), ("/", BinaryOp::Divide), ("%", BinaryOp::Remainder)],
];

fn binary(op: BinaryOp, left: Ast, right: Ast) -> Ast {
    Ast { offset: left.offset, kind: AstKind::Binary(op, Box::new([left, right])) }
}

impl Parser {
    fn new(source: &str, base: usize) -> Result<Self, Problem> {
        let tokens = tokens(source).map_err(|problem| Problem { offset: problem.offset + base, ..problem })?;
        Ok(Self {
            tokens: tokens.into_iter().map(|(token, offset)| (token, offset + base)).collect(),
            next: 0,
            nesting: 0,
            operators: 0,
        })
    }

    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn offset(&self) -> usize {
        self.tokens[self.next].1
    }

    fn sees(&self, ahead: usize, text: &str) -> bool {
        match self.tokens.get(self.next + ahead) {
            Some((Token::Symbol(symbol), _)) => *symbol == text,
            Some((Token::Name(name), _)) => name == text,
            _ => false,
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.sees(0, text);
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Result<(), Problem> {
        if self.eat(text) { Ok(()) } else { Err(self.unexpected(&format!("`{text}`"))) }
    }

    fn unexpected(&self, wanted: &str) -> Problem {
        let (found, hint) = match self.peek() {
            Token::End if wanted == "`)`" => (
                "the end".into(),
                "close the bracket; inside `[ ]` or `{ }`, a comma ends a value unless it is in quotes: at: [\"max(a, b)\", 0]",
            ),
            Token::End => ("the end".into(), "finish the expression"),
            Token::Symbol(")") => (
                "`)`".into(),
                "match the brackets; inside `[ ]` or `{ }`, a comma ends a value unless it is in quotes: at: [\"max(a, b)\", 0]",
            ),
            Token::Symbol("=") => ("`=`".into(), "compare with `==`; `=` assigns, and only in a rule"),
            Token::Symbol(symbol) => (format!("`{symbol}`"), "expressions are written as in JavaScript"),
            Token::Name(name) if ["and", "or", "not", "if"].contains(&name.as_str()) => {
                (format!("`{name}`"), "write `&&`, `||`, `!` and `?`, in quotes: by: \"!a && b ? c : d\"")
            }
            Token::Name(name) => (
                format!("`{name}`"),
                "put an operator between values; text within an expression goes in single quotes: \"'text'\"",
            ),
            Token::Number(_) | Token::Text(_) => ("a value".into(), "put an operator between values"),
        };
        Problem { offset: self.offset(), message: format!("expected {wanted}, but found {found}"), hint: hint.into() }
    }

    fn name(&mut self) -> Result<String, Problem> {
        let Token::Name(name) = self.peek().clone() else { return Err(self.unexpected("a name")) };
        self.next += 1;
        Ok(name)
    }

    fn too_deep(&self, message: &str) -> Problem {
        Problem {
            offset: self.offset(),
            message: message.into(),
            hint: "name its pieces under `let` or `sizes`".into(),
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, Problem>) -> Result<T, Problem> {
        if self.nesting > NESTING_LIMIT {
            return Err(self.too_deep("this passes the limit of nesting 64 deep"));
        }
        let operators = self.operators;
        self.nesting += 1;
        let result = read(self);
        (self.nesting, self.operators) = (self.nesting - 1, operators);
        result
    }

    fn count_operator(&mut self) -> Result<(), Problem> {
        self.operators += 1;
        if self.operators > OPERATOR_LIMIT {
            Err(self.too_deep("this passes the limit of 256 operators in a row"))
        } else {
            Ok(())
        }
    }

    fn expression(&mut self) -> Result<Ast, Problem> {
        self.nested(|parser| {
            let offset = parser.offset();
            if let Some(parameters) = parser.lambda_parameters()? {
                return Ok(Ast { offset, kind: AstKind::Lambda(parameters, Box::new(parser.expression()?)) });
            }
            let condition = parser.level(0)?;
            if !parser.eat("?") {
                return Ok(condition);
            }
            let then = parser.expression()?;
            parser.expect(":")?;
            Ok(Ast { offset, kind: AstKind::If(Box::new([condition, then, parser.expression()?])) })
        })
    }

    fn lambda_parameters(&mut self) -> Result<Option<Vec<String>>, Problem> {
        let bracketed =
            self.sees(0, "(") && (self.sees(2, ")") && self.sees(3, "=>") || self.sees(4, ")") && self.sees(5, "=>"));
        let parameters = match bracketed {
            true => self.expect("(").and_then(|()| self.separated(")", Self::name))?,
            false if self.sees(1, "=>") => vec![self.name()?],
            false => return Ok(None),
        };
        self.expect("=>")?;
        Ok(Some(parameters))
    }

    fn separated<T>(&mut self, close: &str, read: fn(&mut Self) -> Result<T, Problem>) -> Result<Vec<T>, Problem> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(read(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    fn level(&mut self, level: usize) -> Result<Ast, Problem> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut left = self.level(level + 1)?;
        while let Some((_, op)) = operators.iter().find(|(symbol, _)| self.eat(symbol)) {
            self.count_operator()?;
            left = binary(*op, left, self.level(level + 1)?);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Result<Ast, Problem> {
        let offset = self.offset();
        if self.eat("!") {
            return Ok(Ast { offset, kind: AstKind::Not(Box::new(self.nested(Self::unary)?)) });
        }
        if let Some((_, op)) = LEVELS[4].iter().find(|(symbol, _)| self.eat(symbol)) {
            return Ok(binary(
                *op,
                Ast { offset, kind: AstKind::Literal(Value::Number(0.0)) },
                self.nested(Self::unary)?,
            ));
        }
        let base = self.postfix()?;
        Ok(if self.eat("**") { binary(BinaryOp::Power, base, self.nested(Self::unary)?) } else { base })
    }

    fn postfix(&mut self) -> Result<Ast, Problem> {
        let mut ast = self.primary()?;
        loop {
            if self.eat("[") {
                ast = binary(BinaryOp::Index, ast, self.expression()?);
                self.expect("]")?;
            } else if self.eat(".") {
                let (offset, name) = (self.offset(), self.name()?);
                let kind = match self.eat("(") {
                    true => AstKind::Method(Box::new(ast), name, self.separated(")", Self::expression)?),
                    false => AstKind::Member(Box::new(ast), name),
                };
                ast = Ast { offset, kind };
            } else {
                return Ok(ast);
            }
            self.count_operator()?;
        }
    }

    fn primary(&mut self) -> Result<Ast, Problem> {
        let (token, offset) = self.tokens[self.next].clone();
        if matches!(token, Token::End | Token::Symbol(_)) && !self.sees(0, "(") && !self.sees(0, "[") {
            return Err(self.unexpected("a value"));
        }
        self.next += 1;
        let kind = match token {
            Token::Number(number) => AstKind::Literal(Value::Number(number)),
            Token::Text(text) => AstKind::Literal(text.as_str().into()),
            Token::Name(name) if name == "true" || name == "false" => AstKind::Literal(Value::Bool(name == "true")),
            Token::Name(name) if self.eat("(") => AstKind::Call(name, self.separated(")", Self::expression)?),
            Token::Name(name) => AstKind::Name(name),
            Token::Symbol("[") => AstKind::List(self.separated("]", Self::expression)?),
            _ => return self.expression().and_then(|inner| self.expect(")").map(|()| inner)),
        };
        Ok(Ast { kind, offset })
    }

    fn statements(&mut self) -> Result<Vec<StatementAst>, Problem> {
        let mut statements = Vec::new();
        while *self.peek() != Token::End && !self.sees(0, "}") {
            if !self.eat(";") {
                statements.push(self.nested(Self::statement)?);
            }
        }
        Ok(statements)
    }

    fn block(&mut self) -> Result<Vec<StatementAst>, Problem> {
        if self.eat("{") {
            return self.statements().and_then(|statements| self.expect("}").map(|()| statements));
        }
        let statement = self.nested(Self::statement)?;
        self.eat(";");
        Ok(vec![statement])
    }

    fn statement(&mut self) -> Result<StatementAst, Problem> {
        if self.eat("let") || self.eat("const") {
            let name = self.name()?;
            self.expect("=")?;
            return Ok(StatementAst::Let(name, self.expression()?));
        }
        if self.eat("if") {
            self.expect("(")?;
            let condition = self.expression()?;
            self.expect(")")?;
            return Ok(StatementAst::If(
                condition,
                self.block()?,
                if self.eat("else") { self.block()? } else { Vec::new() },
            ));
        }
        if self.eat("for") {
            self.expect("(")?;
            let _ = self.eat("let") || self.eat("const");
            let name = self.name()?;
            self.expect("of").map_err(|problem| Problem {
                hint: "a loop is written `for (x of list)` or `for (n of range(5))`".into(),
                ..problem
            })?;
            let list = self.expression()?;
            self.expect(")")?;
            return Ok(StatementAst::For(name, list, self.block()?));
        }
        let target = self.postfix()?;
        let one = Ast { offset: self.offset(), kind: AstKind::Literal(Value::Number(1.0)) };
        for (symbol, op) in LEVELS[4].iter().chain(LEVELS[5]) {
            if self.eat(&format!("{symbol}=")) {
                return Ok(StatementAst::Assign(target, Some(*op), self.expression()?));
            } else if self.eat(&symbol.repeat(2)) {
                return Ok(StatementAst::Assign(target, Some(*op), one));
            }
        }
        match target.kind {
            AstKind::Method(..) => Ok(StatementAst::Do(target)),
            _ => self.expect("=").and_then(|()| Ok(StatementAst::Assign(target, None, self.expression()?))),
        }
    }
}
