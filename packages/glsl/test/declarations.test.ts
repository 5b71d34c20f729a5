import { parseIr } from "@shaderlift/ir/parse";
import { expect, test } from "vitest";
import { emitGlsl } from "../src/index.ts";

test("memory is declared even if it only gets a constant at a constant address", () => {
  const program = parseIr('shader {"stage":"compute","sharedBytes":8}\nstore.shared 4, 7');
  expect(emitGlsl(program).text).toContain("shared uint shared_memory[2];");
});
