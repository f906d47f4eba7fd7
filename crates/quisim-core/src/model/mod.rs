//! Checks a model's text against the declarations.

mod advice;
mod assignment;
mod completion;
mod copies;
mod diagram;
mod flatten;
mod items;
mod links;
mod naming;
mod plain_formula;
pub mod profile;
mod submodels;
mod suggestions;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use assignment::Assignment;
pub use plain_formula::SoleDraw;

pub use crate::names::Reference;

use crate::agents::AgentPlan;
use crate::base::diagnostic::Diagnostic;
use crate::blocks::{self, Check, Prepared, Programs};
use crate::dynamics;
use crate::dynamics::StepPlan;
use crate::graph::Level;
use crate::graph::{Attributes, Diagram, Graph};
use crate::io::folder::Folder;
use crate::io::parcel::Parcel;
use crate::lang::{self, Syntax};
use crate::names::{Bindings, Compiled};
use crate::script::library::{Function, LookupTable};

/// All that can be made of a text, broken or not. Making one runs none of the model's code.
#[derive(Clone, Default)]
pub struct Draft {
    pub text: Arc<str>,
    pub syntax: Syntax,
    /// Lacks the items of unknown type, the links that lead nowhere and the values that do not fit.
    pub diagram: Arc<Diagram>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    pub folder: Folder,
    pub(crate) graph: Arc<Graph>,
    /// By block of the graph.
    pub(crate) prepared: Vec<Option<Prepared>>,
    pub(crate) bindings: Arc<Bindings>,
    pub(crate) steps: Arc<StepPlan>,
    pub(crate) agents: Arc<AgentPlan>,
}

impl Draft {
    pub fn new(text: &str) -> Self {
        Self::in_folder(text, &Folder::default())
    }

    pub fn in_folder(text: &str, folder: &Folder) -> Self {
        crate::host::stack::with_large_stack(|| Self::check(text, folder))
    }

    fn check(text: &str, folder: &Folder) -> Self {
        let syntax = lang::parse(text);
        let text: Arc<str> = text.into();
        let mut diagnostics = syntax.errors.clone();
        let diagram = Arc::new(diagram::read(&text, &syntax, &mut diagnostics));
        let graph = Arc::new(flatten::flatten(&text, &diagram, &mut diagnostics));
        let is_whole = diagnostics.is_empty();
        let (programs, calendar) = (&mut Programs::new(&diagram.blocks), diagram.calendar());
        let prepared: Vec<_> = (graph.blocks.iter())
            .map(|block| {
                let mut check = Check {
                    text: &text,
                    folder,
                    calendar,
                    block,
                    graph: &graph,
                    programs,
                    diagnostics: &mut diagnostics,
                    prepared: None,
                };
                (blocks::type_of(block).check)(&mut check);
                check.prepared
            })
            .collect();
        let mut errors = Vec::new();
        let bindings = Arc::new(Bindings::new(&text, &graph, &prepared, &mut errors));
        let steps = Arc::new(StepPlan::new(&text, &graph, &bindings, &mut errors));
        errors.extend(dynamics::check_pipes(&diagram));
        let agents = Arc::new(AgentPlan::new(&text, &graph, &bindings, &mut errors));
        diagnostics.extend(errors.into_iter().filter(|_| is_whole).take(crate::base::limits::DIAGNOSTICS));
        let mut draft = Self {
            text,
            syntax,
            diagram,
            graph,
            diagnostics,
            folder: folder.clone(),
            prepared,
            bindings,
            steps,
            agents,
        };
        // Advice on a diagram with holes would only echo the errors.
        if is_whole {
            let mut advice = advice::advise(&draft);
            advice.iter_mut().for_each(|warning| drop(warning.fix.take_if(|fix| !draft.can_apply(fix))));
            draft.diagnostics.extend(advice);
        }
        draft.diagnostics.sort_by_key(|diagnostic| diagnostic.span.as_ref().map(|span| span.start));
        draft.tell_faults_once();
        draft
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Those of its Tables and floor plans, as written.
    pub fn file_names(&self) -> impl Iterator<Item = Arc<str>> {
        self.diagram.blocks.iter().map(|block| block.text("file")).filter(|name| !name.is_empty())
    }

    /// Itself with its files, under the name of its own.
    pub fn parcel(&self, name: &str) -> Result<Parcel, Diagnostic> {
        Parcel::gather(name, &self.text, (&self.folder, self.file_names()))
    }

    /// The files that it names and may not read.
    pub fn forbidden_files(&self) -> Vec<PathBuf> {
        self.file_names().filter_map(|name| self.folder.forbidden(&name)).collect()
    }

    /// The blocks' uses of each other by name.
    pub fn references(&self) -> &[Reference] {
        &self.bindings.references
    }

    /// The same without those of Groups and scenery, which mean nothing to a run.
    pub fn readings(&self) -> impl Iterator<Item = &Reference> {
        self.references().iter().filter(|it| !self.graph.blocks[it.user].role().is_decoration())
    }

    /// The functions of the library that a block's code uses, some of them perhaps more than once.
    pub fn functions_of(&self, block: usize) -> impl Iterator<Item = &'static Function> {
        let formulas = self.graph.formulas_of(block).map(|(wire, _)| self.graph.links[wire].from.block);
        [block]
            .into_iter()
            .chain(formulas)
            .chain(self.graph.blocks[block].copies.iter().map(|copies| copies.start))
            .flat_map(|block| self.bindings.sites(block))
            .map(|site| site.function)
            .filter(|function| !function.name.is_empty())
    }

    /// The entity attributes that a block may write. `None` stands for one whose name only the run can tell.
    pub(crate) fn attributes_written_by(&self, block: usize) -> Vec<Option<Arc<str>>> {
        self.bindings.written_by(&self.graph, block)
    }

    /// The same for those that a block's code and formulas read.
    pub(crate) fn attributes_read_by(&self, block: usize) -> impl Iterator<Item = Option<Arc<str>>> {
        let formulas = self.graph.formulas_of(block).map(|(wire, _)| self.graph.links[wire].from.block);
        [block].into_iter().chain(formulas).flat_map(|block| self.bindings.read_by(block))
    }

    /// What a Table block holds, unless it has an error.
    pub fn table(&self, block: usize) -> Option<&Arc<LookupTable>> {
        self.bindings.tables.get(block)?.as_ref()
    }

    /// Whether its Tables hold what the other's do, which the same text does not ensure.
    pub fn has_data_of(&self, other: &Self) -> bool {
        fn tables(draft: &Draft) -> impl Iterator<Item = &Arc<LookupTable>> {
            draft.bindings.tables.iter().flatten()
        }
        tables(self).zip(tables(other)).all(|(own, other)| own.has_cells_of(other))
    }

    /// What to tell the user if a process crashes while it runs this model. `None` if no code could be the cause.
    pub fn explain_crash(&self) -> Option<Diagnostic> {
        const MOST_NAMED: usize = 8;
        let is_suspect = |prepared: &Prepared| {
            prepared.downcast_ref::<Compiled>().is_some_and(|it| it.program.can_overflow_the_stack())
        };
        let blocks = self.graph.blocks.iter().zip(&self.prepared);
        let suspects: Vec<_> =
            blocks.filter(|(_, prepared)| prepared.as_ref().is_some_and(is_suspect)).map(|(block, _)| block).collect();
        let others = (suspects.len() > MOST_NAMED).then_some("another block");
        let names: Vec<&str> = suspects.iter().take(MOST_NAMED).map(|block| &*block.id).chain(others).collect();
        let (names, limit) = (names.join(" or "), crate::host::stack::limit());
        let message = format!("the run broke off, most likely as the code of {names} went past {limit}");
        let help = "look for data that holds itself, or a very long chain of prototypes, proxies or iterators";
        Some(Diagnostic::error(message).at(suspects.first()?.span.clone()).help(help))
    }
}

/// A model without errors, ready to run. Cloning it is cheap.
#[derive(Clone)]
pub struct Model(Arc<Draft>);

impl Model {
    /// Checks a model's text, and reads no file. The failure holds all its errors and warnings.
    pub fn load(text: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::from_draft(Arc::new(Draft::new(text)))
    }

    /// The same for a model whose Tables name files, which are then looked for in `folder`. A name or a link that leads
    /// outside it is an error.
    pub fn load_in(text: &str, folder: &Path) -> Result<Self, Vec<Diagnostic>> {
        Self::load_allowing(text, folder, &[])
    }

    /// The same for a model that may also read the files in the `allowed` folders.
    pub fn load_allowing(text: &str, folder: &Path, allowed: &[PathBuf]) -> Result<Self, Vec<Diagnostic>> {
        let folder = Folder::new(Some(folder), allowed, "allow its folder with Model::load_allowing");
        Self::from_draft(Arc::new(Draft::in_folder(text, &folder)))
    }

    #[doc(hidden)]
    pub fn from_draft(draft: Arc<Draft>) -> Result<Self, Vec<Diagnostic>> {
        if draft.has_errors() { Err(draft.diagnostics.clone()) } else { Ok(Self(draft)) }
    }

    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }

    #[doc(hidden)]
    pub fn draft(&self) -> &Draft {
        &self.0
    }

    #[doc(hidden)]
    pub fn top_level(&self) -> Level {
        Level::of(&self.0.diagram, None)
    }

    #[doc(hidden)]
    pub fn diagram(&self) -> &Diagram {
        &self.0.diagram
    }
}
