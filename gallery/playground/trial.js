// Judges whether a scene is heavy, by trying it in a worker that can be stopped.

// In milliseconds: for the whole trial, once the worker has started.
const PATIENCE = 4000;

// Resolves to the reason for asking before the scene is run, or to '' if there is none.
export function weigh(text, files) {
  const worker = new Worker('trial-worker.js', { type: 'module' });
  let timer;
  return new Promise((resolve) => {
    worker.onerror = () => resolve('It could not be tried first.');
    worker.onmessage = ({ data }) => {
      if (data !== null) return resolve(data);
      timer = setTimeout(resolve, PATIENCE, 'It takes several seconds to load or to draw.');
    };
    worker.postMessage({ text, files });
  }).finally(() => {
    clearTimeout(timer);
    worker.terminate();
  });
}
