import { DESKTOP } from "@shaderlift/ir";
import { Coherence, Space } from "@shaderlift/ir/opcodes";
import { asWords } from "@shaderlift/testing";
import { describe, expect, test } from "vitest";
import { HostError, runJob } from "../src/index.ts";
import { Isolate } from "../src/node/isolate.ts";
import { vulkanHost } from "../src/vulkan/index.ts";
import { DRIVERS } from "./hosts.ts";
import { build, jobOf, storage } from "./support.ts";

const FIELDS = { dispatch: { groups: [1, 1, 1] }, memory: [{ address: "0x0", size: 4 }] };
const STORE = build("compute", (b) => b.store(Space.Buffer | Coherence.Volatile, b.zero, b.int(1), storage(b, 0, 4)));

describe.each(DRIVERS)("$name", ({ manifest }) => {
  test("has a profile with what lavapipe is known to do", async () => {
    const host = await vulkanHost({ manifest });
    await host.close();
    const { subgroupSize, fusedMultiplyAdd, denormals, exactReciprocals } = host.profile;
    expect([4, 8, 16]).toContain(subgroupSize);
    expect(exactReciprocals).toBe(true);
    const known = { "Mesa 22.3": [false, "keep", "keep"], "Mesa 26.2": [true, "unknown", "unknown"] };
    for (const [version, facts] of Object.entries(known)) {
      if (host.name.includes(version)) expect([fusedMultiplyAdd, denormals.f32, denormals.f64]).toEqual(facts);
    }
  });

  test("never takes a profile's word for what the device can do", async () => {
    const host = await vulkanHost({ manifest, profile: { ...DESKTOP, float64: false } });
    await host.close();
    expect(host.profile).toMatchObject({ float64: false, int64: true, maxSharedBytes: 32768 });
    expect(host.profile.subgroupSize).toBeLessThan(32);
    expect(host.profile.denormals.f32).not.toBe("selectable");
  });

  test("refuses what the device lacks, and goes on", async () => {
    const host = await vulkanHost({ manifest });
    const crowded = build("compute", () => {}, { groupSize: [1024, 2, 1] });
    const [refused, done] = await Promise.allSettled(
      [crowded, STORE].map(async (program) =>
        asWords((await runJob(await jobOf([program], FIELDS), host)).memory.read(0n, 4)),
      ),
    );
    await host.close();
    expect(refused).toMatchObject({ reason: { code: "missing-feature", reason: /2048 invocations in a group/ } });
    expect(done).toMatchObject({ value: [1] });
  });

  test("says which devices there are when none has the name", async () => {
    await expect(vulkanHost({ manifest, device: "abacus" })).rejects.toThrow(/named "abacus".*llvmpipe/);
  });
});

test("a driver that is not there is a HostError", async () => {
  await expect(vulkanHost({ manifest: "no-such-driver.json" })).rejects.toBeInstanceOf(HostError);
});

test("an isolated process may crash or hang, and the next call starts another", async () => {
  const isolate = new Isolate<{ echo(value: bigint): bigint; crash(): void; hang(): void }>({
    title: "the driver",
    entry: new URL("fixtures/unreliable.ts", import.meta.url),
    args: [],
    timeoutSeconds: 5,
  });
  await expect(isolate.call("crash")).rejects.toThrow("the driver crashed (SIGKILL)");
  expect(await isolate.call("echo", 1n)).toBe(1n);
  await expect(isolate.call("hang")).rejects.toThrow("the driver did not finish in 5 s");
  expect(await isolate.call("echo", 2n)).toBe(2n);
  isolate.close();
});
