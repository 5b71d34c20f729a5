// The functions that a shader gets if it calls them: what GLSL lacks, or leaves open.

type Entry = [name: string, definition: string];

function define(result: string, name: string, parameters: string, ...body: string[]): Entry {
  return [name, `${result} ${name}(${parameters}) {\n  ${body.join("\n  ")}\n}`];
}

/** GLSL's own `min`, `max` and `clamp` may give either operand if one is NaN. The other must still be flushed by them. */
function floatFunctions(type: string, width: string): Entry[] {
  const precise = (result: string, name: string, parameters: string, value: string): Entry =>
    define(result, name + width, parameters, `precise ${result} result = ${value};`, "return result;");
  const two = `${type} a, ${type} b`;
  return [
    precise(type, "fmin", two, "min(isnan(a) ? b : a, isnan(b) ? a : b)"),
    precise(type, "fmax", two, "max(isnan(a) ? b : a, isnan(b) ? a : b)"),
    precise(type, "saturate", `${type} a`, "a > 0.0 ? min(a, 1.0) : 0.0"),
    precise("bool", "differ", two, "a < b || a > b"),
    precise("bool", "unordered", two, "isnan(a) || isnan(b)"),
  ];
}

/** Mesa 22's own rounding of doubles loses the sign of zero and misses some ties. Adding 2⁵² rounds to nearest. */
function roundDouble(name: string, whole: string): Entry {
  return define(
    "double",
    `${name}64`,
    "double a",
    "precise double size = abs(a);",
    "precise double nearest = size < 4503599627370496.0lf ? size + 4503599627370496.0lf - 4503599627370496.0lf : size;",
    `precise double whole = ${whole};`,
    "return packDouble2x32(unpackDouble2x32(whole) | (unpackDouble2x32(a) & uvec2(0u, 0x80000000u)));",
  );
}

const TOWARD_ZERO = "nearest > size ? nearest - 1.0lf : nearest";
const AWAY_FROM_ZERO = "nearest < size ? nearest + 1.0lf : nearest";

/** Mesa 22 crashes on its own `min` and `max` of 64-bit integers. */
function integerFunctions(letter: string, word: string): Entry[] {
  const wide = `${word}64_t`;
  // On scalars, Mesa 22 takes it for an ordinary product, and moves a constant factor of one operand to the other.
  const pair = `${letter}vec2`;
  const product = [`${pair} high, low;`, `${letter}mulExtended(${pair}(a), ${pair}(b), high, low);`, "return high.x;"];
  return [
    define(word, `${letter}mul_high`, `${word} a, ${word} b`, ...product),
    define(wide, `${letter}min64`, `${wide} a, ${wide} b`, "return a < b ? a : b;"),
    define(wide, `${letter}max64`, `${wide} a, ${wide} b`, "return a < b ? b : a;"),
  ];
}

/** The lost bit stays in the lowest place, so that half of the number rounds as the whole does. */
function fromUnsigned(width: string, type: string, fromSigned: string): Entry {
  return define(
    "float",
    `from_uint${width}`,
    `u${type} a`,
    `bool large = ${type}(a) < 0;`,
    `precise float result = ${fromSigned}(${type}(large ? (a >> 1u) | (a & 1u) : a)) * (large ? 2.0 : 1.0);`,
    "return result;",
  );
}

function toWide(name: string): Entry {
  return define(`${name}_t`, `to_${name}`, "float a", "precise double wide = double(a);", `return ${name}_t(wide);`);
}

export const LIBRARY: ReadonlyMap<string, string> = new Map([
  // OpenGL starts a uniform at zero, so no host need set it.
  ["zero", "uniform float zero;"],
  define("float", "minus_zero", "float a", "return uintBitsToFloat(floatBitsToUint(a) | 0x80000000u);"),
  ...floatFunctions("float", ""),
  ...floatFunctions("double", "64"),
  roundDouble("roundEven", "nearest"),
  roundDouble("trunc", TOWARD_ZERO),
  roundDouble("floor", `a < 0.0lf ? (${AWAY_FROM_ZERO}) : ${TOWARD_ZERO}`),
  roundDouble("ceil", `a > 0.0lf ? (${AWAY_FROM_ZERO}) : ${TOWARD_ZERO}`),
  ...integerFunctions("u", "uint"),
  ...integerFunctions("i", "int"),
  define("bool", "inside1", "int at, int size", "return uint(at) < uint(size);"),
  ...[2, 3].map((n) =>
    define("bool", `inside${n}`, `ivec${n} at, ivec${n} size`, `return all(lessThan(uvec${n}(at), uvec${n}(size)));`),
  ),
  // What a double would round off stays as one low bit, so that rounding twice does no harm.
  define(
    "float",
    "from_int64",
    "int64_t a",
    "bool exact = uint64_t(a + 0x20000000000000l) < 0x40000000000000ul;",
    "precise float result = float(exact ? a : (((a & 0x7ffl) + 0x7ffl) | a) & ~0x7ffl);",
    "return result;",
  ),
  fromUnsigned("", "int", "float"),
  fromUnsigned("64", "int64_t", "from_int64"),
  toWide("int64"),
  toWide("uint64"),
]);
