// The page and the React component of docs/web.md are run by package.test.js.
import { describeScripts } from './scripts.js';

describeScripts('docs/web.md');
describeScripts('docs/formulas.md');
