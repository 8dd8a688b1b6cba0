// Rewrites a WebAssembly module in a form that deflates a fifth better, which web/c/unpack.c reads.
//
// Each instruction becomes one byte, the number of a token, and its operand goes to a stream of like
// operands. A local is named by how recently it was used, so that code which differs only in its
// locals repeats.
import { readModule } from './instructions.js';

// These four are as in web/c/unpack.c.
const ACTIONS = ['bytes', 'number', 'run', 'local', 'recent', 'begin', 'end', 'stop'];
const TOKENS = 256;
const OPCODE_BYTES = 12;
const STREAMS = 64;

// Reading one of this many latest locals has a token of its own.
const RECENT = 2;
// So has each operand below this, of these kinds.
const SMALL = 2;
const OFTEN_SMALL = ['constant', 'long', 'double', 'branch'];

const [I32_ADD, I32_SUB] = [0x6a, 0x6b];

const valueOf = (number) => number.reduce((sum, byte, i) => sum + (byte & 127) * 128 ** i, 0);
// In LEB128, always of three bytes.
const numberOf = (value) => [value | 128, (value >> 7) | 128, value >> 14].map((b) => b & 255);

// A step is a token, which is its `opcode`, `action`, `argument` and `stream`, with its `operand`.
// These are the steps that copy some bytes as they are.
function runs(stream, bytes) {
  return Array.from({ length: Math.ceil(bytes.length / 255) }, (_, i) => {
    const part = bytes.slice(255 * i, 255 * (i + 1));
    return { action: 'run', stream, operand: [part.length, ...part] };
  });
}

function stepOf({ opcode, kind, size, operand }, next, recent) {
  if (kind === 'get' || kind === 'set') {
    const rank = recent.indexOf(valueOf(operand));
    if (rank < 0) return runs('rare', [...opcode, ...operand])[0];
    recent.unshift(...recent.splice(rank, 1));
    return kind === 'get' && rank < RECENT
      ? { opcode, action: 'recent', argument: rank }
      : { opcode, action: 'local', stream: kind, operand: [rank] };
  }
  const isSmall = operand.every((byte, i) => byte < (i ? 1 : SMALL));
  if (!kind || (isSmall && OFTEN_SMALL.includes(kind))) {
    return { opcode: [...opcode, ...operand], action: 'bytes' };
  }
  if (size) return { opcode, action: 'bytes', argument: size, stream: kind, operand };
  if (kind === 'constant') {
    if (operand.length === 3) kind = 'address';
    else if ([I32_ADD, I32_SUB].includes(next.opcode[0])) kind = 'addend';
  }
  return { opcode, action: 'number', stream: kind, operand };
}

// A function's steps. The unpacker counts its size, and writes that in three bytes.
function translate({ locals, instructions }) {
  const recent = [...Array(256).keys()];
  const steps = instructions.map((instruction, i) => ({
    ...stepOf(instruction, instructions[i + 1], recent),
    bytes: [...instruction.opcode, ...instruction.operand],
  }));
  const size = steps.reduce((sum, { bytes }) => sum + bytes.length, 3 + locals.length);
  const last = { opcode: steps.pop().opcode, action: 'end' };
  return {
    steps: [{ action: 'begin' }, ...runs('locals', locals), ...steps, last],
    size,
  };
}

const keyOf = ({ opcode = [], action, argument = 0, stream }) =>
  `${action} ${stream} ${Buffer.from(opcode).toString('hex')} ${argument}`;

// The commonest instructions get the tokens. The others are spelled out.
function limitTokens(steps) {
  const counts = new Map([[keyOf({ action: 'run', stream: 'rare' }), Infinity]]);
  for (const step of steps) {
    const isOptional = ['bytes', 'number'].includes(step.action);
    if (step.opcode?.length > OPCODE_BYTES) continue;
    counts.set(keyOf(step), isOptional ? (counts.get(keyOf(step)) ?? 0) + 1 : Infinity);
  }
  const ranked = [...counts].sort(([, a], [, b]) => b - a || 0);
  const kept = new Set(ranked.slice(0, TOKENS).map(([key]) => key));
  return steps.flatMap((step) => (kept.has(keyOf(step)) ? step : runs('rare', step.bytes)));
}

// Each kind of operand has two streams: for its first byte, and for the rest of a number or a run.
function write(steps) {
  const tokens = new Map(steps.map((step) => [keyOf(step), step]));
  const keys = [...tokens.keys()].sort();
  const numbers = new Map(keys.map((key, i) => [key, i]));
  const names = [undefined, ...new Set(steps.flatMap(({ stream }) => stream ?? []).sort())];
  const streams = Array.from({ length: STREAMS }, () => []);
  for (const step of steps) {
    const first = 2 * names.indexOf(step.stream);
    streams[0].push(numbers.get(keyOf(step)));
    step.operand?.forEach((byte, i) => streams[first + +(i && step.action !== 'bytes')].push(byte));
  }

  const table = Buffer.alloc(TOKENS * (OPCODE_BYTES + 4));
  keys.forEach((key, i) => {
    const { opcode = [], action, argument = 0, stream } = tokens.get(key);
    const head = [ACTIONS.indexOf(action), argument, 2 * names.indexOf(stream), opcode.length];
    table.set([...head, ...opcode], i * (OPCODE_BYTES + 4));
  });
  const sizes = Buffer.alloc(4 * STREAMS);
  streams.forEach(({ length }, i) => sizes.writeUInt32LE(length, 4 * i));
  return {
    bytes: Buffer.concat([sizes, table, ...streams.map((stream) => Buffer.from(stream))]),
    findOpcode(opcode) {
      const number = numbers.get(keyOf({ opcode, action: 'bytes' }));
      return number === undefined ? 0 : sizes.length + number * (OPCODE_BYTES + 4) + 4;
    },
  };
}

/**
 * Returns the packed `bytes`, the `size` of the module once it is unpacked, and `findOpcode`, which
 * gives the one place in those bytes that spells an instruction with no operand, or else 0.
 */
export function pack(given) {
  const { before, functions, after } = readModule(given);
  const translated = functions.map(translate);
  const code = translated.reduce((sum, { size }) => sum + size, 0);
  const head = [...before, ...numberOf(3 + code), ...numberOf(functions.length)];
  const steps = [
    ...runs('head', head),
    ...translated.flatMap(({ steps }) => steps),
    ...runs('data', after),
    { action: 'stop' },
  ];
  return { ...write(limitTokens(steps)), size: head.length + code + after.length };
}
