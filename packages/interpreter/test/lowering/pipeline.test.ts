import { applyPipelineState, linkStages, type PipelineState, type Program } from "@shaderlift/ir";
import { Slot } from "@shaderlift/ir/opcodes";
import { asFloats, range } from "@shaderlift/testing";
import { describe, expect, it } from "vitest";
import { type BoundStage, draw, type Texture } from "../../src/index.ts";
import { COVER, firsts, painter, passThrough, scene } from "../support/drawing.ts";
import { floats, shader } from "../support/programs.ts";

const vertices = (program: Program, buffers: Uint8Array[] = []) =>
  draw({
    stages: [{ program, bindings: { buffers } }],
    topology: "points",
    vertexCount: 1,
    attributes: new Map([[0, floats(1, 2, -3, 4)]]),
  }).outputs;

function reds(fragment: BoundStage, state: PipelineState, vertex = passThrough()): number[] {
  const stages = [{ program: vertex }, { ...fragment, program: applyPipelineState(fragment.program, state) }];
  return firsts(draw(scene(COVER, { stages }), { strict: true }).outputs.color0);
}

const pixels = (value: (x: number, y: number) => number): number[] => range(16, (at) => value(at % 4, at >> 2));

describe("before the rasteriser", () => {
  it.each<[PipelineState, number[]]>([
    [{ flipY: true }, [1, -2, -3, 4]],
    [{ convertDepthTo: "zero-to-one" }, [1, 2, 0.5, 4]],
    [{ convertDepthTo: "minus-one-to-one", flipY: true }, [1, -2, -10, 4]],
  ])("%j moves the position", (state, position) => {
    expect(asFloats(vertices(applyPipelineState(passThrough(), state)).position)).toEqual(position);
  });

  it("an early return gets the same treatment, and the shader reads back its own value", () => {
    const program = shader(
      { stage: "vertex" },
      `%y = input.f32 generic0.y
      output.f32 position.y, %y
      %back = readoutput.f32 position.y
      output.f32 position.x, %back
      %positive = fcompare.f32.gt %y, 0.0
      if %positive
        return
      endif
      output.f32 position.y, 9.0`,
    );
    expect(asFloats(vertices(applyPipelineState(program, { flipY: true })).position)).toEqual([2, -2, 0, 1]);
  });

  it("a clip plane cuts in the guest's clip space, and can be read at run time", () => {
    const vertex = applyPipelineState(passThrough(), {
      flipY: true,
      clipPlanes: [undefined, [0, { block: "planes", offset: 4 }, 0, 0]],
    });
    const stages = [{ program: vertex, bindings: { buffers: [floats(0, 1)] } }, painter("%color = fabs.f32 1.0")];
    expect(firsts(draw(scene(COVER, { stages })).outputs.color0)).toEqual(pixels((_, y) => (y < 2 ? 1 : 0)));
  });

  it("a point's size is set and scaled", () => {
    const stages = [{ program: applyPipelineState(passThrough(), { pointSize: 1, targetScale: 2 }) }, painter()];
    const drawn = firsts(draw(scene([[2, 2, 7]], { stages, topology: "points" })).outputs.color0);
    expect(drawn).toEqual(pixels((x, y) => (x % 3 && y % 3 ? 7 : 0)));
  });

  it("state for other stages costs nothing", () => {
    const program = passThrough();
    expect(applyPipelineState(program, { alphaTest: { compare: "less", reference: 0 }, targetScale: 2 })).toBe(program);
  });
});

describe("in the fragment stage", () => {
  const place = painter("%x = input.f32 fragCoord.x\n%y = input.f32 fragCoord.y\n%color = fma.f32 %y, 100.0, %x");

  it.each([
    ["greater", (x: number) => x > 1],
    ["less-equal", (x: number) => x <= 1],
    ["not-equal", (x: number) => x !== 1],
    ["never", () => false],
  ] as const)("the alpha test %s discards", (compare, passes) => {
    const fragment = painter("%x = input.f32 fragCoord.x\noutput.f32 generic0.w, %x\n%color = fabs.f32 1.0");
    expect(reds(fragment, { alphaTest: { compare, reference: 1.5 } })).toEqual(pixels((x) => Number(passes(x))));
  });

  it("coordinates are the guest's on a scaled and flipped target", () => {
    expect(reds(place, { targetScale: 2, flipRows: 2 })).toEqual(
      pixels((x, y) => (x + 0.5) / 2 + 100 * (2 - (y + 0.5) / 2)),
    );
  });

  it("derivatives and quads follow flipped rows", () => {
    const slope = painter("%y = input.f32 fragCoord.y\n%color = derivative.y.fine %y");
    expect(reds(slope, { flipRows: 4 })).toEqual(pixels(() => 1));
    const corner = painter("%y = input.f32 fragCoord.y\n%color = quadshuffle.f32 %y, 0");
    expect(reds(corner, { flipRows: 4 })).toEqual(pixels((_, y) => (y < 2 ? 2.5 : 0.5)));
  });

  it("a scaled image keeps the guest's size, and its detail", () => {
    const header = 'image0 {"binding":"sampled","dimension":"2d","kind":"float","elements":[{"image":[0]}]}';
    const body = `%fx = input.f32 fragCoord.x
      %fy = input.f32 fragCoord.y
      %x = floattoint.i32.f32 %fx
      %y = floattoint.i32.f32 %fy
      %texel = fetch.f32 image0, x=%x, y=%y, lod=0
      %red = extract.f32 0, %texel
      %size = imagesize image0
      %width = extract.i32 0, %size
      %wide = inttofloat.f32.i32 %width
      %color = fma.f32 %wide, 100.0, %red`;
    const texture: Texture = {
      dimension: "2d",
      format: "r32float",
      width: 4,
      height: 4,
      depth: 1,
      levels: [floats(...range(16, (at) => at))],
    };
    const fragment = { ...painter(body, {}, header), bindings: { images: [[{ texture }]] } };
    expect(reds(fragment, { targetScale: 2, imageScale: () => 2 })).toEqual(pixels((x, y) => 200 + x + 4 * y));
  });
});

describe("linking", () => {
  it("drops a varying that nobody reads, with the input that only it used", () => {
    const [vertex] = linkStages([passThrough(), shader({ stage: "fragment" }, "output.f32 generic0.x, 1.0")]);
    expect(vertex.uses.outputSlots).toEqual([0, 1, 2, 3]);
    expect(vertex.uses.inputSlots).not.toContain(Slot.Generic + 4);
  });

  it("keeps what is read, and fills in what is not written", () => {
    const fragment = painter("%w = input.f32 generic5.w\n%color = fadd.f32 %value, %w");
    const [vertex] = linkStages([passThrough(), fragment.program]);
    expect(vertex.uses.outputSlots).toEqual([0, 1, 2, 3, Slot.Generic, Slot.Generic + 23]);
    expect(reds(fragment, {}, vertex)).toEqual(pixels((x, y) => 1 + x + 0.5 + 10 * (y + 0.5)));
  });
});
