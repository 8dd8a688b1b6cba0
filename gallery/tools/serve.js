// npm run serve [-- PORT]. With no port it takes the first free one from 8000.
import * as esbuild from 'esbuild';
import { buildSite } from './site.js';

const [given] = process.argv.slice(2);
const server = await esbuild.context({ write: false });
try {
  if (given && !(/^\d+$/.test(given) && given < 65536)) {
    throw new Error(`expected a port number, not "${given}"`);
  }
  const where = { host: '127.0.0.1', port: given ? Number(given) : undefined };
  const { port } = await server.serve({ ...where, servedir: await buildSite() });
  console.log(`The gallery is at http://127.0.0.1:${port}/ until you press Ctrl+C.`);
} catch (error) {
  console.error(`serve: ${error.message}`);
  process.exitCode = 1;
  await server.dispose();
}
