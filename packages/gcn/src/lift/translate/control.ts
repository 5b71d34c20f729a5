// Hardware registers, barriers and messages.

import type { Variable } from "@shaderlift/ir";
import { lowMask } from "@shaderlift/ir/frontend";
import { Scope } from "@shaderlift/ir/opcodes";
import { Field, Opcode } from "../../isa/index.ts";
import type { Machine } from "../machine.ts";
import { setProgramCounter } from "../memory/program-counter.ts";
import { Mode, ModeBit } from "../mode.ts";
import { refuse } from "../refuse.ts";

const MODE_REGISTER = 1;
/** Where MODE shows the depth of the branch stack. */
const STACK_POINTER_SHIFT = 29;
const CLOCK_STEP_BITS = 10;

enum Message {
  Geometry = 2,
  GeometryDone = 3,
}

export function translateControl(t: Machine): void {
  const { b, i } = t;
  switch (i.opcode) {
    case Opcode.SGetreg:
    case Opcode.SSetreg:
      accessMode(t);
      break;
    case Opcode.SSetvskip: {
      const skips = t.known(b.and(b.shr(t.word(i.src0), t.word(i.src1)), b.int(1)));
      if (skips === undefined) refuse("whether it skips is known only at run time");
      t.mode = new Mode((t.mode.bits & ~ModeBit.Vskip) | (skips ? ModeBit.Vskip : 0));
      return;
    }
    case Opcode.SGetpc:
      setProgramCounter(t, i.dst, i.next);
      break;
    case Opcode.SBarrier:
      if (t.stage === "compute" || t.stage === "tessControl") b.barrier(Scope.Workgroup);
      return;
    case Opcode.SSendmsg:
      sendMessage(t);
      break;
    case Opcode.SMemtime:
      if (t.clock !== undefined) readClock(t, t.clock);
      break;
    case Opcode.SSetkill:
      if (i.field(Field.Simm16) & 1) refuse("it needs a debugger or a trap handler");
      break;
    default:
  }
}

/** All that code can rely on is that the clock goes forward. */
function readClock(t: Machine, clock: Variable): void {
  const { b } = t;
  const readings = b.iadd(b.read(clock), b.int(1));
  b.write(clock, readings);
  t.setValue(t.i.dst, b.shl(b.pack(readings, b.zero), b.int(CLOCK_STEP_BITS)));
}

function accessMode(t: Machine): void {
  const { b, i, mode } = t;
  const selector = i.field(Field.Simm16);
  if ((selector & 63) !== MODE_REGISTER) refuse("only the MODE register has a meaning on a host");
  const offset = (selector >> 6) & 31;
  const mask = lowMask((selector >> 11) + 1) << offset;
  if (i.opcode === Opcode.SGetreg) {
    const depth = t.branchStack ? b.read(t.branchStack.pointer) : b.zero;
    const whole = b.or(b.shl(depth, b.int(STACK_POINTER_SHIFT)), b.int(mode.bits));
    t.setWord(i.dst, b.shr(b.and(whole, b.int(mask)), b.int(offset)));
    return;
  }
  const bits = t.known(t.word(i.src0)) ?? refuse("the mode that it sets is known only at run time");
  t.mode = new Mode((mode.bits & ~mask) | ((bits << offset) & mask));
}

function sendMessage(t: Machine): void {
  const { i, traffic, exec } = t;
  const message = i.field(Field.Simm16);
  const kind: Message = message & 15;
  if (kind !== Message.Geometry && kind !== Message.GeometryDone) refuse("its message is for the driver");
  const cuts = (message & 0x10) !== 0;
  const emits = (message & 0x20) !== 0;
  if (!cuts && !emits) return;
  if (!traffic?.emitVertex) refuse("only a geometry shader emits vertices");
  if ((message >> 8) & 3) refuse("only stream 0 is translated");
  t.beginWhere(exec);
  if (emits) traffic.emitVertex();
  if (cuts) t.b.endPrimitive();
  t.endWhere(exec);
}
