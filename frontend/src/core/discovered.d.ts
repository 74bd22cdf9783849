// Modules that the build makes: see frontend/build.mjs.

declare module "discovered:games" {
  const games: Record<string, import("./game").GameModule>;
  export default games;
}

declare module "discovered:features" {
  const features: Record<string, import("./extension").Feature>;
  export default features;
}

declare module "*.css";
