// The bits of integers and floats, and arithmetic on them in every rounding mode.
export {
  type Bits,
  type Evaluator,
  f16Value,
  f32Bits,
  f32Value,
  f64Bits,
  f64Value,
  highWord,
  joinWords,
  lowWord,
} from "./ops/bits.ts";
export { FloatFormat, roundToEven } from "./ops/float-format.ts";
export { shortestFloat } from "./text/syntax.ts";
