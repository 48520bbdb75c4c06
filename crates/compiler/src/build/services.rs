//! What statements need of the runtime, apart from builtins.

use limpid_heap::Value;
use limpid_object::errors::{self, type_error, undefined_variable};
use limpid_object::{Handle, Known, Symbol};

use crate::typed::Service;

pub const UNDEFINED_LOCAL: Service = Service {
    name: "undefined local",
    run: |arguments| Err(undefined_variable(Handle::from_field(arguments[0]), Symbol::new("local").value())),
};

pub const UNDEFINED_STATIC_PARAMETER: Service = Service {
    name: "undefined static parameter",
    run: |arguments| Err(undefined_variable(Handle::from_field(arguments[0]), Symbol::new("static_parameter").value())),
};

pub const NOT_BOOLEAN: Service =
    Service { name: "not a Bool", run: |arguments| Err(type_error("if", "", Known::Bool.value(), arguments[0])) };

pub const EXCEPTION_DEPTH: Service =
    Service { name: "exception depth", run: |_| Ok(Value::int(errors::depth() as i64)) };

pub const CURRENT_EXCEPTION: Service =
    Service { name: "current exception", run: |_| Ok(errors::current().unwrap_or(Value::NOTHING)) };

pub const POP_EXCEPTION: Service = Service {
    name: "pop exception",
    run: |arguments| {
        errors::truncate(arguments[0].inline_bits() as usize);
        Ok(Value::NOTHING)
    },
};

pub const SET_GLOBAL: Service = Service {
    name: "assign global",
    run: |arguments| {
        let (module, name) = (Handle::from_field(arguments[0]), Handle::from_field(arguments[1]));
        limpid_interp::set_global(module, name, arguments[2]).map(|()| Value::NOTHING)
    },
};
