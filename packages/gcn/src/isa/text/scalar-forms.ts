import { type Definition, dwordsOf } from "../definition.ts";
import { Encoding, Field } from "../fields.ts";
import { Data, Opcode, Operand, Trait } from "../opcode.ts";
import { hex } from "./bits.ts";
import { type Form, present } from "./form.ts";
import { branchTarget, hardwareRegister, immediate, message, smallDecimal, waitCounts } from "./immediates.ts";
import { sgprs } from "./registers.ts";
import type { Part } from "./scanner.ts";
import { literal, source } from "./sources.ts";

export function scalarForms(definition: Definition): Form[] {
  const { encoding } = definition;
  if (encoding === Encoding.Sopk) return [{ encoding, operands: constantOperands(definition) }];
  if (encoding === Encoding.Sopp) return [{ encoding, operands: programOperands(definition) }];
  return [{ encoding, operands: encoding === Encoding.Smrd ? memoryOperands(definition) : aluOperands(definition) }];
}

function aluOperands({ opcode, encoding, dst, src0, src1 }: Definition): Part[] {
  const registerOnly = opcode === Opcode.SMovrels || (encoding === Encoding.Sop1 && dst === Data.None);
  const options = { literal: opcode !== Opcode.SFork };
  return present(
    dst && sgprs(Field.Sdst, dwordsOf(dst)),
    src0 && (registerOnly ? sgprs(Field.Ssrc0, dwordsOf(src0)) : source(Field.Ssrc0, src0, options)),
    src1 && source(Field.Ssrc1, src1, options),
  );
}

function constantOperands({ opcode, traits }: Definition): Part[] {
  const register = sgprs(Field.Sdst, 1);
  if (opcode === Opcode.SForkImmediate) return [sgprs(Field.Sdst, 2), branchTarget()];
  if (opcode === Opcode.SSetreg)
    return [hardwareRegister(), traits & Trait.LiteralAddend ? literal(Data.B32, smallDecimal) : register];
  return [register, opcode === Opcode.SGetreg ? hardwareRegister() : immediate(hex)];
}

function programOperands({ mnemonic, opcode, traits }: Definition): Part[] {
  if (opcode === Opcode.SBranch) return [branchTarget()];
  if (mnemonic === "s_waitcnt") return [waitCounts()];
  if (mnemonic.startsWith("s_sendmsg")) return [message()];
  return traits & Trait.ShortConstant ? [immediate(smallDecimal)] : [];
}

function memoryOperands({ dst, src0 }: Definition): Part[] {
  const register = sgprs(Field.SmrdOffset, 1);
  const offset: Part = {
    print(bits) {
      if (bits.get(Field.SmrdImmediate)) return hex(bits.get(Field.SmrdOffset));
      return bits.get(Field.SmrdOffset) === Operand.Literal ? hex(bits.words[1]) : register.print(bits);
    },
    read(scanner, bits) {
      const dwords = scanner.optionalInteger(0, 2 ** 32 - 1);
      if (dwords === undefined) return register.read(scanner, bits);
      bits.set(Field.SmrdOffset, Math.min(dwords, Operand.Literal));
      if (dwords > 0xff) bits.words[1] = dwords | 0;
      else bits.set(Field.SmrdImmediate, 1);
    },
  };
  const data = sgprs(Field.SmrdDst, dwordsOf(dst));
  const result: Part = {
    print: data.print,
    read(scanner, bits) {
      data.read(scanner, bits);
      if (bits.get(Field.SmrdDst) >= Operand.M0) scanner.fail("a scalar load cannot write m0 or exec");
    },
  };
  return present(dst && result, src0 && sgprs(Field.SmrdBase, dwordsOf(src0), 2), src0 && offset);
}
