// The <spangle-scene> beside the editor. It shows the open project's last good scene, and no other's.
import 'spangle/element';
import { createReader } from './files.js';
import { loadProblem, syntaxProblem } from './problems.js';

export class Picture {
  // The project whose scene it shows.
  #shown;
  #error;
  #queue = Promise.resolve();
  #turn = 0;

  constructor(element) {
    this.element = element;
    // Errors outside a load, such as a renderer that is not there, are left for the element to show.
    element.addEventListener('error', (event) => {
      if (this.#error !== '') return;
      event.preventDefault();
      this.#error = event.message;
    });
  }

  // Shows a text, or nothing without a project. Resolves to its problem, to null if it has none, or
  // to undefined if a later call has overtaken this one.
  show(project, text) {
    const turn = ++this.#turn;
    return (this.#queue = this.#queue.then(async () => {
      if (turn !== this.#turn) return undefined;
      const problem = project ? await this.#load(project, text) : null;
      if (!project || problem) {
        const fallbacks = project ? [project.good, project.entry.file && project.original] : [];
        let loaded = false;
        for (const each of fallbacks) loaded ||= !!each && !(await this.#load(project, each));
        if (!loaded) await this.#set({});
        if (!loaded) this.#shown = undefined;
      }
      return turn === this.#turn ? problem : undefined;
    }));
  }

  async #set(scene) {
    const { element } = this;
    this.#error = '';
    element.scene = scene;
    // A change of renderer meanwhile begins another load of the same scene.
    for (let ready; ready !== element.ready;) await (ready = element.ready);
    const error = this.#error;
    this.#error = undefined;
    return error;
  }

  async #load(project, text) {
    const { element } = this;
    let scene;
    try {
      scene = JSON.parse(text);
    } catch (error) {
      return syntaxProblem(text, error.message);
    }
    // The element would take a string for a URL.
    if (scene?.constructor !== Object)
      return { message: 'a scene is an object, in { }', from: 0, to: text.length };
    const used = new Map();
    const time = this.#shown === project ? element.stage?.time : undefined;
    element.fetch = createReader(project.files, used);
    const error = await this.#set(scene);
    if (error) return loadProblem(text, error);
    const { stage } = element;
    const moment = time ?? (stage.paused ? project.entry.still : undefined);
    if (moment !== undefined) stage.seek(moment);
    Object.assign((this.#shown = project), { good: text, used });
    return null;
  }
}
