// The effects themselves are scenes, the same files that the command line embeds. They are not in
// the package, so no public type may come from here.
import confetti from '../../../scenes/presets/confetti.json';
import fireworks from '../../../scenes/presets/fireworks.json';
import snow from '../../../scenes/presets/snow.json';
import sparkles from '../../../scenes/presets/sparkles.json';
import starfield from '../../../scenes/presets/starfield.json';
import text from '../../../scenes/presets/text.json';

export { confetti, fireworks, snow, sparkles, starfield, text };
