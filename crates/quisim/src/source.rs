//! A model's file, as the commands read it.

use std::path::Path;

use quisim_core::diagnostic::Diagnostic;
use quisim_core::{Model, files};

use crate::access::Access;
use crate::diagnostics;
use crate::failure::{Failure, Fallible};

pub struct Source<'a> {
    pub path: &'a Path,
    pub text: String,
}

impl<'a> Source<'a> {
    pub fn read(path: &'a Path) -> Fallible<Self> {
        Ok(Self { path, text: files::read_model(path)? })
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
        if model.graph().blocks.is_empty() {
            self.show(&[Diagnostic::warning("the model has no blocks").help("check that this is the right file")]);
        }
        Ok(model)
    }

    pub fn show(&self, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            diagnostics::show(diagnostic, Some((self.path, &self.text)));
        }
    }

    pub fn fail(&self, diagnostics: &[Diagnostic]) -> Failure {
        self.show(diagnostics);
        Failure::Reported
    }
}
