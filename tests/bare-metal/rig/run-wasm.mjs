// Runs a program of the `board` crate: node run-wasm.mjs FILE
import { readFileSync } from "node:fs";

class Quit {}
const output = [];
const node = {
  print(start, length) {
    output.push(instance.exports.memory.buffer.slice(start, start + length));
  },
  // process.exit would cut off output that a pipe has not yet taken.
  quit(code) {
    process.exitCode = code;
    throw new Quit();
  },
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { node });
try {
  instance.exports.main();
} catch (thrown) {
  if (!(thrown instanceof Quit)) throw thrown;
}
process.stdout.write(Buffer.concat(output.map((chunk) => Buffer.from(chunk))));
