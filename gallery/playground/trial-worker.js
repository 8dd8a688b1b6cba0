// Posts null when it begins the trial of a scene, and then why the scene is heavy, or ''.
import { createStage } from 'spangle';
import { parseCsv } from 'spangle/csv';
import { createReader } from './files.js';

const SIZE = { width: 960, height: 540 };
const MOST_ITEMS = 1e6;
const MOST_BYTES = 200e6;
// Frames that are drawn across its length, and the milliseconds that they may take on average.
const FRAMES = 8;
const SLOWEST = 150;

async function weigh({ text, files }) {
  const read = createReader(files);
  let missing = false;
  const fetch = async (name) => {
    const response = await read(name).catch(() => Response.error());
    missing ||= !response.ok;
    return response;
  };
  const stage = await createStage(SIZE, { csv: parseCsv, fetch });
  stage.on('warning', () => {});
  postMessage(null);
  try {
    await stage.load({ ...JSON.parse(text), ...SIZE });
  } catch (error) {
    // What is simply wrong will fail as quickly on the page, which can say where.
    const wrong = missing || error instanceof SyntaxError || /invalid|limit/.test(error.code);
    return wrong ? '' : 'It could not be tried first.';
  }
  const items = stage.layers.reduce((sum, layer) => sum + layer.count, 0);
  if (items > MOST_ITEMS) return `It has ${items.toLocaleString('en')} items.`;
  const began = performance.now();
  for (let frame = 0; frame < FRAMES; frame++)
    stage.render((stage.duration * frame) / (FRAMES - 1));
  const time = (performance.now() - began) / FRAMES;
  if (time > SLOWEST) return `A frame of it takes about ${Math.round(time)} ms.`;
  const { bytesHeld } = stage.stats;
  return bytesHeld > MOST_BYTES ? `It needs ${Math.round(bytesHeld / 1e6)} MB.` : '';
}

onmessage = ({ data }) =>
  weigh(data)
    .catch(() => 'It could not be tried first.')
    .then(postMessage);
