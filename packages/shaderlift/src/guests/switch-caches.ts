import { applyPipelineState, ShaderError } from "@shaderlift/ir";
import { hasSignature } from "@shaderlift/ir/frontend";
import { type CachedShader, cachedState, readRyujinxCache, readYuzuCache } from "@shaderlift/maxwell/caches";
import type { ReadContext, Reader, Shader } from "../guest.ts";
import { maxwellShader } from "./maxwell.ts";

export const switchCaches: Reader = {
  read(bytes, _stage, _fileName, context = {}) {
    const cached = hasSignature(bytes, "TOCS") ? readRyujinx(bytes, context) : readYuzuCache(bytes, context);
    if (cached.length === 0) throw new ShaderError("malformed", "the shader cache holds no shader");
    return cached.map(withState);
  },
  restore: (source) => withState(source as CachedShader),
};

function readRyujinx(sharedToc: Uint8Array, { sibling, decompress, onDamage }: ReadContext): CachedShader[] {
  const [sharedData, guestToc, guestData] = ["shared.data", "guest.toc", "guest.data"].map((name) => {
    const bytes = sibling?.(name);
    if (!bytes) throw new ShaderError("missing-state", `the shader cache needs ${name} beside it`);
    return bytes;
  });
  if (!decompress) throw new ShaderError("missing-state", "the shader cache needs a way to decompress it");
  return readRyujinxCache({ sharedToc, sharedData, guestToc, guestData, decompress }, { onDamage });
}

/** What the caller says of the state overrides what the cache recorded. */
function withState(cached: CachedShader): Shader {
  const shader = maxwellShader(cached.shader);
  return {
    pipeline: cached.pipeline,
    ...shader,
    source: { ...cached, shader: shader.source },
    lift(state, options) {
      const program = shader.lift({ ...cachedState(cached.state), ...state }, options);
      return cached.pipeline ? applyPipelineState(program, cached.pipeline) : program;
    },
  };
}
