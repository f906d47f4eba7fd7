//! A model's file, as the commands read it.

use std::cell::RefCell;
use std::path::Path;

use quisim_core::Model;
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::io::files;
use quisim_core::lang::line_and_column;
use serde_json::{Value, json};

use crate::access::Access;
use crate::diagnostics;
use crate::failure::{Failure, Fallible};

pub struct ModelFile<'a> {
    pub path: &'a Path,
    pub text: String,
    shown: RefCell<Vec<Diagnostic>>,
}

impl<'a> ModelFile<'a> {
    pub fn read(path: &'a Path) -> Fallible<Self> {
        Ok(Self { path, text: files::read_model(path)?, shown: RefCell::default() })
    }

    /// What the files that the model names are relative to.
    pub fn folder(&self) -> &'a Path {
        self.path.parent().unwrap_or(self.path)
    }

    pub fn load(&self, access: &Access) -> Fallible<Model> {
        self.accept(Model::from_draft(access.draft(self).into()))
    }

    /// Shows the errors and warnings from loading this text.
    pub fn accept(&self, loaded: Result<Model, Vec<Diagnostic>>) -> Fallible<Model> {
        let model = loaded.map_err(|diagnostics| self.fail(&diagnostics))?;
        self.show(model.warnings());
        if model.diagram().blocks.is_empty() {
            self.show(&[Diagnostic::warning("the model has no blocks").help("check that this is the right file")]);
        }
        Ok(model)
    }

    /// Leaves out the warnings that it has shown before.
    pub fn show(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let diagnostic = &diagnostics::with_flags(diagnostic);
            if !diagnostic.is_error() {
                if self.shown.borrow().contains(diagnostic) {
                    continue;
                }
                self.shown.borrow_mut().push(diagnostic.clone());
            }
            diagnostics::show(diagnostic, Some((self.path, &self.text)));
        }
    }

    /// All that the terminal has got, so that a page or JSON can have the same.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.shown.borrow().clone()
    }

    pub fn warnings_as_json(&self) -> Vec<Value> {
        let json = |warning: &Diagnostic| {
            let line = warning.span.as_ref().map(|span| line_and_column(&self.text, span.start).0);
            json!({ "message": warning.message, "help": warning.help, "line": line })
        };
        self.shown.borrow().iter().map(json).collect()
    }

    pub fn fail(&self, diagnostics: &[Diagnostic]) -> Failure {
        self.show(diagnostics);
        Failure::Reported
    }
}
