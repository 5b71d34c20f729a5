import { assemble, type Isa } from "shaderlift";
import { readText } from "../inputs.ts";
import { Outputs } from "../outputs.ts";
import { attempt, FileError } from "../report.ts";

export async function asm(path: string, { out, isa }: { out: string; isa?: Isa }): Promise<void> {
  await attempt(path, async () => {
    const code = await assemble(readText(path), isa);
    if (code.length === 0) throw new FileError("the text holds no instruction");
    await new Outputs([path]).write([{ path: out, content: code }]);
  });
}
