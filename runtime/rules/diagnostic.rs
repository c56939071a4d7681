//! Errors in content: what is wrong, where, and what to do about it.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::Span;

/// One problem, shown in the manner of rustc.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// The cause.
    pub message: String,
    /// The place, where one is known.
    pub span: Option<Span>,
    /// The remedy.
    pub help: Option<String>,
    /// Other places that bear on it, each with a word on why.
    pub related: Vec<(Span, String)>,
    /// Whether the content works in spite of it.
    pub warning: bool,
}

/// A diagnostic on its way up the stack. It is boxed to keep results small on hot paths.
pub type Fault = Box<Diagnostic>;

impl Diagnostic {
    /// A problem with no place yet.
    pub fn new(message: impl Into<String>) -> Fault {
        Box::new(Self { message: message.into(), span: None, help: None, related: Vec::new(), warning: false })
    }

    /// Gives the problem a place, unless it has a more exact one already.
    #[must_use]
    pub fn at(mut self: Box<Self>, span: &Span) -> Fault {
        self.span.get_or_insert_with(|| span.clone());
        self
    }

    /// Adds the remedy, if there is one.
    #[must_use]
    pub fn help(mut self: Box<Self>, help: impl Into<Option<String>>) -> Fault {
        self.help = help.into().or(self.help);
        self
    }

    /// Makes it a warning.
    #[must_use]
    pub(crate) fn into_warning(mut self: Box<Self>) -> Fault {
        self.warning = true;
        self
    }

    /// Points to another place that bears on the problem.
    #[must_use]
    pub(crate) fn related(mut self: Box<Self>, span: &Span, why: impl Into<String>) -> Fault {
        self.related.push((span.clone(), why.into()));
        self
    }

    /// The whole report with its source lines, with or without terminal colours.
    pub fn render(&self, coloured: bool) -> String {
        let title = match self.span.as_ref().and_then(|span| span.source.owner.as_ref()) {
            Some(owner) => format!("in mod `{owner}`: {}", self.message),
            None => self.message.clone(),
        };
        let primary =
            self.span.iter().map(|span| (span, AnnotationKind::Primary.span(span.bytes.clone()).label(span.label())));
        let related =
            self.related.iter().map(|(span, why)| (span, AnnotationKind::Context.span(span.bytes.clone()).label(why)));
        let snippets = primary
            .chain(related)
            .map(|(span, mark)| Snippet::source(&span.source.text).path(&span.source.name).annotation(mark));
        let level = if self.warning { Level::WARNING } else { Level::ERROR };
        let report = level
            .primary_title(title)
            .elements(snippets)
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        if coloured { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

/// Every problem that one pass over some content found.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems(pub Vec<Diagnostic>);

impl Problems {
    /// Problems past this many are counted, not shown: they mostly follow from the first.
    const SHOWN: usize = 20;

    /// Records a problem.
    pub fn push(&mut self, fault: Fault) {
        // Definitions that inherit a mistake would each report it.
        if !self.0.iter().rev().take(Self::SHOWN).any(|known| *known == *fault) {
            self.0.extend(Self::from(fault).0);
        }
    }

    /// Records the problem in a result, so that the pass can go on.
    pub fn keep<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.push(fault)).ok()
    }

    /// Whether there are so many that a pass may as well stop. Looking for each one's remedy takes time.
    pub fn is_full(&self) -> bool {
        self.0.len() >= 5 * Self::SHOWN
    }

    /// Ends a pass.
    ///
    /// # Errors
    /// The problems so far, if there are any.
    pub fn check(&mut self) -> Result<(), Self> {
        if self.0.is_empty() { Ok(()) } else { Err(std::mem::take(self)) }
    }

    /// All the reports, with or without terminal colours.
    pub fn render(&self, coloured: bool) -> String {
        let mut reports: Vec<_> = self.0.iter().take(Self::SHOWN).map(|problem| problem.render(coloured)).collect();
        if self.0.len() > Self::SHOWN {
            reports.push(format!("and {} more", self.0.len() - Self::SHOWN));
        }
        reports.join("\n\n")
    }
}

impl From<Fault> for Problems {
    fn from(fault: Fault) -> Self {
        Self(vec![*fault])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Problems {}

/// A remedy for an unknown name: the known one that is nearest, or else a list of them.
pub fn did_you_mean<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<String> {
    Some(match suggest(name, known)? {
        Suggestion::Nearest(nearest) => format!("did you mean `{nearest}`?"),
        Suggestion::All(known) => format!("expected one of: {}", known.join(", ")),
    })
}

/// What may have been meant by a name that is not known.
pub enum Suggestion {
    Nearest(String),
    /// None is near, and they are few enough to list.
    All(Vec<String>),
}

pub fn suggest<S: AsRef<str>>(name: &str, known: impl IntoIterator<Item = S>) -> Option<Suggestion> {
    const LISTED: usize = 32;
    const LONGEST_COMPARED: usize = 64;
    let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    known.sort();
    known.dedup();
    let bare = |id: &str| {
        id.rsplit(':').next().unwrap_or(id).chars().take(LONGEST_COMPARED).collect::<String>().to_lowercase()
    };
    let name = bare(name);
    let nearest = known.iter().map(|id| (strsim::osa_distance(&name, &bare(id)), id)).min()?;
    if nearest.0 <= (name.chars().count() / 3).max(usize::from(name.len() > 2)) {
        return Some(Suggestion::Nearest(nearest.1.clone()));
    }
    (known.len() <= LISTED).then_some(Suggestion::All(known))
}
