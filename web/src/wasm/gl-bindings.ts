// The functions of src/render_gl/api.h, on WebGL2. C names an object by a number and passes arrays
// as pointers; a call that has neither goes straight through.
import type { Heap, HeapExports, Pointer } from './heap.js';

type Call = (...args: number[]) => unknown;

// Calls that take an object, by how their names begin.
const TAKES_OBJECT_SECOND = /^bind(?!V)/;
const TAKES_OBJECT_FIRST = /^(bindV|compile|use|uniform)/;

// Each context's programs, by their source. Stages that share a context share these too, and they
// go only with the context, which the last stage to use it gives up.
const programs = /* @__PURE__ */ new WeakMap<object, Map<string, WebGLProgram>>();

export class GlBindings {
  context!: WebGL2RenderingContext;
  readonly objects = new Map<number, WebGLProgram | null>();
  readonly imports: WebAssembly.ModuleImports;

  constructor(heap: Heap<HeapExports>) {
    const { objects } = this;
    let last = 0;
    let sources = '';
    const call = (method: string, ...args: unknown[]): WebGLProgram | null =>
      (this.context as unknown as Record<string, (...args: unknown[]) => object>)[method](...args);
    const object = (name: number): WebGLProgram => objects.get(name) ?? null!;
    const adopt = (made: WebGLProgram | null): number => (objects.set(++last, made), last);
    const drop = (method: string, name: number): void => {
      call(method, object(name));
      objects.delete(name);
    };
    const list = (at: Pointer, count: number): number[] => [
      ...heap.u32.subarray(at >> 2, (at >> 2) + count),
    ];
    // The last two arguments are a type and a pointer. WebGL wants a view of that type, and an index.
    const upload = (method: string, args: number[]): unknown => {
      const at = args.pop()!;
      const bytes = args.at(-1) === this.context.UNSIGNED_BYTE;
      return call(method, ...args, ...(!at ? [null] : bytes ? [heap.u8, at] : [heap.u32, at >> 2]));
    };

    const special: Record<string, Call> = {
      attachShader: (program, shader) => this.context.attachShader(object(program), object(shader)),
      bufferData: (target, size, at, usage) =>
        this.context.bufferData(target, heap.u8, usage, at, size),
      getFloatv: (name, at) =>
        heap.f32.set((this.context.getParameter(name) as Float32Array) ?? [], at >> 2),
      getIntegerv: (name, at) => heap.setInt(at, this.context.getParameter(name) as number),
      getProgramiv: (program, name, at) =>
        heap.setInt(at, this.context.getProgramParameter(object(program), name) as number),
      getProgramInfoLog: (program, size, _, at) =>
        heap.setText(at, this.context.getProgramInfoLog(object(program)) ?? '', size),
      getUniformLocation: (program, name) =>
        adopt(this.context.getUniformLocation(object(program), heap.getText(name))),
      deleteProgram: (program) => objects.delete(program),
      linkProgram: (program) => {
        const { context } = this;
        const linked = programs.get(context) ?? new Map<string, WebGLProgram>();
        const known = linked.get(sources);
        if (known && context.isProgram(known)) {
          context.deleteProgram(object(program));
          objects.set(program, known);
        } else {
          context.linkProgram(object(program));
          programs.set(context, linked.set(sources, object(program)));
        }
        sources = '';
      },
      shaderSource: (shader, count, texts) => {
        const source = list(texts, count)
          .map((at) => heap.getText(at))
          .join('');
        sources += source;
        this.context.shaderSource(object(shader), source);
      },
      uniform4fv: (location, count, at) =>
        this.context.uniform4fv(object(location), heap.f32, at >> 2, count * 4),
      uniform4uiv: (location, count, at) =>
        this.context.uniform4uiv(object(location), heap.u32, at >> 2, count * 4),
    };

    const bind = (method: string): Call => {
      const [, verb, noun, plural] = /^([a-z]+)(.*?)(s?)$/.exec(method)!;
      if (method in special) return special[method];
      if (verb === 'create') return (...args) => adopt(call(method, ...args));
      if (verb === 'gen') {
        return (count, at) => {
          while (count--) heap.setInt(at + count * 4, adopt(call('create' + noun)));
        };
      }
      if (verb === 'delete') {
        return (first, at) =>
          (plural ? list(at, first) : [first]).forEach((name) => drop(verb + noun, name));
      }
      if (noun.includes('Image')) return (...args) => upload(method, args);
      if (TAKES_OBJECT_SECOND.test(method))
        return (target, name) => call(method, target, object(name));
      if (TAKES_OBJECT_FIRST.test(method))
        return (name, ...args) => call(method, object(name), ...args);
      return (...args) => call(method, ...args);
    };
    this.imports = new Proxy(
      {},
      { get: (_, name: string) => bind(name[2].toLowerCase() + name.slice(3)) },
    );
  }
}
