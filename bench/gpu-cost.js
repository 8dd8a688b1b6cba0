// What each library's shaders cost on three real GPUs, with none of them at hand. The programs that
// a frame draws with are caught in Chromium, and compiled by Mesa's back end for each GPU.
// The figures are static counts, not timings: a branch not taken counts, and a loop counts once.
import { writeFileSync } from 'node:fs';
import { launchChromium, serve } from '../tests/web/harness.js';
import { contenders } from './contenders.js';
import { execute, folder } from './native.js';

const COUNT = 5000;

const number = (line, name) => +new RegExp(`([\\d.]+) ${name}\\b`).exec(line)[1];
const instructions = (line) => number(line, 'inst');

// For each GPU: how its compiler reports a shader, the stages that a vertex runs, and their cost.
export const gpus = {
  'mali-g57': {
    label: 'Mali-G57, cycles',
    report: /^ +MESA_SHADER_(\w+) shader: (.*)/gm,
    vertex: ['POSITION', 'VARYING', 'VERTEX'],
    pixel: 'FRAGMENT',
    // The busiest unit sets the pace. Mesa counts for a G78, which has twice the arithmetic.
    cost: (line) =>
      Math.max(
        ...['fma', 'cvt', 'sfu'].map((unit) => 2 * number(line, unit)),
        ...['v', 't', 'ls'].map((unit) => number(line, unit)),
      ),
  },
  'adreno-618': {
    label: 'Adreno 618, instructions',
    report: /^ +(\w+) shader: (.*)/gm,
    vertex: ['BVERT', 'VERT'],
    pixel: 'FRAG',
    cost: instructions,
  },
  'amd-renoir': {
    label: 'AMD Renoir, instructions',
    report: /^(Vertex|Pixel) Shader[^]*?Shader main disassembly:([^]*?)Max Waves: \d+/gm,
    vertex: ['Vertex'],
    pixel: 'Pixel',
    cost: (code) => code.match(/^\s+[a-z]+_?\w* .*; [0-9a-f]{8}/gm).length,
  },
};

// Runs in the page. Gives the draw calls of one frame: their shaders, and vertices for each item.
async function catchDraws(job) {
  let draws = [];
  for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
    const { attachShader } = prototype;
    prototype.attachShader = function (program, shader) {
      const vertex = this.getShaderParameter(shader, this.SHADER_TYPE) === this.VERTEX_SHADER;
      (program.shaders ??= {})[vertex ? 'vert' : 'frag'] = shader;
      attachShader.call(this, program, shader);
    };
    const { shaderSource, getExtension } = prototype;
    prototype.shaderSource = function (shader, text) {
      shaderSource.call(this, shader, (shader.text = text));
    };
    const watch = (owner, name, gl, vertices) => {
      const real = owner[name];
      owner[name] = function (...args) {
        const context = gl ?? this;
        const { vert, frag } = context.getParameter(context.CURRENT_PROGRAM).shaders;
        const discards = 'RASTERIZER_DISCARD' in context && context.isEnabled(0x8c89);
        const each = Math.round(vertices(...args) / job.count);
        draws.push({ vert: vert.text, frag: frag.text, discards, vertices: each });
        real.apply(this, args);
      };
    };
    const instanced = (mode, first, count, instances) => count * instances;
    watch(prototype, 'drawArrays', null, (mode, first, count) => count);
    watch(prototype, 'drawElements', null, (mode, count) => (count / 6) * 4);
    watch(prototype, 'drawArraysInstanced', null, instanced);
    prototype.getExtension = function (name) {
      const extension = getExtension.call(this, name);
      if (name === 'ANGLE_instanced_arrays') {
        watch(extension, 'drawArraysInstancedANGLE', this, instanced);
      }
      return name === 'KHR_parallel_shader_compile' ? null : extension;
    };
  }
  const { open, drawOnce } = await import('/bench/page/measure.js');
  await open(job);
  await drawOnce(() => (draws = []));
  return draws;
}

// A compiler drops what no fragment reads, so a program that only keeps its outputs gets a reader.
const READS_SPOTS = `#version 300 es
precision highp float;
in vec4 box, turn, ink;
out vec4 pixel;
void main() { pixel = box * turn + ink; }`;

function compile(gpu, { vert, frag, discards }) {
  const name = `${folder}/program`;
  // Mesa, unlike a browser, joins the last word of a macro's expansion to one that follows at once.
  writeFileSync(`${name}.vert`, vert.replace(/\)(?=\w)/g, ') '));
  writeFileSync(`${name}.frag`, discards ? READS_SPOTS : frag);
  const output = String(
    execute('sh', ['-c', 'bench/gpu-cost/compile.sh "$@" 2>&1', '', gpu, name]),
  );
  if (output.includes('FAILED')) throw new Error(`${gpu}: ${/FAILED.*/.exec(output)}`);
  const { report, cost, vertex, pixel } = gpus[gpu];
  const stages = Object.fromEntries(
    [...output.matchAll(report)].map(([, at, text]) => [at, cost(text)]),
  );
  // A GPU that bins vertices does not bin those that are never rasterised.
  const run = discards && vertex.length > 1 ? vertex.slice(1) : vertex;
  return {
    vertex: run.reduce((sum, stage) => sum + (stages[stage] ?? 0), 0),
    pixel: discards ? 0 : stages[pixel],
    compile: +/cpu_ms (\d+)/.exec(output)[1],
  };
}

// A row for each workload, contender and GPU. `item` sums every pass that has a vertex for each
// item, `pixel` is one that an item covers, and `frame` is each pixel of passes over the target.
export async function measureGpuCost() {
  const [browser, server] = [await launchChromium(), await serve()];
  const rows = [];
  try {
    for (const workload of ['stars', 'sprites']) {
      for (const contender of ['js-gl', 'pixi', 'phaser']) {
        const page = await browser.newPage();
        await page.goto(`${server.url}/blank.html`);
        const { module, backend } = contenders[contender];
        const draws = await page.evaluate(catchDraws, { workload, count: COUNT, module, backend });
        await page.close();
        for (const gpu of Object.keys(gpus)) {
          const row = { workload, contender, gpu, item: 0, pixel: 0, frame: 0, compile: 0 };
          for (const draw of draws) {
            const cost = compile(gpu, draw);
            row.item += cost.vertex * draw.vertices;
            row[draw.vertices ? 'pixel' : 'frame'] += cost.pixel;
            row.compile += cost.compile;
          }
          rows.push(row);
        }
      }
    }
  } finally {
    await browser.close();
    server.close();
  }
  return rows;
}
