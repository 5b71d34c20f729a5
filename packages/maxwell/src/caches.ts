export { type CachedShader, type CacheOptions, cachedState, type RecordedState } from "./caches/pipeline.ts";
export { type RyujinxFiles, readRyujinxCache } from "./caches/ryujinx.ts";
export { readYuzuCache } from "./caches/yuzu.ts";
