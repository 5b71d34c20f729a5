import type { Builder, Value } from "@shaderlift/ir";
import { combineBooleans } from "@shaderlift/ir/frontend";
import { Op, Type } from "@shaderlift/ir/opcodes";
import { Logic } from "../../isa/index.ts";

/** Works on words and on lane bits. */
export function applyLogic(b: Builder, logic: Logic, x: Value, y: Value): Value {
  const negatesSecond = logic === Logic.AndNot || logic === Logic.OrNot;
  const second = negatesSecond ? not(b, y) : y;
  const op = baseOp(logic);
  let result: Value;
  if (b.type(x) === Type.Bool) result = combineBooleans(b, op, x, second);
  else result = op === Op.And ? b.and(x, second) : op === Op.Or ? b.or(x, second) : b.xor(x, second);
  return logic >= Logic.Nand ? not(b, result) : result;
}

function not(b: Builder, value: Value): Value {
  return value === b.true ? b.false : value === b.false ? b.true : b.not(value);
}

function baseOp(logic: Logic): Op.And | Op.Or | Op.Xor {
  if (logic === Logic.Xor || logic === Logic.Xnor) return Op.Xor;
  return logic === Logic.And || logic === Logic.AndNot || logic === Logic.Nand ? Op.And : Op.Or;
}
