// A square wave, like the badge's. A browser allows sound only after the player has done something.

const VOLUME = 0.05;

/** @type {AudioContext | undefined} */
let audio;
/** @type {OscillatorNode | undefined} */
let sounding;

for (const gesture of ["keydown", "pointerup"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  });
}

/** Sounds until the next call; 0 is silence. @param {number} hertz */
export function tone(hertz) {
  sounding?.stop();
  sounding = undefined;
  if (!hertz || !audio || document.hidden) return;
  sounding = new OscillatorNode(audio, { type: "square", frequency: hertz });
  sounding.connect(new GainNode(audio, { gain: VOLUME })).connect(audio.destination);
  sounding.start();
}
