export * from "./bindings.ts";
export * from "./images/texture.ts";
export { dispatch, type Triple } from "./stages/compute.ts";
