// All that routes use of the step engine: learning an element, finding it again, and permitting and proving the heal.
export { find, type Finding } from './find/find.js';
export { permit } from './heal/permit.js';
export { capture } from './learn/capture.js';
export { awaitProof, stoppedProof } from './prove/await-proof.js';
export { EffectWindow, watchFor } from './prove/effect-window.js';
export { guardStep } from './prove/guard-step.js';
