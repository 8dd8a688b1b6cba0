import { test } from 'node:test';
import { Folder, root } from '../cli/support.js';
import { buildWithCMake, fetchContent } from './consumer.js';

test('FetchContent from a git URL draws a frame, with no library but the core', () => {
  // A repository of the files as they are now, committed or not.
  const origin = new Folder();
  origin.env.SOURCE = root;
  origin.shell(`
    cp -r "$SOURCE"/{CMakeLists.txt,cmake,include,src} .
    git init -q && git add . && git -c user.name=test -c user.email=test commit -qm Snapshot`);
  const withoutLibraries = '-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON';
  buildWithCMake(fetchContent, [`-DSPANGLE_URL=file://${origin.path}`, withoutLibraries]);
});
