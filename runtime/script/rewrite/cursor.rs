//! Steps through tokens, and over the parts of a script that never run: types and attributes.

use std::ops::Range;

use super::tokens::{Kind, Token, tokens};

/// The bytes of a token that the grammar does not allow where it stands.
pub struct Unexpected(pub Range<usize>);

pub type Parsed<T = ()> = Result<T, Unexpected>;

pub struct Cursor<'a> {
    tokens: Vec<Token<'a>>,
    position: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(script: &'a str) -> Self {
        Self { tokens: tokens(script), position: 0 }
    }

    pub fn peek(&self) -> Token<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, count: usize) -> Token<'a> {
        self.tokens[(self.position + count).min(self.tokens.len() - 1)]
    }

    pub fn is_at(&self, texts: &[&str]) -> bool {
        texts.contains(&self.peek().text)
    }

    pub fn advance(&mut self) -> Token<'a> {
        let token = self.peek();
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        token
    }

    /// Steps over a token if it is the next.
    pub fn take(&mut self, text: &str) -> bool {
        self.is_at(&[text]).then(|| self.advance()).is_some()
    }

    pub fn expect(&mut self, text: &str) -> Parsed<Token<'a>> {
        if self.is_at(&[text]) { Ok(self.advance()) } else { Err(self.unexpected()) }
    }

    pub fn expect_kind(&mut self, kind: Kind) -> Parsed<Token<'a>> {
        if self.peek().kind == kind { Ok(self.advance()) } else { Err(self.unexpected()) }
    }

    pub fn unexpected(&self) -> Unexpected {
        Unexpected(self.peek().bytes())
    }

    /// The bytes from `start` to the end of the last token that was stepped over.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.position.saturating_sub(1)].bytes().end
    }

    pub fn words(&self) -> impl Iterator<Item = Token<'a>> {
        self.tokens.iter().copied().filter(|token| token.kind == Kind::Word)
    }

    pub fn skip_attributes(&mut self) -> Parsed {
        while self.take("@") {
            if self.is_at(&["["]) {
                self.skip_brackets("[", "]")?;
            } else {
                self.expect_kind(Kind::Word)?;
            }
        }
        Ok(())
    }

    /// Steps over `<…>`, if that is next.
    pub fn skip_generics(&mut self) -> Parsed {
        if self.is_at(&["<"]) { self.skip_brackets("<", ">") } else { Ok(()) }
    }

    /// Steps over a type or a pack of types. No expression or statement starts with `?`, `|`, `&`
    /// or `->`, so each of these continues the type, however Luau groups its parts.
    pub fn skip_type(&mut self) -> Parsed {
        loop {
            while self.is_at(&["|", "&", "->", "..."]) {
                self.advance();
            }
            self.skip_simple_type()?;
            while self.take("?") {}
            if !self.is_at(&["|", "&", "->"]) {
                return Ok(());
            }
        }
    }

    fn skip_simple_type(&mut self) -> Parsed {
        self.skip_generics()?;
        match (self.peek().text, self.peek().kind) {
            ("(", _) => self.skip_brackets("(", ")"),
            ("{", _) => self.skip_brackets("{", "}"),
            ("nil" | "true" | "false", _) | (_, Kind::Text) => {
                self.advance();
                Ok(())
            }
            _ => {
                let name = self.expect_kind(Kind::Word)?;
                if self.take(".") {
                    self.expect_kind(Kind::Word)?;
                } else if name.text == "typeof" {
                    return self.skip_brackets("(", ")");
                }
                if self.take("...") { Ok(()) } else { self.skip_generics() }
            }
        }
    }

    fn skip_brackets(&mut self, open: &str, close: &str) -> Parsed {
        self.expect(open)?;
        let mut depth = 1;
        while depth > 0 {
            match self.peek().text {
                "" => return Err(self.unexpected()),
                // In `typeof(a < b)`, the sign is no bracket.
                "(" if open == "<" => self.skip_brackets("(", ")")?,
                text => {
                    depth += i32::from(text == open) - i32::from(text == close);
                    self.advance();
                }
            }
        }
        Ok(())
    }
}
