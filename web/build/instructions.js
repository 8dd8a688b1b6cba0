// Reads a WebAssembly module as far as pack.js needs: each function as a list of instructions.

const CODE_SECTION = 10;

const within = (value, low, high) => value >= low && value <= high;

// The kinds of operand that are a single number in LEB128, by opcode.
const NUMBERS = {
  0x0c: 'branch',
  0x0d: 'branch',
  0x10: 'call',
  0x20: 'get',
  0x21: 'set',
  0x22: 'set',
  0x23: 'global',
  0x24: 'global',
  0x41: 'constant',
  0x42: 'long',
};

class Reader {
  at = 8;

  constructor(module) {
    this.module = module;
  }

  byte() {
    return this.module[this.at++];
  }

  number() {
    let value = 0;
    for (let scale = 1, byte = 128; byte > 127; scale *= 128) {
      byte = this.byte();
      value += (byte & 127) * scale;
    }
    return value;
  }

  // The bytes that `read` passes over.
  span(read) {
    const start = this.at;
    read();
    return [...this.module.subarray(start, this.at)];
  }
}

// Passes over all but an instruction's operand. Returns that one's kind, its size if it is fixed,
// and whether a lane follows it.
function readOpcode(reader) {
  const opcode = reader.byte();
  const skip = (numbers) => {
    while (numbers--) reader.number();
    return [];
  };
  // Offsets are told apart by their alignment.
  const address = (hasLane) => [`offset${reader.number()}`, undefined, hasLane];
  if (opcode in NUMBERS) return [NUMBERS[opcode]];
  if (within(opcode, 0x28, 0x3e)) return address();
  if (within(opcode, 0x02, 0x04) || within(opcode, 0x3f, 0x40)) return skip(1);
  if (opcode === 0x0e) return skip(reader.number() + 1);
  if (opcode === 0x11 || opcode === 0x1c) return skip(2);
  if (opcode === 0x43) return ['float', 4];
  if (opcode === 0x44) return ['double', 8];
  if (opcode === 0xfc) return skip({ 8: 2, 9: 1, 10: 2, 11: 1 }[reader.number()] ?? 0);
  if (opcode !== 0xfd) return [];
  const simd = reader.number();
  if (simd <= 11 || within(simd, 92, 93)) return address();
  if (within(simd, 84, 91)) return address(true);
  if (simd <= 13) return ['vector', 16];
  return within(simd, 21, 34) ? ['lane', 1] : [];
}

function readFunction(reader) {
  const end = reader.number() + reader.at;
  const locals = reader.span(() => {
    for (let groups = reader.number(); groups--; reader.byte()) reader.number();
  });
  const instructions = [];
  while (reader.at < end) {
    let kind, size, hasLane;
    const opcode = reader.span(() => ([kind, size, hasLane] = readOpcode(reader)));
    const operand = reader.span(() => (size ? (reader.at += size) : kind && reader.number()));
    instructions.push({ opcode, kind, size, operand });
    if (hasLane) instructions.push({ opcode: [], kind: 'lane', size: 1, operand: [reader.byte()] });
  }
  return { locals, instructions };
}

/**
 * Returns the bytes `before` the code section's size and `after` its end, and its `functions`.
 * A function has the bytes that declare its `locals`, and `instructions`. Each of those has the bytes
 * of its `opcode` and its `operand`, and that one's `kind` and, unless it is in LEB128, its `size`.
 */
export function readModule(module) {
  const reader = new Reader(module);
  while (reader.byte() !== CODE_SECTION) reader.at = reader.number() + reader.at;
  const before = [...module.subarray(0, reader.at)];
  reader.number();
  const functions = Array.from({ length: reader.number() }, () => readFunction(reader));
  return { before, functions, after: [...module.subarray(reader.at)] };
}
