// What follows from the op table for one form.
import { ImageOperand, Mask, Op, Space, Type } from "../opcodes.ts";
import type { Evaluator } from "./bits.ts";
import { type Form, opOf, sourceOf, typeOf } from "./form.ts";
import { Operand } from "./info.ts";
import { OPS } from "./table.ts";

/** The type that an instruction of this form reads an operand as. */
export function operandType(form: Form, position: number): Type {
  const info = OPS[opOf(form)];
  if (info.list === "image") return imageOperandType(form, position);
  switch (info.list ? Operand.Own : info.operands[position]) {
    case Operand.Own:
      return typeOf(form);
    case Operand.Source:
      return sourceOf(form);
    case Operand.Bool:
      return Type.Bool;
    case Operand.I32:
      return Type.I32;
    case Operand.I64:
      return Type.I64;
    case Operand.F32:
      return Type.F32;
    case Operand.Tuple:
      return Type.Tuple;
    case Operand.Address:
      return (form & Mask.Space) >= Space.Global ? Type.I64 : Type.I32;
    default:
      return Type.Void;
  }
}

function imageOperandType(form: Form, position: ImageOperand): Type {
  const op = opOf(form);
  if (position >= ImageOperand.Data && op !== Op.Sample)
    return op === Op.ImageStore ? sourceOf(form) : op === Op.ImageAtomic ? typeOf(form) : Type.I32;
  const filters = op === Op.Sample || op === Op.Gather || op === Op.ImageLod;
  const alwaysInteger =
    position === ImageOperand.Element || (position >= ImageOperand.Sample && position <= ImageOperand.OffsetZ);
  return filters && !alwaysInteger ? Type.F32 : Type.I32;
}

/** Whether an image op also tells if its texels are resident. */
export function asksResidency(form: Form): boolean {
  return opOf(form) <= Op.ImageLoad && (form & Mask.Residency) !== 0;
}

const evaluators = new Map<Form, Evaluator | undefined>();
/** By op. It mostly comes in the form that it had last time. */
const latestForms = new Int32Array(256);
const latestEvaluators: (Evaluator | undefined)[] = Array.from({ length: 256 });

/** The function that computes this form from its operands alone, if there is one. */
export function evaluatorOf(form: Form): Evaluator | undefined {
  const op = opOf(form);
  if (latestForms[op] !== form) {
    latestEvaluators[op] = findEvaluator(form);
    latestForms[op] = form;
  }
  return latestEvaluators[op];
}

function findEvaluator(form: Form): Evaluator | undefined {
  let evaluator = evaluators.get(form);
  if (!evaluator) {
    evaluator = OPS[opOf(form)].semantics?.(form);
    evaluators.set(form, evaluator);
  }
  return evaluator;
}
