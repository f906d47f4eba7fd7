//! A model's file, as the commands read it.

use std::cell::RefCell;
use std::path::Path;

use quisim_core::Model;
use quisim_core::base::diagnostic::Diagnostic;
use quisim_core::io::files;
use serde_json::Value;

use crate::access::Access;
use crate::diagnostics;
use crate::failure::{Failure, Fallible};

pub struct ModelFile<'a> {
    pub path: &'a Path,
    pub text: String,
    shown: RefCell<Vec<Diagnostic>>,
}

impl<'a> ModelFile<'a> {
    pub fn read(path: &'a Path) -> Result<Self, Diagnostic> {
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
            if !diagnostic.is_error() && self.shown.borrow().contains(diagnostic) {
                continue;
            }
            self.shown.borrow_mut().push(diagnostic.clone());
            diagnostics::show(diagnostic, Some((self.path, &self.text)));
        }
    }

    /// All that the terminal has got, so that a page or JSON can have the same.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.shown.borrow().iter().filter(|shown| !shown.is_error()).cloned().collect()
    }

    pub fn warnings_as_json(&self) -> Vec<Value> {
        self.warnings().iter().map(|warning| diagnostics::json(warning, &self.text)).collect()
    }

    pub fn errors_as_json(&self) -> Vec<Value> {
        self.shown
            .borrow()
            .iter()
            .filter(|shown| shown.is_error())
            .map(|error| diagnostics::json(error, &self.text))
            .collect()
    }

    /// Without its folder.
    pub fn name(&self) -> std::borrow::Cow<'a, str> {
        self.path.file_name().unwrap_or_default().to_string_lossy()
    }

    pub fn fail(&self, diagnostics: &[Diagnostic]) -> Failure {
        self.show(diagnostics);
        Failure::Reported
    }
}
