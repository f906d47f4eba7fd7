//! The world that code sees: the same on every machine, and with no way out.

use std::cell::Cell;
use std::rc::Rc;

use boa_engine::context::HostHooks;
use boa_engine::context::time::FixedClock;
use boa_engine::error::RuntimeLimitError;
use boa_engine::module::IdleModuleLoader;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::optimizer::OptimizerOptions;
use boa_engine::property::Attribute;
use boa_engine::realm::Realm;
use boa_engine::value::Numeric;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};
use scoped_tls_hkt::scoped_thread_local;

use super::{annex_b, console, recursive_builtins, sorting, texts};
use crate::script::environment::Environment;
use crate::script::fast::power;
use crate::script::limits::{CALL_DEPTH, STEPS};
use crate::script::miscompiled::{HELD, POWER};
use crate::script::rewrite::STEP_COUNTER;
use crate::script::trigonometry::TRIGONOMETRY;

// boa's native functions cannot borrow, so they find the caller's environment here.
scoped_thread_local!(static ENVIRONMENT: for<'a> &'a (dyn Environment + 'a));
scoped_thread_local!(static STEPS_TAKEN: Cell<u32>);

/// Lets the code that `work` runs reach `environment`, and take a full allowance of steps.
pub(super) fn enter<T>(environment: &dyn Environment, work: impl FnOnce() -> T) -> T {
    ENVIRONMENT.set(environment, || STEPS_TAKEN.set(&Cell::new(0), work))
}

pub(super) fn with_host<T>(work: impl FnOnce(&dyn Environment) -> T) -> T {
    ENVIRONMENT.with(|environment| work(environment))
}

pub(super) fn new_context() -> JsResult<Context> {
    let mut context = Context::builder()
        .host_hooks(Rc::new(Hooks))
        .clock(Rc::new(FixedClock::from_millis(0)))
        .module_loader(Rc::new(IdleModuleLoader))
        .build()?;
    context.set_optimizer_options(OptimizerOptions::empty());
    context.runtime_limits_mut().set_recursion_limit(CALL_DEPTH);
    context.runtime_limits_mut().set_stack_size_limit(1 << 20);

    let counter = NativeFunction::from_fn_ptr(count_step).to_js_function(context.realm());
    context.register_global_property(JsString::from(STEP_COUNTER), counter, Attribute::empty())?;
    let raise = NativeFunction::from_fn_ptr(raise).to_js_function(context.realm());
    context.register_global_property(JsString::from(POWER), raise, Attribute::empty())?;
    for name in HELD {
        context.register_global_property(JsString::from(name), JsValue::undefined(), Attribute::WRITABLE)?;
    }
    let random = NativeFunction::from_fn_ptr(|_, _, _| Ok(ENVIRONMENT.with(|environment| environment.random()).into()));
    let random = random.to_js_function(context.realm());
    context.intrinsics().objects().math().set(js_string!("random"), random, true, &mut context)?;
    replace_trigonometry(&mut context)?;
    recursive_builtins::guard(&mut context)?;
    sorting::install(&mut context)?;
    texts::install(&mut context)?;
    annex_b::install(&mut context)?;
    console::install(&mut context)?;
    Ok(context)
}

fn replace_trigonometry(context: &mut Context) -> JsResult<()> {
    let methods = TRIGONOMETRY.map(|(name, function, count)| {
        let method = NativeFunction::from_copy_closure(move |_, arguments, context| {
            let first = arguments.get_or_undefined(0).to_number(context)?;
            let second = if count == 2 { arguments.get_or_undefined(1).to_number(context)? } else { 0.0 };
            Ok(function(first, second).into())
        });
        (name, method, count)
    });
    let hypot = NativeFunction::from_fn_ptr(|_, sides, context| {
        sides.iter().try_fold(0.0, |sum, side| Ok(libm::hypot(sum, side.to_number(context)?))).map(JsValue::from)
    });
    for (name, method, count) in methods.into_iter().chain([("hypot", hypot, 2)]) {
        let method = FunctionObjectBuilder::new(context.realm(), method).name(name).length(count).build();
        context.intrinsics().objects().math().set(JsString::from(name), method, true, context)?;
    }
    Ok(())
}

/// Gets `this`, the arguments, and the method that it stands in for.
type Wrapper = fn(&JsValue, &[JsValue], &JsObject, &mut Context) -> JsResult<JsValue>;

pub(super) fn wrap_method(owner: &JsObject, name: JsString, context: &mut Context, wrapper: Wrapper) -> JsResult<()> {
    let original = owner.get(name.clone(), context)?.to_object(context)?;
    let wrapped = NativeFunction::from_copy_closure_with_captures(wrapper, original);
    owner.set(name, wrapped.to_js_function(context.realm()), true, context).map(drop)
}

/// The operator `**`.
fn raise(_: &JsValue, operands: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match (operands.get_or_undefined(0).to_numeric(context)?, operands.get_or_undefined(1).to_numeric(context)?) {
        (Numeric::Number(base), Numeric::Number(exponent)) => Ok(power(base, exponent).into()),
        (base, exponent) => JsValue::from(base).pow(&exponent.into(), context),
    }
}

/// Code cannot catch this error.
fn count_step(_: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    STEPS_TAKEN.with(|steps| {
        if steps.get() == STEPS {
            return Err(RuntimeLimitError::LoopIteration.into());
        }
        steps.set(steps.get() + 1);
        Ok(JsValue::undefined())
    })
}

struct Hooks;

impl HostHooks for Hooks {
    /// Code made from text would pass by the limits on nesting and steps.
    fn ensure_can_compile_strings(
        &self,
        _: Realm,
        _: &[JsString],
        _: &JsString,
        _: bool,
        _: &mut Context,
    ) -> JsResult<()> {
        Err(JsNativeError::eval().with_message("text cannot be run as code; write the code itself").into())
    }

    fn local_timezone_offset_seconds(&self, _: i64) -> i32 {
        0
    }
}
