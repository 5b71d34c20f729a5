import { formatAddress, formatHandle } from "../job/fields.ts";
import type { Job } from "../job/load.ts";
import type { Expectation } from "../job/schema.ts";
import type { JobResult } from "./result.ts";

const LANES = "xyzw";

/** Compares a result with the job's `expect`. Gives one line for each entry that fails, with its first wrong value. */
export function checkResult(job: Job, result: JobResult): string[] {
  return job.expect.flatMap((expectation) => checkOne(job, expectation, result) ?? []);
}

/** What an expectation is about. */
interface Subject {
  readonly name: string;
  readonly actual: Uint8Array | undefined;
  /** Names the place of a byte offset. */
  readonly place: (offset: number) => string;
}

function checkOne(job: Job, expectation: Expectation, result: JobResult): string | undefined {
  const { data, type, components } = expectation;
  const { name, actual, place } = subjectOf(job, expectation, result);
  if (!actual) return `${name}: the run has no such ${expectation.memory === undefined ? "result" : "range"}`;
  if (actual.length !== data.length) return `${name}: has ${actual.length} bytes, expected ${data.length}`;

  const got = valuesOf(actual, type);
  const wanted = valuesOf(data, type);
  let first = -1;
  let wrong = 0;
  for (let at = 0; at < wanted.length; at++) {
    if (components?.includes(LANES[at % 4]) === false || matches(got[at], wanted[at], expectation)) continue;
    if (wrong++ === 0) first = at;
  }
  if (wrong === 0) return undefined;
  const values = `got ${show(got[first], type)}, expected ${show(wanted[first], type)}`;
  return `${name} ${place(first * wanted.BYTES_PER_ELEMENT)}: ${values} (${wrong} of ${wanted.length} values differ)`;
}

function subjectOf(job: Job, { memory, image, output = "", data }: Expectation, result: JobResult): Subject {
  const word = (offset: number): string => `word ${offset / 4}`;
  if (memory !== undefined) {
    const mapped = result.memory.parts(memory, data.length).reduce((total, { bytes }) => total + bytes.length, 0);
    const actual = mapped === data.length ? result.memory.read(memory, data.length) : undefined;
    return { name: `memory ${formatAddress(memory)}`, actual, place: word };
  }
  if (image !== undefined)
    return { name: `image ${formatHandle(image)}`, actual: result.images.get(image), place: word };
  const width = job.draw?.width;
  const place = (offset: number): string => {
    const item = offset >> 4;
    const where = width ? `pixel (${item % width}, ${Math.floor(item / width)})` : `vertex ${item}`;
    return `${where} ${LANES[(offset >> 2) & 3]}`;
  };
  return { name: output, actual: result.outputs[output], place };
}

function valuesOf(bytes: Uint8Array, type: Expectation["type"]): Uint32Array | Float32Array | Float64Array {
  const whole = new Uint8Array((bytes.length + 3) & ~3);
  whole.set(bytes);
  return new { u32: Uint32Array, f32: Float32Array, f64: Float64Array }[type](whole.buffer);
}

function matches(got: number, wanted: number, { type, exact, abs, rel }: Expectation): boolean {
  if (Object.is(got, wanted)) return true;
  if (exact || type === "u32") return false;
  // An infinite expected value would make the tolerance infinite too.
  return Number.isFinite(wanted) && Math.abs(got - wanted) <= abs + rel * Math.abs(wanted);
}

function show(value: number, type: Expectation["type"]): string {
  if (type === "u32") return formatHandle(value);
  if (Object.is(value, -0)) return "-0";
  return String(type === "f32" ? Number(value.toPrecision(9)) : value);
}
