// Sorts the bytes of a WebAssembly module into streams of like bytes, which deflate an eighth better:
// opcodes, indices of locals, constants and so on. src/wasm/embedded.ts merges them again.
//
// A state machine reads the code, and each state sends its byte to one stream. The machine is sent
// along, so the result is exact whatever it gets wrong, such as the header of each function.

const CODE_SECTION = 10;
const STREAM = { opcode: 0, get: 1, set: 2, low: 3, high: 4, call: 5, branch: 6, vector: 7 };
const STREAMS = Object.keys(STREAM).length;

const within = (byte, low, high) => byte >= low && byte <= high;

// A list of states. Each has its `stream`, and `next`, which gives the state after a byte.
function createMachine() {
  const states = [];
  const state = (stream, next) => states.push({ stream, next }) - 1;
  const opcode = state(STREAM.opcode, (byte) => operandOf(byte));
  const bytes = (stream, count, after = opcode) =>
    count
      ? bytes(
          stream,
          count - 1,
          state(stream, () => after),
        )
      : after;
  // A number in LEB128.
  const number = (first, others = first, after = opcode) => {
    const rest = state(others, (byte) => (byte < 128 ? after : rest));
    return state(first, (byte) => (byte < 128 ? after : rest));
  };

  const [plain, get, set, branch, call] = ['opcode', 'get', 'set', 'branch', 'call'].map((name) =>
    number(STREAM[name]),
  );
  const constant = number(STREAM.low);
  const lane = bytes(STREAM.low, 1);
  const address = (after) => bytes(STREAM.opcode, 1, number(STREAM.low, STREAM.high, after));
  const [memory, memoryLane] = [address(opcode), address(lane)];
  const [float, double] = [bytes(STREAM.opcode, 4), bytes(STREAM.opcode, 8)];
  const vector = bytes(STREAM.vector, 16);
  const simd = state(STREAM.opcode, (byte) => {
    if (byte <= 11 || within(byte, 92, 93)) return memory;
    if (byte <= 13) return vector;
    if (within(byte, 21, 34)) return lane;
    if (within(byte, 84, 91)) return memoryLane;
    return byte < 128 ? opcode : plain;
  });

  function operandOf(byte) {
    if (within(byte, 0x0c, 0x0e)) return branch;
    if (within(byte, 0x21, 0x22)) return set;
    if (within(byte, 0x28, 0x3e)) return memory;
    if (within(byte, 0x02, 0x04) || [0x23, 0x24, 0x42, 0xfc].includes(byte)) return plain;
    const others = { 0x10: call, 0x20: get, 0x41: constant, 0x43: float, 0x44: double, 0xfd: simd };
    return others[byte] ?? opcode;
  }
  return states;
}

function findCode(module) {
  let at = 8;
  for (;;) {
    const id = module[at++];
    let size = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = module[at] > 127;
      size |= (module[at++] & 127) << shift;
    }
    if (id === CODE_SECTION) return [at, at + size];
    at += size;
  }
}

// Returns the rearranged bytes, and as `layout` the offsets that merging them needs.
export function splitStreams(module) {
  const states = createMachine();
  const steps = states.flatMap(({ next }) => Array.from({ length: 256 }, (_, byte) => next(byte)));
  const machine = [...steps, ...states.map(({ stream }) => stream)];
  const [start, end] = findCode(module);
  const streams = Array.from({ length: STREAMS }, () => []);
  let state = 0;
  for (const byte of module.subarray(start, end)) {
    streams[states[state].stream].push(byte);
    state = steps[state * 256 + byte];
  }
  let at = start;
  const cursors = streams.map(({ length }) => (at += length) - length);
  const parts = [module.subarray(0, start), ...streams, module.subarray(end), machine];
  return {
    bytes: Buffer.concat(parts.map((part) => Buffer.from(part))),
    layout: [states.length, end, ...cursors],
  };
}
