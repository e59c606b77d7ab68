// embed.js makes this module from the shaders of the native back ends.
export const vertex: string;
export const fragment: string;
export const wgsl: string;
