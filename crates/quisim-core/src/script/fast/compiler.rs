//! Slots, names and labels while compiling. Throughout, `None` means that the code is left to boa.

use super::builtins::Builtin;
use crate::script::error::Part;
use crate::script::ids::is_javascript_name;
use crate::script::syntax::start;
use boa_ast::{Expression, Span, Spanned};
use std::collections::{BTreeSet, HashMap, HashSet};

use boa_ast::function::{FormalParameterList, FunctionBody};
use boa_interner::{Interner, Sym};

use super::plan::{Items, Op, Routine, Slot, Target, unassigned};
use crate::base::value::{Datum, Value};
use crate::script::library::Law;
use crate::script::sites::{Numbers, Site};

/// Calls are inlined, so without a limit short code could become huge.
const MOST_OPS: usize = 10_000;
const DEEPEST: usize = 200;

/// Names with a meaning that compiled code relies on.
const RESERVED: &str =
    "P M Math NaN Infinity undefined isNaN isFinite arguments __proto__ Array Object Number String Map Set";

/// A piece of the code, as the user is told of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::script) enum Construct {
    Expression(Part, Span),
    Described(&'static str),
}

impl Construct {
    pub const RESULT: Self = Self::Described("a result that the model cannot take");
}

/// What code is compiled as.
#[derive(Clone, Copy)]
pub(in crate::script) struct Form<'a> {
    /// The globals that the caller sets.
    pub given: &'a [Sym],
    pub parameters: usize,
    pub measures: usize,
    pub is_stateless: bool,
    pub may_assign: bool,
    /// `A` holds only what this evaluation has appended.
    pub only_appends: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Binding<'a> {
    /// Declared further down.
    Pending,
    Constant(Slot),
    Variable(Slot),
    /// A global that exists once it has been assigned.
    Undeclared(Slot),
    Function(Closure<'a>),
}

/// A function that is only ever called, so that each call can be inlined.
#[derive(Clone, Copy)]
pub(super) struct Closure<'a> {
    pub parameters: &'a FormalParameterList,
    pub body: &'a FunctionBody,
    /// How many of the frame's scopes it sees.
    pub depth: usize,
    pub part: Part,
}

pub(super) type Scope<'a> = HashMap<Sym, Binding<'a>>;

/// The function being compiled.
#[derive(Default)]
pub(super) struct Frame<'a> {
    /// Empty at the top of `context`.
    pub scopes: Vec<Scope<'a>>,
    /// Where `continue` and `break` go. A `switch` has only the second.
    pub loops: Vec<(Option<Target>, Target)>,
    /// Where `return` goes.
    pub exit: Target,
    /// Where an inlined function puts its result.
    pub result: Option<Slot>,
}

pub(super) struct Compiler<'a> {
    interner: &'a Interner,
    pub sites: &'a [Site],
    pub site_numbers: &'a Numbers,
    pub slots: Vec<Value>,
    pub constants: Vec<(Slot, Datum)>,
    pub laws: Vec<Option<Law>>,
    pub form: Form<'a>,
    /// Whether the code can change an array or an object.
    pub changes_objects: bool,
    /// Where what is being compiled is written.
    pub part: Part,
    construct: Construct,
    /// The functions that are being inlined.
    pub callers: Vec<&'a FunctionBody>,
    /// The innermost construct that could not be compiled.
    pub obstacle: Option<Construct>,
    pub oneself: Option<Slot>,
    pub measures: Items,
    pub parameters: Items,
    pub globals: Scope<'a>,
    /// What `context` declares with `var`.
    pub hoisted: HashSet<Sym>,
    pub frame: Frame<'a>,
    depth: usize,
    // Of the current routine:
    pub ops: Vec<Op>,
    origins: Vec<Construct>,
    labels: Vec<Target>,
    /// Slots that outlive the routine, and that running it again would find changed.
    pub overwritten: BTreeSet<Slot>,
}

impl<'a> Compiler<'a> {
    pub fn new(
        interner: &'a Interner,
        (sites, site_numbers): (&'a [Site], &'a Numbers),
        form: Form<'a>,
    ) -> Option<Self> {
        let (parameters, measures) = (u16::try_from(form.parameters).ok()?, u16::try_from(form.measures).ok()?);
        let mut slots = vec![unassigned(); measures.into()];
        slots.resize(measures.checked_add(parameters)?.into(), Value::UNDEFINED);
        Some(Self {
            interner,
            sites,
            site_numbers,
            slots,
            constants: Vec::new(),
            laws: vec![None; sites.len()],
            form,
            changes_objects: false,
            part: Part::Context,
            construct: Construct::RESULT,
            obstacle: None,
            callers: Vec::new(),
            origins: Vec::new(),
            oneself: None,
            measures: Items { first: 0, length: measures },
            parameters: Items { first: measures, length: parameters },
            globals: Scope::new(),
            hoisted: HashSet::new(),
            frame: Frame::default(),
            depth: 0,
            ops: Vec::new(),
            labels: Vec::new(),
            overwritten: BTreeSet::new(),
        })
    }

    pub fn name(&self, name: Sym) -> &'a str {
        self.text(name).unwrap_or_default()
    }

    /// `None` for a text that is no valid Unicode.
    pub fn text(&self, text: Sym) -> Option<&'a str> {
        self.interner.resolve_expect(text).utf8()
    }

    pub fn unreserved(&self, name: Sym) -> Option<Sym> {
        RESERVED.split(' ').all(|word| word != self.name(name)).then_some(name)
    }

    /// A new slot that starts with `value`.
    pub fn slot(&mut self, value: Value) -> Option<Slot> {
        let items = self.items(1)?;
        self.slots[usize::from(items.first)] = value;
        Some(items.first)
    }

    pub fn temporary(&mut self) -> Option<Slot> {
        self.slot(Value::UNDEFINED)
    }

    pub fn items(&mut self, length: usize) -> Option<Items> {
        let (first, end) = (self.slots.len() as u16, u16::try_from(self.slots.len() + length).ok()?);
        self.slots.resize(end.into(), Value::UNDEFINED);
        Some(Items { first, length: end - first })
    }

    pub fn emit(&mut self, op: Op) -> Option<()> {
        self.origins.push(self.construct);
        (self.ops.len() < MOST_OPS).then(|| self.ops.push(op))
    }

    /// Emits an operation that gives a value, and tells where that is.
    pub fn produce(&mut self, op: impl FnOnce(Slot) -> Op) -> Option<Slot> {
        let to = self.temporary()?;
        self.emit(op(to)).map(|()| to)
    }

    pub fn builtin(&mut self, function: Builtin, given: &[Slot]) -> Option<Slot> {
        let arguments = self.items(given.len())?;
        given.iter().zip(arguments.first..).try_for_each(|(&from, to)| self.copy(from, to))?;
        self.produce(|to| Op::Builtin { to, arguments, function })
    }

    /// A new slot with the value that one has now.
    pub fn saved(&mut self, from: Slot) -> Option<Slot> {
        self.produce(|to| Op::Move { to, from })
    }

    pub fn pooled(&mut self, datum: Datum) -> Option<Slot> {
        self.temporary().inspect(|&slot| self.constants.push((slot, datum)))
    }

    pub fn copy(&mut self, from: Slot, to: Slot) -> Option<()> {
        if from == to { Some(()) } else { self.emit(Op::Move { to, from }) }
    }

    pub fn put(&mut self, value: Value, to: Slot) -> Option<()> {
        let from = self.slot(value)?;
        self.copy(from, to)
    }

    pub fn label(&mut self) -> Option<Target> {
        self.labels.push(0);
        (self.labels.len() - 1).try_into().ok()
    }

    /// Makes `label` mean the next operation.
    pub fn place(&mut self, label: Target) {
        self.labels[usize::from(label)] = self.ops.len() as Target;
    }

    /// Bounds the compiler's own recursion, which also ends the inlining of a recursive function.
    pub fn nested<T>(&mut self, construct: Construct, compile: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let outer = std::mem::replace(&mut self.construct, construct);
        self.depth += 1;
        let result = if self.depth < DEEPEST { compile(self) } else { None };
        (self.depth, self.construct) = (self.depth - 1, outer);
        self.obstacle = self.obstacle.or(result.is_none().then_some(construct));
        result
    }

    pub fn within<T>(&mut self, expression: &Expression, compile: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.nested(
            Construct::Expression(
                self.part,
                Span::new(start(expression), expression.span().end().max(start(expression))),
            ),
            compile,
        )
    }

    pub fn innermost_scope(&mut self) -> &mut Scope<'a> {
        self.frame.scopes.last_mut().unwrap_or(&mut self.globals)
    }

    pub fn local(&self, name: Sym) -> Option<Binding<'a>> {
        self.frame.scopes.iter().rev().find_map(|scope| scope.get(&name)).copied()
    }

    pub fn lookup(&mut self, name: Sym) -> Option<Binding<'a>> {
        if let Some(binding) = self.local(name).or_else(|| self.globals.get(&name).copied()) {
            return Some(binding);
        }
        self.unreserved(name).filter(|_| !is_javascript_name(self.name(name)))?;
        let binding = if self.hoisted.contains(&name) {
            Binding::Variable(self.temporary()?)
        } else {
            Binding::Undeclared(self.slot(unassigned())?)
        };
        self.globals.insert(name, binding);
        Some(binding)
    }

    pub fn finish_routine(&mut self) -> Option<Routine> {
        let (mut ops, labels) = (std::mem::take(&mut self.ops), std::mem::take(&mut self.labels));
        for target in ops.iter_mut().filter_map(Op::target_mut) {
            *target = labels[usize::from(*target)];
        }
        let (overwritten, origins) = (std::mem::take(&mut self.overwritten), std::mem::take(&mut self.origins).into());
        let saved = overwritten.into_iter().map(|slot| Some((slot, self.temporary()?))).collect::<Option<_>>()?;
        Some(Routine { ops: ops.into(), origins, saved })
    }
}
