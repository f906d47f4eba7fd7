//! Gives boa one native function for each site at which the code uses the library.

use boa_engine::object::ObjectInitializer;
use boa_engine::object::builtins::JsArray;
use boa_engine::property::Attribute;
use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, NativeFunction};

use super::convert::{from_js, to_js};
use super::sandbox::with_host;
use crate::base::value::Value;
use crate::script::library::{Action, AgentCall, Function};
use crate::script::limits::VALUE_SIZE;
use crate::script::program::Program;
use crate::script::sites;

pub(super) fn register(program: &Program, context: &mut Context) -> JsResult<()> {
    for (index, site) in program.sites().iter().enumerate().filter(|(_, site)| !site.is_global()) {
        let (function, is_counted, may_run) = (site.function, site.arguments.is_some(), site.may_run);
        let native = NativeFunction::from_copy_closure_with_captures(
            move |_, arguments, members: &Vec<JsString>, context| {
                let is_counted = is_counted || function.is_value();
                let arguments = if is_counted { arguments } else { counted(function, arguments)? };
                let value = if may_run {
                    run(function, index, &arguments[0], context)?
                } else {
                    call(function, index, arguments, context)?
                };
                // The text goes on to take the members of a bare name.
                Ok(members.iter().rfold(value, |inner, member| {
                    ObjectInitializer::new(context).property(member.clone(), inner, Attribute::all()).build().into()
                }))
            },
            site.members.iter().map(|member| JsString::from(&**member)).collect(),
        );
        let (name, native) = (format!("{}{}", site.name, sites::suffix(index)), native.to_js_function(context.realm()));
        context.register_global_property(JsString::from(name), native, Attribute::empty())?;
    }
    Ok(())
}

pub(super) fn refusal(message: String) -> JsError {
    JsNativeError::error().with_message(message).into()
}

/// As in `P.map(sqrt)`, a function of one number ignores further arguments.
fn counted<'a>(function: &Function, arguments: &'a [JsValue]) -> JsResult<&'a [JsValue]> {
    let takes_one = matches!(function.action, Action::Pure(_)) && function.check_count(1).is_ok();
    let arguments = if takes_one && function.check_count(arguments.len()).is_err() {
        &arguments[..arguments.len().min(1)]
    } else {
        arguments
    };
    function.check_count(arguments.len()).map(|()| arguments).map_err(refusal)
}

fn call(function: &'static Function, site: usize, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    match (function.action, arguments) {
        // The rewritten text has already chosen the branch.
        (Action::If | Action::ActiveInitial, [chosen]) => Ok(chosen.clone()),
        (Action::Fold(_), [name]) if name.is_string() && function.given_a_text().subject.is_some() => {
            Err(refusal(format!(
                "{} of a population needs a property; write {}",
                function.name,
                function.given_a_text().signature()
            )))
        }
        (Action::Agents(AgentCall::Oneself), _) => {
            Ok(to_js(&with_host(|environment| environment.pool().datum(environment.oneself())), context))
        }
        (Action::Fold(fold), [array]) if let Some(array) = array.as_object().filter(JsObject::is_array) => {
            Ok(fold(&numbers(&items(array, context)?, context)?).into())
        }
        (Action::Pure(pure) | Action::Fold(pure), _) => Ok(pure(&numbers(arguments, context)?).into()),
        _ => ask(function, site, arguments, context),
    }
}

fn ask(function: &Function, site: usize, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    with_host(|environment| {
        let name = || format!("an argument of {}", function.name);
        let values = arguments.iter().map(|argument| Ok(environment.pool().value(&from_js(argument, &name, context)?)));
        let result = environment.call(site, &values.collect::<JsResult<Vec<_>>>()?).map_err(refusal)?;
        Ok(to_js(&environment.pool().datum(result), context))
    })
}

/// An aggregate over running indexes, whose argument the rewritten text has turned into a function.
fn run(function: &Function, site: usize, term: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    let (term, mut result) = (term.to_object(context)?, ask(function, site, &[], context)?);
    while result.is_undefined() {
        let value = term.call(&JsValue::undefined(), &[], context)?;
        result = ask(function, site, &[value], context)?;
    }
    Ok(result)
}

fn items(array: JsObject, context: &mut Context) -> JsResult<Vec<JsValue>> {
    let array = JsArray::from_object(array)?;
    match array.length(context)? {
        length if length > VALUE_SIZE as u64 => {
            Err(refusal(format!("the array is past the limit of {VALUE_SIZE} items")))
        }
        length => (0..length).map(|index| array.get(index, context)).collect(),
    }
}

fn numbers(values: &[JsValue], context: &mut Context) -> JsResult<Vec<Value>> {
    values.iter().map(|value| value.to_number(context).map(Value::from)).collect()
}
