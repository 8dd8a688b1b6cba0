// The effects themselves are scenes, the same files that the command line embeds. They are not in
// the package, so no public type may come from here.
import confetti from '../../../scenes/presets/confetti.json';
import constellation from '../../../scenes/presets/constellation.json';
import fire from '../../../scenes/presets/fire.json';
import fireworks from '../../../scenes/presets/fireworks.json';
import flow from '../../../scenes/presets/flow.json';
import globe from '../../../scenes/presets/globe.json';
import rain from '../../../scenes/presets/rain.json';
import snow from '../../../scenes/presets/snow.json';
import sparkles from '../../../scenes/presets/sparkles.json';
import starfield from '../../../scenes/presets/starfield.json';
import text from '../../../scenes/presets/text.json';
import warp from '../../../scenes/presets/warp.json';

export {
  confetti,
  constellation,
  fire,
  fireworks,
  flow,
  globe,
  rain,
  snow,
  sparkles,
  starfield,
  text,
  warp,
};
