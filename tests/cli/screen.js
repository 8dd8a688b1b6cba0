// A private X server, and the windows of programs on it.
import { once } from 'node:events';
import { eventually } from './support.js';

export const screenSize = { width: 1000, height: 600 };

// Starts Xvfb for the test `t`, and points the folder's programs at it.
export async function startScreen(t, folder) {
  const geometry = `${screenSize.width}x${screenSize.height}x24`;
  const server = folder.start(t, `Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 ${geometry}`);
  const [number] = await once(server.stdout, 'data');
  Object.assign(folder.env, { DISPLAY: `:${Number(String(number))}`, SDL_VIDEODRIVER: 'x11' });
  delete folder.env.WAYLAND_DISPLAY;
}

export async function findWindow(folder, title) {
  const search = ['xdotool', 'search', '--onlyvisible', '--name', title];
  // SDL may replace a window on its first frame, so each call looks it up again.
  const id = () => folder.run(search).text.trim();
  await eventually(id);
  return {
    title: () => folder.run(`xdotool getwindowname ${id()}`).text.trim(),
    keys: (keys) => folder.run(`xdotool windowfocus --sync ${id()} key ${keys}`),
    mouse: (x, y, then = '') =>
      folder.run(`xdotool mousemove --window ${id()} ${x} ${y} ${then}`.trim()),
    resize: (width, height) => folder.run(`xdotool windowsize ${id()} ${width} ${height}`),
    // What the X server holds now.
    capture() {
      const { bytes } = folder.run(`import -silent -window ${id()} -depth 8 ppm:-`);
      const [, width, height] = String(bytes.subarray(0, 20)).split(/\s/).map(Number);
      const start = bytes.length - width * height * 3;
      const at = (x, y) => [0, 1, 2].map((i) => bytes[start + (y * width + x) * 3 + i]);
      return { width, height, at };
    },
  };
}
