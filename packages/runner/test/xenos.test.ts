import { readdirSync, readFileSync } from "node:fs";
import { asFloats, asWords, base64, range } from "@shaderlift/testing";
import { assembleXenos, liftXenos, readXenos, type XenosState } from "@shaderlift/xenos";
import { expect, it } from "vitest";
import { checkResult, type Job, loadJob } from "../src/index.ts";
import { onEveryHost, type Run } from "./hosts.ts";
import { floats, words } from "./support.ts";

const FIXTURES = new URL("fixtures/xenos/", import.meta.url);
const JOBS = readdirSync(FIXTURES).filter((name) => name.endsWith(".job.json"));

const fixture = (name: string): string => readFileSync(new URL(name, FIXTURES), "utf8");
const fixtureJob = (name: string): Promise<Job> => loadJob(fixture(name), (file) => assembleXenos(fixture(file)));

/** A job whose stages hold their assembly in place of a file's name. */
const inlineJob = (job: object): Promise<Job> => loadJob(JSON.stringify({ isa: "xenos", ...job }), assembleXenos);

/** Compiles the last stage with none of the job's constants, so that it reads them at run time. */
function blind(job: Job, state: XenosState = {}): Job {
  const last = job.shaders[job.shaders.length - 1];
  const lift = () => liftXenos(readXenos(last.bytes, { stage: last.stage })[0], state);
  return { ...job, shaders: job.shaders.with(-1, { ...last, lift }) };
}

const bits = (value: number): number => asWords(new Uint8Array(Float32Array.of(value).buffer))[0];

const TRIANGLE = {
  file: fixture("triangle.vs.txt"),
  floatConstants: floats([-1, -1, 0, 1, 3, -1, 0, 1, -1, 3, 0, 1, 0, 0, 0, 0, 2, 0, 0, 2, 0, 0, 0, 0]),
};

/** The reds of a row of four pixels, across which red and alpha run from 1/8 to 7/8. */
async function drawRow(run: Run, vertex: object, fragment: object = {}): Promise<number[]> {
  const shaders = { vertex: { ...TRIANGLE, ...vertex }, fragment: { file: fixture("copy.ps.txt"), ...fragment } };
  const { outputs } = await run(
    inlineJob({ shaders, draw: { topology: "triangles", vertexCount: 3, width: 4, height: 1 } }),
  );
  return asFloats(outputs.color0).flatMap((value, at) => (at % 4 === 0 ? Math.round(value * 8) : []));
}

const EXPORT = "alloc export = 1\nexece\n mad eA, r0.xxxx, c0, c1\n max eM0, c2, c2";
const INTEGER = 0x4b00_0000;

/** Format, number format, endian mode, the element, and its bytes in memory. */
const EXPORTS: [number, number, number, number[], string][] = [
  [2, 2, 0, [300, 0, 0, 0], "ff"],
  [4, 0, 1, [1, 0, 0.5, 0], "801f"],
  [7, 1, 2, [-1, 0.5, Number.NaN, 1], "40040201"],
  [26, 3, 0, [-40000, -2.5, 2.5, 40000], "0080fdff0300ff7f"],
  [31, 7, 1, [-2.5, 1e9, 0, 0], "c1007fff"],
  [37, 7, 4, [1, -2, 0, 0], "c00000003f800000"],
  [38, 7, 2, [1, 2, 3, 4], "3f800000400000004040000040800000"],
];

onEveryHost((run) => {
  it.each(JOBS)("runs %s", async (name) => {
    const job = await fixtureJob(name);
    expect(checkResult(job, await run(job))).toEqual([]);
    expect(checkResult(job, await run(blind(job)))).toEqual([]);
  });

  it.each(EXPORTS)(
    "exports format %i, number format %i, in endian mode %i",
    async (format, number, endian, data, hex) => {
      const stream = [
        0x4000_0000 | (0x1010 / 4),
        INTEGER,
        INTEGER | (number << 16) | (format << 8) | endian,
        INTEGER | 1,
      ];
      const vertex = { file: EXPORT, floatConstants: words([0, bits(1), 0, 0, ...stream, ...data.map(bits)]) };
      const job = await inlineJob({
        shaders: { vertex },
        // The stream has room for the first vertex alone.
        draw: { topology: "points", vertexCount: 2 },
        memory: [{ address: "0x1010", size: 32 }],
      });
      for (const variant of [job, blind(job)]) {
        const { memory } = await run(variant);
        expect(Buffer.from(memory.read(0x1010n, 32)).toString("hex")).toBe(hex.padEnd(64, "0"));
      }
    },
  );

  it("swaps, offsets and clamps the index", async () => {
    const registers = { VGT_INDX_OFFSET: 2, VGT_MIN_VTX_INDX: 4, VGT_MAX_VTX_INDX: 600 };
    const vertex = { file: "alloc position\nexece\n max oPos.x001, r0, r0", indexEndian: 1, registers };
    const { outputs } = await run(inlineJob({ shaders: { vertex }, draw: { topology: "points", vertexCount: 4 } }));
    expect(range(4).map((at) => asFloats(outputs.position)[4 * at])).toEqual([4, 258, 514, 600]);
  });

  it("fetches halves of the top exponent, zeros past the buffer, and from the last full fetch that ran", async () => {
    const file = `exec
      vfetch_full r1, r0.x, vf95, DataFormat=FMT_16_16_FLOAT, Stride=1
      setp_ne r0._, r0.x
      (p0) vfetch_full r2, r0.x, vf94, DataFormat=FMT_32
      vfetch_mini r1.__x_, Offset=1, DataFormat=FMT_32, NumFormat=integer
    alloc position
    exece
      max oPos, r1, r1`;
    const job = await inlineJob({
      shaders: { vertex: { file, fetchConstants: words([0x1003, 4 | 2, 0x1003, 8 | 2]) } },
      draw: { topology: "points", vertexCount: 2 },
      memory: [{ address: "0x1000", data: base64(Uint8Array.of(0xfc, 0x00, 0x7f, 0xff, 0, 0, 0, 7)) }],
    });
    for (const variant of [job, blind(job)]) {
      expect(asFloats((await run(variant)).outputs.position)).toEqual([131008, -65536, 0, 0, 0, 0, 7, 0]);
    }
  });

  it("finds a container's literals among relative constants", async () => {
    const file = "exec\n maxas r0._, r0.xx\nalloc position\nexece\n max oPos, c[1+a0], c[1+a0]";
    const vertex = { file, floatConstants: floats(range(20)) };
    const job = await inlineJob({ shaders: { vertex }, draw: { topology: "points", vertexCount: 4 } });
    const [shader] = job.shaders;
    const literals = [{ first: 2, words: [-1, -2, -3, -4, -5, -6].map(bits) }];
    const lift = () => liftXenos({ ...readXenos(shader.bytes)[0], literals });
    const { outputs } = await run({ ...job, shaders: [{ ...shader, lift }] });
    expect(asFloats(outputs.position)).toEqual([4, 5, 6, 7, -1, -2, -3, -4, -5, -6, 14, 15, 16, 17, 18, 19]);
  });

  // Each turn stores one more than the last, and r1 sums what the next register held.
  it.each([
    ["up", 0x01_0203, [1, 2, 3, 0]],
    ["down", 0xff_0403, [3, 2, 1, 3]],
    ["round the end of the file", 0x02_3e04, [3, 0, 4, 0]],
  ])("steps through registers: %s", async (_, loop, expected) => {
    const file = `loop i0, done
      top: exec
        add r0.y, r0.y, c0.x
        add r1.x, r1.x, r[9+aL].x
        max r[8+aL].x, r0.y, r0.y
      endloop i0, top
      done: alloc position
      exece
        max oPos.x, r10.x, r10.x
        max oPos.y, r11.x, r11.x
        max oPos.z, r12.x, r12.x
        max oPos.w, r1.x, r1.x`;
    const vertex = { file, floatConstants: floats([1, 0, 0, 0]), loopConstants: words([loop]) };
    const job = await inlineJob({ shaders: { vertex }, draw: { topology: "points", vertexCount: 1 } });
    for (const variant of [job, blind(job)]) expect(asFloats((await run(variant)).outputs.position)).toEqual(expected);
  });

  it("undoes a position's division by w", async () => {
    const file = "alloc position\nexece\n max oPos, c0, c0";
    const vertex = { file, floatConstants: floats([1, 2, 3, 0.25]), registers: { PA_CL_VTE_CNTL: 0x100 } };
    const { outputs } = await run(inlineJob({ shaders: { vertex }, draw: { topology: "points", vertexCount: 1 } }));
    expect(asFloats(outputs.position)).toEqual([4, 8, 3, 4]);
  });

  it("tests alpha before it scales the colour", async () => {
    const registers = { RB_COLORCONTROL: 8 | 4, RB_ALPHA_REF: bits(0.5), RB_COLOR_INFO: 1 << 20 };
    expect(await drawRow(run, {}, { registers })).toEqual([0, 0, 10, 14]);
  });

  it("clips and culls by user planes", async () => {
    const clipPlanes = floats([0, 0, 0, -1, -1, 0, 0, 0]);
    const withControl = (control: number) => drawRow(run, { clipPlanes, registers: { PA_CL_CLIP_CNTL: control } });
    expect(await withControl(2)).toEqual([1, 3, 0, 0]);
    expect(await withControl(0x2_0002)).toEqual([1, 3, 5, 7]);
    expect(await withControl(0x2_0001)).toEqual([0, 0, 0, 0]);
  });

  it("kills a triangle for all of its vertices, or for any", async () => {
    const killing = (source: string, control: number) =>
      drawRow(run, {
        file: `${TRIANGLE.file} max oPts.z, ${source}, ${source}`,
        registers: { PA_CL_CLIP_CNTL: control },
      });
    expect(await killing("r0.x", 0)).toEqual([1, 3, 5, 7]);
    expect(await killing("c0.w", 0)).toEqual([0, 0, 0, 0]);
    expect(await killing("r0.x", 0x20_0000)).toEqual([0, 0, 0, 0]);
  });

  it("marks a back face in the sign of the pixel's position", async () => {
    const clockwise = floats([-1, -1, 0, 1, -1, 3, 0, 1, 3, -1, 0, 1]);
    expect(await drawRow(run, { floatConstants: clockwise }, { paramGen: 0 })).toEqual([0, 8, 16, 24]);
    expect(await drawRow(run, {}, { paramGen: 0 })).toEqual([-0, -8, -16, -24]);
  });
});
