// A few quiet sounds, made on the spot, and their switch. They start on for a table screen only.
import { setting } from "./memory.mjs";

/** @type {Record<string, [hertz: number, at: number, seconds: number][]>} */
const NOTES = {
  land: [[150, 0, 0.09]],
  flip: [
    [520, 0, 0.05],
    [780, 0.04, 0.07],
  ],
  count: [[880, 0, 0.18]],
  ask: [
    [294, 0, 0.2],
    [392, 0.16, 0.45],
  ],
  wrong: [
    [233, 0, 0.25],
    [175, 0.22, 0.55],
  ],
  right: [523, 659, 784].map((hertz, at) => [hertz, at * 0.09, 0.4]),
  win: [392, 523, 659, 784, 1047].map((hertz, at) => [hertz, at * 0.12, 0.4 + at * 0.15]),
};
const LOUDNESS = 0.12;

const button = /** @type {HTMLElement} */ (document.getElementById("sound"));
/** @type {AudioContext | null} A browser lets it start only from a tap or a key. */
let audio = null;

const isScreen = () => document.querySelector(".screen:not(.class)") !== null;
const name = () => (isScreen() ? "screen sound" : "phone sound");
const isOn = () => (setting(name()) || (isScreen() ? "on" : "off")) === "on";

/** @param {string} sound */
export function play(sound) {
  if (audio?.state !== "running" || !isOn()) return;
  for (const [frequency, at, seconds] of NOTES[sound] ?? []) {
    const start = audio.currentTime + at;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const level = new GainNode(audio, { gain: 0 });
    level.gain.setValueAtTime(0, start);
    level.gain.linearRampToValueAtTime(LOUDNESS, start + 0.01);
    level.gain.exponentialRampToValueAtTime(0.001, start + seconds);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + seconds);
  }
}

export function labelSound() {
  const label = isOn() ? (audio ? "Sound is on" : "Tap for sound") : "Sound is off";
  if (button.textContent !== label) button.textContent = label;
  button.classList.toggle("always", isScreen());
}

/** @param {Event} event */
function wake(event) {
  const isSwitch = event.type === "click" && event.target === button;
  // The tap that "Tap for sound" asks for must not turn the sound off.
  if (isSwitch && (audio || !isOn())) setting(name(), isOn() ? "off" : "on");
  if (isOn() && (isSwitch || event.target !== button)) {
    audio ??= new AudioContext();
    audio.resume().then(
      () => isSwitch && play("count"),
      () => null,
    );
  }
  labelSound();
}

for (const type of ["click", "keydown"]) addEventListener(type, wake, { capture: true });
labelSound();
