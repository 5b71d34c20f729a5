import { ShaderError } from "@shaderlift/ir";
import { describe, expect, test } from "vitest";
import { loadJob } from "../src/index.ts";
import { words } from "./support.ts";

const VALID = {
  isa: "maxwell",
  shaders: { compute: { file: "a.bin" } },
  dispatch: { groups: [1, 1, 1] },
  memory: [{ address: "0xAB00", data: words([7]) }],
};
const DRAW = { isa: "maxwell", shaders: { vertex: { file: "a.bin" } }, draw: { topology: "points", vertexCount: 1 } };
const TEXTURE = { type: "2d", format: "r32uint", width: 2, height: 1, levels: [words([1, 2])] };

const load = (text: string | Uint8Array) => loadJob(text, () => new Uint8Array(32));
const withTexture = (change: object) => ({
  ...VALID,
  shaders: { compute: { file: "a", textures: { "0x1": { ...TEXTURE, ...change } } } },
});

async function refusal(text: string): Promise<ShaderError> {
  const error = await load(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(ShaderError);
  expect(error.message).not.toContain("\n");
  return error;
}

describe("a job", () => {
  test("reads the same with a byte-order mark, CRLF, tabs and other letter case", async () => {
    const text = JSON.stringify(VALID, null, "\t").replaceAll("\n", "\r\n\r\n");
    const typed = `\uFEFF${text.replace("maxwell", "Maxwell").replace("dispatch", "Dispatch").replace("0xAB", "0Xab")}`;
    for (const source of [typed, new TextEncoder().encode(typed)]) {
      const { isa, dispatch, memory } = await load(source);
      expect({ isa, dispatch }).toEqual({ isa: "maxwell", dispatch: VALID.dispatch });
      expect(memory).toEqual([{ address: 0xab00n, data: Uint8Array.of(7, 0, 0, 0), size: 4 }]);
    }
  });

  test("may carry a version and notes of its own", async () => {
    await expect(load(JSON.stringify({ ...VALID, version: 1, author: "me" }))).resolves.toMatchObject({ version: 1 });
  });

  test("gets its files from the callback", async () => {
    const job = await loadJob(JSON.stringify(VALID), async (path) => new TextEncoder().encode(path));
    expect(job.shaders).toMatchObject([{ stage: "compute", file: "a.bin", bytes: new TextEncoder().encode("a.bin") }]);
    const missing = loadJob(JSON.stringify(VALID), () => Promise.reject(new Error("gone")));
    await expect(missing).rejects.toThrow("shaders.compute.file cannot be read: gone");
  });
});

describe("a mistake", () => {
  test("in the JSON has its line and column", async () => {
    expect((await refusal('{"isa": "gcn",\n}')).message).toBe(
      "line 2, column 1: the job is not JSON: Unexpected character '}'",
    );
    expect((await refusal('{\n  "isa": "maxwell",\n  oops\n}')).site).toEqual({ line: 3, column: 3 });
    expect((await refusal("")).code).toBe("malformed");
    expect((await refusal("[".repeat(100_000))).code).toBe("malformed");
  });

  test("in a field has its line and column", async () => {
    const { message } = await refusal('{"isa": "maxwell", "shaders": {},\n "dispatch": {"groups": [1, -1, 1]}}');
    expect(message).toBe("line 2, column 29: dispatch.groups[1] must be an integer from 0 to 65535");
  });

  test.each<[unknown, string]>([
    [[], "the job must be an object"],
    [{ ...VALID, version: 2 }, "version must be 1"],
    [{ ...VALID, isa: "fermi" }, "isa must be one of maxwell, gcn, xenos"],
    [{ ...VALID, shaders: undefined }, "shaders is missing"],
    [{ ...VALID, shaders: {} }, "shaders has no stage"],
    [{ ...VALID, shaders: { pixel: {} } }, "shaders.pixel is not a field here"],
    [{ ...VALID, shaders: { compute: {} } }, "shaders.compute.file is missing"],
    [{ ...VALID, shaders: { compute: { file: "a", constantBuffers: { 18: "" } } } }, "a number from 0 to 17"],
    [{ ...VALID, expects: [] }, "expects is not a field here"],
    [{ ...VALID, draw: DRAW.draw }, "draw cannot go with a compute shader"],
    [{ ...VALID, memory: [{ address: 16, size: 4 }] }, "memory[0].address must be a string of up to 16 hex digits"],
    [{ ...VALID, memory: [{ address: "0x0", data: "?" }] }, "memory[0].data is not valid base64"],
    [{ ...VALID, memory: [{ address: "0x0" }] }, "memory[0] needs data or size"],
    [{ ...VALID, memory: [{ address: "0x0", size: 2 ** 40 }] }, "memory[0].size must be an integer"],
    [{ ...VALID, memory: [...VALID.memory, { address: "0xab02", size: 4 }] }, "memory[1] overlaps memory[0]"],
    [{ ...VALID, expect: [{ data: "", type: "u32" }] }, "expect[0] needs exactly one of memory, image and output"],
    [{ ...DRAW, draw: { ...DRAW.draw, width: 4 } }, "draw needs both width and height"],
    [{ ...DRAW, shaders: { ...DRAW.shaders, fragment: { file: "b" } } }, "needs width and height to run fragment"],
    [withTexture({ width: 3 }), "textures.0x1 needs 12 bytes in level 0, not 8"],
    [withTexture({ type: "cube" }), "must have square faces"],
    [withTexture({ format: "rgb7" }), "format must be one of"],
  ])("%# is named", async (job, message) => {
    expect((await refusal(JSON.stringify(job))).message).toContain(message);
  });
});
