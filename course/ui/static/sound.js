// Synthesises the tones that course/ui/controls.py describes. It is loaded ahead of panel.js.

let audio = null;

function noise(seconds) {
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(buffer.getChannelData(0).map(() => Math.random() * 2 - 1), 0);
  return new AudioBufferSourceNode(audio, { buffer });
}

function playTone([wave, from, to, seconds, volume]) {
  audio ??= new AudioContext();
  const [now, hiss] = [audio.currentTime, wave === "noise"];
  const source = hiss ? noise(seconds) : new OscillatorNode(audio, { type: wave });
  const filter = new BiquadFilterNode(audio, { frequency: 20000 });
  const gain = new GainNode(audio);
  const pitch = (hiss ? filter : source).frequency;
  pitch.setValueAtTime(from, now).exponentialRampToValueAtTime(to, now + seconds);
  gain.gain.setValueAtTime(volume, now).exponentialRampToValueAtTime(0.001, now + seconds);
  source.connect(filter).connect(gain).connect(audio.destination);
  source.start(now);
  source.stop(now + seconds);
}

