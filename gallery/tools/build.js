// npm run gallery [-- FOLDER]
import { buildSite } from './site.js';

console.log(`The gallery is in ${await buildSite(process.argv[2])}.`);
