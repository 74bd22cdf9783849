// Modules that the build makes: see frontend/build/discovery.mjs.

declare module "discovered:emblems" {
  const emblems: Record<string, import("preact").ComponentType>;
  export default emblems;
}

declare module "discovered:features" {
  const features: Record<string, import("./extension").Feature>;
  export default features;
}

declare module "discovered:pads" {
  const pads: Record<string, import("./pad").PadModule>;
  export default pads;
}

declare module "discovered:editors" {
  const editors: Record<string, import("./editor").EditorModule>;
  export default editors;
}

declare module "discovered:lucks" {
  const lucks: Record<string, import("./luck").LuckOf>;
  export default lucks;
}

declare module "*.css";
