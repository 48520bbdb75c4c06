//! Direct calls of C. Each word of the signature becomes one scalar argument, in the order of its place.

use limpid_builtins::{Fact, foreign_signature};
use limpid_ffi::{FIRST_FLOAT, FIRST_FLOAT_RESULT, FIRST_ON_STACK, Passing, Signature};
use limpid_ir::low::{Binary, Call, Conversion, Effect, Op, Region, Test, Type};
use limpid_ir::{Id, Operands};
use limpid_object::*;

use super::assembler::Address;
use super::{Emitter, Held, Repr, to};

/// None if a value of the type is held only in its box.
fn in_registers(datatype: DataType) -> Option<Repr> {
    Some(Repr::of(Fact::of(datatype.value()))).filter(|repr| matches!(repr, Repr::Scalar(..) | Repr::Record(..)))
}

fn can_pass(passing: Passing, value: &Held) -> bool {
    let own = value.fact.exact_type();
    match passing {
        Passing::Integer { datatype, .. } | Passing::Float(datatype) => {
            own.is_some_and(|own| own.is_primitive() && own.laid_out().size == datatype.laid_out().size)
        }
        Passing::Widened => value.fact.is(Known::Float32),
        Passing::Data(datatype) => own == Some(datatype) && in_registers(datatype).is_some(),
        Passing::Nothing(_) | Passing::Boxed => true,
        Passing::Pointee { .. } => false,
    }
}

fn can_take(passing: Passing, result: Fact) -> bool {
    match passing {
        Passing::Integer { datatype, .. } | Passing::Float(datatype) | Passing::Data(datatype) => {
            in_registers(datatype) == Some(Repr::of(result))
        }
        Passing::Nothing(instance) => instance != BOTTOM,
        Passing::Boxed => result != Fact::Never,
        Passing::Widened | Passing::Pointee { .. } => false,
    }
}

impl Emitter<'_> {
    /// None unless the target and every type are known.
    pub(super) fn foreign_call(&mut self, operands: &[Held], result: Fact) -> Option<Held> {
        let [target, returned, types, fixed] = [0, 1, 2, 3].map(|position| operands[position].fact.constant());
        let (returned, types, fixed, values) = (returned?, types?, fixed?, &operands[4..]);
        let signature = errors::attempt(|| foreign_signature(returned, types, fixed))?;
        let are_fit = signature.arguments.iter().zip(values).all(|(transfer, value)| can_pass(transfer.passing, value));
        if !are_fit || signature.arguments.len() != values.len() || !can_take(signature.result.passing, result) {
            return None;
        }
        let (callee, is_quiet) = match target {
            Some(target) => {
                let found = errors::attempt(|| limpid_ffi::resolve(target))?;
                let entry = errors::attempt(|| signature.entry(found.address))?;
                (self.out.symbol("foreign", entry as *const ()), found.is_quiet)
            }
            None if signature.is_variadic => return None,
            None => (self.function_pointer(&operands[0])?, false),
        };

        let memory = signature.result_words_in_memory.map(|words| self.words_in_frame(words));
        let mut operands = self.c_arguments(signature, values, memory);
        operands.insert(0, callee);
        if !is_quiet {
            self.if_raised(&raw const limpid_ffi::IS_OUTPUT_PENDING, |this| _ = this.out.help(to::flush_for_c(), &[]));
        }
        let mut types =
            signature.result.places.iter().map(|&place| match (signature.result.passing, Repr::of(result)) {
                (Passing::Integer { .. } | Passing::Float(_), Repr::Scalar(_, scalar)) => scalar,
                (Passing::Boxed, _) => Type::Ptr,
                _ if place >= FIRST_FLOAT_RESULT => Type::F64,
                _ => Type::I64,
            });
        let [first, second] = [(); 2].map(|()| types.next().unwrap_or(Type::Void));
        let mut words = vec![self.out.emit(Op::Call(Call { second, effect: Effect::Any }), &operands, first)];
        words.extend((second != Type::Void).then(|| self.out.emit(Op::SecondResult, &words, second)));
        if !is_quiet {
            self.if_raised(&raw const limpid_ffi::PARKED_ERRORS, |this| {
                let has_succeeded = this.out.help(to::has_c_succeeded(), &[]);
                this.check(has_succeeded, |_| {});
            });
        }
        Some(self.c_result(signature.result.passing, &words, memory, result))
    }

    fn function_pointer(&mut self, pointer: &Held) -> Option<Id> {
        pointer.fact.exact_type().filter(|own| own.is_a(Known::Ptr))?;
        let address = self.primitive(pointer)?;
        let is_set = self.out.test_with(Test::NotEqual, address, 0);
        self.check_or_throw(is_set, to::throw_null_function(), &[]);
        Some(self.out.reinterpret(address, Type::Ptr))
    }

    /// Does something rare, while a flag or count is not zero.
    fn if_raised<T>(&mut self, flag: *const T, handle: impl FnOnce(&mut Self)) {
        let ty = Type::integer(size_of::<T>() as u32).expect("a flag is an integer");
        let flag = self.out.symbol("flag", flag);
        let flag = self.out.load(ty, Address::guarded(flag, 0, Region::Volatile));
        let is_clear = self.out.test_with(Test::Equal, flag, 0);
        let (raised, next) = (self.out.cold_block(), self.out.new_block());
        self.out.branch(is_clear, next, raised);
        self.out.block = raised;
        handle(self);
        self.out.jump(next, &[]);
        self.out.block = next;
    }

    /// Memory that is written as fields and read as words, or the other way round.
    fn words_in_frame(&mut self, count: usize) -> Address {
        Address::guarded(self.out.stack_slot(8 * count).base, 0, Region::Unknown)
    }

    fn c_arguments(&mut self, signature: &Signature, values: &[Held], result: Option<Address>) -> Operands {
        let mut places: Vec<Option<Id>> = vec![None; signature.place_count];
        places[0] = result.map(|memory| memory.base);
        for (transfer, value) in signature.arguments.iter().zip(values) {
            for (&place, word) in transfer.places.iter().zip(self.c_words(transfer.passing, value)) {
                let ty = self.out.ty(word);
                places[place] = Some(match place {
                    FIRST_FLOAT..FIRST_ON_STACK if !ty.is_float() => self.out.reinterpret(word, Type::F64),
                    FIRST_ON_STACK.. if ty.is_float() => self.out.integer(word),
                    _ => word,
                });
            }
        }
        // Integers reach the stack only once their registers are full.
        let zero = (signature.place_count > FIRST_ON_STACK).then(|| self.out.int(0));
        let is_float = |place: usize| (FIRST_FLOAT..FIRST_ON_STACK).contains(&place);
        places.into_iter().enumerate().filter_map(|(place, word)| word.or(zero.filter(|_| !is_float(place)))).collect()
    }

    fn c_words(&mut self, passing: Passing, value: &Held) -> Operands {
        let scalar = |this: &mut Self| this.primitive(value).expect("the value can be passed");
        let word = match passing {
            Passing::Nothing(_) | Passing::Pointee { .. } => return Operands::new(),
            Passing::Boxed => self.boxed(value),
            Passing::Float(_) => scalar(self),
            Passing::Widened => {
                let single = scalar(self);
                self.out.convert(Conversion::ResizeFloat, single, Type::F64)
            }
            Passing::Integer { is_signed, .. } => {
                let scalar = scalar(self);
                let bits = self.out.integer(scalar);
                self.out.resize(bits, Type::I64, is_signed)
            }
            Passing::Data(datatype) => {
                let (count, repr) = (datatype.laid_out().size.div_ceil(8), Repr::of(Fact::of(datatype.value())));
                let (memory, value) = (self.words_in_frame(count as usize), self.for_place(value, repr));
                self.store(&value, memory);
                return (0..count).map(|word| self.out.load(Type::I64, memory.plus(8 * word))).collect();
            }
        };
        Operands::from_slice(&[word])
    }

    fn c_result(&mut self, passing: Passing, words: &[Id], memory: Option<Address>, result: Fact) -> Held {
        match passing {
            Passing::Nothing(instance) => Held::known(instance),
            Passing::Boxed => {
                let is_defined = self.out.test_with(Test::NotEqual, words[0], 0);
                self.check_or_throw(is_defined, to::throw_undefined_reference(), &[]);
                let word = self.out.refine(words[0]);
                self.accept(word, result)
            }
            Passing::Data(_) => {
                let memory = memory.unwrap_or_else(|| {
                    let memory = self.words_in_frame(words.len());
                    (0..).zip(words).for_each(|(number, &word)| self.out.store(memory.plus(8 * number), word));
                    memory
                });
                Held::of(result, &self.load(Repr::of(result), memory))
            }
            _ if result.is(Known::Bool) => Held::truth(self.out.binary_with(Binary::And, words[0], 1)),
            _ => Held::of(result, words),
        }
    }
}
