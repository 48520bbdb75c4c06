//! The table of builtins: for each, its name, how many arguments it takes, its effect, its type rule and its meaning.
#![expect(clippy::unit_arg, reason = "`done` keeps the meaning of a builtin on its one line")]

use limpid_heap::{Value, mutator};
use limpid_ir::low::{Binary as B, Conversion as C, Op, Test as T, Unary as U};
use limpid_object::*;

use crate::Intrinsic::{self, Checked, Convert, Divide, Float, Integer, Shift};
use crate::definitions::{global_name, list, module, name};
use crate::reflection::{datatype, is_binding_that, is_datatype_that, vector};
use crate::rules::{anything, boolean, first, integer, never, nothing, same_type};
use crate::values::expect_type;
use crate::{
    Effect, Entry, Fact, arrays, calls, definitions, engine, expect, foreign, reflection, rules, system, tasks, values,
};

const MANY: usize = usize::MAX;

macro_rules! builtins {
    (
        $($variant:ident $name:literal [$fewest:expr, $most:expr] $effect:ident, $rule:expr, $run:expr;)*
        ---
        $($operation:ident $spelling:literal [$count:expr] $purity:ident, $typing:expr, $intrinsic:expr;)*
    ) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum Builtin { $($variant,)* $($operation,)* }

        static ENTRIES: [Entry; Builtin::ALL.len()] = [
            $(Entry { name: $name, fewest_arguments: $fewest, most_arguments: $most, effect: Effect::$effect, rule: $rule, run: $run },)*
            $(Entry {
                name: $spelling,
                fewest_arguments: $count,
                most_arguments: $count,
                effect: Effect::$purity,
                rule: $typing,
                run: |arguments| $intrinsic.run(arguments),
            },)*
        ];

        impl Builtin {
            pub const ALL: &[Builtin] = &[$(Builtin::$variant,)* $(Builtin::$operation,)*];

            #[inline]
            pub fn entry(self) -> &'static Entry {
                &ENTRIES[self as usize]
            }

            pub fn intrinsic(self) -> Option<Intrinsic> {
                match self {
                    $(Builtin::$operation => Some($intrinsic),)*
                    _ => None,
                }
            }
        }
    };
}

fn count(number: usize) -> Value {
    Value::int(number as i64)
}

fn done<T>(_: T) -> Value {
    Value::NOTHING
}

fn any_vector(_: &[Fact]) -> Fact {
    Fact::known(Known::AnyVector)
}

fn some_type(_: &[Fact]) -> Fact {
    Fact::known(Known::Type)
}

fn word(_: &[Fact]) -> Fact {
    Fact::known(Known::UInt64)
}

builtins! {
    Identical "===" [2, 2] Pure, rules::identical, |a| Ok(Value::bool(identical(a[0], a[1])));
    TypeOf "typeof" [1, 1] Pure, rules::type_of, |a| Ok(type_of(a[0]).value());
    CapturedType "captured_type" [1, 1] Pure, rules::captured_type, |a| Ok(dispatch_type(a[0]).value());
    Isa "isa" [2, 2] Pure, rules::isa, values::isa;
    Subtype "<:" [2, 2] Pure, rules::subtype, values::subtype;
    TypeAssert "typeassert" [2, 2] Pure, rules::type_assert, values::type_assert;
    IfElse "ifelse" [3, 3] Pure, rules::if_else, values::if_else;
    Tuple "tuple" [0, MANY] Pure, rules::tuple, |a| Ok(new_tuple(a));
    New "new" [1, MANY] Reads, rules::new, values::new;
    NewFromTuple "new_from_tuple" [2, 2] Reads, rules::new_from_tuple, values::new_from_tuple;
    GetField "getfield" [2, 4] Reads, rules::get_field, values::get_field;
    SetField "setfield!" [3, 4] Writes, |a| a[2].untested(), values::set_field;
    IsDefined "isdefined" [2, 3] Reads, rules::is_defined, values::is_defined;
    FieldCount "nfields" [1, 1] Pure, rules::field_count, |a| Ok(count(type_of(a[0]).field_types().len()));
    SizeOf "sizeof" [1, 1] Reads, rules::size_of, values::size_of;
    ObjectId "objectid" [1, 1] Pure, word, |a| Ok(unsigned(object_id(a[0])));
    SimpleVector "svec" [0, MANY] Pure, |_| Fact::known(Known::SimpleVector), |a| Ok(SimpleVector::new(a).value());
    SimpleVectorLength "svec_length" [1, 1] Pure, integer, |a| Ok(count(list(a[0])?.values().len()));
    SimpleVectorGet "svec_get" [2, 2] Pure, anything, values::simple_vector_get;
    NewExpression "_expr" [1, MANY] Reads, |_| Fact::known(Known::Expr), values::new_expression;
    CopyAst "copy_ast" [1, 1] Reads, same_type, |a| Ok(values::copy_ast(a[0]));
    Symbol "symbol" [1, 1] Pure, |_| Fact::known(Known::Symbol), values::symbol;
    Gensym "gensym" [1, 1] Writes, |_| Fact::known(Known::Symbol), |a| Ok(Symbol::generate(Symbol::from_bytes(arrays::bytes(a[0])?).text()).value());

    ApplyType "apply_type" [1, MANY] Pure, rules::apply_type, |a| apply_type(a[0], &a[1..]);
    TypeVar "type_var" [3, 3] Pure, |_| Fact::known(Known::TypeVar), definitions::type_var;
    UnionAll "union_all" [2, 2] Pure, anything, definitions::union_all;
    FieldType "fieldtype" [2, 3] Pure, anything, values::field_type;
    FieldTypes "field_types" [1, 1] Pure, |_| Fact::known(Known::SimpleVector), |a| Ok(SimpleVector::new(datatype(a[0])?.field_types()).value());
    FieldOffset "field_offset" [2, 2] Pure, integer, reflection::field_offset;
    IsConstantField "is_const_field" [2, 2] Pure, boolean, reflection::is_constant_field;
    Alignment "alignment" [1, 1] Pure, integer, |a| Ok(count(reflection::layout(a[0])?.alignment as usize));
    ElementSize "element_size" [1, 1] Pure, integer, |a| reflection::element_place(a[0]).map(|place| count(place.size.next_multiple_of(place.alignment) as usize));
    IsStoredInline "is_stored_inline" [1, 1] Pure, boolean, |a| Ok(Value::bool(reflection::element_place(a[0])?.storage != Storage::Reference));
    IsConcrete "is_concrete" [1, 1] Pure, boolean, |a| is_datatype_that(a[0], DataType::is_concrete);
    IsAbstract "is_abstract" [1, 1] Pure, boolean, |a| is_datatype_that(a[0], DataType::is_abstract);
    IsMutable "is_mutable" [1, 1] Pure, boolean, |a| is_datatype_that(a[0], DataType::is_mutable);
    IsPrimitive "is_primitive" [1, 1] Pure, boolean, |a| is_datatype_that(a[0], DataType::is_primitive);
    IsBits "is_bits" [1, 1] Pure, boolean, |a| is_datatype_that(a[0], DataType::is_bits);
    HasFreeVariables "has_free_typevars" [1, 1] Pure, boolean, |a| Ok(Value::bool(has_free_variables(a[0])));
    Intersect "intersect_types" [2, 2] Pure, some_type, |a| Ok(relations::intersect(expect_type("typeintersect", a[0])?, expect_type("typeintersect", a[1])?));
    MoreSpecific "more_specific" [2, 2] Pure, boolean, |a| Ok(Value::bool(relations::more_specific(expect_type("morespecific", a[0])?, expect_type("morespecific", a[1])?)));

    Splat "splat" [1, MANY] Writes, anything, calls::splat;
    Invoke "invoke" [2, MANY] Writes, anything, calls::invoke;
    InvokeLatest "invokelatest" [1, MANY] Writes, anything, |a| engine().call_latest(a);
    Applicable "applicable" [1, MANY] Reads, boolean, calls::applicable;
    ForeignCall "foreign_call" [4, MANY] Writes, rules::foreign_call, foreign::call;
    ForeignAddress "foreign_address" [1, 1] Writes, foreign::address_rule, foreign::address;
    OpenLibrary "open_library" [2, 2] Writes, foreign::address_rule, foreign::open_library;
    FindSymbol "find_symbol" [2, 2] Writes, foreign::address_rule, foreign::find_symbol;
    NewCallback "new_callback" [3, 3] Writes, foreign::address_rule, foreign::new_callback;
    FreeCallback "free_callback" [1, 1] Writes, nothing, foreign::free_callback;
    ReturnType "return_type" [1, 1] Reads, some_type, |a| Ok(engine().return_type(expect_type("return_type", a[0])?, mutator().world.get()));
    MatchingMethods "matching_methods" [1, 1] Reads, any_vector, reflection::matching_methods;
    WhichMethod "which_method" [1, 1] Reads, anything, |a| Ok(calls::covering_method(expect_type("which", a[0])?).map_or(Value::NOTHING, Method::value));
    LatestWorld "latest_world" [0, 0] Reads, word, |_| Ok(unsigned(latest_world()));
    CurrentWorld "current_world" [0, 0] Reads, word, |_| Ok(unsigned(mutator().world.get()));

    ArrayNew "array_new" [1, MANY] Reads, rules::instance, arrays::new;
    ArrayShare "array_share" [2, MANY] Reads, rules::instance, arrays::share;
    ArrayWrap "array_wrap" [2, MANY] Reads, rules::instance, arrays::wrap;
    ArrayLength "array_length" [1, 1] Reads, integer, |a| Ok(count(arrays::array(a[0])?.length()));
    ArraySize "array_size" [1, 1] Reads, rules::array_size, arrays::size;
    ArrayGet "array_get" [1, MANY] Reads, |a| rules::element_fact(a[0]), arrays::get;
    ArraySet "array_set!" [2, MANY] Writes, first, arrays::set;
    ArrayIsAssigned "array_isassigned" [2, 2] Reads, boolean, arrays::is_assigned;
    ArrayUnset "array_unset!" [3, 3] Writes, first, arrays::unset;
    ArrayCopy "array_copy!" [5, 5] Writes, first, arrays::copy;
    ArrayPointer "array_pointer" [1, 1] Reads, rules::array_pointer, |a| arrays::array(a[0]).and_then(|array| arrays::pointer(array.element_type(), array.data()));
    VectorCapacity "vector_capacity" [1, 1] Reads, integer, |a| Ok(count(arrays::vector(a[0])?.capacity()));
    VectorFrontRoom "vector_front_room" [1, 1] Reads, integer, |a| Ok(count(arrays::vector(a[0])?.front_room()));
    VectorSetLength "vector_set_length!" [2, 2] Writes, first, arrays::set_length;
    VectorShift "vector_shift!" [2, 2] Writes, first, arrays::shift;
    VectorReserve "vector_reserve!" [3, 3] Writes, first, arrays::reserve;
    StringNew "string_new" [1, 1] Reads, |_| Fact::known(Known::JuliaString), arrays::new_string;
    StringLength "string_length" [1, 1] Pure, integer, |a| Ok(count(arrays::bytes(a[0])?.len()));
    StringByte "string_byte" [2, 2] Pure, |_| Fact::known(Known::UInt8), arrays::string_byte;
    StringPointer "string_pointer" [1, 1] Reads, |_| rules::pointer_to(Known::UInt8.value()), |a| arrays::pointer(Known::UInt8.value(), arrays::bytes(a[0])?.as_ptr());

    GetGlobal "getglobal" [2, 3] Reads, anything, |a| global_name(a).and_then(|(module, name)| module.get(name, mutator().world.get()));
    SetGlobal "setglobal!" [3, 4] Writes, |a| a[2].untested(), |a| global_name(a).and_then(|(module, name)| module.set(name, a[2])).map(|()| a[2]);
    IsGlobalDefined "isdefinedglobal" [2, 4] Reads, boolean, |a| Ok(Value::bool(reflection::resolve(a)?.value().is_some()));
    BindingType "get_binding_type" [2, 2] Reads, some_type, definitions::binding_type;
    IsConstant "is_const" [2, 2] Reads, boolean, |a| Ok(Value::bool(matches!(reflection::resolve(a)?, Resolved::Constant(_))));
    IsExported "is_exported" [2, 2] Reads, boolean, |a| is_binding_that(a, Binding::is_exported);
    IsPublic "is_public" [2, 2] Reads, boolean, |a| is_binding_that(a, Binding::is_public);
    BindingModule "binding_module" [2, 2] Reads, |_| Fact::known(Known::Module), reflection::binding_module;
    NewModule "new_module" [3, 3] Writes, |_| Fact::known(Known::Module), |a| Ok(Module::new(name(a[0])?, a[1].cast(), a[2] == Value::TRUE).value());
    ModuleNames "module_names" [3, 3] Reads, any_vector, reflection::module_names;
    ModuleUsings "module_usings" [1, 1] Reads, any_vector, |a| Ok(vector(module(a[0])?.usings(latest_world()).map(Module::value)));
    SetDoc "set_doc!" [3, 3] Writes, nothing, |a| module(a[0]).map(|module| done(module.add_doc(a[1], a[2])));
    Docs "docs" [1, 1] Reads, any_vector, |a| Ok(vector(module(a[0])?.docs()));

    DefineFunction "define_function" [2, 2] Writes, anything, |a| global_name(a).and_then(|(module, name)| define_function(module, name));
    DefineMethod "define_method" [9, 9] Writes, anything, definitions::define_method;
    BindCaptures "bind_captures" [1, MANY] Reads, anything, definitions::bind_captures;
    DeclareType "declare_type" [7, 7] Writes, anything, definitions::declare_type;
    SetSupertype "set_supertype!" [2, 2] Writes, nothing, |a| set_supertype(a[0], a[1]).map(done);
    SetFieldTypes "set_field_types!" [2, 2] Writes, nothing, |a| set_field_types(a[0], list(a[1])?).map(done);
    BindType "bind_type!" [3, 3] Writes, anything, |a| global_name(a).and_then(|(module, name)| bind_type(module, name, a[2]));
    DeclareConstant "declare_const" [3, 3] Writes, anything, |a| global_name(a).and_then(|(module, name)| module.declare_constant(name, a[2])).map(|()| a[2]);
    DeclareGlobal "declare_global" [2, 3] Writes, nothing, |a| global_name(a).and_then(|(module, name)| module.declare_variable(name, a.get(2).copied())).map(done);

    Eval "eval" [2, 2] Writes, anything, |a| limpid_lower::evaluate(engine(), module(a[0])?, a[1]);
    Include "include" [2, 2] Writes, anything, definitions::include;
    IncludeString "include_string" [3, 3] Writes, anything, definitions::include_string;
    SourcePath "source_path" [0, 0] Reads, anything, definitions::source_path;
    Parse "parse" [5, 5] Reads, |_| Fact::known(Known::SimpleVector), definitions::parse;
    Lower "lower" [2, 2] Writes, anything, |a| limpid_lower::lower(engine(), module(a[0])?, a[1]);
    MacroExpand "macroexpand" [3, 3] Writes, anything, |a| limpid_lower::macroexpand(engine(), module(a[0])?, a[1], a[2] == Value::TRUE);
    OperatorPrecedence "operator_precedence" [1, 1] Pure, integer, |a| Ok(count(limpid_syntax::operator_precedence(name(a[0])?.text()) as usize));
    NameClass "name_class" [1, 1] Pure, integer, |a| Ok(count(limpid_syntax::name_class(Symbol::from_bytes(arrays::bytes(a[0])?).text()) as usize));

    Throw "throw" [1, 1] Writes, never, |a| Err(errors::throw(a[0]));
    Rethrow "rethrow" [0, 1] Writes, never, system::rethrow;
    UndefinedVariable "undefined_variable" [1, 1] Writes, never, |a| Err(errors::undefined_variable(name(a[0])?, Symbol::new("local").value()));
    ExceptionStack "exception_stack" [0, 0] Reads, any_vector, system::exception_stack;
    Collect "gc_collect" [1, 1] Writes, nothing, system::collect;
    EnableCollector "gc_enable" [1, 1] Writes, boolean, |a| Ok(Value::bool(limpid_heap::set_enabled(a[0] == Value::TRUE)));
    Counters "gc_counters" [0, 0] Writes, rules::counters, system::counters;
    Measuring "measuring" [1, 1] Writes, nothing, |a| Ok(done(engine().set_measuring(a[0] == Value::TRUE)));
    AddFinalizer "add_finalizer" [2, 2] Writes, nothing, |a| system::mutable_object("finalized", a[1]).map(|object| done(limpid_heap::add_finalizer(object, a[0])));
    Finalize "finalize" [1, 1] Writes, nothing, |a| Ok(done(a[0].object().map(|object| system::finalize(Some(object)))));
    KeepAlive "keep_alive" [0, MANY] Writes, nothing, |_| Ok(Value::NOTHING);
    DoNotDelete "donotdelete" [0, MANY] Writes, nothing, |_| Ok(Value::NOTHING);
    ObjectAddress "object_address" [1, 1] Reads, |_| rules::pointer_to(Known::Nothing.value()), |a| arrays::pointer(Known::Nothing.value(), system::mutable_object("given an address", a[0])?.data());
    ObjectAt "object_at" [1, 1] Reads, anything, system::object_at;
    PrepareTask "prepare_task" [3, 3] Writes, nothing, tasks::prepare;
    SwitchTask "switch_task" [1, 1] Writes, nothing, tasks::switch;
    Exit "exit" [1, 1] Writes, never, |a| system::exit(expect::<i64>("exit", Known::Int64, a[0])? as i32);
    ---
    AddInt "add_int" [2] Pure, same_type, Integer(Op::Binary(B::Add));
    SubtractInt "sub_int" [2] Pure, same_type, Integer(Op::Binary(B::Subtract));
    MultiplyInt "mul_int" [2] Pure, same_type, Integer(Op::Binary(B::Multiply));
    NegateInt "neg_int" [1] Pure, same_type, Intrinsic::Negate;
    AndInt "and_int" [2] Pure, |a| rules::absorbing(a, Value::FALSE), Integer(Op::Binary(B::And));
    OrInt "or_int" [2] Pure, |a| rules::absorbing(a, Value::TRUE), Integer(Op::Binary(B::Or));
    XorInt "xor_int" [2] Pure, same_type, Integer(Op::Binary(B::Xor));
    NotInt "not_int" [1] Pure, rules::not, Intrinsic::Not;
    ShiftLeft "shl_int" [2] Pure, same_type, Shift(B::ShiftLeft);
    ShiftRight "lshr_int" [2] Pure, same_type, Shift(B::ShiftRight);
    ShiftRightSigned "ashr_int" [2] Pure, same_type, Shift(B::ShiftRightSigned);
    EqualInt "eq_int" [2] Pure, boolean, Integer(Op::Test(T::Equal));
    NotEqualInt "ne_int" [2] Pure, boolean, Integer(Op::Test(T::NotEqual));
    LessSigned "slt_int" [2] Pure, boolean, Integer(Op::Test(T::LessSigned));
    LessOrEqualSigned "sle_int" [2] Pure, boolean, Integer(Op::Test(T::LessOrEqualSigned));
    Less "ult_int" [2] Pure, boolean, Integer(Op::Test(T::Less));
    LessOrEqual "ule_int" [2] Pure, boolean, Integer(Op::Test(T::LessOrEqual));
    CountOnes "ctpop_int" [1] Pure, same_type, Integer(Op::Unary(U::CountOnes));
    LeadingZeros "ctlz_int" [1] Pure, same_type, Integer(Op::Unary(U::LeadingZeros));
    TrailingZeros "cttz_int" [1] Pure, same_type, Integer(Op::Unary(U::TrailingZeros));
    SwapBytes "bswap_int" [1] Pure, same_type, Integer(Op::Unary(U::SwapBytes));
    DivideSigned "checked_sdiv_int" [2] Pure, same_type, Divide(B::DivideSigned);
    DivideUnsigned "checked_udiv_int" [2] Pure, same_type, Divide(B::Divide);
    RemainderSigned "checked_srem_int" [2] Pure, same_type, Divide(B::RemainderSigned);
    RemainderUnsigned "checked_urem_int" [2] Pure, same_type, Divide(B::Remainder);
    CheckedAddSigned "checked_sadd_int" [2] Pure, rules::with_overflow, Checked(B::Add, T::AddOverflowsSigned);
    CheckedAdd "checked_uadd_int" [2] Pure, rules::with_overflow, Checked(B::Add, T::AddOverflows);
    CheckedSubtractSigned "checked_ssub_int" [2] Pure, rules::with_overflow, Checked(B::Subtract, T::SubtractOverflowsSigned);
    CheckedSubtract "checked_usub_int" [2] Pure, rules::with_overflow, Checked(B::Subtract, T::SubtractOverflows);
    CheckedMultiplySigned "checked_smul_int" [2] Pure, rules::with_overflow, Checked(B::Multiply, T::MultiplyOverflowsSigned);
    CheckedMultiply "checked_umul_int" [2] Pure, rules::with_overflow, Checked(B::Multiply, T::MultiplyOverflows);
    AddFloat "add_float" [2] Pure, same_type, Float(Op::Binary(B::FloatAdd));
    SubtractFloat "sub_float" [2] Pure, same_type, Float(Op::Binary(B::FloatSubtract));
    MultiplyFloat "mul_float" [2] Pure, same_type, Float(Op::Binary(B::FloatMultiply));
    DivideFloat "div_float" [2] Pure, same_type, Float(Op::Binary(B::FloatDivide));
    CopySign "copysign_float" [2] Pure, same_type, Float(Op::Binary(B::CopySign));
    MinFloat "min_float" [2] Pure, same_type, Float(Op::Binary(B::FloatMin));
    MaxFloat "max_float" [2] Pure, same_type, Float(Op::Binary(B::FloatMax));
    NegateFloat "neg_float" [1] Pure, same_type, Float(Op::Unary(U::Negate));
    AbsoluteFloat "abs_float" [1] Pure, same_type, Float(Op::Unary(U::Absolute));
    SquareRoot "sqrt_llvm" [1] Pure, same_type, Float(Op::Unary(U::SquareRoot));
    Floor "floor_llvm" [1] Pure, same_type, Float(Op::Unary(U::Floor));
    Ceiling "ceil_llvm" [1] Pure, same_type, Float(Op::Unary(U::Ceiling));
    Truncate "trunc_llvm" [1] Pure, same_type, Float(Op::Unary(U::Truncate));
    Nearest "rint_llvm" [1] Pure, same_type, Float(Op::Unary(U::Nearest));
    FusedMultiplyAdd "fma_float" [3] Pure, same_type, Float(Op::FusedMultiplyAdd);
    MultiplyAdd "muladd_float" [3] Pure, same_type, Intrinsic::MultiplyAdd;
    EqualFloat "eq_float" [2] Pure, boolean, Float(Op::Test(T::FloatEqual));
    NotEqualFloat "ne_float" [2] Pure, boolean, Float(Op::Test(T::FloatNotEqual));
    LessFloat "lt_float" [2] Pure, boolean, Float(Op::Test(T::FloatLess));
    LessOrEqualFloat "le_float" [2] Pure, boolean, Float(Op::Test(T::FloatLessOrEqual));
    Bitcast "bitcast" [2] Pure, rules::instance, Convert(C::Reinterpret);
    NarrowInt "trunc_int" [2] Pure, rules::instance, Convert(C::Narrow);
    ExtendSigned "sext_int" [2] Pure, rules::instance, Convert(C::ExtendSigned);
    ExtendUnsigned "zext_int" [2] Pure, rules::instance, Convert(C::Extend);
    SignedToFloat "sitofp" [2] Pure, rules::instance, Convert(C::ToFloatSigned);
    UnsignedToFloat "uitofp" [2] Pure, rules::instance, Convert(C::ToFloat);
    FloatToSigned "fptosi" [2] Pure, rules::instance, Convert(C::FromFloatSigned);
    FloatToUnsigned "fptoui" [2] Pure, rules::instance, Convert(C::FromFloat);
    WidenFloat "fpext" [2] Pure, rules::instance, Convert(C::ResizeFloat);
    NarrowFloat "fptrunc" [2] Pure, rules::instance, Convert(C::ResizeFloat);
    PointerLoad "pointerref" [2] Reads, rules::pointee, Intrinsic::Load;
    PointerStore "pointerset" [3] Writes, first, Intrinsic::Store;
}
