// The functions of src/render_gl/api.h, on WebGL2. C names an object by a number, and passes arrays
// as pointers.
import type { Heap, HeapExports, Pointer } from './heap.js';

// Up to this many programs in a context, those that no stage uses are kept for the next stage.
const MOST_KEPT = 32;

interface Program extends WebGLProgram {
  _source: string;
  _users: number;
  _locations: Map<Pointer, WebGLUniformLocation | null>;
}

// Each context's programs, by their source. Stages that share a context share these too.
const programs = /* @__PURE__ */ new WeakMap<object, Map<string, Program>>();

export class GlBindings {
  /** The context that calls go to. */
  readonly use: (context: WebGL2RenderingContext) => void;
  readonly objects = new Map<number, object | null>();
  readonly imports: Record<string, (...args: number[]) => unknown>;

  constructor(heap: Heap<HeapExports>) {
    const { objects } = this;
    let gl: WebGL2RenderingContext;
    let last = 0;
    let sources = ''; // of the program that is being put together
    let used: Program;
    const object = (name: number): object => objects.get(name) ?? null!;
    const location = (name: Pointer): WebGLUniformLocation => used._locations.get(name)!;
    const adopt = (made: object | null): number => (objects.set(++last, made), last);
    const list = (at: Pointer, count: number): number[] => [
      ...heap.u32.subarray(at >> 2, (at >> 2) + count),
    ];
    const texts = (at: Pointer, count: number): string[] =>
      list(at, count).map((text) => heap.getText(text));
    const take = (name: number): object => {
      const taken = object(name);
      objects.delete(name);
      return taken;
    };
    const generate = (create: () => object) => (count: number, at: Pointer) => {
      while (count--) heap.setInt(at + count * 4, adopt(create()));
    };
    const remove = (destroy: (doomed: object) => void) => (count: number, at: Pointer) =>
      list(at, count).map(take).forEach(destroy);
    // WebGL wants pixels as a view of their type and an index into it. With no pointer, it is null.
    const pixels = (type: number, at: Pointer): [ArrayBufferView, number] => {
      const view = type === gl.UNSIGNED_BYTE ? heap.u8 : type === gl.FLOAT ? heap.f32 : heap.u32;
      return at ? [view, at / view.BYTES_PER_ELEMENT] : ([null] as never);
    };

    this.use = (context) => (gl = context);
    this.imports = {
      getExtension: (name) => !!gl.getExtension(heap.getText(name)),
      glActiveTexture: (unit) => gl.activeTexture(unit),
      glAttachShader: (program, shader) => gl.attachShader(object(program), object(shader)),
      glBeginTransformFeedback: (mode) => gl.beginTransformFeedback(mode),
      glBindBuffer: (target, name) => gl.bindBuffer(target, object(name)),
      glBindBufferBase: (target, index, name) => gl.bindBufferBase(target, index, object(name)),
      glBindBufferRange: (target, index, name, offset, size) =>
        gl.bindBufferRange(target, index, object(name), offset, size),
      glBindFramebuffer: (target, name) => gl.bindFramebuffer(target, object(name)),
      glBindTexture: (target, name) => gl.bindTexture(target, object(name)),
      glBindVertexArray: (name) => gl.bindVertexArray(object(name)),
      glBlendEquationSeparate: (color, alpha) => gl.blendEquationSeparate(color, alpha),
      glBlendFuncSeparate: (a, b, c, d) => gl.blendFuncSeparate(a, b, c, d),
      glBufferData: (target, size, at, usage) =>
        at ? gl.bufferData(target, heap.u8, usage, at, size) : gl.bufferData(target, size, usage),
      glClear: (mask) => gl.clear(mask),
      glClearColor: (red, green, blue, alpha) => gl.clearColor(red, green, blue, alpha),
      glCompileShader: (shader) => gl.compileShader(object(shader)),
      glCreateProgram: () => adopt(gl.createProgram()),
      glCreateShader: (type) => adopt(gl.createShader(type)),
      glDeleteBuffers: remove((buffer) => gl.deleteBuffer(buffer)),
      glDeleteFramebuffers: remove((framebuffer) => gl.deleteFramebuffer(framebuffer)),
      glDeleteProgram: (name) => {
        const program = take(name) as Program;
        const linked = programs.get(gl);
        if (!linked || --program._users || linked.size <= MOST_KEPT) return;
        linked.delete(program._source);
        gl.deleteProgram(program);
      },
      glDeleteShader: (shader) => gl.deleteShader(take(shader)),
      glDeleteTextures: remove((texture) => gl.deleteTexture(texture)),
      glDeleteVertexArrays: remove((array) => gl.deleteVertexArray(array)),
      glDisable: (capability) => gl.disable(capability),
      glDrawArrays: (mode, first, count) => gl.drawArrays(mode, first, count),
      glDrawElements: (mode, count, type, offset) => gl.drawElements(mode, count, type, offset),
      glEnable: (capability) => gl.enable(capability),
      glEnableVertexAttribArray: (index) => gl.enableVertexAttribArray(index),
      glEndTransformFeedback: () => gl.endTransformFeedback(),
      glFramebufferTexture2D: (target, attachment, kind, name, level) =>
        gl.framebufferTexture2D(target, attachment, kind, object(name), level),
      glGenBuffers: generate(() => gl.createBuffer()),
      glGenFramebuffers: generate(() => gl.createFramebuffer()),
      glGenTextures: generate(() => gl.createTexture()),
      glGenVertexArrays: generate(() => gl.createVertexArray()),
      glGetError: () => gl.getError(),
      glGetFloatv: (name, at) =>
        heap.f32.set((gl.getParameter(name) as Float32Array) ?? [], at >> 2),
      glGetIntegerv: (name, at) => heap.setInt(at, gl.getParameter(name) as number),
      glGetProgramInfoLog: (program, size, _, at) =>
        heap.setText(at, gl.getProgramInfoLog(object(program)) ?? '', size),
      glGetProgramiv: (program, name, at) =>
        heap.setInt(at, gl.getProgramParameter(object(program), name) as number),
      // C asks only about the program in use. A location's number is the address of its name.
      glGetUniformLocation: (_, name) => {
        used._locations.set(name, gl.getUniformLocation(used, heap.getText(name)));
        return name;
      },
      glLinkProgram: (name) => {
        const linked = programs.get(gl) ?? new Map<string, Program>();
        let program = linked.get(sources);
        if (program) {
          gl.deleteProgram(object(name));
          objects.set(name, program);
        } else {
          const unused = { _source: sources, _users: 0, _locations: new Map() };
          gl.linkProgram((program = Object.assign(object(name), unused)));
          programs.set(gl, linked.set(sources, program));
        }
        program._users++;
        sources = '';
      },
      glScissor: (x, y, width, height) => gl.scissor(x, y, width, height),
      glShaderSource: (shader, count, at) => {
        const source = texts(at, count).join('');
        sources += source;
        gl.shaderSource(object(shader), source);
      },
      glTexImage2D: (kind, level, stored, width, height, border, format, type, at) =>
        gl.texImage2D(
          kind,
          level,
          stored,
          width,
          height,
          border,
          format,
          type,
          ...pixels(type, at),
        ),
      glTexImage3D: (kind, level, stored, w, h, depth, border, format, type, at) =>
        gl.texImage3D(kind, level, stored, w, h, depth, border, format, type, ...pixels(type, at)),
      glTexParameteri: (kind, name, value) => gl.texParameteri(kind, name, value),
      glTexSubImage2D: (kind, level, x, y, width, height, format, type, offset) =>
        gl.texSubImage2D(kind, level, x, y, width, height, format, type, offset),
      glTexSubImage3D: (kind, level, x, y, z, w, h, depth, format, type, at) =>
        gl.texSubImage3D(kind, level, x, y, z, w, h, depth, format, type, ...pixels(type, at)),
      glTransformFeedbackVaryings: (program, count, at, mode) =>
        gl.transformFeedbackVaryings(object(program), texts(at, count), mode),
      glUniform1i: (at, value) => gl.uniform1i(location(at), value),
      glUniform4fv: (at, count, values) =>
        gl.uniform4fv(location(at), heap.f32, values >> 2, count * 4),
      glUniform4uiv: (at, count, values) =>
        gl.uniform4uiv(location(at), heap.u32, values >> 2, count * 4),
      glUseProgram: (name) => gl.useProgram((used = object(name) as Program)),
      glVertexAttribIPointer: (index, size, type, stride, offset) =>
        gl.vertexAttribIPointer(index, size, type, stride, offset),
      glViewport: (x, y, width, height) => gl.viewport(x, y, width, height),
    };
  }
}

/** For a context that has been lost, and its programs with it. */
export function forgetPrograms(context: WebGL2RenderingContext): void {
  programs.delete(context);
}
