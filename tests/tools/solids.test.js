// glTF, STL and video, as other programs read them.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import validator from 'gltf-validator';
import { PNG } from 'pngjs';
import { AnimationMixer, Box3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { COMMANDS, EXAMPLES, builtWhole, cutaway, example, folder, program, run } from '../page/support.js';

const SHUTTLE = `title: Shuttle
inputs: { x: { slider: [0, 40], start: 0 } }
eased: { out: { to: x, time: 0.5 } }
tour:
  - { say: Out., set: { x: 40 }, wait: 0.6 }
  - { say: Apart., view: { turn: 90, explode: 1 }, wait: 0.4 }
parts:
  base: { box: [160, 80, 6], chamfer: 1 }
  wall: { box: [8, 30, 30], on: base.top, at: [-70, 0] }
  block: { box: [20, 20, 20], round: 3, on: base.top, material: "out > 20 ? 'alert' : 'accent'", slide: { axis: x, by: out }, section: front }
  arm: { box: [30, 4, 4], on: block.top, turn: { axis: z, by: 2 * out } }
  coil: { spring: { d: 10, turns: 5, wire: 1 }, from: { on: wall.right, at: [0, 0, -5] }, to: block.left }
  flag: { sphere: { d: 8 }, on: wall.top, show: out > 10 }
`;
const source = join(folder, 'shuttle.yaml');
writeFileSync(source, SHUTTLE);
const inspected = (file, ...flags) => JSON.parse(cutaway(['inspect', file, '--json', ...flags])).parts;
const made = (name, flags = [], [command, ...first] = COMMANDS.native) => {
  run(command, [...first, 'build', source, '-o', join(folder, name), ...flags]);
  return join(folder, name);
};

/** Its volume, and how many of its edges have no mate that runs the other way. */
function measured(stl) {
  const [edges, count] = [new Map(), stl.readUInt32LE(80)];
  let volume = 0;
  assert.equal(stl.length, 84 + 50 * count);
  for (let start = 96; start < stl.length; start += 50) {
    const [a, b, c] = [0, 12, 24].map(corner => [0, 4, 8].map(axis => stl.readFloatLE(start + corner + axis)));
    volume += (a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) + a[2] * (b[0] * c[1] - b[1] * c[0])) / 6;
    const names = [0, 12, 24].map(corner => stl.latin1Slice(start + corner, start + corner + 12));
    names.forEach((from, index) => {
      const to = names[(index + 1) % 3];
      const key = from < to ? from + to : to + from;
      const sum = (edges.get(key) ?? 0) + (from < to ? 1 : -1);
      if (sum) edges.set(key, sum);
      else edges.delete(key);
    });
  }
  return { volume, open: edges.size };
}

for (const name of EXAMPLES) {
  test(`${name}: the glTF is valid and names every part, and the STL is closed`, async () => {
    const { glb, stl } = builtWhole(name);
    const [bytes, parts] = [readFileSync(glb), inspected(example(name)).filter(part => part.shown)];
    const { issues } = await validator.validateBytes(new Uint8Array(bytes));
    assert.deepEqual(issues.messages.filter(message => message.severity === 0), []);
    const { nodes, animations } = JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
    assert.deepEqual(parts.map(part => part.id).filter(id => !nodes.some(node => node.name === id)), []);
    assert.ok(animations[0].channels.length > 0);

    const { volume, open } = measured(readFileSync(stl));
    assert.equal(open, 0);
    assert.ok(Math.abs(volume / parts.reduce((sum, part) => sum + part.volume, 0) - 1) < 1e-4);
  });
}

test('each part alone is closed, whole, and has the volume that inspect gives', () => {
  for (const part of inspected(source, '--time', '0.3', '--tour')) {
    const { volume, open } = measured(readFileSync(made('part.stl', ['--part', part.id, '--time', '0.3', '--tour'])));
    assert.ok(open === 0 && Math.abs(volume / part.volume - 1) < 1e-4, `${part.id}: ${open} open, ${volume}`);
  }
});

test('three.js plays the tour, in metres with y up', async () => {
  const { scene, animations } = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(made('shuttle.glb'))).buffer, '');
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  for (const time of [0, 0.2, 0.5]) {
    mixer.setTime(time);
    scene.updateMatrixWorld(true);
    for (const { id, min, max, shown, material } of inspected(source, '--tour', '--time', String(time))) {
      const node = scene.getObjectByName(material === 'alert' ? 'block_(alert)' : id);
      assert.equal(node.scale.x > 0.5, shown, `${id} at ${time}`);
      const box = new Box3().setFromObject(node, true);
      const gaps = [box.min.x - min[0] / 1000, box.max.x - max[0] / 1000, box.max.y - max[2] / 1000, box.min.z + max[1] / 1000];
      assert.ok(!shown || gaps.every(gap => Math.abs(gap) < (id === 'coil' ? 5e-4 : 1e-4)), `${id} at ${time}: ${gaps}`);
    }
  }
});

for (const [name, codec, fps, command] of [['a.mp4', 'h264', 60, 'native'], ['a.webm', 'vp9', 12, 'native'], ['b.mp4', 'h264', 6, 'node']]) {
  test(`ffprobe reads ${name}, from the ${command} command`, () => {
    const video = made(name, ['--aspect', '16:9', '--width', '640', '--fps', String(fps), '--no-controls'], COMMANDS[command]);
    const [stream] = JSON.parse(run(program('ffprobe'), ['-v', 'error', '-count_frames', '-show_streams', '-of', 'json', video])).streams;
    assert.deepEqual([stream.codec_name, stream.pix_fmt, stream.width, stream.height, stream.nb_read_frames], [codec, 'yuv420p', 640, 360, String(fps)]);
    const first = PNG.sync.read(run(program('ffmpeg'), ['-v', 'error', '-i', video, '-frames:v', '1', '-f', 'image2pipe', '-c:v', 'png', '-'], { encoding: 'buffer' }));
    const pixels = Array.from({ length: 640 * 360 }, (_, pixel) => first.data.subarray(4 * pixel, 4 * pixel + 3));
    assert.ok(pixels.filter(([red, , blue]) => blue > red + 80).length > 100, 'the block is blue');
  });
}

test('without ffmpeg a video exits 3, and nothing is written', () => {
  for (const [command, ...first] of Object.values(COMMANDS)) {
    const { status, stderr } = spawnSync(command, [...first, 'build', source, '-o', join(folder, 'none.mp4')], { env: { PATH: folder }, encoding: 'utf8' });
    assert.deepEqual([status, /needs ffmpeg/.test(stderr), existsSync(join(folder, 'none.mp4'))], [3, true, false]);
  }
});
