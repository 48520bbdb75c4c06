//! Each instruction in LLVM's terms. A value that helps to compute `%v7` is named `%v7.something`.

use limpid_ir::Id;
use limpid_ir::low::{Access, Binary, Call, Conversion, Effect, Op, Region, Test, Type, Unary};
use smallvec::SmallVec;

use super::writer::{Operand, Writer, listed, put, result_type, type_name};

/// How an intrinsic's name spells a type.
fn suffix(ty: Type) -> &'static str {
    match ty {
        Type::F32 => "f32",
        Type::F64 => "f64",
        other => type_name(other),
    }
}

impl Writer<'_> {
    pub fn instruction(&mut self, id: Id, is_cold: bool) {
        let (node, this) = (&self.graph[id], self.operand(id));
        let operands: SmallVec<[Operand; 4]> = node.operands.iter().map(|&each| self.operand(each)).collect();
        match (node.op, &operands[..]) {
            (Op::Binary(op), &[a, b]) => self.binary(this, op, a, b),
            (Op::Unary(op), &[a]) => self.unary(this, op, a),
            (Op::Test(op), &[a, b]) => self.test(this, op, a, b),
            (Op::Convert(op), &[a]) => self.convert(this, op, a),
            (Op::FusedMultiplyAdd, all) => self.intrinsic(this, "fma", all),
            (Op::Select, &[_, a, b]) => {
                let condition = self.condition(node.operands[0], format_args!("{this}.condition"));
                put!(self, "{this} = select i1 {condition}, {}, {}", a.typed(), b.typed());
            }
            (Op::Refine, _) => {}
            (Op::Element(bytes), &[base, index]) => {
                put!(self, "{this} = getelementptr inbounds [{bytes} x i8], ptr {base}, i64 {index}");
            }
            (Op::Load(access), &[base]) => {
                let (mode, place) = self.place(this, base, access, node.ty);
                put!(self, "{this} = load {mode}{}, {place}", type_name(node.ty));
            }
            (Op::Store(access), &[base, value]) => {
                let (mode, place) = self.place(this, base, access, value.ty());
                put!(self, "store {mode}{}, {place}", value.typed());
            }
            (Op::StackSlot(bytes), []) => put!(self, "{this} = alloca [{bytes} x i8], align 16"),
            (Op::FrameAddress, []) => {
                self.declarations.insert("declare ptr @llvm.frameaddress.p0(i32)\n".into());
                put!(self, "{this}.frame = call ptr @llvm.frameaddress.p0(i32 0)");
                put!(self, "{this} = ptrtoint ptr {this}.frame to i64");
            }
            (Op::Call(call), [callee, arguments @ ..]) => {
                self.call(this, call, &callee.to_string(), arguments, is_cold)
            }
            (Op::CallSelf(call), arguments) => self.call(this, call, &self.symbol.clone(), arguments, is_cold),
            (Op::SecondResult, &[first]) => {
                put!(self, "{this} = extractvalue {} {first}.both, 1", result_type(&[first.ty(), node.ty]));
            }
            (Op::KeepAlive, objects) => objects.iter().for_each(|object| {
                put!(self, r#"call void asm sideeffect "", "r"(ptr {object}) nounwind willreturn inaccessiblememonly"#);
            }),
            (op, _) => unreachable!("{op} with {} operands", operands.len()),
        }
    }

    /// What follows the name of a load or store, and what ends it.
    fn place(&mut self, this: Operand, base: Operand, access: Access, ty: Type) -> (&'static str, String) {
        let mut address = base.to_string();
        if access.offset != 0 {
            address = format!("{this}.address");
            put!(self, "{address} = getelementptr inbounds i8, ptr {base}, i64 {}", access.offset);
        }
        let mode = if access.region == Region::Volatile { "volatile " } else { "" };
        match access.region {
            Region::Unknown => (mode, format!("ptr {address}, align 1")),
            region => (mode, format!("ptr {address}, align {}, !tbaa !{}", ty.bytes().min(8), self.tag(region))),
        }
    }

    fn call(&mut self, this: Operand, call: Call, callee: &str, arguments: &[Operand], is_cold: bool) {
        let arguments = listed(arguments.iter().map(|argument| match argument.ty() {
            narrow @ (Type::I8 | Type::I16) => format!("{} zeroext {argument}", type_name(narrow)),
            _ => argument.typed(),
        }));
        // Newer versions read `readnone` as `memory(none)`, which older ones do not know.
        let effect = if call.effect == Effect::Pure { " willreturn readnone" } else { "" };
        let (results, heat) = (call.results(this.ty()), if is_cold { " cold" } else { "" });
        let returned = result_type(&results);
        let call = format!("call {returned} {callee}({arguments}) nounwind{effect}{heat}");
        match results.len() {
            0 => put!(self, "{call}"),
            1 => put!(self, "{this} = {call}"),
            _ => {
                put!(self, "{this}.both = {call}");
                put!(self, "{this} = extractvalue {returned} {this}.both, 0");
            }
        }
    }

    /// The text of a call of an intrinsic, whose arguments are given with their types.
    fn call_intrinsic(&mut self, returned: &str, name: &str, arguments: &[String]) -> String {
        let types = listed(arguments.iter().filter_map(|argument| Some(argument.split_once(' ')?.0.into())));
        self.declarations.insert(format!("declare {returned} @llvm.{name}({types})\n"));
        format!("call {returned} @llvm.{name}({})", arguments.join(", "))
    }

    fn intrinsic(&mut self, this: Operand, name: &str, operands: &[Operand]) {
        let mut arguments: Vec<String> = operands.iter().map(|operand| operand.typed()).collect();
        if matches!(name, "ctlz" | "cttz" | "abs") {
            // No operand gives poison.
            arguments.push("i1 false".into());
        }
        let call = self.call_intrinsic(type_name(this.ty()), &format!("{name}.{}", suffix(this.ty())), &arguments);
        put!(self, "{this} = {call}");
    }

    fn binary(&mut self, this: Operand, op: Binary, a: Operand, b: Operand) {
        let name = match op {
            Binary::Add => "add",
            Binary::Subtract => "sub",
            Binary::Multiply => "mul",
            Binary::AddSigned => "add nsw",
            Binary::And => "and",
            Binary::Or => "or",
            Binary::Xor => "xor",
            Binary::ShiftLeft => "shl",
            Binary::ShiftRight => "lshr",
            Binary::ShiftRightSigned => "ashr",
            Binary::Divide => "udiv",
            Binary::DivideSigned => "sdiv",
            Binary::Remainder => "urem",
            Binary::RemainderSigned => "srem",
            Binary::FloatAdd => "fadd",
            Binary::FloatSubtract => "fsub",
            Binary::FloatMultiply => "fmul",
            Binary::FloatDivide => "fdiv",
            Binary::LooseAdd => "fadd reassoc contract nsz",
            Binary::LooseMultiply => "fmul reassoc contract nsz",
            Binary::RotateLeft => return self.intrinsic(this, "fshl", &[a, a, b]),
            Binary::CopySign => return self.intrinsic(this, "copysign", &[a, b]),
            Binary::FloatMin if self.dialect.has_minimum => return self.intrinsic(this, "minimum", &[a, b]),
            Binary::FloatMax if self.dialect.has_minimum => return self.intrinsic(this, "maximum", &[a, b]),
            Binary::FloatMin => return self.extremum(this, "olt", "or", a, b),
            Binary::FloatMax => return self.extremum(this, "ogt", "and", a, b),
        };
        put!(self, "{this} = {name} {}, {b}", a.typed());
    }

    /// Choosing both ways round gives the same bits twice, unless the operands are zeros or unordered.
    fn extremum(&mut self, this: Operand, wins: &str, merge_signs: &str, a: Operand, b: Operand) {
        let (ty, width) = (type_name(this.ty()), this.ty().bits());
        for (side, a, b) in [("left", a, b), ("right", b, a)] {
            put!(self, "{this}.{side}.wins = fcmp {wins} {ty} {a}, {b}");
            put!(self, "{this}.{side} = select i1 {this}.{side}.wins, {ty} {a}, {ty} {b}");
            put!(self, "{this}.{side}.bits = bitcast {ty} {this}.{side} to i{width}");
        }
        put!(self, "{this}.bits = {merge_signs} i{width} {this}.left.bits, {this}.right.bits");
        put!(self, "{this}.ordered = bitcast i{width} {this}.bits to {ty}");
        put!(self, "{this}.is_nan = fcmp uno {ty} {a}, {b}");
        put!(self, "{this}.nan = fadd {ty} {a}, {b}");
        put!(self, "{this} = select i1 {this}.is_nan, {ty} {this}.nan, {ty} {this}.ordered");
    }

    fn unary(&mut self, this: Operand, op: Unary, a: Operand) {
        let name = match op {
            Unary::Negate if a.ty().is_float() => return put!(self, "{this} = fneg {}", a.typed()),
            Unary::Negate => return put!(self, "{this} = sub {} 0, {a}", type_name(a.ty())),
            Unary::CountOnes => "ctpop",
            Unary::LeadingZeros => "ctlz",
            Unary::TrailingZeros => "cttz",
            Unary::SwapBytes => "bswap",
            Unary::Absolute if a.ty().is_float() => "fabs",
            Unary::Absolute => "abs",
            Unary::SquareRoot => "sqrt",
            Unary::Floor => "floor",
            Unary::Ceiling => "ceil",
            Unary::Truncate => "trunc",
            Unary::Nearest => "roundeven",
        };
        self.intrinsic(this, name, &[a]);
    }

    fn test(&mut self, this: Operand, op: Test, a: Operand, b: Operand) {
        let compare = |predicate: &str| format!("{predicate} {}, {b}", a.typed());
        let bit = match op {
            Test::Equal => compare("icmp eq"),
            Test::NotEqual => compare("icmp ne"),
            Test::Less | Test::SubtractOverflows => compare("icmp ult"),
            Test::LessOrEqual => compare("icmp ule"),
            Test::LessSigned => compare("icmp slt"),
            Test::LessOrEqualSigned => compare("icmp sle"),
            Test::FloatEqual => compare("fcmp oeq"),
            Test::FloatNotEqual => compare("fcmp une"),
            Test::FloatLess => compare("fcmp olt"),
            Test::FloatLessOrEqual => compare("fcmp ole"),
            Test::AddOverflows => self.overflow(this, "uadd", a, b),
            Test::MultiplyOverflows => self.overflow(this, "umul", a, b),
            Test::AddOverflowsSigned => self.overflow(this, "sadd", a, b),
            Test::SubtractOverflowsSigned => self.overflow(this, "ssub", a, b),
            Test::MultiplyOverflowsSigned => self.overflow(this, "smul", a, b),
        };
        put!(self, "{this}.bit = {bit}");
        put!(self, "{this} = zext i1 {this}.bit to i8");
    }

    fn overflow(&mut self, this: Operand, name: &str, a: Operand, b: Operand) -> String {
        let ty = type_name(a.ty());
        let pair = format!("{{{ty}, i1}}");
        let call = self.call_intrinsic(&pair, &format!("{name}.with.overflow.{ty}"), &[a.typed(), b.typed()]);
        put!(self, "{this}.both = {call}");
        format!("extractvalue {pair} {this}.both, 1")
    }

    fn convert(&mut self, this: Operand, op: Conversion, a: Operand) {
        let to = type_name(this.ty());
        let name = match op {
            Conversion::Narrow => "trunc",
            Conversion::Extend => "zext",
            Conversion::ExtendSigned => "sext",
            Conversion::Reinterpret if this.ty() == Type::Ptr => "inttoptr",
            Conversion::Reinterpret if a.ty() == Type::Ptr => "ptrtoint",
            Conversion::Reinterpret => "bitcast",
            Conversion::ToFloat => "uitofp",
            Conversion::ToFloatSigned => "sitofp",
            Conversion::ResizeFloat if this.ty() == Type::F64 => "fpext",
            Conversion::ResizeFloat => "fptrunc",
            Conversion::FromFloat | Conversion::FromFloatSigned => {
                let name = if op == Conversion::FromFloat { "fptoui" } else { "fptosi" };
                let call = self.call_intrinsic(to, &format!("{name}.sat.{to}.{}", suffix(a.ty())), &[a.typed()]);
                return put!(self, "{this} = {call}");
            }
        };
        put!(self, "{this} = {name} {} to {to}", a.typed());
    }
}
