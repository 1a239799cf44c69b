const RING_SECONDS = 1.8;
/** A struck bell's partials, in hertz. */
const PARTIALS = [1320, 2640, 3570];

let audio: AudioContext | undefined;

// Browsers allow sound only once the page has been touched.
addEventListener("click", () => {
  audio ??= new AudioContext();
  void audio.resume();
});

export function ringBell(): void {
  if (!audio) return;
  const end = audio.currentTime + RING_SECONDS;
  const volume = new GainNode(audio);
  volume.gain.setValueAtTime(0.25, audio.currentTime).exponentialRampToValueAtTime(0.001, end);
  volume.connect(audio.destination);
  for (const frequency of PARTIALS) {
    const tone = new OscillatorNode(audio, { frequency });
    tone.connect(volume);
    tone.start();
    tone.stop(end);
  }
  navigator.vibrate?.([200, 100, 200]);
}
