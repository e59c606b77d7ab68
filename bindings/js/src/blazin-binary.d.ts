// embed.js makes this module. Each character is a byte of blazin.wasm.
declare const binary: string;
export default binary;
