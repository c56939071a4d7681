//! Text that stands where a number was meant, and why it is not one.

use super::{Diagnostic, Fault};

/// What is wrong with text that looks like a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NearNumber {
    /// `12.5` or `12,5`.
    Fraction,
    /// `1,200`, `1.200` or `1 200`.
    Grouped,
    /// `120%` or `$5`.
    Unit,
    /// `(2)` or `2-`, as accountants write -2.
    Sign,
    /// `7O` or `l5`.
    Letter,
    /// `1.2E+07`, as a spreadsheet shows a long number.
    Exponent,
}

impl NearNumber {
    const SEPARATORS: [char; 7] = [',', '.', '\'', '’', ' ', '\u{a0}', '\u{202f}'];

    /// None for text that is a whole number, or nothing like one.
    pub fn of(text: &str) -> Option<Self> {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        let is_unit = |letter: char| letter.is_whitespace() || "%％‰$€£¥₹".contains(letter);
        let bare = text.trim_start_matches(['-', '+', '−']);
        let groups: Vec<_> = bare.split(Self::SEPARATORS).collect();
        let is_numeral = |text: &str| text.split(Self::SEPARATORS).all(is_digits);
        if is_digits(bare) || !bare.contains(|letter: char| letter.is_ascii_digit()) {
            None
        } else if is_numeral(bare)
            && groups[0].len() <= 3
            && !bare.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3)
        {
            Some(Self::Grouped)
        } else if bare
            .rsplit_once(['.', ','])
            .is_some_and(|(whole, part)| (whole.is_empty() || is_digits(whole)) && is_digits(part))
        {
            Some(Self::Fraction)
        } else if bare.trim_matches(is_unit) != bare && is_numeral(bare.trim_matches(is_unit)) {
            Some(Self::Unit)
        } else if bare
            .strip_prefix('(')
            .map_or(bare.strip_suffix('-'), |rest| rest.strip_suffix(')'))
            .is_some_and(is_numeral)
        {
            Some(Self::Sign)
        } else if is_digits(&bare.replace(['O', 'o', 'l', 'I'], "0")) {
            Some(Self::Letter)
        } else {
            bare.split_once("E+")
                .filter(|&(digits, power)| is_numeral(digits) && is_digits(power))
                .map(|_| Self::Exponent)
        }
    }

    /// What follows the text in a sentence.
    pub fn cause(self) -> &'static str {
        match self {
            Self::Fraction => "has a fraction",
            Self::Grouped => "could be thousands or a fraction",
            Self::Unit => "has a unit",
            Self::Sign => "has no minus sign before it",
            Self::Letter => "has a letter among its digits",
            Self::Exponent => "has an exponent, and may have lost digits",
        }
    }

    pub fn remedy(self) -> &'static str {
        match self {
            Self::Fraction => "rules count in whole numbers: round it, or use a percentage or a smaller unit",
            Self::Grouped | Self::Unit | Self::Sign | Self::Exponent => {
                "write the digits alone; in a spreadsheet, format the column as plain numbers"
            }
            Self::Letter => "look for an O in place of 0, or an l or I in place of 1",
        }
    }
}

/// The error for text where a number belongs. `what` is the start of its sentence.
pub fn not_a_number(what: &str, text: &str) -> Fault {
    let near = NearNumber::of(text);
    let cause = near.map_or("is text", NearNumber::cause);
    Diagnostic::new(format!("{what}, but {text:?} {cause}")).help(near.map(|near| near.remedy().to_owned()))
}
