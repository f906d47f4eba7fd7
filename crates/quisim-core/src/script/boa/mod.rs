//! Runs any code, on boa.

mod adoption;
mod agents;
mod annex_b;
mod assignable;
mod console;
mod convert;
mod failure;
mod library;
mod recursive_builtins;
mod sandbox;
mod sorting;
mod texts;

use super::fast::Machine;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::Arc;

use boa_engine::error::PanicError;
use boa_engine::object::builtins::{JsArray, JsGenerator};
use boa_engine::property::Attribute;
use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsString, JsValue, js_string};

use self::convert::{appended, collect_garbage, from_js, to_js};
use super::environment::Environment;
use super::error::{Outcome, Part};
use super::program::Program;
use crate::base::value::{Pool, Value};

pub(super) struct Interpreter {
    program: Arc<Program>,
    /// The functions around `init` and `code`, by [`Part`], once they were needed.
    functions: [Option<JsObject>; 3],
    exploration: Option<JsGenerator>,
    measures: Vec<Option<Value>>,
    context: Context,
}

impl Interpreter {
    pub fn new(program: Arc<Program>) -> JsResult<Self> {
        let mut context = sandbox::new_context()?;
        // Being permanent, they cannot be hidden by a `let` in `context`.
        for name in [js_string!("P"), js_string!("M")] {
            context.register_global_property(name, JsValue::undefined(), Attribute::WRITABLE)?;
        }
        library::register(&program, &mut context)?;
        assignable::register(&program, &mut context)?;
        let mut interpreter =
            Self { program, functions: Default::default(), exploration: None, measures: Vec::new(), context };
        interpreter.reset()?;
        Ok(interpreter)
    }

    pub fn measure(&self, index: usize) -> Option<Value> {
        *self.measures.get(index)?
    }

    pub fn run_context(&mut self, environment: &dyn Environment) -> Outcome<()> {
        self.guarded(environment, Part::Context, |this| this.load(Part::Context).map(drop))
    }

    /// Goes on, after `context`, from where the fast machine has got to.
    pub fn adopt(&mut self, environment: &dyn Environment, machine: &Machine) -> Outcome<()> {
        self.measures = (0..self.program.measures).map(|index| machine.measure(index)).collect();
        self.guarded(environment, Part::Code, |this| adoption::adopt(machine, environment.pool(), &mut this.context))
    }

    pub fn run_init(&mut self, environment: &dyn Environment) -> Outcome<()> {
        self.guarded(environment, Part::Init, |this| {
            this.reset()?;
            agents::forget(&mut this.context)?;
            this.call(Part::Init)?;
            this.read_measures(environment.pool())
        })
    }

    pub fn evaluate(&mut self, environment: &dyn Environment, parameters: &[Cell<Value>]) -> Outcome<()> {
        self.guarded(environment, Part::Code, |this| {
            if this.program.kind.is_stateless() {
                agents::forget(&mut this.context)?;
            }
            this.set_parameters(parameters, environment.pool())?;
            this.call(Part::Code)?;
            this.read_measures(environment.pool())
        })
    }

    pub fn aggregate(&mut self, environment: &dyn Environment, a: Value, v: Value) -> Outcome<Value> {
        self.guarded(environment, Part::Code, |this| {
            let (pool, name) = (environment.pool(), || "A".to_owned());
            let v = to_js(&pool.datum(v), &mut this.context);
            this.set_global(js_string!("V"), v)?;
            if this.program.only_appends
                && let Some(extent) = pool.extent(a)
            {
                // The code cannot tell, so holes stand in for the items so far.
                let list = JsArray::from_iter([], &mut this.context);
                list.set(js_string!("length"), extent.0, true, &mut this.context)?;
                this.set_global(js_string!("A"), list.clone().into())?;
                this.call(Part::Code)?;
                return Ok(pool.append(a, &appended(&list, extent, &name, &mut this.context)?));
            }
            let a = to_js(&pool.datum(a), &mut this.context);
            this.set_global(js_string!("A"), a)?;
            this.call(Part::Code)?;
            let result = this.global(js_string!("A"))?;
            Ok(pool.value(&from_js(&result, &name, &mut this.context)?))
        })
    }

    pub fn resume(&mut self, environment: &dyn Environment, parameters: &[Cell<Value>], more: bool) -> Outcome<bool> {
        self.guarded(environment, Part::Code, |this| {
            this.set_parameters(parameters, environment.pool())?;
            if this.exploration.is_none() {
                this.exploration = this.call(Part::Code)?.as_object().map(JsGenerator::from_object).transpose()?;
            }
            let Some(exploration) = &this.exploration else { return Ok(false) };
            let step = exploration.next(more, &mut this.context)?.to_object(&mut this.context)?;
            this.read_measures(environment.pool())?;
            Ok(!step.get(js_string!("done"), &mut this.context)?.to_boolean())
        })
    }

    fn guarded<T>(
        &mut self,
        environment: &dyn Environment,
        part: Part,
        work: impl FnOnce(&mut Self) -> JsResult<T>,
    ) -> Outcome<T> {
        collect_garbage();
        sandbox::enter(environment, || {
            // boa panics on a few inputs, such as items whose `toString` changes while they are sorted.
            catch_unwind(AssertUnwindSafe(|| work(self)))
                .unwrap_or_else(|_| {
                    Err(PanicError::new("the JavaScript engine failed on this code; word it differently").into())
                })
                .map_err(|error| Box::new(failure::explain(&error, part, &self.program, &mut self.context)))
        })
    }

    /// Runs `context`, or makes the function around another part.
    fn load(&mut self, part: Part) -> JsResult<JsValue> {
        let text = self.program.runnable(part).text;
        self.context.eval(boa_engine::Source::from_bytes(&text).with_path(Path::new(part.name())))
    }

    fn call(&mut self, part: Part) -> JsResult<JsValue> {
        if self.functions[part as usize].is_none() && !self.program.sources[part as usize].is_blank() {
            self.functions[part as usize] = self.load(part)?.as_object();
        }
        match &self.functions[part as usize] {
            Some(function) => assignable::with_loans(self.program.may_assign(), &mut self.context, |context| {
                function.call(&JsValue::undefined(), &[], context)
            }),
            None => Ok(JsValue::undefined()),
        }
    }

    fn reset(&mut self) -> JsResult<()> {
        self.measures.clear();
        self.measures.resize(self.program.measures, None);
        self.set_array(js_string!("P"), vec![JsValue::undefined(); self.program.parameters])?;
        self.set_array(js_string!("M"), Vec::new())
    }

    fn set_parameters(&mut self, parameters: &[Cell<Value>], pool: &Pool) -> JsResult<()> {
        let items = parameters.iter().map(|value| to_js(&pool.datum(value.get()), &mut self.context)).collect();
        self.set_array(js_string!("P"), items)
    }

    /// A measure that `M` has no item for keeps its value.
    fn read_measures(&mut self, pool: &Pool) -> JsResult<()> {
        let Some(array) = self.global(js_string!("M"))?.as_object().filter(JsObject::is_array) else {
            return Err(JsNativeError::typ()
                .with_message("M must stay an array; write `M[0] = x` or `M = [x]`")
                .into());
        };
        for (index, measure) in self.measures.iter_mut().enumerate() {
            let item = array.get(index, &mut self.context)?;
            if !item.is_undefined() || array.has_own_property(index, &mut self.context)? {
                let name =
                    || if self.program.is_expression() { "its result".to_owned() } else { format!("M[{index}]") };
                *measure = Some(pool.value(&from_js(&item, &name, &mut self.context)?));
            }
        }
        Ok(())
    }

    fn global(&mut self, name: JsString) -> JsResult<JsValue> {
        self.context.global_object().get(name, &mut self.context)
    }

    fn set_global(&mut self, name: JsString, value: JsValue) -> JsResult<()> {
        self.context.global_object().set(name, value, true, &mut self.context).map(drop)
    }

    fn set_array(&mut self, name: JsString, items: Vec<JsValue>) -> JsResult<()> {
        let array = JsArray::from_iter(items, &mut self.context);
        self.set_global(name, array.into())
    }
}
