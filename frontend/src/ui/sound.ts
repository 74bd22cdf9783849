// Sounds are synthesised, so there is nothing to download. They are off until the player turns them on.

import { recall } from "../core/preferences";

/** A note's start and length are in seconds, and its pitch is in hertz. */
type Note = [start: number, length: number, pitch: number, kind: "tone" | "noise"];

const tune = (gap: number, ...pitches: number[]) =>
  pitches.map((pitch, index): Note => [index * gap, gap * 2.5, pitch, "tone"]);
const rattle = (gap: number, ...pitches: number[]) =>
  pitches.map((pitch, index): Note => [index * gap, 0.05, pitch, "noise"]);

const SOUNDS = {
  card: () => rattle(0.02, 2600, 1400),
  deal: () => rattle(0.07, 2400, 2800, 2300, 2900, 2500, 2700),
  pickup: () => rattle(0.035, 1200, 1500, 1800, 2100, 2400),
  burn: (): Note[] => [[0, 0.6, 600, "noise"]],
  dice: () => rattle(0.055, 3200, 1900, 3600, 2200, 2900, 1700),
  knock: () => tune(0.05, 150, 110),
  good: () => tune(0.08, 784, 1175),
  bad: () => tune(0.15, 233, 175),
  turn: () => tune(0.11, 587, 880),
  tick: () => tune(0.02, 1200),
  win: () => tune(0.12, 523, 659, 784, 1047),
  lose: () => tune(0.22, 311, 294, 277, 220),
};

export type Sound = keyof typeof SOUNDS;

// Audio may not wake until the next tap, and the sounds that were missed must not all come then.
const STALE = 1000;

let audio: AudioContext | undefined;

function rustle(context: AudioContext, length: number, pitch: number) {
  const buffer = context.createBuffer(1, context.sampleRate * length, context.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 6 - 3),
    0,
  );
  const source = new AudioBufferSourceNode(context, { buffer });
  return [
    source,
    source.connect(new BiquadFilterNode(context, { type: "bandpass", frequency: pitch })),
  ] as const;
}

function tone(context: AudioContext, pitch: number) {
  const source = new OscillatorNode(context, { type: "triangle", frequency: pitch });
  return [source, source] as const;
}

function schedule(context: AudioContext, sound: Sound, delay: number): void {
  for (const [start, length, pitch, kind] of SOUNDS[sound]()) {
    const at = context.currentTime + delay + start;
    const [source, output] = kind === "tone" ? tone(context, pitch) : rustle(context, length, pitch);
    const volume = new GainNode(context);
    volume.gain.setValueAtTime(0.18, at).exponentialRampToValueAtTime(0.001, at + length);
    output.connect(volume).connect(context.destination);
    source.start(at);
    source.stop(at + length);
  }
}

function wantedAudio(): AudioContext | undefined {
  if (!recall("sound", false)) return undefined;
  audio ??= new AudioContext();
  return audio;
}

/** iOS starts audio only inside a tap's own handler, and stops it again for a call or a locked screen. */
export function wakeSoundOnTaps(): void {
  for (const type of ["touchend", "click", "keydown"]) {
    addEventListener(type, () => wantedAudio()?.resume(), { capture: true, passive: true });
  }
}

export function play(sound: Sound, delay = 0): void {
  const context = wantedAudio();
  const asked = performance.now();
  if (context?.state === "running") schedule(context, sound, delay);
  else context?.resume().then(() => performance.now() - asked < STALE && schedule(context, sound, delay));
}

/** Calls the player to the table: with a chime, and with a buzz if they have asked for one. */
export function beckon(delay = 0): void {
  play("turn", delay);
  if (recall("vibrate", false)) navigator.vibrate?.([90, 60, 90]);
}
