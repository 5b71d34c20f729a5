// What Vite makes of files that are not code.
declare module "*?raw" {
  const text: string;
  export default text;
}

declare module "*.svg" {
  const url: string;
  export default url;
}

declare module "*.css";
