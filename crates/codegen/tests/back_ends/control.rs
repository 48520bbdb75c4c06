//! Loops, memory and switches.

use limpid_codegen::llvm;
use limpid_ir::Exit;
use limpid_ir::low::Type::{F64, I8, I16, I32, I64, Ptr, Void};
use limpid_ir::low::{Binary, Function, Op, Region, Test};

use crate::builder::{Builder, access, compiled};

/// Adds up the first `count` elements, and gives -1 on passing `length`.
fn checked_sum(add: Binary) -> Function {
    let (mut builder, [data, length, count]) = Builder::new([Ptr, I64, I64]);
    let (header, [index, sum]) = builder.add_block([I64, F64]);
    let [(check, []), (body, []), (failure, [])] = [(); 3].map(|()| builder.add_block([]));
    let (end, [result]) = builder.add_block([F64]);
    builder.graph[failure].is_cold = true;
    let [zero, one] = [0, 1].map(|number| builder.constant(I64, number));
    let [nothing, error] = [0.0, -1f64].map(|number| builder.constant(F64, number.to_bits().into()));
    builder.end(Exit::Jump(header.with(&[zero, nothing])));
    builder.block = header;
    builder.branch(Test::LessSigned, [index, count], [check.edge(), end.with(&[sum])]);
    builder.block = check;
    builder.branch(Test::Less, [index, length], [body.edge(), failure.edge()]);
    builder.block = body;
    let data = builder.put(Op::Refine, &[data], Ptr);
    let address = builder.put(Op::Element(8), &[data, index], Ptr);
    let element = builder.put(Op::Load(access(0, Region::Bits)), &[address], F64);
    let next = [builder.binary(Binary::AddSigned, index, one), builder.binary(add, sum, element)];
    builder.end(Exit::Jump(header.with(&next)));
    builder.block = failure;
    builder.end(Exit::Jump(end.with(&[error])));
    builder.block = end;
    builder.finish(&[result])
}

type Sum = extern "C" fn(*const f64, usize, usize) -> f64;

#[test]
fn a_loop_stops_at_its_count_or_its_bounds_check() {
    let data: Vec<f64> = (1..=300).map(f64::from).collect();
    for (back_end, run) in compiled::<Sum>(&checked_sum(Binary::LooseAdd)) {
        for count in 0..=300 {
            assert_eq!(run(data.as_ptr(), 300, count), (count * (count + 1) / 2) as f64, "{back_end}");
            assert_eq!(run(data.as_ptr(), count, count + 1), -1.0, "{back_end}");
        }
    }
}

#[test]
fn a_strict_sum_keeps_its_order() {
    let data: Vec<f64> = (1..=300).map(|n| 1.0 / f64::from(n)).collect();
    for (back_end, run) in compiled::<Sum>(&checked_sum(Binary::FloatAdd)) {
        assert_eq!(run(data.as_ptr(), 300, 300), data.iter().sum::<f64>(), "{back_end}");
    }
}

#[test]
fn text_marks_regions_and_cold_edges() {
    let text = llvm::text(&checked_sum(Binary::LooseAdd));
    for part in ["!tbaa", "!\"branch_weights\", i32 2000, i32 1", "add nsw", "fadd reassoc", "inbounds [8 x i8]"] {
        assert!(text.contains(part), "no {part} in {text}");
    }
}

#[test]
fn an_unknown_store_reaches_any_region() {
    for (stride, index) in [(1, 24), (8, 3), (12, 2), (24, 1)] {
        let (mut builder, [position]) = Builder::new([I64]);
        let slot = builder.put(Op::StackSlot(40), &[], Ptr);
        let [old, new] = [5, 7].map(|number| builder.constant(I64, number));
        builder.put(Op::Store(access(32, Region::Stack)), &[slot, old], Void);
        let address = builder.put(Op::Element(stride), &[slot, position], Ptr);
        builder.put(Op::Store(access(8, Region::Unknown)), &[address, new], Void);
        let read = builder.put(Op::Load(access(32, Region::Stack)), &[slot], I64);
        builder.put(Op::KeepAlive, &[slot, address], Void);
        for (back_end, run) in compiled::<extern "C" fn(u64) -> u64>(&builder.finish(&[read])) {
            assert_eq!((run(index), run(0)), (7, 5), "{back_end}: {stride}");
        }
    }
}

#[test]
fn both_edges_of_a_branch_may_lead_to_one_block() {
    let (mut builder, [a, b]) = Builder::new([I64; 2]);
    let (end, [least]) = builder.add_block([I64]);
    builder.branch(Test::Less, [a, b], [end.with(&[a]), end.with(&[b])]);
    builder.block = end;
    for (back_end, run) in compiled::<extern "C" fn(u64, u64) -> u64>(&builder.finish(&[least])) {
        assert_eq!((run(1, 2), run(4, 3)), (1, 3), "{back_end}");
    }
}

#[test]
fn a_switch_finds_each_case() {
    let dense: Vec<u64> = (3..40).filter(|key| key % 5 != 0).rev().collect();
    let sparse: Vec<u64> = (0..16).map(|key| key * key).chain((0..6).map(|key| !key)).collect();
    for ty in [I8, I16, I32, I64] {
        let narrow = |key: &u64| key & ty.mask() as u64;
        for keys in [&[][..], &[200], &[9, 1, u64::MAX], &dense, &sparse] {
            let keys: Vec<u64> = keys.iter().map(narrow).collect();
            let (mut builder, [subject]) = Builder::new([ty]);
            let (end, [found]) = builder.add_block([I64]);
            let edges = (0..=keys.len()).map(|number| end.with(&[builder.constant(I64, number as u128)])).collect();
            builder.end(Exit::Switch(subject, keys.clone(), edges));
            builder.block = end;
            for (back_end, run) in compiled::<extern "C" fn(u64) -> usize>(&builder.finish(&[found])) {
                for subject in (0..300).flat_map(|key| [key, !key, key + (1 << 32)]) {
                    let expected = keys.iter().position(|&key| key == narrow(&subject)).unwrap_or(keys.len());
                    assert_eq!(run(subject), expected, "{back_end}: {subject} as {ty} in {keys:?}");
                }
            }
        }
    }
}

#[test]
fn a_volatile_load_sees_another_thread() {
    use std::sync::atomic::{AtomicU64, Ordering};
    let (mut builder, [flag]) = Builder::new([Ptr]);
    let [(spin, []), (end, [])] = [(); 2].map(|()| builder.add_block([]));
    let [zero, one] = [0, 1].map(|number| builder.constant(I64, number));
    builder.end(Exit::Jump(spin.edge()));
    builder.block = spin;
    let seen = builder.put(Op::Load(access(0, Region::Volatile)), &[flag], I64);
    builder.put(Op::Store(access(8, Region::Volatile)), &[flag, one], Void);
    builder.branch(Test::Equal, [seen, zero], [spin.edge(), end.edge()]);
    builder.block = end;
    for (back_end, run) in compiled::<extern "C" fn(&[AtomicU64; 2]) -> u64>(&builder.finish(&[seen])) {
        let words = [AtomicU64::new(0), AtomicU64::new(0)];
        std::thread::scope(|scope| {
            let spinner = scope.spawn(|| run(&words));
            while words[1].load(Ordering::Relaxed) == 0 {
                std::thread::yield_now();
            }
            words[0].store(9, Ordering::Relaxed);
            assert_eq!(spinner.join().unwrap(), 9, "{back_end}");
        });
    }
}

#[test]
fn an_empty_endless_loop_never_returns() {
    let (mut builder, [should_spin]) = Builder::new([I8]);
    let [(spin, []), (end, [])] = [(); 2].map(|()| builder.add_block([]));
    builder.end(Exit::Branch(should_spin, Box::new([spin.edge(), end.edge()])));
    builder.graph[spin].exit = Exit::Jump(spin.edge());
    builder.block = end;
    for (back_end, run) in compiled::<extern "C" fn(bool)>(&builder.finish(&[])) {
        let brief = libc::itimerval {
            it_interval: libc::timeval { tv_sec: 0, tv_usec: 0 },
            it_value: libc::timeval { tv_sec: 0, tv_usec: 20_000 },
        };
        let mut status = 0;
        // SAFETY: the child makes only system calls, and its timer ends it once it has used that much processor time.
        unsafe {
            let child = libc::fork();
            if child == 0 {
                libc::setitimer(libc::ITIMER_VIRTUAL, &brief, std::ptr::null_mut());
                run(true);
                libc::_exit(0);
            }
            libc::waitpid(child, &mut status, 0);
        }
        assert_eq!(libc::WTERMSIG(status), libc::SIGVTALRM, "{back_end}");
    }
}
