//! Calls between the two back ends and Rust.

use limpid_ir::Exit;
use limpid_ir::low::Type::{self, F32, F64, I8, I16, I32, I64, Ptr, Void};
use limpid_ir::low::{Binary, Call, Conversion, Effect, Op, Region, Test};

use crate::builder::{Builder, access, compiled, entries};

const SCALARS: [Type; 7] = [I8, F64, I16, F32, I32, I64, Ptr];

#[test]
fn any_pair_of_results_and_many_parameters_cross_between_back_ends() {
    let parameters: [Type; 35] = std::array::from_fn(|position| SCALARS[position % 7]);
    let inputs: [u64; 35] = std::array::from_fn(|position| 0x0123_4567_0123_4567 * (position as u64 + 1));
    // The first result is passed in a register, and the second on the stack.
    for (first, second) in (0..7).flat_map(|first| (28..35).map(move |second| (first, second))) {
        let (callee, given) = Builder::new(parameters);
        let callees = entries(&callee.finish(&[given[first], given[second]]));

        let (mut caller, [target, input, output]) = Builder::new([Ptr; 3]);
        let mut operands = vec![target];
        for (position, ty) in parameters.into_iter().enumerate() {
            operands.push(caller.put(Op::Load(access(8 * position, Region::Bits)), &[input], ty));
        }
        let call = Call { second: parameters[second], effect: Effect::Any };
        let a = caller.put(Op::Call(call), &operands, parameters[first]);
        let b = caller.put(Op::SecondResult, &[a], call.second);
        caller.put(Op::Store(access(0, Region::Bits)), &[output, a], Void);
        caller.put(Op::Store(access(8, Region::Bits)), &[output, b], Void);
        for (from, run) in compiled::<extern "C" fn(usize, &[u64; 35], &mut [u64; 2])>(&caller.finish(&[])) {
            for &(to, entry) in &callees {
                let mut results = [0; 2];
                run(entry, &inputs, &mut results);
                let expected = [first, second].map(|at| inputs[at] & parameters[at].mask() as u64);
                assert_eq!(results, expected, "{from} calls {to} for {first} and {second}");
            }
        }
    }
}

#[test]
fn rust_is_called_with_clean_narrow_arguments_and_may_return_dirty_ones() {
    #[repr(C)]
    struct Pair(u64, f64);
    extern "C" fn callee(narrow: u8, float: f64) -> Pair {
        Pair(0xff00 | u64::from(narrow), float + f64::from(narrow))
    }
    let (mut builder, [narrow, float]) = Builder::new([I8, F64]);
    let target = builder.graph.add_node(Op::Symbol("callee", callee as *const () as usize), &[], Ptr, 0);
    let first = builder.put(Op::Call(Call { second: F64, effect: Effect::Pure }), &[target, narrow, float], I8);
    let second = builder.put(Op::SecondResult, &[first], F64);
    let wide = builder.put(Op::Convert(Conversion::Extend), &[first], I64);
    for (back_end, run) in compiled::<extern "C" fn(u64, f64) -> Pair>(&builder.finish(&[wide, second])) {
        let Pair(first, second) = run(0xabcd_ef81, 0.5);
        assert_eq!((first, second), (0x81, 129.5), "{back_end}");
    }
}

#[test]
fn a_function_that_calls_itself_last_still_uses_stack() {
    let (mut builder, [depth]) = Builder::new([I64]);
    let [(bottom, []), (deeper, [])] = [(); 2].map(|()| builder.add_block([]));
    let [zero, one] = [0, 1].map(|number| builder.constant(I64, number));
    builder.branch(Test::Equal, [depth, zero], [bottom.edge(), deeper.edge()]);
    builder.block = bottom;
    let frame = builder.put(Op::FrameAddress, &[], I64);
    builder.end(Exit::Return([frame][..].into()));
    builder.block = deeper;
    let less = builder.binary(Binary::Subtract, depth, one);
    let deepest = builder.put(Op::CallSelf(Call { second: Void, effect: Effect::Any }), &[less], I64);
    for (back_end, run) in compiled::<extern "C" fn(u64) -> usize>(&builder.finish(&[deepest])) {
        let here = &raw const back_end as usize;
        assert!((1..4096).contains(&(here - run(0))), "{back_end}");
        assert!(run(0) - run(100) >= 100 * 16, "{back_end}");
    }
}
