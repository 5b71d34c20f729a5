import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { PATIENCE_MILLISECONDS, type Site, startSite } from "./site.ts";

/** One browser for a file's tests. Any error on a page fails the test that caused it. */
export function useSite(): () => Site {
  let site: Site;
  beforeAll(async () => {
    site = await startSite();
  }, PATIENCE_MILLISECONDS);
  afterEach(async () => {
    await site.closePages();
    expect(site.errors.splice(0)).toEqual([]);
  }, PATIENCE_MILLISECONDS);
  afterAll(() => site.close(), PATIENCE_MILLISECONDS);
  return () => site;
}

export function eventually<Value>(read: () => Promise<Value>): ReturnType<typeof expect.poll<Value>> {
  return expect.poll(read, { timeout: PATIENCE_MILLISECONDS, interval: 200 });
}
