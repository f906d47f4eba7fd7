use crate::diagnostic::Diagnostic;
use crate::graph::Graph;
use crate::lang::Syntax;

pub(super) fn advise(_text: &str, _syntax: &Syntax, _graph: &Graph) -> Vec<Diagnostic> {
    Vec::new()
}
