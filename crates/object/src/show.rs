//! Plain text for a value, for messages and diagnosis where no Julia code can run.

use limpid_heap::Value;

use crate::*;

const DEEPEST: u32 = 12;

pub fn describe(value: Value) -> String {
    within(value, DEEPEST)
}

fn within(value: Value, depth: u32) -> String {
    let Some(depth) = depth.checked_sub(1) else { return "…".into() };
    let one = |part: Value| within(part, depth);
    let list = |parts: &[Value]| parts.iter().map(|&part| one(part)).collect::<Vec<_>>().join(", ");
    match Term::of(value) {
        Term::Bottom => "Union{}".into(),
        Term::Union(_) => format!("Union{{{}}}", list(&union_members(value))),
        Term::Var(variable) => variable.name().to_string(),
        Term::Vararg(tail) => {
            format!("Vararg{{{}}}", list(&[tail.element()].into_iter().chain(tail.count()).collect::<Vec<_>>()))
        }
        Term::All(all) => {
            let lower = Some(all.var().lower()).filter(|&bound| bound != BOTTOM).map(|bound| one(bound) + "<:");
            let upper =
                Some(all.var().upper()).filter(|&bound| bound != any()).map(|bound| format!("<:{}", one(bound)));
            format!(
                "{} where {}{}{}",
                one(all.body()),
                lower.unwrap_or_default(),
                all.var().name(),
                upper.unwrap_or_default()
            )
        }
        Term::Data(data) if data.name().function_name() != data.name().name() => {
            format!("typeof({})", data.name().function_name())
        }
        Term::Data(data) if data.parameters().is_empty() && !data.is_tuple() => data.name().name().to_string(),
        Term::Data(data) => format!("{}{{{}}}", data.name().name(), list(data.parameters())),
        Term::Plain => plain(value, &list),
    }
}

fn plain(value: Value, list: &dyn Fn(&[Value]) -> String) -> String {
    if !value.is_defined() {
        return "#undef".into();
    }
    let datatype = type_of(value);
    let scalar = (value.as_int().map(|number| number.to_string()))
        .or_else(|| value.as_float().map(|number| format!("{number:?}")))
        .or_else(|| value.as_bool().map(|truth| truth.to_string()))
        .or_else(|| (value == Value::NOTHING).then(|| "nothing".into()))
        .or_else(|| value.cast::<Symbol>().map(|symbol| format!(":{symbol}")))
        .or_else(|| value.cast::<JuliaString>().map(|text| format!("{:?}", String::from_utf8_lossy(text.bytes()))))
        .or_else(|| value.cast::<Module>().map(|module| module.name().to_string()))
        .or_else(|| value.cast::<TypeName>().map(|name| format!("typename({})", name.name())))
        .or_else(|| value.cast::<CodeInfo>().map(|_| "CodeInfo(…)".into()))
        .or_else(|| value.cast::<Method>().map(|method| format!("method {}", method.name())))
        .or_else(|| value.cast::<SimpleVector>().map(|values| format!("svec({})", list(values.values()))));
    if let Some(text) = scalar {
        text
    } else if let Some(array) = value.cast::<Array>() {
        format!("[{}]", list(&(0..array.length().min(20)).map(|index| array.get(index)).collect::<Vec<_>>()))
    } else if datatype.name().function_name() != datatype.name().name() {
        datatype.name().function_name().to_string()
    } else if datatype.is_primitive() {
        format!("{}({:#x})", list(&[datatype.value()]), bits_of(value))
    } else {
        let fields: Vec<Value> = (0..datatype.field_types().len()).map(|index| field(value, index)).collect();
        format!("{}({})", if datatype.is_tuple() { String::new() } else { list(&[datatype.value()]) }, list(&fields))
    }
}
